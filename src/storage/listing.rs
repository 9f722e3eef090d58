//! The boards and saved games that the library view lists.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::built_in::built_in_boards;
use super::content::Source;
use super::read::Modification;
use crate::formats::{Content, Format};
use crate::model::{Board, Marks, Pos, Seat, Size};

/// A card holds no more of a board than this many tiles a side.
const PREVIEW_SIDE: i32 = 192;

/// What a card shows of a file that could be read.
#[derive(Debug)]
pub struct Summary {
    pub size: Size,
    pub preview: Board,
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
    /// As the file was when it was read.
    seen: Option<Modification>,
    is_copy_of_built_in: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Listing(Vec<Arc<Entry>>);

impl Listing {
    pub fn built_in() -> Self {
        let entry = |board: &Board| Entry {
            source: Source::BuiltIn(board.details.name.to_string()),
            title: board.details.name.to_string(),
            summary: Ok(Summary::new(board, None)),
            seen: None,
            is_copy_of_built_in: false,
        };
        Self(built_in_boards().iter().map(entry).map(Arc::new).collect())
    }

    /// The user's files, newest first, then the built-in boards.
    pub fn entries(&self) -> impl Iterator<Item = &Arc<Entry>> {
        self.0.iter().filter(|entry| !entry.is_copy_of_built_in)
    }

    /// The listing as `folders` are now. Only files that are new or changed are read. On some
    /// platforms `settings_file` lies among them.
    pub fn rescanned(&self, folders: &BTreeSet<PathBuf>, settings_file: &Path) -> Self {
        let known: HashMap<&Source, &Arc<Entry>> =
            self.0.iter().map(|entry| (&entry.source, entry)).collect();
        let mut real_paths: HashSet<PathBuf> = settings_file.canonicalize().into_iter().collect();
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
                let seen = Modification::of(&path);
                match known.get(&Source::File(path.clone())) {
                    Some(&entry) if entry.seen == seen => Arc::clone(entry),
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
    fn read(path: PathBuf, seen: Option<Modification>) -> Self {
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
        Self { source, title, summary: Ok(Summary::new(&board, score)), seen, is_copy_of_built_in }
    }
}

impl Summary {
    fn new(board: &Board, score: Option<String>) -> Self {
        let (grid, size) = (&board.grid, board.grid.size());
        let step = (size.width().max(size.height()) - 1) / PREVIEW_SIDE + 1;
        let shrunk = Size::clamped(size.width() / step, size.height() / step);
        Self {
            size,
            preview: board
                .with_grid(grid.remapped(shrunk, |pos| Pos::new(pos.x * step, pos.y * step))),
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
    fn lists_each_board_once_and_a_damaged_file_with_its_error_but_not_the_settings() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        built_in_boards()[0].save(path("same.ron")).unwrap();
        fs::create_dir(path("below")).unwrap();
        fs::write(path("mine.ron"), r#"(tiles: ["P.X"])"#).unwrap();
        fs::write(path("broken.ron"), "Board(tiles: [").unwrap();
        fs::write(path("notes.txt"), "not a board").unwrap();
        fs::write(path("settings.ron"), "(version: 1, theme: Dark)").unwrap();

        let folders = BTreeSet::from(["", "below/..", "missing"].map(path));
        let listing = Listing::built_in().rescanned(&folders, &path("settings.ron"));
        let broken = listing.entries().find(|entry| entry.title == "broken").unwrap();
        assert!(broken.summary.as_ref().unwrap_err().contains("ends early"));
        assert_eq!(listing.entries().count(), built_in_boards().len() + 2);
    }
}
