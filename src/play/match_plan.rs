//! The board, set-up and goal of a match. They are settled as it begins, and stored with it.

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
    /// The boards of the later rounds, if they were picked. This overrides the rotation.
    pub playlist: Option<Playlist>,
    /// The goal that a win earns stars for. `None` unless the match is exactly what a goal asks.
    pub goal: Option<Goal>,
    /// Whether the pack or the board asks for exactly this match. If so, the starts do not rotate.
    pub is_level: bool,
    pub in_cup: Option<CupMatch>,
}

impl MatchPlan {
    /// The plan of a match whose first round is `first`.
    pub fn new(board: ChosenBoard, setup: Setup, first: &Game) -> Self {
        let goal = goal_met_by(first);
        let asked =
            board.level.as_ref().map(|it| &it.level().goal).or(board.board.details.goal.as_ref());
        let is_level = asked.is_some() && asked == goal.as_ref();
        Self { board, setup, playlist: None, goal, is_level, in_cup: None }
    }

    /// The plan of a saved game that has none stored. Any earlier rounds may have been ridden on
    /// other boards, so after round 1 it earns no stars.
    pub fn of_saved(board: ChosenBoard, game: &Game) -> Self {
        let mut plan = Self::new(board, Setup::of_game(game, Rotation::SameBoard), game);
        plan.goal.take_if(|_| game.round_number > 1);
        plan
    }

    /// The plan for the next round, `game` on `board`. A match whose board or rules change midway
    /// loses its goal, since stars belong to one board and its rules.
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

    /// The level that this match plays, if it is one and its pack is known.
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
