//! Making a round ready, which on a large board takes a while.

use super::arena::{Arena, rematch};
use super::next_match::{NextMatch, Upcoming};
use super::unfinished::MatchId;
use crate::documents::ChosenBoard;
use crate::error::Result;
use crate::pack::Goal;
use crate::rules::Game;
use crate::storage::Setup;

pub struct Prepared {
    pub id: MatchId,
    pub board: ChosenBoard,
    /// For the keys, and for the rounds on other boards.
    pub setup: Setup,
    pub game: Game,
}

/// By the board that the round is on.
pub enum Preparation {
    /// The set-up's. It is the first round, unless it follows `earlier`.
    Chosen {
        board: ChosenBoard,
        placed: Option<Box<Arena>>,
        setup: Setup,
        kept: Setup,
        earlier: Option<Game>,
    },
    Same {
        board: ChosenBoard,
        setup: Setup,
        earlier: Game,
    },
    Another {
        upcoming: Upcoming,
        setup: Setup,
        earlier: Game,
    },
}

impl Preparation {
    pub fn on_chosen(next: &NextMatch, setup: Setup, earlier: Option<Game>) -> Self {
        let placed = next
            .arena(setup.riders.len())
            .and_then(|arena| arena.as_ref().ok())
            .cloned()
            .map(Box::new);
        Self::Chosen {
            board: next.board().clone(),
            placed,
            kept: next.for_other_boards(setup.clone()),
            setup,
            earlier,
        }
    }

    pub fn is_slow(&self) -> bool {
        !matches!(self, Self::Same { board, .. } if !board.board.grid.size().is_large())
    }

    pub fn finish(self, id: MatchId) -> Result<Prepared> {
        let arena = |board: &ChosenBoard, setup: &Setup| {
            Arena::new(board.board.clone(), setup.riders.len())
        };
        let (board, setup, game) = match self {
            Self::Chosen { board, placed, setup, kept, earlier } => {
                let first = placed
                    .map_or_else(|| arena(&board, &setup), |placed| Ok(*placed))?
                    .game(&setup);
                (
                    board,
                    kept,
                    if let Some(earlier) = earlier {
                        earlier.followed_by(first.round)
                    } else {
                        first
                    },
                )
            }
            Self::Same { board, setup, earlier } => {
                // A level's designer has meant its starts, even or not.
                let is_a_level =
                    Goal::of_match(&earlier).is_some_and(|goal| board.level_with(&goal).is_some());
                (board, setup, rematch(&earlier, !is_a_level))
            }
            Self::Another { upcoming, setup, earlier } => {
                let board = upcoming.load()?;
                let round = arena(&board, &setup)?.game(&setup.with_rules_of(&board.board)).round;
                (board, setup, earlier.followed_by(round))
            }
        };
        Ok(Prepared { id, board, setup, game })
    }
}
