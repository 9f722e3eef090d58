//! Packs: boards in an order, each with a goal.

mod board_key;

pub use self::board_key::BoardKey;
use crate::error::{Result, invalid};
use crate::limits::MAX_LEVELS;
use crate::model::{Board, Goal, check_text, short_title};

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

    pub fn check_texts(&self) -> Result<()> {
        check_text("the pack's name", &self.name)?;
        check_text("the pack's author", &self.author)?;
        check_text("the pack's note", &self.notes)
    }

    /// About how much memory it takes.
    pub fn rough_bytes(&self) -> usize {
        const BYTES_A_NAMED_PLACE: usize = 64;
        let of_board = |Board { details, grid }: &Board| {
            let texts = [&details.name, &details.author, &details.notes, &details.look];
            let items =
                grid.names().iter().map(|(name, places)| name.len() + BYTES_A_NAMED_PLACE * places);
            grid.size().tiles()
                + texts.map(|text| text.len()).into_iter().chain(items).sum::<usize>()
        };
        let boards: usize = self.levels.iter().map(|level| of_board(&level.board)).sum();
        self.name.len() + self.author.len() + self.notes.len() + boards
    }

    pub fn name(&self) -> Option<&str> {
        Some(self.name.as_str()).filter(|name| !name.is_empty())
    }
}

/// The level that a person means by `number`, counted from 1.
pub fn level_at<T>(levels: &[T], number: usize) -> Result<&T> {
    let level = number.checked_sub(1).and_then(|index| levels.get(index));
    level.ok_or_else(|| {
        invalid!("there is no level {number}: they are numbered 1 to {}", levels.len())
    })
}

impl PackLevel {
    /// `index` is the level's place in its pack, from 0.
    pub fn title(&self, index: usize) -> String {
        match self.board.name() {
            None => format!("Level {}", index + 1),
            Some(name) if name.parse::<u32>().is_ok() => format!("Level {name}"),
            Some(name) => short_title(name),
        }
    }
}
