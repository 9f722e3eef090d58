use serde::{Deserialize, Serialize};

use super::{Board, BotLevel, Pace, Seat, TileFlags};
use crate::error::{Result, invalid};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Goal {
    /// Win a walk.
    Explore,
    /// Win a match under the board's rules, from the first seat.
    Beat {
        rivals: Vec<BotLevel>,
        #[serde(default = "usual_length")]
        first_to: u32,
        /// In tiles a second.
        #[serde(default = "usual_speed")]
        speed: u32,
    },
    /// Win one round of `classic`, turn by turn, against a rival who knows each move beforehand.
    Puzzle,
}

fn usual_length() -> u32 {
    3
}

fn usual_speed() -> u32 {
    Pace::USUAL_SPEED
}

impl Goal {
    /// The goal that `board` states, or else a guess from its starts, Exits and Targets.
    pub fn suiting(board: &Board) -> Self {
        if let Some(goal) = &board.details.goal {
            return goal.clone();
        }
        let has_rival = board.grid.has_any(TileFlags::STARTS - TileFlags::start(Seat::FIRST));
        if board.has_a_finish() && !has_rival { Self::Explore } else { Self::beat_on(board) }
    }

    /// Like `suiting`, but `None` for a match that is only a guess, which the players set up.
    pub fn asked_by(board: &Board) -> Option<Self> {
        Some(Self::suiting(board))
            .filter(|goal| *goal == Self::Explore || board.details.goal.is_some())
    }

    /// A match against a `medium` bot on each of the board's other starts.
    pub fn beat_on(board: &Board) -> Self {
        let rivals = vec![BotLevel::Medium; board.grid.seats().max(2) - 1];
        Self::Beat { rivals, first_to: usual_length(), speed: usual_speed() }
    }

    pub fn has_ranks(&self) -> bool {
        let is_a_rank = |rival: &BotLevel| matches!(rival, BotLevel::Rank(_));
        matches!(self, Self::Beat { rivals, .. } if rivals.iter().any(is_a_rank))
    }

    pub fn check(&self) -> Result<()> {
        match self {
            Self::Beat { rivals, .. } if !(1..Seat::COUNT).contains(&rivals.len()) => {
                Err(invalid!("`rivals` names 1 to 3 bots"))
            }
            Self::Beat { first_to: 0, .. } => Err(invalid!("`first_to` is at least 1")),
            Self::Beat { speed, .. } => Pace::TilesPerSecond(*speed).check(),
            _ => Ok(()),
        }
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Explore => "Explore",
            Self::Beat { .. } => "Beat",
            Self::Puzzle => "Puzzle",
        }
    }

    /// The goal as an instruction to the player.
    pub fn sentence(&self, board: &Board) -> String {
        match self {
            Self::Explore if !board.grid.has_any(TileFlags::EXIT) => "Fill every Target".into(),
            Self::Explore => "Reach the Exit".into(),
            Self::Beat { first_to, .. } => format!("{}, first to {first_to}", self.label()),
            Self::Puzzle => "Outlast a rival who makes no mistakes".into(),
        }
    }

    /// The goal in a few words.
    pub fn label(&self) -> String {
        match self {
            Self::Beat { rivals, .. } => {
                format!(
                    "Beat {}",
                    Vec::from_iter(rivals.iter().map(|rival| rival.name())).join(", ")
                )
            }
            _ => self.name().into(),
        }
    }
}
