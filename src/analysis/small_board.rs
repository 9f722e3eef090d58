//! A board so small that a set of its tiles fits one number.

use crate::model::{Pos, Size};

#[derive(Clone, Copy, Debug)]
pub struct SmallBoard {
    /// One more than the width, so that no step leads from the end of a row into the next.
    stride: i32,
}

/// A bit for each tile of a [`SmallBoard`].
pub type Tiles = u128;

impl SmallBoard {
    pub fn new(size: Size) -> Option<Self> {
        let stride = size.width() + 1;
        (stride * size.height().max(2) <= Tiles::BITS as i32).then_some(Self { stride })
    }

    pub fn tiles(self, places: impl IntoIterator<Item = Pos>) -> Tiles {
        places.into_iter().fold(0, |tiles, pos| tiles | 1 << (pos.y * self.stride + pos.x))
    }

    /// The positions of `tiles`, in reading order.
    pub fn places(self, tiles: Tiles) -> impl Iterator<Item = Pos> {
        each(tiles).map(move |tile| {
            let index = tile.trailing_zeros() as i32;
            Pos::new(index % self.stride, index / self.stride)
        })
    }

    /// `tiles` after a step north, east, south and west.
    pub fn shifts(self, tiles: Tiles) -> [Tiles; 4] {
        [tiles >> self.stride, tiles << 1, tiles << self.stride, tiles >> 1]
    }

    /// `from`, and all of `floor` that is joined to it.
    pub fn flood(self, from: Tiles, floor: Tiles) -> Tiles {
        let grown = self.shifts(from).into_iter().fold(from, |all, shift| all | shift & floor);
        if grown == from { from } else { self.flood(grown, floor) }
    }
}

/// Splits `tiles` into sets of one tile each.
pub fn each(mut tiles: Tiles) -> impl Iterator<Item = Tiles> {
    std::iter::from_fn(move || {
        let first = tiles & tiles.wrapping_neg();
        tiles ^= first;
        (first != 0).then_some(first)
    })
}
