//! A flood from up to four sides at once, which finds who reaches each tile first.

use std::hint::select_unpredictable;

use super::step_table::Index;

/// How many different sets of sides there are. A set has a bit for each side.
pub const SETS_OF_SIDES: usize = 16;
/// Set on a tile once no other side can still arrive as early.
const SETTLED: u8 = SETS_OF_SIDES as u8;

/// The flood's working memory, which is reused so that floods seldom allocate.
#[derive(Default)]
pub struct FirstArrival {
    /// For each tile, the sides that are nearest to it.
    tiles: Vec<u8>,
    next_wave: Vec<Index>,
    found: usize,
}

impl FirstArrival {
    /// Each of `starts` is a side's number and its tile, which may be a closed one.
    pub fn begin(
        &mut self,
        is_open: impl Iterator<Item = bool>,
        starts: impl Iterator<Item = (usize, Index)>,
    ) {
        self.tiles.clear();
        self.tiles.extend(is_open.map(|is_open| SETTLED * u8::from(!is_open)));
        self.next_wave.resize(SETS_OF_SIDES, 0);
        self.found = 0;
        for (side, index) in starts {
            self.tiles[index] &= !SETTLED;
            self.claim(1 << side, index);
        }
    }

    /// Makes `wave` the tiles that were claimed since the last call, and returns whether there are
    /// any. Reserves space for four claims from each of those tiles, and `more` claims besides.
    #[inline(always)]
    pub fn settle(&mut self, wave: &mut Vec<Index>, more: usize) -> bool {
        self.next_wave.truncate(std::mem::take(&mut self.found));
        std::mem::swap(wave, &mut self.next_wave);
        for &index in wave.iter() {
            self.tiles[index] |= SETTLED;
        }
        self.next_wave.resize(4 * wave.len() + more, 0);
        !wave.is_empty()
    }

    /// Lets `sides` arrive on a tile, and returns the sides that were already there.
    #[inline(always)]
    pub fn claim(&mut self, sides: u8, index: Index) -> u8 {
        // Without branches, since the processor cannot foresee where the walls are.
        let there = self.tiles[index];
        self.tiles[index] = select_unpredictable(there < SETTLED, there | sides, there);
        self.next_wave[self.found] = index;
        self.found += usize::from(there == 0);
        there % SETTLED
    }

    /// Like `claim` for four tiles, but returns the sides that are on each tile afterwards.
    #[inline(always)]
    pub fn claim_all(&mut self, sides: u8, indices: [Index; 4]) -> [u8; 4] {
        let tiles = &mut self.tiles[..];
        let next = &mut self.next_wave[self.found..][..4];
        let mut found = 0;
        let mut after = [0; 4];
        for (index, after) in indices.into_iter().zip(&mut after) {
            let there = tiles[index];
            tiles[index] = select_unpredictable(there < SETTLED, there | sides, there);
            next[found % 4] = index;
            found += usize::from(there == 0);
            *after = tiles[index] % SETTLED;
        }
        self.found += found;
        after
    }

    #[inline(always)]
    pub fn sides_at(&self, index: Index) -> u8 {
        self.tiles[index] % SETTLED
    }
}
