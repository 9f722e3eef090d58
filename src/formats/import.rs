//! What comes of reading a file.

use super::{Choices, Format};
use crate::model::Board;
use crate::rules::Game;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    Board(Board),
    Game(Box<Game>),
}

impl Content {
    /// The board, or the one that a game began on.
    pub fn board(&self) -> &Board {
        match self {
            Self::Board(board) => board,
            Self::Game(game) => game.round.board(),
        }
    }

    pub fn set_name(&mut self, name: &str) {
        match self {
            Self::Board(board) => board.set_name(name),
            Self::Game(game) => game.round.rename_board(name),
        }
    }

    /// The board, or a game's last position.
    pub fn into_board(self) -> Board {
        match self {
            Self::Board(board) => board,
            Self::Game(game) => game.round.to_board(),
        }
    }
}

#[derive(Debug)]
pub struct Import {
    pub content: Content,
    pub format: Format,
    /// What the file held and a board cannot.
    pub warnings: Vec<String>,
    /// `None` for Gridlight's own files, which leave nothing open.
    pub choices: Option<Choices>,
}

impl Import {
    pub(super) fn of(board: Board, format: Format) -> Self {
        Self { content: Content::Board(board), format, warnings: Vec::new(), choices: None }
    }
}
