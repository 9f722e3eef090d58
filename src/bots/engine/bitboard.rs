//! Sets of tiles as bits, so that a flood advances a whole wave in a few instructions.

use std::ops::{BitAnd, BitOr, Sub};

use pulp::bytemuck::cast;
use wide::u64x2;

use crate::model::{Direction, Pos};

/// A tile's index in a bitboard. A step off the top or bottom gives an index that no set holds.
pub type BitIndex = usize;

/// The most cells that any bitboard has.
pub const MAX_CELLS: usize = 4096;

pub trait Bitboard:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Sub<Output = Self>
{
    /// Bits in a row. The last bit of each row stays clear, so no step leads into the next row.
    const STRIDE: usize;
    const EMPTY: Self;

    /// Every cell of one [`Self::colour`].
    fn of_colour(colour: usize) -> Self;
    fn only(cell: BitIndex) -> Self;
    fn has(&self, cell: BitIndex) -> bool;
    fn toggle(&mut self, cell: BitIndex);
    fn is_empty(&self) -> bool;
    fn count(&self) -> i32;
    fn each(&self, visit: impl FnMut(BitIndex));
    /// Every tile moved one step.
    fn shifted(&self, direction: Direction) -> Self;

    /// The tiles next to any of these.
    #[inline(always)]
    fn spread(&self) -> Self {
        self.shifted(Direction::North)
            | self.shifted(Direction::East)
            | self.shifted(Direction::South)
            | self.shifted(Direction::West)
    }

    /// The tiles of this set that a flood from `seeds` reaches.
    #[inline(always)]
    fn joined_to(&self, seeds: Self) -> Self {
        let (mut wave, mut rest) = (seeds, *self - seeds);
        while !wave.is_empty() {
            wave = wave.spread() & rest;
            rest = rest - wave;
        }
        *self - rest
    }

    fn cell(pos: Pos) -> BitIndex {
        pos.y as usize * Self::STRIDE + pos.x as usize
    }

    fn of(places: &[Pos]) -> Self {
        let mut set = Self::EMPTY;
        for &pos in places {
            set.toggle(Self::cell(pos));
        }
        set
    }

    fn step(cell: BitIndex, direction: Direction) -> BitIndex {
        let offsets = const { &[Self::STRIDE.wrapping_neg(), 1, Self::STRIDE, usize::MAX] };
        cell.wrapping_add(offsets[direction as usize])
    }

    /// The steps from `cell` that stay in this set.
    #[inline(always)]
    fn exits(&self, cell: BitIndex) -> Ways {
        Ways::such_that(|way| self.has(Self::step(cell, way)))
    }

    /// A cell's colour on a chessboard, 0 or 1. Every step changes the colour.
    fn colour(cell: BitIndex) -> usize {
        (cell + cell / Self::STRIDE) % 2
    }
}

/// The tiles that are in at least two of the sets.
#[inline(always)]
pub fn two_or_more<B: Bitboard>([a, b, c, d]: [B; 4]) -> B {
    (a & b) | (c & d) | ((a | b) & (c | d))
}

/// Up to four directions, without an allocation.
#[derive(Clone, Copy)]
pub struct Ways {
    list: [Direction; 4],
    len: u32,
}

impl Ways {
    pub const NONE: Self = Self::BY_BITS[0];

    /// All 16 sets of directions, indexed by a bit for each. A look-up is quicker than building.
    const BY_BITS: [Self; 16] = {
        let mut sets = [Self { list: Direction::ALL, len: 0 }; 16];
        let mut index = 0;
        while index < 16 * 4 {
            let (set, way) = (&mut sets[index / 4], index % 4);
            set.list[set.len as usize] = Direction::ALL[way];
            set.len += ((index / 4) >> way & 1) as u32;
            index += 1;
        }
        sets
    };

    #[inline(always)]
    pub fn such_that(test: impl Fn(Direction) -> bool) -> Self {
        use Direction::{East, North, South, West};
        let bit = |way| usize::from(test(way)) << way as usize;
        Self::BY_BITS[bit(North) | bit(East) | bit(South) | bit(West)]
    }
}

impl std::ops::Deref for Ways {
    type Target = [Direction];
    fn deref(&self) -> &[Direction] {
        &self.list[..self.len as usize]
    }
}

impl std::ops::DerefMut for Ways {
    fn deref_mut(&mut self) -> &mut [Direction] {
        &mut self.list[..self.len as usize]
    }
}

/// Rows of `STRIDE` bits (16, 32 or 64) in an even number of 128-bit vectors.
///
/// Row `r` is stored in vector `r % VECTORS`. So a step up or down mostly just reads the next
/// vector, and needs no shifting.
#[derive(Clone, Copy)]
pub struct VectorRows<const STRIDE: usize, const VECTORS: usize>([u64x2; VECTORS]);

impl<const STRIDE: usize, const VECTORS: usize> VectorRows<STRIDE, VECTORS> {
    const CELLS: usize = 128 * VECTORS;

    /// The index of the vector that holds a cell, and the cell's bit in that vector.
    #[inline(always)]
    fn locate(cell: BitIndex) -> (usize, usize) {
        let row = cell / STRIDE;
        (row % VECTORS, row / VECTORS * STRIDE + cell % STRIDE)
    }

    /// Replaces `array::from_fn`, which is not always inlined and then spills vectors to memory.
    #[inline(always)]
    fn build(vector: impl Fn(usize) -> u64x2) -> Self {
        let mut rows = Self::EMPTY;
        for index in 0..VECTORS {
            rows.0[index] = vector(index);
        }
        rows
    }
}

impl<const STRIDE: usize, const VECTORS: usize> Bitboard for VectorRows<STRIDE, VECTORS> {
    const STRIDE: usize = STRIDE;
    const EMPTY: Self = Self([u64x2::ZERO; VECTORS]);

    #[inline(always)]
    fn of_colour(colour: usize) -> Self {
        Self::build(|index| u64x2::splat(0x5555_5555_5555_5555 << ((index + colour) % 2)))
    }

    #[inline(always)]
    fn only(cell: BitIndex) -> Self {
        let (place, bit) = Self::locate(cell);
        let vector = cast(1_u128 << bit);
        Self::build(|index| if index == place { vector } else { u64x2::ZERO })
    }

    #[inline(always)]
    fn has(&self, cell: BitIndex) -> bool {
        let (place, bit) = Self::locate(cell);
        cell < Self::CELLS && self.0[place].as_array()[bit / 64] >> (bit % 64) & 1 == 1
    }

    #[inline(always)]
    fn toggle(&mut self, cell: BitIndex) {
        let (place, bit) = Self::locate(cell);
        self.0[place].as_mut_array()[bit / 64] ^= 1 << (bit % 64);
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        cast::<u64x2, u128>(self.0.iter().fold(u64x2::ZERO, |any, &vector| any | vector)) == 0
    }

    #[inline(always)]
    fn count(&self) -> i32 {
        self.0.iter().map(|&vector| cast::<u64x2, u128>(vector).count_ones() as i32).sum()
    }

    #[inline(always)]
    fn each(&self, mut visit: impl FnMut(BitIndex)) {
        for (place, &vector) in self.0.iter().enumerate() {
            let mut bits: u128 = cast(vector);
            while bits != 0 {
                let bit = bits.trailing_zeros() as usize;
                visit((bit / STRIDE * VECTORS + place) * STRIDE + bit % STRIDE);
                bits &= bits - 1;
            }
        }
    }

    #[inline(always)]
    fn shifted(&self, direction: Direction) -> Self {
        let (vectors, last) = (&self.0, VECTORS - 1);
        Self::build(|index| match direction {
            Direction::East => vectors[index] << 1_u32,
            Direction::West => vectors[index] >> 1_u32,
            Direction::North if index < last => vectors[index + 1],
            Direction::North => cast(cast::<u64x2, u128>(vectors[0]) >> STRIDE),
            Direction::South if index > 0 => vectors[index - 1],
            Direction::South => cast(cast::<u64x2, u128>(vectors[last]) << STRIDE),
        })
    }
}

macro_rules! set_operator {
    ($operator:ident, $method:ident, |$a:ident, $b:ident| $vector:expr) => {
        impl<const STRIDE: usize, const VECTORS: usize> $operator for VectorRows<STRIDE, VECTORS> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::build(|index| {
                    let ($a, $b) = (self.0[index], other.0[index]);
                    $vector
                })
            }
        }
    };
}

set_operator!(BitAnd, bitand, |a, b| a & b);
set_operator!(BitOr, bitor, |a, b| a | b);
set_operator!(Sub, sub, |a, b| a & !b);
