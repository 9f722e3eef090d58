//! What a player has achieved.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{LoggedPuzzle, PuzzleLog};
use crate::formats::BareGame;
use crate::model::{BotLevel, Goal};
use crate::pack::BoardKey;

pub const MOST_STARS: usize = 3;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    pub(super) boards: BTreeMap<BoardKey, Vec<Best>>,
    /// Wins and losses of one person against bots, by the level of the match's strongest bot.
    pub(super) bots: BTreeMap<BotLevel, Tally>,
    pub puzzles: PuzzleLog,
}

/// The most stars and the best result for one goal, which may be of two different tries.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Best {
    pub goal: Goal,
    pub stars: usize,
    pub replay: Recording,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Recording {
    /// The steps, as letters.
    Walk(String),
    /// The player's points come first in `score`. `game` is the round that decided the match.
    Match { score: Vec<u32>, game: BareGame },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tally {
    pub won: u32,
    pub lost: u32,
}

impl Recording {
    /// Higher is better.
    fn merit(&self) -> i64 {
        match self {
            Self::Walk(steps) => -(steps.len() as i64),
            Self::Match { score, .. } => {
                -i64::from(score.iter().skip(1).copied().max().unwrap_or(0))
            }
        }
    }
}

impl Best {
    /// Such as "14 steps" or "Beat hard 3 : 1".
    pub fn describe(&self) -> String {
        match (&self.replay, &self.goal) {
            (Recording::Walk(steps), _) if steps.len() == 1 => "1 step".into(),
            (Recording::Walk(steps), _) => format!("{} steps", steps.len()),
            (_, Goal::Puzzle) => "Won".into(),
            (Recording::Match { score, .. }, goal) => {
                format!(
                    "{} {}",
                    goal.label(),
                    Vec::from_iter(score.iter().map(u32::to_string)).join(" : ")
                )
            }
        }
    }
}

impl Progress {
    pub fn of_result(board: BoardKey, result: Best) -> Self {
        Self { boards: [(board, vec![result])].into(), ..Self::default() }
    }

    pub fn of_match(against: BotLevel, is_won: bool) -> Self {
        let tally = Tally { won: is_won.into(), lost: (!is_won).into() };
        Self { bots: [(against, tally)].into(), ..Self::default() }
    }

    pub fn of_puzzles(puzzles: &[LoggedPuzzle]) -> Self {
        let mut progress = Self::default();
        for puzzle in puzzles {
            progress.puzzles.note(puzzle);
        }
        progress
    }

    pub fn best(&self, board: BoardKey, goal: &Goal) -> Option<&Best> {
        self.boards.get(&board)?.iter().find(|best| best.goal == *goal)
    }

    pub fn stars(&self, board: BoardKey, goal: &Goal) -> usize {
        self.best(board, goal).map_or(0, |best| best.stars)
    }

    /// The board's result against the strongest bots, or else its result with the most stars.
    pub fn best_of(&self, board: BoardKey) -> Option<&Best> {
        self.boards.get(&board)?.iter().max_by_key(|best| match &best.goal {
            Goal::Beat { rivals, .. } => (rivals.iter().max().copied(), rivals.len(), best.stars),
            _ => (None, 0, best.stars),
        })
    }

    /// The wins and losses against each bot level that has been played, the weakest first.
    pub fn tallies(&self) -> impl Iterator<Item = (BotLevel, Tally)> {
        self.bots.iter().map(|(&level, &tally)| (level, tally))
    }

    /// Records `new`, keeping the higher number of stars and the better replay for its goal.
    fn note(&mut self, board: BoardKey, new: Best) {
        let bests = self.boards.entry(board).or_default();
        let Some(old) = bests.iter_mut().find(|best| best.goal == new.goal) else {
            return bests.push(new);
        };
        old.stars = old.stars.max(new.stars);
        if new.replay.merit() > old.replay.merit() {
            old.replay = new.replay;
        }
    }

    /// Merges in `gains`. They must be new, since their wins and losses are added to these.
    pub(super) fn add(&mut self, gains: &Self) {
        for (&board, bests) in &gains.boards {
            for best in bests {
                self.note(board, best.clone());
            }
        }
        gains.puzzles.all().for_each(|puzzle| self.puzzles.note(puzzle));
        for (level, theirs) in gains.tallies() {
            let ours = self.bots.entry(level).or_default();
            *ours = Tally {
                won: ours.won.saturating_add(theirs.won),
                lost: ours.lost.saturating_add(theirs.lost),
            };
        }
    }
}
