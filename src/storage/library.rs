//! The boards and saved games that the library view lists.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use super::{Staged, built_in_boards, open, stage_board, stage_game, unused_path};
use crate::error::{Error, Result, invalid};
use crate::formats::{Content, Format, Hints};
use crate::model::{Board, Grid, Marks, Pos, Seat, Size};

/// A card holds no more of a board than this many tiles a side.
const PREVIEW_SIDE: i32 = 192;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    /// An index into [`built_in_boards`].
    BuiltIn(usize),
    File(PathBuf),
}

/// What a card shows of a file that could be read.
#[derive(Debug)]
pub struct Summary {
    pub size: Size,
    pub preview: Grid,
    pub starts: usize,
    pub has_exit: bool,
    /// The score, if it is a saved game.
    pub score: Option<String>,
}

#[derive(Debug)]
pub struct Entry {
    pub source: Source,
    pub title: String,
    pub summary: Result<Summary, String>,
    /// The file's time and length when it was read.
    seen: Option<(SystemTime, u64)>,
    is_copy_of_built_in: bool,
}

#[derive(Clone, Debug)]
pub struct Library(Vec<Arc<Entry>>);

impl Library {
    pub fn built_in() -> Self {
        let entry = |(index, board): (usize, &Board)| Entry {
            source: Source::BuiltIn(index),
            title: board.name.clone(),
            summary: Ok(Summary::new(&board.grid, None)),
            seen: None,
            is_copy_of_built_in: false,
        };
        Self(built_in_boards().iter().enumerate().map(entry).map(Arc::new).collect())
    }

    /// The user's files, newest first, then the built-in boards.
    pub fn entries(&self) -> impl Iterator<Item = &Arc<Entry>> {
        self.0.iter().filter(|entry| !entry.is_copy_of_built_in)
    }

    /// The library as `folders` are now. Only files that are new or changed are read.
    pub fn rescanned(&self, folders: &[PathBuf]) -> Self {
        let known: HashMap<&Source, &Arc<Entry>> =
            self.0.iter().map(|entry| (&entry.source, entry)).collect();
        let mut real_paths = HashSet::new();
        let listed =
            folders.iter().filter_map(|folder| fs::read_dir(folder).ok()).flatten().flatten();
        let mut entries: Vec<Arc<Entry>> = listed
            .map(|file| file.path())
            .filter(|path| {
                Format::for_extension(path) == Some(Format::Ron)
                    && path.is_file()
                    && !is_dotfile(path)
            })
            .filter(|path| real_paths.insert(path.canonicalize().unwrap_or_else(|_| path.clone())))
            .map(|path| {
                let seen = fs::metadata(&path)
                    .ok()
                    .and_then(|file| Some((file.modified().ok()?, file.len())));
                match known.get(&Source::File(path.clone())) {
                    Some(&entry) if entry.seen == seen && entry.summary.is_ok() => {
                        Arc::clone(entry)
                    }
                    _ => Arc::new(Entry::read(path, seen)),
                }
            })
            .collect();
        entries.sort_by(|a, b| b.seen.cmp(&a.seen).then_with(|| a.title.cmp(&b.title)));
        entries.extend(
            self.0.iter().filter(|entry| matches!(entry.source, Source::BuiltIn(_))).cloned(),
        );
        Self(entries)
    }
}

fn is_dotfile(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

impl Entry {
    fn read(path: PathBuf, seen: Option<(SystemTime, u64)>) -> Self {
        let title = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let source = Source::File(path);
        let (content, is_copy_of_built_in) = match source.load() {
            Ok(content) => {
                let is_copy =
                    matches!(&content, Content::Board(board) if built_in_boards().contains(board));
                (content, is_copy)
            }
            Err(error) => {
                let summary = Err(error.root().to_string());
                return Self { source, title, summary, seen, is_copy_of_built_in: false };
            }
        };
        let score = if let Content::Game(game) = &content { Some(game.score()) } else { None };
        let board = content.into_board();
        let title = board.name().map_or(title, str::to_owned);
        Self {
            source,
            title,
            summary: Ok(Summary::new(&board.grid, score)),
            seen,
            is_copy_of_built_in,
        }
    }

    /// A copy in `folder`.
    pub fn duplicate(&self, folder: &Path) -> Result<Staged> {
        fs::create_dir_all(folder).map_err(|error| Error::from(error).in_file(folder))?;
        let name = format!("{} copy", self.title);
        self.stage_named(&name, &unused_path(folder, &name, "ron"))
    }

    /// Changes the name inside the file. The file keeps its own.
    pub fn rename(&self, name: &str) -> Result<Staged> {
        let path = self.path()?;
        if open(path, &Hints::default())?.0.format != Format::Ron {
            return Err(
                invalid!("this is not a RON file, so it has no name to change").in_file(path)
            );
        }
        self.stage_named(name, path)
    }

    pub fn move_to_trash(&self) -> Result<()> {
        let path = self.path()?;
        trash::delete(path)
            .map_err(|cause| invalid!("cannot be moved to the trash: {cause}").in_file(path))
    }

    fn path(&self) -> Result<&Path> {
        match &self.source {
            Source::File(path) => Ok(path),
            Source::BuiltIn(_) => {
                Err(invalid!("a built-in board cannot be changed, but a copy of it can"))
            }
        }
    }

    fn stage_named(&self, name: &str, path: &Path) -> Result<Staged> {
        match self.source.load()? {
            Content::Board(mut board) => {
                board.set_name(name);
                stage_board(&board, path)
            }
            Content::Game(mut game) => {
                game.round.rename_board(name);
                stage_game(&game, path)
            }
        }
    }
}

impl Source {
    pub fn load(&self) -> Result<Content> {
        match self {
            Self::BuiltIn(index) => Ok(Content::Board(built_in_boards()[*index].clone())),
            Self::File(path) => Ok(open(path, &Hints::default())?.0.content),
        }
    }
}

impl Summary {
    fn new(grid: &Grid, score: Option<String>) -> Self {
        let size = grid.size();
        let step = (size.width().max(size.height()) - 1) / PREVIEW_SIDE + 1;
        let shrunk = Size::clamped(size.width() / step, size.height() / step);
        Self {
            size,
            preview: grid.remapped(shrunk, |pos| Pos::new(pos.x * step, pos.y * step)),
            starts: Seat::ALL.into_iter().filter(|&seat| grid.has_any(Marks::start(seat))).count(),
            has_exit: grid.has_any(Marks::EXIT),
            score,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_each_board_once_and_a_damaged_file_with_its_error() {
        let folder = tempfile::tempdir().unwrap();
        let folders =
            [folder.path().to_owned(), folder.path().join("."), folder.path().join("missing")];
        built_in_boards()[0].save(folder.path().join("same.ron")).unwrap();
        fs::write(folder.path().join("mine.ron"), r#"(tiles: ["P.X"])"#).unwrap();
        fs::write(folder.path().join("broken.ron"), "Board(tiles: [").unwrap();
        fs::write(folder.path().join("notes.txt"), "not a board").unwrap();

        let library = Library::built_in().rescanned(&folders);
        let find = |library: &Library, title: &str| {
            library.entries().find(|entry| entry.title == title).cloned()
        };
        assert_eq!(library.entries().count(), built_in_boards().len() + 2);
        assert!(
            find(&library, "broken").unwrap().summary.as_ref().unwrap_err().contains("ends early")
        );

        let mine = find(&library, "mine").unwrap();
        mine.duplicate(folder.path()).unwrap().commit().unwrap();
        mine.rename("Hall").unwrap().commit().unwrap();
        let library = library.rescanned(&folders);
        assert!(find(&library, "mine copy").is_some() && find(&library, "Hall").is_some());
        assert!(find(&library, "mine").is_none());
    }
}
