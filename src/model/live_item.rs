//! Finding the items that act, by their names and on a board.

use std::fmt;
use std::ops::Bound::{Included, Unbounded};
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::item_table::{Gift, ITEM_TABLE, ItemRow, LiveItem, Passage};
use super::{Acting, Grid, Item, ItemName, Pos};

/// What stands before the text in the name of a Signpost.
const SIGNPOST: &str = "Signpost: ";

static BY_NAME: LazyLock<FxHashMap<&str, LiveItem>> =
    LazyLock::new(|| ITEM_TABLE.iter().map(|row| (&*row.name, row.item)).collect());

impl LiveItem {
    /// In the order of the table.
    pub fn every() -> impl Iterator<Item = Self> {
        ITEM_TABLE.iter().map(|row| row.item)
    }

    pub fn row(self) -> &'static ItemRow {
        ITEM_TABLE.iter().find(|row| row.item == self).expect("every item has a row in the table")
    }

    pub fn named(name: &str) -> Option<Self> {
        BY_NAME.get(name).copied().or_else(|| Self::signpost_text(name).map(|_| Self::Signpost))
    }

    pub fn signpost_saying(text: &str) -> Item {
        Item::Named(format!("{SIGNPOST}{text}").into())
    }

    pub fn signpost_text(name: &str) -> Option<&str> {
        name.strip_prefix(SIGNPOST)
    }

    pub fn acts_under(self, acting: Acting) -> bool {
        self.row().acts_from <= acting
    }

    pub fn among(names: &[ItemName]) -> impl Iterator<Item = Self> + Clone {
        names.iter().filter_map(|name| Self::named(name))
    }

    /// The kinds of item that `grid` holds. This reads the counts of names, and not the tiles.
    pub fn all_in(grid: &Grid) -> impl Iterator<Item = Self> {
        let mut from_signposts = grid.names().range::<str, _>((Included(SIGNPOST), Unbounded));
        let has_a_text = from_signposts.next().is_some_and(|(name, _)| name.starts_with(SIGNPOST));
        let is_there = move |row: &&ItemRow| {
            grid.names().contains_key(&row.name) || (has_a_text && row.item == Self::Signpost)
        };
        ITEM_TABLE.iter().filter(is_there).map(|row| row.item)
    }

    pub fn count_in(self, grid: &Grid) -> usize {
        grid.names().get(&self.row().name).map_or(0, |&tiles| tiles)
    }

    /// Where `grid` has the items that pass `test`, in reading order.
    pub fn places(
        grid: &Grid,
        test: impl Fn(Self) -> bool + Copy,
    ) -> impl Iterator<Item = (Pos, Self)> {
        let tiles = Self::all_in(grid).any(test).then(|| grid.names_in(grid.size().area()));
        tiles.into_iter().flatten().flat_map(move |(pos, names)| {
            Self::among(names).filter(move |&item| test(item)).map(move |item| (pos, item))
        })
    }

    /// Clears `pos` for this item, by removing any Obstacle and the items of the same layer.
    pub fn make_room(self, grid: &mut Grid, pos: Pos) {
        let mut contents = grid.contents(pos);
        contents.set(&Item::Obstacle, false);
        for name in grid.names_at(pos) {
            if Self::named(name).is_some_and(|old| old.row().layer == self.row().layer) {
                contents.set(&Item::Named(name.clone()), false);
            }
        }
        grid.put(pos, contents);
    }

    pub fn place(self, grid: &mut Grid, pos: Pos) {
        self.make_room(grid, pos);
        grid.set(pos, &self.into(), true);
    }

    pub fn remove_portals(grid: &mut Grid, pos: Pos) {
        for portal in
            Vec::from_iter(Self::among(grid.names_at(pos)).filter(|item| item.is_portal()))
        {
            grid.set(pos, &portal.into(), false);
        }
    }

    /// Whether a walker who enters the item's tile picks it up.
    pub fn can_be_picked_up(self) -> bool {
        self.row().on_foot.is_some()
    }

    pub fn is_portal(self) -> bool {
        self.row().passage == Passage::Jump
    }

    /// The doors that a plate opens, and the gates that a Switch swaps.
    pub fn works(self) -> Vec<Self> {
        match self {
            Self::Plate(colour) => vec![Self::Door(colour)],
            Self::Switch => vec![Self::Gate, Self::OpenGate],
            _ => Vec::new(),
        }
    }

    /// Whether a step can move this item, or trigger it to change the board.
    pub fn is_a_moving_part(self) -> bool {
        self.row().acts_from == Acting::Moving && !self.only_informs()
    }

    /// Whether the item only gives sight or text, and has no bearing on how a walk is won.
    pub fn only_informs(self) -> bool {
        self == Self::Signpost
            || matches!(self.row().on_foot, Some(Gift::FurtherSight(_) | Gift::SightOfAll))
    }

    pub fn stops_bikes(self) -> bool {
        matches!(self, Self::Crate | Self::Gate)
    }

    /// Whether it is a door or a gate, which are parts of a wall.
    pub fn is_doorway(self) -> bool {
        matches!(self.row().passage, Passage::Locked(_) | Passage::Gate { .. })
    }

    /// Whether the item can block or redirect a step.
    pub fn affects_steps(self) -> bool {
        self.row().passage != Passage::Free
    }
}

impl From<LiveItem> for Item {
    fn from(item: LiveItem) -> Self {
        Self::Named(item.row().name.clone())
    }
}

impl fmt::Display for LiveItem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.row().name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Colour, Direction};

    /// Boards store these names.
    #[test]
    fn the_released_names_never_change() {
        let names = "Red key, Green key, Blue key, Gold key, Red door, Green door, Blue door, \
                     Gold door, Portal 1, Portal 2, Portal 3, Portal 4, Portal 5, Portal 6, \
                     Portal 7, Portal 8, Portal 9, Arrow north, Arrow east, Arrow south, Arrow \
                     west, Gem, Torch, Map, Red plate, Green plate, Blue plate, Gold plate, \
                     Crate, Target, Switch, Gate, Open gate, Ice, Cracked floor, Signpost";
        assert!(names.split(", ").map(LiveItem::named).eq(LiveItem::every().take(36).map(Some)));
        assert_eq!(LiveItem::named("Arrow east"), Some(LiveItem::Arrow(Direction::East)));
        assert_eq!(LiveItem::named("Blue door"), Some(LiveItem::Door(Colour::Blue)));
    }
}
