//! The tutorial, from placing a Player to riding the board. Each lesson waits until it is done.

use super::{Matches, Solo};
use crate::documents::{DocumentRequest, Documents, Tabs};
use crate::editor::{Document, Origin, TabId};
use crate::model::{Board, Grid, Size, TileFlags};

const FEW_TILES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lesson {
    Player,
    Exit,
    Obstacles,
    Hide,
    Walk,
    Save,
    Ride,
}

impl Lesson {
    pub const ALL: [Self; 7] =
        [Self::Player, Self::Exit, Self::Obstacles, Self::Hide, Self::Walk, Self::Save, Self::Ride];
}

pub struct Tutorial {
    pub tab: TabId,
    /// How many lessons are done.
    pub done: usize,
}

impl Tutorial {
    /// Opens a blank board for the tutorial.
    pub fn begin(documents: &mut Documents) -> Option<Self> {
        let mut board = Board::new(Grid::empty(Size::clamped(15, 11)));
        board.set_name("My first board");
        documents.handle(DocumentRequest::Add(Box::new(Document::new(board, Origin::Nowhere))));
        Some(Self { tab: documents.tabs.active()?.id, done: 0 })
    }

    /// The current lesson, or `None` once all are done.
    pub fn lesson(&self) -> Option<Lesson> {
        Lesson::ALL.get(self.done).copied()
    }

    /// Moves past the lessons that are done. Returns whether the tutorial's board is still open.
    pub fn follow(&mut self, tabs: &Tabs, solo: &Solo, matches: &Matches) -> bool {
        let Some(tab) = tabs.get(self.tab) else { return false };
        let is_done = |lesson| match lesson {
            Lesson::Player => tab.grid().has_any(TileFlags::PLAYER),
            Lesson::Exit => tab.grid().has_any(TileFlags::EXIT),
            Lesson::Obstacles => tab.grid().count(TileFlags::OBSTACLE) >= FEW_TILES,
            Lesson::Hide => tab.grid().has_any(TileFlags::HIDDEN),
            Lesson::Walk => {
                solo.attempt().is_some_and(|attempt| attempt.board.tab == Some(self.tab))
                    && solo.walk().is_some_and(|walk| walk.has_won())
            }
            Lesson::Save => tab.document.file().is_some(),
            Lesson::Ride => {
                matches.plan().is_some_and(|plan| plan.board.tab == Some(self.tab))
                    && !matches.rounds().is_empty()
            }
        };
        while self.lesson().is_some_and(is_done) {
            self.done += 1;
        }
        true
    }
}
