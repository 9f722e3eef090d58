//! Puzzles made from a seed, each proved and rated before it is handed out.
//!
//! All effort is counted in positions and never in time, so a seed gives the same puzzle on every
//! machine.

mod kind;
mod outfit;
mod scramble;
mod sketch;
#[cfg(test)]
mod tests;
mod tron;
mod walks;

use jiff::civil::Date;

pub use self::kind::PuzzleKind;
use self::outfit::Outfit;
use crate::analysis::Difficulty;
use crate::dice::Dice;
use crate::model::Board;

pub const HARDEST: u8 = 10;
/// In tenths, how far a puzzle may be from the difficulty that was asked for.
const MOST_LEEWAY: u8 = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PuzzleRecipe {
    pub kind: PuzzleKind,
    /// From 1 to [`HARDEST`].
    pub difficulty: u8,
    pub seed: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RatedPuzzle {
    /// The board, with its `Goal` set.
    pub board: Board,
    pub difficulty: Difficulty,
}

impl PuzzleRecipe {
    /// The kinds take turns, and a week grows harder from Monday to Sunday.
    pub fn daily(day: Date) -> Self {
        let number = day.duration_since(Date::MIN).as_hours().unsigned_abs() / 24;
        let kind = PuzzleKind::ALL[number as usize % PuzzleKind::ALL.len()];
        let difficulty = [3, 4, 5, 5, 6, 7, 8][day.weekday().to_monday_zero_offset() as usize];
        Self { kind, difficulty, seed: number }
    }

    pub fn generate(self) -> RatedPuzzle {
        let Self { kind, difficulty, seed } = self;
        let mut dice =
            Dice::new(Dice::new(seed).bits() ^ (kind as u64) << 8 ^ u64::from(difficulty));
        let mut puzzle = match Outfit::new(kind, difficulty) {
            Some(outfit) => walks::generate(&outfit, difficulty, &mut dice),
            None => tron::generate(difficulty, &mut dice),
        };
        puzzle.board.set_name(&format!("{kind} {seed}"));
        puzzle
    }
}
