use std::fmt;

use serde::de::{self, Deserializer, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};

use super::board_file::BoardFile;
use super::version::{check_version, first_version};
use crate::error::{Result, invalid};
use crate::job;
use crate::limits::MAX_ITEM_PLACES;
use crate::model::Goal;
use crate::pack::{Pack, PackLevel};

/// The newest version of pack files, which may hold boards of version 3, and ranks.
pub const VERSION: u64 = 2;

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
    pub fn new(pack @ Pack { name, author, notes, levels }: &Pack) -> Result<Self> {
        pack.check_texts()?;
        let mut tally = PackLimits::default();
        let level = |level: &PackLevel| {
            let board = job::part(0.0..0.0, || BoardFile::new(&level.board))?;
            tally.admit(LevelFile { goal: level.goal.clone(), board })
        };
        Ok(Self {
            version: if levels
                .iter()
                .any(|level| level.board.details.version() > 2 || level.goal.has_ranks())
            {
                VERSION
            } else {
                1
            },
            name: name.clone(),
            author: author.clone(),
            notes: notes.clone(),
            levels: levels.iter().map(level).collect::<Result<_>>()?,
        })
    }

    /// Roughly the file's length in bytes, for reporting progress.
    pub fn length(&self) -> usize {
        self.levels.iter().map(|level| level.board.length()).sum()
    }

    pub fn into_pack(self) -> Result<Pack> {
        check_version(self.version, VERSION)?;
        let Self { name, author, notes, levels, .. } = self;
        let count = levels.len() as f32;
        let level = |(index, LevelFile { goal, board }): (usize, _)| {
            let share = index as f32 / count..(index + 1) as f32 / count;
            let board = goal.check().and_then(|()| job::part(share, || board.into_board()));
            let board = board.map_err(|cause| invalid!("level {}: {cause}", index + 1))?;
            Ok(PackLevel { goal, board })
        };
        let levels = levels.into_iter().enumerate().map(level).collect::<Result<_>>()?;
        let pack = Pack { name, author, notes, levels };
        pack.check_texts().map(|()| pack)
    }
}

/// Checks a pack's limits as each level is added. All levels share one limit on item places.
#[derive(Default)]
struct PackLimits {
    levels: usize,
    item_places: usize,
}

impl PackLimits {
    fn admit(&mut self, level: LevelFile) -> Result<LevelFile> {
        self.levels += 1;
        self.item_places += level.board.item_places();
        Pack::check_length(self.levels)?;
        match self.item_places {
            ..=MAX_ITEM_PLACES => Ok(level),
            _ => Err(invalid!("a pack holds items in at most {MAX_ITEM_PLACES} places")),
        }
    }
}

impl<'de> Visitor<'de> for PackLimits {
    type Value = Vec<LevelFile>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of levels")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Self::Value, A::Error> {
        let mut levels = Vec::new();
        while let Some(level) = list.next_element()? {
            levels.push(self.admit(level).map_err(de::Error::custom)?);
        }
        Ok(levels)
    }
}

fn levels<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<LevelFile>, D::Error> {
    deserializer.deserialize_seq(PackLimits::default())
}
