use std::path::PathBuf;

use crate::editor::Tab;
use crate::model::Board;

/// A board to play on, and where it is at home.
#[derive(Clone)]
pub struct Venue {
    pub title: String,
    pub board: Board,
    pub tab: Option<u64>,
    pub file: Option<PathBuf>,
}

impl Venue {
    pub fn new(title: String, board: Board) -> Self {
        Self { title, board, tab: None, file: None }
    }

    pub fn of(tab: &Tab) -> Self {
        let file = tab.document.file().map(|(path, _)| path.to_owned());
        Self { title: tab.document.title(), board: tab.board().clone(), tab: Some(tab.id), file }
    }

    /// Whether the two are one board, though it may have been edited in between.
    pub fn is_version_of(&self, other: &Self) -> bool {
        (self.tab.is_some() && self.tab == other.tab)
            || (self.file.is_some() && self.file == other.file)
    }
}
