use super::Arena;
use crate::documents::ChosenBoard;
use crate::error::Result;
use crate::job::{Derived, Jobs};
use crate::model::Board;
use crate::storage::built_in_boards;

/// The board of the set-up, and where its riders would start.
pub struct NextMatch {
    board: ChosenBoard,
    is_chosen: bool,
    arena: Derived<(Board, usize), Arena>,
}

impl NextMatch {
    pub(super) fn new(jobs: &Jobs) -> Self {
        let first = &built_in_boards()[0];
        let board = ChosenBoard::new(first.details.name.to_string(), first.clone());
        Self { board, is_chosen: false, arena: Derived::new(jobs, "Placing the riders") }
    }

    pub fn board(&self) -> &ChosenBoard {
        &self.board
    }

    /// Whether the board is one that the user has picked.
    pub fn is_chosen(&self) -> bool {
        self.is_chosen
    }

    pub(super) fn choose(&mut self, board: ChosenBoard) {
        (self.board, self.is_chosen) = (board, true);
    }

    /// Placing the starts can take a while on a large board, so it runs in the background.
    pub fn place(&mut self, riders: usize) {
        let wanted = (self.board.board.clone(), riders);
        self.arena.cancel_unless_on(&wanted);
        self.arena.update(&wanted, |(board, riders)| Arena::new(board.clone(), *riders));
    }

    /// `None` until [`Self::place`] has finished.
    pub fn arena(&self, riders: usize) -> Option<&Result<Arena>> {
        self.arena.current(&(self.board.board.clone(), riders))
    }
}
