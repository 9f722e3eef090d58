//! The result of reading a file.

use std::collections::BTreeMap;

use super::{Choices, Format};
use crate::error::{Error, Result, invalid};
use crate::model::{Board, Goal};
use crate::pack::{Pack, PackLevel, level_at};
use crate::rules::Game;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    Board(Board),
    Game(Box<Game>),
    Pack(Pack),
}

impl Content {
    /// The board, or the one that a game began on.
    pub fn board(&self) -> Result<&Board> {
        match self {
            Self::Board(board) => Ok(board),
            Self::Game(game) => Ok(game.round.board()),
            Self::Pack(_) => Err(is_a_pack()),
        }
    }

    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Board(board) => board.name(),
            Self::Game(game) => game.round.board().name(),
            Self::Pack(pack) => pack.name(),
        }
    }

    pub fn set_name(&mut self, name: &str) {
        match self {
            Self::Board(board) => board.set_name(name),
            Self::Game(game) => game.round.rename_board(name),
            Self::Pack(pack) => pack.name = name.into(),
        }
    }

    /// The board, a game's last position, or the boards of a pack, each under its level's title.
    pub fn into_boards(self) -> Vec<Board> {
        let Self::Pack(pack) = self else { return self.into_board().into_iter().collect() };
        let titled = |(index, mut level): (usize, PackLevel)| {
            level.board.set_name(&level.title(index));
            level.board
        };
        pack.levels.into_iter().enumerate().map(titled).collect()
    }

    /// Level `number` of a pack, from 1, as a board. A board or a game counts as level 1.
    pub(super) fn into_level(self, number: usize) -> Result<Self> {
        let Self::Pack(pack) = &self else { return level_at(&[()], number).map(|()| self) };
        let PackLevel { goal, mut board } = level_at(&pack.levels, number)?.clone();
        // The goal is stored only if it differs from the one that the board implies.
        if Goal::suiting(&board) != goal {
            board.details.goal = Some(goal);
        }
        Ok(Self::Board(board))
    }

    /// The board, or a game's last position.
    pub fn into_board(self) -> Result<Board> {
        match self {
            Self::Board(board) => Ok(board),
            Self::Game(game) => Ok(game.round.to_board()),
            Self::Pack(_) => Err(is_a_pack()),
        }
    }
}

fn is_a_pack() -> Error {
    invalid!("this is a pack of levels, and not one board: take one with --level N")
}

#[derive(Debug)]
pub struct Import {
    pub content: Content,
    pub format: Format,
    /// Warnings for the user, such as what the file held that a board cannot.
    pub warnings: Vec<String>,
    /// The levels of a collection that were left out: the number of each, and what is wrong with
    /// it.
    pub damaged: BTreeMap<usize, String>,
    /// `None` for formats that leave nothing open, such as RON and Sokoban.
    pub choices: Option<Choices>,
}

impl Import {
    pub(super) fn of(board: Board, format: Format) -> Self {
        Self::of_content(Content::Board(board), format)
    }

    pub(super) fn of_content(content: Content, format: Format) -> Self {
        Self { content, format, warnings: Vec::new(), damaged: BTreeMap::new(), choices: None }
    }
}
