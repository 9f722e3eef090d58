use std::path::PathBuf;

use super::open_pack::ChosenLevel;
use crate::editor::{Tab, TabId};
use crate::model::{Board, Goal};

/// A board to play on, and the tab, the file or the pack that it was taken from.
#[derive(Clone, Debug)]
pub struct ChosenBoard {
    pub title: String,
    pub board: Board,
    pub tab: Option<TabId>,
    pub file: Option<PathBuf>,
    pub level: Option<ChosenLevel>,
}

impl ChosenBoard {
    pub fn new(title: String, board: Board) -> Self {
        Self { title, board, tab: None, file: None, level: None }
    }

    pub fn of_level(level: ChosenLevel) -> Self {
        let plain = Self::new(level.summary().title.clone(), level.level().board.clone());
        Self { level: Some(level), ..plain }
    }

    pub fn of(tab: &Tab) -> Self {
        let file = tab.document.file().map(|(path, _)| path.to_owned());
        Self { tab: Some(tab.id), file, ..Self::new(tab.document.title(), tab.board().clone()) }
    }

    /// The pack level that this board came from, if that level's goal is `goal`.
    pub fn level_with(&self, goal: &Goal) -> Option<&ChosenLevel> {
        self.level.as_ref().filter(|level| level.level().goal == *goal)
    }

    /// Whether the two are one board, though it may have been edited in between.
    pub fn is_version_of(&self, other: &Self) -> bool {
        (self.tab.is_some() && self.tab == other.tab)
            || (self.file.is_some() && self.file == other.file)
    }
}
