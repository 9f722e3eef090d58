//! Every generated puzzle that the player has begun, and what came of it.
//!
//! Ratings and streaks are worked out from this log, and never stored. No fact in it is ever
//! undone, so the logs of two running copies can be merged in any order.

use std::collections::BTreeMap;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::pack::BoardKey;
use crate::puzzles::PuzzleKind;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PuzzleLog(BTreeMap<(usize, BoardKey), LoggedPuzzle>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LoggedPuzzle {
    /// How many puzzles were logged before this one. It gives the order, since clocks can be wrong.
    pub number: usize,
    pub board: BoardKey,
    /// The puzzle as a share code, since a later release may make another from the same seed.
    pub code: String,
    pub kind: PuzzleKind,
    pub tenths: u8,
    /// For a daily puzzle, its date.
    pub daily: Option<Date>,
    pub begun: LocalDay,
    pub was_helped: bool,
    pub was_retried: bool,
    pub ending: Ending,
    /// This puzzle's place in the order in which puzzles ended, from 1. It is 0 while open.
    pub turn: usize,
}

impl LoggedPuzzle {
    /// The day's puzzle stays open until it is solved.
    pub fn can_be_given_up(&self) -> bool {
        self.ending == Ending::Open && self.daily.is_none()
    }

    /// A copy to log once the player has seen the solution. `None` if the puzzle has ended.
    pub fn helped(&self) -> Option<Self> {
        (self.ending == Ending::Open).then(|| Self { was_helped: true, ..self.clone() })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Ending {
    Open,
    GivenUp,
    Solved,
}

/// A day as the player's clock shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LocalDay {
    pub date: Date,
    /// How far that clock is ahead of UTC.
    pub minutes_east: i32,
}

impl LocalDay {
    pub fn today() -> Self {
        let now = jiff::ZonedDateTime::now();
        Self { date: now.date(), minutes_east: now.offset().seconds() / 60 }
    }
}

impl PuzzleLog {
    /// In the order in which they were begun.
    pub fn all(
        &self,
    ) -> impl DoubleEndedIterator<Item = &LoggedPuzzle> + ExactSizeIterator + Clone {
        self.0.values()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn of_kind(
        &self,
        kind: PuzzleKind,
    ) -> impl DoubleEndedIterator<Item = &LoggedPuzzle> + Clone {
        self.all().filter(move |puzzle| puzzle.kind == kind)
    }

    /// The most recent entry for `board`.
    pub fn latest(&self, board: BoardKey) -> Option<&LoggedPuzzle> {
        self.all().rfind(|puzzle| puzzle.board == board)
    }

    /// The puzzle of `day`. If two running copies both began it, the better ending counts.
    pub fn daily(&self, day: Date) -> Option<&LoggedPuzzle> {
        self.all().filter(|puzzle| puzzle.daily == Some(day)).max_by_key(|puzzle| puzzle.ending)
    }

    /// A copy of `puzzle` to log, with `ending` and the next `turn`.
    pub fn ended(&self, puzzle: &LoggedPuzzle, ending: Ending) -> LoggedPuzzle {
        let turn = self.all().filter(|other| other.ending != Ending::Open).count() + 1;
        LoggedPuzzle { ending, turn, ..puzzle.clone() }
    }

    pub fn note(&mut self, new: &LoggedPuzzle) {
        let old = self.0.entry((new.number, new.board)).or_insert_with(|| new.clone());
        old.was_helped |= new.was_helped;
        old.was_retried |= new.was_retried;
        if new.ending > old.ending {
            old.ending = new.ending;
            old.turn = new.turn;
        }
    }
}
