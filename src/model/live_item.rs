//! The items that act, on a board whose `live_items` is on.

use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};
use std::sync::LazyLock;

use super::{Direction, Grid, Item, Name, Pos};

/// How many tiles further a Torch lets its taker see.
pub const TORCH_REACH: usize = 2;

/// Of a key and its doors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    Red,
    Green,
    Blue,
    Gold,
}

impl Colour {
    pub const ALL: [Self; 4] = [Self::Red, Self::Green, Self::Blue, Self::Gold];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LiveItem {
    Key(Colour),
    Door(Colour),
    Gem,
    /// Numbered from 1 to [`LiveItem::PORTALS`].
    Portal(u8),
    Arrow(Direction),
    Torch,
    Map,
}

/// Sorted by name.
static NAMES: LazyLock<Vec<(Name, LiveItem)>> = LazyLock::new(|| {
    let mut names: Vec<(Name, _)> =
        LiveItem::every().map(|item| (item.to_string().into(), item)).collect();
    names.sort_by(|a, b| a.0.cmp(&b.0));
    names
});

impl LiveItem {
    pub const PORTALS: u8 = 9;

    pub fn every() -> impl Iterator<Item = Self> {
        let coloured = Colour::ALL.map(Self::Key).into_iter().chain(Colour::ALL.map(Self::Door));
        let ways = (1..=Self::PORTALS).map(Self::Portal).chain(Direction::ALL.map(Self::Arrow));
        coloured.chain(ways).chain([Self::Gem, Self::Torch, Self::Map])
    }

    pub fn named(name: &str) -> Option<Self> {
        NAMES.binary_search_by(|(known, _)| (**known).cmp(name)).ok().map(|index| NAMES[index].1)
    }

    pub fn among(names: &[Name]) -> impl Iterator<Item = Self> + Clone {
        names.iter().filter_map(|name| Self::named(name))
    }

    /// Those that `grid` has anywhere. It does not read the tiles.
    pub fn all_in(grid: &Grid) -> impl Iterator<Item = Self> {
        NAMES.iter().filter(|(name, _)| grid.names().contains_key(name)).map(|&(_, item)| item)
    }

    pub fn count_in(self, grid: &Grid) -> usize {
        grid.names().get(Item::from(self).name()).map_or(0, |&tiles| tiles)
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
    pub fn is_portable(self) -> bool {
        matches!(self, Self::Key(_) | Self::Gem | Self::Torch | Self::Map)
    }

    pub fn is_portal(self) -> bool {
        matches!(self, Self::Portal(_))
    }

    /// Whether it has a say in where a step leads.
    pub fn steers(self) -> bool {
        !self.is_portable()
    }
}

impl From<LiveItem> for Item {
    fn from(item: LiveItem) -> Self {
        let known = NAMES.iter().find(|(_, known)| *known == item);
        Self::Named(known.map_or_else(|| item.to_string().into(), |(name, _)| name.clone()))
    }
}

impl fmt::Display for LiveItem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(colour) => write!(f, "{colour:?} key"),
            Self::Door(colour) => write!(f, "{colour:?} door"),
            Self::Portal(number) => write!(f, "Portal {number}"),
            Self::Arrow(way) => write!(f, "Arrow {}", format!("{way:?}").to_lowercase()),
            Self::Gem | Self::Torch | Self::Map => write!(f, "{self:?}"),
        }
    }
}

/// A set of colours: those whose doors are open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Keys(u8);

impl Keys {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(0b1111);
    /// How many different sets there are.
    pub const SETS: usize = 16;

    /// Every set, each before those that contain it.
    pub fn every() -> impl DoubleEndedIterator<Item = Self> {
        (0..=Self::ALL.0).map(Self)
    }

    /// The set in the low four bits.
    pub fn from_bits(bits: u8) -> Self {
        Self(bits) & Self::ALL
    }

    pub fn bits(self) -> u8 {
        self.0
    }

    /// The colours of the keys among `items`.
    pub fn among(items: impl IntoIterator<Item = LiveItem>) -> Self {
        items.into_iter().fold(Self::NONE, |keys, item| match item {
            LiveItem::Key(colour) => keys | colour.into(),
            _ => keys,
        })
    }

    pub fn contains(self, other: impl Into<Self>) -> bool {
        other.into() - self == Self::NONE
    }
}

impl From<Colour> for Keys {
    fn from(colour: Colour) -> Self {
        Self(1 << colour as u8)
    }
}

impl BitOr for Keys {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Keys {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Keys {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
