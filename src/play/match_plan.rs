//! What a match is. It is settled as the match begins, and stored with it.

use super::arena;
use super::playlist::Playlist;
use crate::documents::{ChosenBoard, ChosenLevel};
use crate::model::{Goal, Pace, Seat};
use crate::rules::{Game, Scoring};
use crate::storage::{CupMatch, Rotation, Setup};

#[derive(Clone, Debug)]
pub struct MatchPlan {
    /// The board of the round that is being ridden.
    pub board: ChosenBoard,
    /// The riders and their keys, the scoring, where later rounds are ridden, and the rules for
    /// those boards that bring none of their own.
    pub setup: Setup,
    /// The boards of the later rounds, if they were picked. It stands over the rotation.
    pub playlist: Option<Playlist>,
    /// What winning it earns stars for. `None` unless it is just what that goal asks for.
    pub goal: Option<Goal>,
    /// Whether its pack or its board asks for just this match. The starts then stay as they were
    /// placed.
    pub is_level: bool,
    pub in_cup: Option<CupMatch>,
}

impl MatchPlan {
    /// For the match that begins with `first`.
    pub fn new(board: ChosenBoard, setup: Setup, first: &Game) -> Self {
        let goal = goal_met_by(first);
        let asked =
            board.level.as_ref().map(|it| &it.level().goal).or(board.board.details.goal.as_ref());
        let is_level = asked.is_some() && asked == goal.as_ref();
        Self { board, setup, playlist: None, goal, is_level, in_cup: None }
    }

    /// For a game whose file does not say what match it was. If it had earlier rounds, those may
    /// have been ridden anywhere, so it earns no stars.
    pub fn of_saved(title: String, game: &Game) -> Self {
        let board = ChosenBoard::new(title, game.round.board().clone());
        let mut plan = Self::new(board, Setup::of_game(game, Rotation::SameBoard), game);
        plan.goal.take_if(|_| game.round_number > 1);
        plan
    }

    /// This plan as the match goes on with `game`, on `board`. Stars belong to one board and its
    /// rules.
    pub fn followed_by(self, board: ChosenBoard, game: &Game) -> Self {
        let is_same_board = board.board == self.board.board;
        if is_same_board && self.goal == goal_met_by(game) {
            Self { board, ..self }
        } else if game.round_number == 1 {
            let Self { setup, playlist, in_cup, .. } = self;
            Self { playlist, in_cup, ..Self::new(board, setup, game) }
        } else {
            Self { board, goal: None, is_level: false, ..self }
        }
    }

    /// The level that it is, once the pack is known.
    pub fn level(&self) -> Option<&ChosenLevel> {
        self.board.level.as_ref().filter(|_| self.is_level)
    }
}

/// The goal that asks for just these riders, this pace and these rules, Fog and Race included.
pub fn goal_met_by(game: &Game) -> Option<Goal> {
    let (Some((Seat::FIRST, rivals)), Pace::TilesPerSecond(speed), Scoring::Wins) =
        (game.alone_among_bots(), game.pace, game.scoring)
    else {
        return None;
    };
    let goal = Goal::Beat { rivals, first_to: game.first_to, speed };
    let board = game.round.board();
    let rules = arena::rules(board, &Setup::for_goal(&goal, board)?);
    (rules == game.round.position().rules()).then_some(goal)
}
