//! The changes that can be made to a pack, and to its file.

use std::path::{Path, PathBuf};

use crate::error::{Result, invalid};
use crate::formats::{self, Comments, Content, Format, Hints};
use crate::model::{Board, Goal};
use crate::pack::{BoardKey, Pack, PackLevel};
use crate::storage::{self, Fingerprint, Modification, Source};

#[derive(Clone, Debug)]
pub enum PackChange {
    /// Adds boards of the library as levels, each with the goal that suits it.
    Add(Vec<Source>),
    /// Reloads the board of each level, given by its index, from the source. The goals stay.
    Renew(Vec<(usize, Source)>),
    Remove(usize),
    Move {
        from: usize,
        to: usize,
    },
    SetGoal(usize, Goal),
    Describe {
        name: String,
        author: String,
        notes: String,
    },
}

impl PackChange {
    /// Returns the file that each new board came from.
    pub fn apply(self, pack: &mut Pack) -> Result<Vec<(BoardKey, PathBuf)>> {
        let (levels, mut origins) = (&mut pack.levels, Vec::new());
        let mut load = |source: Source| -> Result<Board> {
            let mut board = source.load()?.into_board()?;
            if let Source::File(path) = source {
                board.set_name(&storage::title_of(board.name(), &path));
                origins.push((BoardKey::of(&board), path));
            }
            Ok(board)
        };
        match self {
            Self::Add(sources) => {
                Pack::check_length(levels.len() + sources.len())?;
                for source in sources {
                    let board = load(source)?;
                    levels.push(PackLevel { goal: Goal::suiting(&board), board });
                }
            }
            Self::Renew(boards) => {
                for (index, source) in boards {
                    if let Some(level) = levels.get_mut(index) {
                        level.board = load(source)?;
                    }
                }
            }
            Self::Remove(index) if index < levels.len() => {
                levels.remove(index);
            }
            Self::Move { from, to } if from.max(to) < levels.len() => {
                let level = levels.remove(from);
                levels.insert(to, level);
            }
            Self::SetGoal(index, goal) if index < levels.len() => levels[index].goal = goal,
            Self::Describe { name, author, notes } => {
                pack.name = name;
                pack.author = author;
                pack.notes = notes;
            }
            Self::Remove(_) | Self::Move { .. } | Self::SetGoal(..) => {}
        }
        Ok(origins)
    }
}

/// A pack as its file holds it now, to be changed and written back.
pub struct StoredPack {
    pub pack: Pack,
    pub comments: Comments,
    path: PathBuf,
    /// The file's state just before it was read, so that `write` notices an outside change.
    seen: Option<Modification>,
}

impl StoredPack {
    pub fn new(path: PathBuf, pack: Pack) -> Self {
        Self { pack, comments: Comments::default(), path, seen: None }
    }

    pub fn read(path: &Path) -> Result<Self> {
        let seen = Modification::of(path);
        let bytes = storage::read_regular(path)?;
        let import =
            formats::read(&bytes, &Hints::default()).map_err(|error| error.in_file(path))?;
        match import.content {
            Content::Pack(_) if import.format != Format::Ron => {
                Err(invalid!("Gridlight changes only its own packs; duplicate this one first")
                    .in_file(path))
            }
            Content::Pack(pack) => {
                Ok(Self { pack, comments: Comments::of(&bytes), path: path.into(), seen })
            }
            _ => Err(invalid!("this file holds no pack").in_file(path)),
        }
    }

    pub fn write(&self) -> Result<Fingerprint> {
        storage::save_content_over(
            self.seen,
            &Content::Pack(self.pack.clone()),
            &self.comments,
            &self.path,
        )
    }
}
