//! A set of tiles in a share code, as gaps or as bits, whichever is shorter.

use serde::{Deserialize, Serialize};

use super::letters::damaged;
use crate::error::Result;
use crate::job;
use crate::model::{Grid, Pos, Size, Span, TileFlags};

/// Tiles are counted in reading order.
#[derive(Serialize, Deserialize)]
pub enum CodeLayer {
    /// For each tile in the set, how many tiles lie between it and the previous one.
    Gaps(Vec<u32>),
    /// A bit for every tile, the lowest first.
    Bits(Vec<u8>),
}

impl CodeLayer {
    /// `places` must be in reading order, and `count` must be their number.
    pub fn new(size: Size, count: usize, places: impl Iterator<Item = Pos>) -> Self {
        let indices = places.map(|pos| (pos.y * size.width() + pos.x) as u32);
        let bytes = size.tiles().div_ceil(8);
        if count < bytes {
            let mut next = 0;
            let gap = |index| index - std::mem::replace(&mut next, index + 1);
            return Self::Gaps(indices.map(gap).collect());
        }
        let mut bits = vec![0; bytes];
        indices.for_each(|index| bits[index as usize / 8] |= 1 << (index % 8));
        Self::Bits(bits)
    }

    pub fn places(&self, size: Size) -> impl Iterator<Item = Result<Pos>> {
        let indices: Box<dyn Iterator<Item = usize>> = match self {
            Self::Gaps(gaps) => Box::new(gaps.iter().scan(0_usize, |next, &gap| {
                *next = next.saturating_add(gap as usize).saturating_add(1);
                Some(*next - 1)
            })),
            Self::Bits(bits) => Box::new(
                (0..8 * bits.len()).filter(|index| bits[index / 8] >> (index % 8) & 1 == 1),
            ),
        };
        let width = size.width() as usize;
        indices.map(move |index| {
            job::checkpoint();
            let pos = || Pos::new((index % width) as i32, (index / width) as i32);
            (index < size.tiles()).then(pos).ok_or_else(damaged)
        })
    }

    pub fn mark(&self, grid: &mut Grid, mark: TileFlags) -> Result<()> {
        self.places(grid.size()).try_for_each(|pos| {
            pos.map(|pos| grid.change_marks(Span::of(pos), |_, marks| marks | mark))
        })
    }
}
