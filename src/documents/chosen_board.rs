use std::path::PathBuf;

use crate::editor::{Tab, TabId};
use crate::model::Board;

/// A board to play on, and the tab or the file that it was taken from.
#[derive(Clone, Debug)]
pub struct ChosenBoard {
    pub title: String,
    pub board: Board,
    pub tab: Option<TabId>,
    pub file: Option<PathBuf>,
}

impl ChosenBoard {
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
