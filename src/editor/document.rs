use std::path::{Path, PathBuf};

use super::history::History;
use crate::error::Result;
use crate::formats::check_item_places;
use crate::model::{Board, Pos};
use crate::storage::{self, Recovered, Stamp};

/// Where a board came from, which decides what Save does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// New, built in or generated: Save asks for a file.
    Nowhere,
    /// Read from another format. Save asks for a new file, and leaves this one alone.
    Imported(PathBuf),
    /// A RON file, and what it held when it was last read or written.
    File(PathBuf, Stamp),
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
    pub fn unsaved(Recovered { board, file }: Recovered) -> Self {
        let mut document = Self::new(
            board,
            file.map_or(Origin::Nowhere, |(path, stamp)| Origin::File(path, stamp)),
        );
        document.history.mark_unsaved();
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

    pub fn file(&self) -> Option<(&Path, Stamp)> {
        match &self.origin {
            Origin::File(path, stamp) => Some((path, *stamp)),
            _ => None,
        }
    }

    /// The board's name, else its file's stem.
    pub fn title(&self) -> String {
        match &self.origin {
            Origin::Nowhere => self.board.name().unwrap_or("Untitled").into(),
            Origin::Imported(path) | Origin::File(path, _) => storage::title_of(&self.board, path),
        }
    }

    pub fn is_modified(&self) -> bool {
        !self.history.is_at_saved()
    }

    pub fn unsaved_work(&self) -> Option<Recovered> {
        let file = self.file().map(|(path, stamp)| (path.to_owned(), stamp));
        self.is_modified().then(|| Recovered { board: self.board.clone(), file })
    }

    /// Makes `edited` the board, as one step of the history, unless it is the same or could not
    /// be saved. `corner` is where its top left corner lies on the present board.
    pub fn commit(&mut self, name: String, edited: Board, corner: Pos) -> Result<()> {
        if edited != self.board {
            check_item_places(&edited.grid)?;
            self.history.record(name, &self.board, &edited, corner);
            self.board = edited;
        }
        Ok(())
    }

    pub fn travel(&mut self, done: usize) {
        self.history.travel(&mut self.board, done);
    }

    /// Notes that the board has been written to `path`, which left that file with `stamp`.
    pub fn mark_saved(&mut self, path: &Path, stamp: Stamp) {
        self.origin = Origin::File(path.to_owned(), stamp);
        self.history.mark_saved();
    }

    /// What its file holds now, if something else has written to it. A missing file is no change.
    pub fn outside_change(&self) -> Option<Stamp> {
        let (path, known) = self.file()?;
        storage::read(path).ok().map(|bytes| Stamp::of(&bytes)).filter(|&stamp| stamp != known)
    }

    /// Takes the board that its file holds now. That is a step, so undo brings the old one back.
    pub fn reload(&mut self, board: Board, origin: Origin) -> Result<()> {
        self.commit("Reload".into(), board, Pos::ORIGIN)?;
        self.origin = origin;
        self.history.mark_saved();
        Ok(())
    }

    /// Keeps this board against an outside change that left its file with `stamp`.
    pub fn overrule(&mut self, stamp: Stamp) {
        if let Origin::File(_, known) = &mut self.origin {
            *known = stamp;
        }
        self.mark_unsaved();
    }

    /// Lets go of its file, which another board has taken.
    pub fn detach(&mut self) {
        self.origin = Origin::Nowhere;
        self.mark_unsaved();
    }

    /// Notes that its file no longer holds any state of this board.
    pub fn mark_unsaved(&mut self) {
        self.history.mark_unsaved();
    }
}
