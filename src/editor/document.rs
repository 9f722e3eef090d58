use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::history::{History, Shift};
use crate::error::Result;
use crate::formats::{self, Format, check_limits};
use crate::model::{Area, Board, short_title};
use crate::pack::Pack;
use crate::storage::{self, Fingerprint, Recoverable, Source};

/// Where a board came from, which decides what Save does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// New or generated: Save asks for a file.
    Nowhere,
    /// The built-in board of that name. Save asks for a file.
    BuiltIn(String),
    /// Read from another format. Save asks for a new file, and leaves this one alone.
    Imported(PathBuf),
    /// A RON file, and what it held when it was last read or written.
    File(PathBuf, Fingerprint),
    Level(LevelOrigin),
}

impl Origin {
    /// The file that the board could be read from again.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Nowhere | Self::BuiltIn(_) => None,
            Self::Imported(path) | Self::File(path, _) => Some(path),
            Self::Level(level) => Some(&level.pack),
        }
    }
}

/// A level of a pack. Save writes it back there, wherever in the pack it has moved meanwhile.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LevelOrigin {
    pub pack: PathBuf,
    /// The level's place in the pack, which tells apart levels that have the same board.
    pub index: usize,
    /// The fingerprint of the pack's copy of the board, written as a RON file of its own.
    pub board: Fingerprint,
}

impl LevelOrigin {
    pub fn new(pack: &Path, index: usize, board: &Board) -> Result<Self> {
        Ok(Self { pack: pack.into(), index, board: fingerprint(board)? })
    }

    /// The index of this level in `pack`, if the pack still holds it.
    pub fn place_in(&self, pack: &Pack) -> Option<usize> {
        let is_it = |&index: &usize| {
            let level = pack.levels.get(index);
            level.is_some_and(|level| fingerprint(&level.board).is_ok_and(|it| it == self.board))
        };
        [self.index].into_iter().chain(0..pack.levels.len()).find(is_it)
    }
}

fn fingerprint(board: &Board) -> Result<Fingerprint> {
    Ok(Fingerprint::of(&formats::write(board, Format::Ron)?))
}

/// A board, its history and its file: what undo and Save are about.
#[derive(Clone, Debug)]
pub struct Document {
    board: Board,
    origin: Origin,
    history: History,
}

impl Document {
    pub fn new(board: Board, origin: Origin) -> Self {
        Self { board, origin, history: History::new() }
    }

    /// A board that exists nowhere else, so closing it would lose it.
    pub fn unsaved(board: Board) -> Self {
        Self::recovered(UnsavedBoard { board, origin: Origin::Nowhere })
    }

    pub fn recovered(UnsavedBoard { board, origin }: UnsavedBoard) -> Self {
        let mut document = Self::new(board, origin);
        document.mark_unsaved();
        document
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn file(&self) -> Option<(&Path, Fingerprint)> {
        match &self.origin {
            Origin::File(path, fingerprint) => Some((path, *fingerprint)),
            _ => None,
        }
    }

    /// Where the board can be opened again.
    pub fn source(&self) -> Option<Source> {
        match &self.origin {
            Origin::Nowhere | Origin::Level(_) => None,
            // Its file would not give this board again, so only recovery brings it back.
            Origin::Imported(_) if self.is_modified() => None,
            Origin::BuiltIn(name) => Some(Source::BuiltIn(name.clone())),
            Origin::Imported(path) | Origin::File(path, _) => Some(Source::File(path.clone())),
        }
    }

    /// The board's name, else its file's stem.
    pub fn title(&self) -> String {
        match &self.origin {
            Origin::Nowhere | Origin::BuiltIn(_) => {
                short_title(self.board.name().unwrap_or("Untitled"))
            }
            Origin::Imported(path) | Origin::File(path, _) => {
                storage::title_of(self.board.name(), path)
            }
            Origin::Level(level) => {
                self.board.name().map_or_else(|| format!("Level {}", level.index + 1), short_title)
            }
        }
    }

    pub fn is_modified(&self) -> bool {
        !self.history.is_at_saved()
    }

    pub fn unsaved_work(&self) -> Option<UnsavedBoard> {
        self.is_modified()
            .then(|| UnsavedBoard { board: self.board.clone(), origin: self.origin.clone() })
    }

    /// Makes `edited` the board, as one step of the history. An unchanged board adds no step, and
    /// one that is too large to save is refused.
    pub fn commit(&mut self, name: String, edited: Board, shift: Shift) -> Result<()> {
        if edited != self.board {
            check_limits(&edited)?;
            self.history.record(name, &self.board, &edited, shift);
            self.board = edited;
        }
        Ok(())
    }

    /// Whether old steps have been dropped since the last call.
    pub fn take_has_forgotten(&mut self) -> bool {
        self.history.take_has_forgotten()
    }

    pub fn go_to_step(&mut self, selection: &mut Option<Area>, done: usize) {
        self.history.go_to_step(&mut self.board, selection, done);
    }

    /// Notes that the board has been saved to `origin`.
    pub fn mark_saved(&mut self, origin: Origin) {
        self.origin = origin;
        self.history.mark_saved();
    }

    /// Takes `board`, freshly read from the file. This is a step, so undo brings back the old one.
    pub fn reload(&mut self, board: Board, origin: Origin) -> Result<()> {
        self.commit("Reload".into(), board, Shift::default())?;
        self.origin = origin;
        self.history.mark_saved();
        Ok(())
    }

    /// Lets the next save replace the version of its file that has `fingerprint`.
    pub fn supersede(&mut self, fingerprint: Fingerprint) {
        if let Origin::File(_, known) = &mut self.origin {
            *known = fingerprint;
        }
        self.mark_unsaved();
    }

    /// Forgets the file, because another tab has it open. Save then asks for a new one.
    pub fn detach(&mut self) {
        self.origin = Origin::Nowhere;
        self.mark_unsaved();
    }

    /// Notes that its file no longer holds any state of this board.
    pub fn mark_unsaved(&mut self) {
        self.history.mark_unsaved();
    }
}

/// What a recovery file holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnsavedBoard {
    pub board: Board,
    /// Only `File` and `Level` survive recovery. Any other origin comes back as `Nowhere`.
    pub origin: Origin,
}

const LABEL: &str = "// Unsaved work on: ";
const LEVEL_LABEL: &str = "// Unsaved work on a level of: ";

impl Recoverable for UnsavedBoard {
    fn title(&self) -> String {
        Document::recovered(self.clone()).title()
    }

    fn to_bytes(&self) -> Result<Vec<u8>> {
        let mut board = self.board.clone();
        // An imported board comes back without its file, so it takes the file's name along.
        if matches!(self.origin, Origin::Imported(_)) && board.name().is_none() {
            board.set_name(&self.title());
        }
        let body = formats::write(&board, Format::Ron)?;
        match &self.origin {
            Origin::File(path, known) => {
                storage::labelled(LABEL, &Some((path.as_os_str(), known)), &body)
            }
            Origin::Level(LevelOrigin { pack, index, board }) => {
                storage::labelled(LEVEL_LABEL, &(pack.as_os_str(), index, board), &body)
            }
            _ => storage::labelled(LABEL, &None::<()>, &body),
        }
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let file: Option<(OsString, _)> = storage::label_of(LABEL, bytes).flatten();
        let level: Option<(OsString, _, _)> = storage::label_of(LEVEL_LABEL, bytes);
        let origin = match (file, level) {
            (Some((path, known)), _) => Origin::File(path.into(), known),
            (_, Some((pack, index, board))) => {
                Origin::Level(LevelOrigin { pack: pack.into(), index, board })
            }
            (None, None) => Origin::Nowhere,
        };
        Ok(Self { board: Board::from_bytes(bytes)?, origin })
    }
}
