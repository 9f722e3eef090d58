//! Packs: boards in an order, each with a goal.

mod board_key;
mod goal;

pub use self::board_key::BoardKey;
pub use self::goal::{Goal, alone_among_bots};
use crate::error::{Result, invalid};
use crate::limits::MAX_LEVELS;
use crate::model::Board;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pack {
    pub name: String,
    pub author: String,
    pub notes: String,
    pub levels: Vec<PackLevel>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PackLevel {
    pub goal: Goal,
    pub board: Board,
}

impl Pack {
    pub fn check_length(levels: usize) -> Result<()> {
        match levels {
            ..=MAX_LEVELS => Ok(()),
            _ => Err(invalid!("a pack holds at most {MAX_LEVELS} levels")),
        }
    }

    pub fn name(&self) -> Option<&str> {
        Some(self.name.as_str()).filter(|name| !name.is_empty())
    }
}

impl PackLevel {
    /// `index` is its place in its pack.
    pub fn title(&self, index: usize) -> String {
        self.board.name().map_or_else(|| format!("Level {}", index + 1), String::from)
    }
}
