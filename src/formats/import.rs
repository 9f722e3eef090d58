//! What goes into reading a file, and what comes out.

use super::Format;
use crate::model::Board;
use crate::rules::Game;

/// What settles a file that does not speak for itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, clap::Args)]
pub struct Hints {
    /// Read the file as this format, instead of recognising it by its content
    #[arg(long, value_name = "F", ignore_case = true)]
    pub from: Option<Format>,
    /// The layer of a Tiled map that holds the obstacles
    #[arg(long, value_name = "LAYER")]
    pub obstacles: Option<String>,
}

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

#[derive(Clone, Debug)]
pub struct Import {
    pub content: Content,
    pub format: Format,
    /// What the file held and a board cannot.
    pub warnings: Vec<String>,
}
