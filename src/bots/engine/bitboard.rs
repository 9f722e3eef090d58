//! Sets of tiles as bits, so that a flood advances a whole wave in a few instructions.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Sub};

use crate::model::{Direction, Pos};

/// A tile's index in a bitboard. A step off the top or the bottom gives one that no set holds.
pub type Cell = usize;

/// The most cells that any bitboard has.
pub const MAX_CELLS: usize = 4096;

pub trait Bitboard:
    Copy + PartialEq + BitAnd<Output = Self> + BitOr<Output = Self> + Sub<Output = Self>
{
    /// Bits from one row to the next. The last of each row stays clear, and parts it from the next.
    const STRIDE: usize;
    const EMPTY: Self;

    /// Every cell of one [`Self::colour`].
    fn of_colour(colour: usize) -> Self;
    fn has(&self, cell: Cell) -> bool;
    fn toggle(&mut self, cell: Cell);
    fn is_empty(&self) -> bool;
    fn count(&self) -> i32;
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

    fn cell(pos: Pos) -> Cell {
        pos.y as usize * Self::STRIDE + pos.x as usize
    }

    fn of(places: &[Pos]) -> Self {
        places.iter().fold(Self::EMPTY, |set, &pos| set.with(Self::cell(pos)))
    }

    /// This set and `cell`, which is not in it yet.
    fn with(mut self, cell: Cell) -> Self {
        self.toggle(cell);
        self
    }

    fn step(cell: Cell, direction: Direction) -> Cell {
        let offsets = [Self::STRIDE.wrapping_neg(), 1, Self::STRIDE, usize::MAX];
        cell.wrapping_add(offsets[direction as usize])
    }

    /// The steps from `cell` that stay in this set.
    fn exits(&self, cell: Cell) -> Ways {
        let mut ways = Ways::NONE;
        for direction in Direction::ALL {
            ways.list[ways.len] = direction;
            ways.len += usize::from(self.has(Self::step(cell, direction)));
        }
        ways
    }

    /// 0 or 1, as on a chessboard. Every step changes it.
    fn colour(cell: Cell) -> usize {
        (cell + cell / Self::STRIDE) % 2
    }
}

/// Up to four directions, without an allocation.
#[derive(Clone, Copy)]
pub struct Ways {
    list: [Direction; 4],
    len: usize,
}

impl Ways {
    const NONE: Self = Self { list: Direction::ALL, len: 0 };
}

impl std::ops::Deref for Ways {
    type Target = [Direction];
    fn deref(&self) -> &[Direction] {
        &self.list[..self.len]
    }
}

impl std::ops::DerefMut for Ways {
    fn deref_mut(&mut self) -> &mut [Direction] {
        &mut self.list[..self.len]
    }
}

/// Rows of `STRIDE` bits (16, 32 or 64), packed into `WORDS` words.
#[derive(Clone, Copy, PartialEq)]
pub struct Rows<const STRIDE: usize, const WORDS: usize>([u64; WORDS]);

impl<const STRIDE: usize, const WORDS: usize> Bitboard for Rows<STRIDE, WORDS> {
    const STRIDE: usize = STRIDE;
    const EMPTY: Self = Self([0; WORDS]);

    #[inline(always)]
    fn of_colour(colour: usize) -> Self {
        let even_cells = |word: usize| match STRIDE {
            16 => 0xaaaa_5555_aaaa_5555,
            32 => 0xaaaa_aaaa_5555_5555,
            _ => 0x5555_5555_5555_5555 << (word % 2),
        };
        Self(from_fn(|word| even_cells(word) ^ (colour as u64).wrapping_neg()))
    }

    fn has(&self, cell: Cell) -> bool {
        self.0.get(cell / 64).is_some_and(|word| word >> (cell % 64) & 1 == 1)
    }

    fn toggle(&mut self, cell: Cell) {
        self.0[cell / 64] ^= 1 << (cell % 64);
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    fn count(&self) -> i32 {
        self.0.iter().map(|word| word.count_ones() as i32).sum()
    }

    #[inline(always)]
    fn shifted(&self, direction: Direction) -> Self {
        let word = |index: usize| self.0.get(index).copied().unwrap_or(0);
        let (row, rest) = (STRIDE as u32, 64 - STRIDE as u32);
        Self(from_fn(|i| match direction {
            Direction::East => word(i) << 1,
            Direction::West => word(i) >> 1,
            Direction::North => word(i).unbounded_shr(row) | word(i + 1) << rest,
            Direction::South => word(i).unbounded_shl(row) | word(i.wrapping_sub(1)) >> rest,
        }))
    }
}

macro_rules! set_operator {
    ($operator:ident, $method:ident, |$a:ident, $b:ident| $word:expr) => {
        impl<const STRIDE: usize, const WORDS: usize> $operator for Rows<STRIDE, WORDS> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(from_fn(|i| {
                    let ($a, $b) = (self.0[i], other.0[i]);
                    $word
                }))
            }
        }
    };
}

set_operator!(BitAnd, bitand, |a, b| a & b);
set_operator!(BitOr, bitor, |a, b| a | b);
set_operator!(Sub, sub, |a, b| a & !b);
