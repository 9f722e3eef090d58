//! Finding the items that act, by their names and on a board.

use std::fmt;
use std::sync::LazyLock;

use super::item_table::{ITEM_TABLE, ItemRow, LiveItem, Passage};
use super::{Grid, Item, Name, Pos};

static BY_NAME: LazyLock<Vec<&ItemRow>> = LazyLock::new(|| {
    let mut rows = Vec::from_iter(ITEM_TABLE.iter());
    rows.sort_by_key(|row| &row.name);
    rows
});

impl LiveItem {
    /// In the order of the table.
    pub fn every() -> impl Iterator<Item = Self> {
        ITEM_TABLE.iter().map(|row| row.item)
    }

    pub fn row(self) -> &'static ItemRow {
        ITEM_TABLE.iter().find(|row| row.item == self).expect("every item has a row in the table")
    }

    pub fn named(name: &str) -> Option<Self> {
        BY_NAME.binary_search_by(|row| (*row.name).cmp(name)).ok().map(|index| BY_NAME[index].item)
    }

    pub fn among(names: &[Name]) -> impl Iterator<Item = Self> + Clone {
        names.iter().filter_map(|name| Self::named(name))
    }

    /// Those that `grid` has anywhere. It does not read the tiles.
    pub fn all_in(grid: &Grid) -> impl Iterator<Item = Self> {
        BY_NAME.iter().filter(|row| grid.names().contains_key(&row.name)).map(|row| row.item)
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

    /// Puts it on a tile, in place of an Obstacle and of whatever else acts there.
    pub fn place(self, grid: &mut Grid, pos: Pos) {
        let mut contents = grid.contents(pos);
        for old in Self::among(grid.names_at(pos)).map(Item::from).chain([Item::Obstacle]) {
            contents.set(&old, false);
        }
        contents.set(&self.into(), true);
        grid.put(pos, contents);
    }

    pub fn remove_portals(grid: &mut Grid, pos: Pos) {
        for portal in
            Vec::from_iter(Self::among(grid.names_at(pos)).filter(|item| item.is_portal()))
        {
            grid.set(pos, &portal.into(), false);
        }
    }

    /// Whether it is gone from its tile once somebody has entered that.
    pub fn can_be_picked_up(self) -> bool {
        self.row().on_foot.is_some()
    }

    pub fn is_portal(self) -> bool {
        self.row().passage == Passage::Jump
    }

    /// Whether it has a say in where a step leads.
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
        let names = "Red key, Green key, Blue key, Gold key, Red door, Green door, Blue door, Gold door, \
            Portal 1, Portal 2, Portal 3, Portal 4, Portal 5, Portal 6, Portal 7, Portal 8, Portal 9, \
            Arrow north, Arrow east, Arrow south, Arrow west, Gem, Torch, Map";
        assert!(names.split(", ").map(LiveItem::named).eq(LiveItem::every().take(24).map(Some)));
        assert_eq!(LiveItem::named("Arrow east"), Some(LiveItem::Arrow(Direction::East)));
        assert_eq!(LiveItem::named("Blue door"), Some(LiveItem::Door(Colour::Blue)));
    }
}
