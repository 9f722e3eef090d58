//! The player's Glicko-2 rating for each kind, with each puzzle as an opponent.

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

use crate::puzzles::{HARDEST, PuzzleKind};
use crate::storage::{Ending, LoggedPuzzle, PuzzleLog};

const NEWCOMER: Glicko2Rating = Glicko2Rating { rating: 1000.0, deviation: 300.0, volatility: 0.1 };
/// A puzzle's rating is `BASE`, plus `A_POINT` for each point of its difficulty.
const BASE: f64 = 450.0;
const A_POINT: f64 = 150.0;
const PUZZLE_DEVIATION: f64 = 80.0;
/// Puzzles are picked this far below the player's rating, to be won about two times in three.
const HEAD_START: f64 = 120.0;

/// A win with a hint or a second try counts as a draw. `None` while the puzzle is open.
fn outcome(puzzle: &LoggedPuzzle) -> Option<Outcomes> {
    match puzzle.ending {
        Ending::Open => None,
        Ending::GivenUp => Some(Outcomes::LOSS),
        Ending::Solved if puzzle.was_helped || puzzle.was_retried => Some(Outcomes::DRAW),
        Ending::Solved => Some(Outcomes::WIN),
    }
}

/// The rating at first, and after each puzzle that has ended.
pub fn history<'a>(puzzles: impl Iterator<Item = &'a LoggedPuzzle>) -> Vec<i32> {
    let mut puzzles = Vec::from_iter(puzzles);
    puzzles.sort_by_key(|puzzle| puzzle.turn);
    let results = puzzles.into_iter().filter_map(|puzzle| Some((puzzle.tenths, outcome(puzzle)?)));
    let later = results.scan(NEWCOMER, |player, (tenths, outcome)| {
        let rating = BASE + A_POINT * f64::from(tenths) / 10.0;
        let puzzle = Glicko2Rating { rating, deviation: PUZZLE_DEVIATION, ..NEWCOMER };
        *player = glicko2(player, &puzzle, &outcome, &Glicko2Config::new()).0;
        Some(*player)
    });
    [NEWCOMER].into_iter().chain(later).map(|player| player.rating.round() as i32).collect()
}

fn after<'a>(puzzles: impl Iterator<Item = &'a LoggedPuzzle>) -> i32 {
    history(puzzles).pop().unwrap_or_default()
}

pub fn now(log: &PuzzleLog, kind: PuzzleKind) -> i32 {
    after(log.of_kind(kind))
}

/// The player's rating just before `puzzle` ended, and just after.
pub fn around(log: &PuzzleLog, puzzle: &LoggedPuzzle) -> [i32; 2] {
    let earlier = log.of_kind(puzzle.kind).filter(|other| other.turn < puzzle.turn);
    [after(earlier.clone()), after(earlier.chain([puzzle]))]
}

pub fn fitting_difficulty(log: &PuzzleLog, kind: PuzzleKind) -> u8 {
    let points = (f64::from(now(log, kind)) - HEAD_START - BASE) / A_POINT;
    (points.round() as u8).clamp(1, HARDEST)
}
