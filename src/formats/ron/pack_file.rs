use serde::de::Deserializer;
use serde::{Deserialize, Serialize};

use super::board_file::BoardFile;
use super::lists::counted;
use super::version::first_version;
use crate::error::{Result, invalid};
use crate::job;
use crate::limits::{MAX_ITEM_PLACES, MAX_LEVELS};
use crate::pack::{Goal, Pack, PackLevel};

pub const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Pack", deny_unknown_fields)]
pub struct PackFile {
    #[serde(default = "first_version")]
    version: u64,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    name: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    author: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    notes: String,
    #[serde(deserialize_with = "levels")]
    levels: Vec<LevelFile>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Level", deny_unknown_fields)]
struct LevelFile {
    goal: Goal,
    board: BoardFile,
}

impl PackFile {
    pub fn new(Pack { name, author, notes, levels }: &Pack) -> Result<Self> {
        if levels.len() > MAX_LEVELS {
            return Err(invalid!("{}", too_many_levels()));
        }
        let level = |level: &PackLevel| {
            let board = job::part(0.0..0.0, || BoardFile::new(&level.board))?;
            Ok(LevelFile { goal: level.goal.clone(), board })
        };
        let file = Self {
            version: VERSION,
            name: name.clone(),
            author: author.clone(),
            notes: notes.clone(),
            levels: levels.iter().map(level).collect::<Result<_>>()?,
        };
        file.check_item_places().map(|()| file)
    }

    /// Roughly how many bytes it is written in.
    pub fn length(&self) -> usize {
        self.levels.iter().map(|level| level.board.length()).sum()
    }

    pub fn into_pack(self) -> Result<Pack> {
        self.check_item_places()?;
        let Self { name, author, notes, levels, .. } = self;
        let count = levels.len() as f32;
        let level = |(index, LevelFile { goal, board }): (usize, _)| {
            let share = index as f32 / count..(index + 1) as f32 / count;
            let board = goal.check().and_then(|()| job::part(share, || board.into_board()));
            let board = board.map_err(|cause| invalid!("level {}: {cause}", index + 1))?;
            Ok(PackLevel { goal, board })
        };
        let levels = levels.into_iter().enumerate().map(level).collect::<Result<_>>()?;
        Ok(Pack { name, author, notes, levels })
    }

    /// All levels share the limit of one board.
    fn check_item_places(&self) -> Result<()> {
        match self.levels.iter().map(|level| level.board.item_places()).sum() {
            ..=MAX_ITEM_PLACES => Ok(()),
            _ => Err(invalid!("a pack holds items in at most {MAX_ITEM_PLACES} places")),
        }
    }
}

fn too_many_levels() -> String {
    format!("a pack holds at most {MAX_LEVELS} levels")
}

fn levels<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<LevelFile>, D::Error> {
    counted(deserializer, 0..=MAX_LEVELS, &too_many_levels())
}
