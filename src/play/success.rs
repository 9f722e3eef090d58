//! A goal that has been met, and the stars that it earns.

use super::Walk;
use super::match_plan::MatchPlan;
use super::puzzle::Puzzle;
use crate::documents::{ChosenBoard, ChosenLevel};
use crate::formats::BareGame;
use crate::model::{Direction, Goal, Seat};
use crate::pack::BoardKey;
use crate::rules::Game;
use crate::storage::{Best, MOST_STARS, Recording};

#[derive(Clone, Debug)]
pub struct Success {
    pub board: BoardKey,
    /// The level of a pack that this solves, if any.
    pub level: Option<ChosenLevel>,
    pub stars: [Star; MOST_STARS],
    pub result: Best,
}

#[derive(Clone, Debug)]
pub struct Star {
    pub is_earned: bool,
    /// What the star is given for.
    pub deed: String,
}

impl Success {
    pub fn of_walk(chosen: &ChosenBoard, walk: &Walk) -> Self {
        let par = walk.par().map_or(walk.steps_taken(), |(steps, _)| steps);
        let stars = [
            (
                true,
                if walk.level().has_an_exit() { "Reach the Exit" } else { "Fill every Target" }
                    .into(),
            ),
            (!walk.was_helped(), "Without a hint".into()),
            (walk.steps_taken() <= par, format!("In the fewest steps: {par}")),
        ];
        Self::new(chosen, Goal::Explore, stars, Recording::Walk(Direction::spell(walk.ways())))
    }

    pub fn of_puzzle(chosen: &ChosenBoard, puzzle: &Puzzle) -> Self {
        let stars = [
            (true, "Win the round".into()),
            (!puzzle.was_helped, "Without a hint".into()),
            (!puzzle.was_retried(), "No move taken back".into()),
        ];
        Self::new(chosen, Goal::Puzzle, stars, recording(&puzzle.played_out()))
    }

    /// `None` unless the first rider has won the match, and the match is played for a goal.
    pub fn of_match(plan: &MatchPlan, game: &Game) -> Option<Self> {
        let goal = plan.goal.clone().filter(|_| game.match_winner() == Some(Seat::FIRST))?;
        let runner_up = game.seats().skip(1).map(|seat| game.points(seat)).max()?;
        let stars = [
            (true, "Win the match".into()),
            (runner_up == 0 || runner_up + 2 <= game.first_to, "By a clear margin".into()),
            (runner_up == 0, "Without losing a round".into()),
        ];
        Some(Self::new(&plan.board, goal, stars, recording(game)))
    }

    fn new(
        chosen: &ChosenBoard,
        goal: Goal,
        stars: [(bool, String); MOST_STARS],
        replay: Recording,
    ) -> Self {
        let stars = stars.map(|(is_earned, deed)| Star { is_earned, deed });
        Self {
            board: BoardKey::of(&chosen.board),
            level: chosen.level_with(&goal).cloned(),
            result: Best {
                goal,
                stars: stars.iter().filter(|star| star.is_earned).count(),
                replay,
            },
            stars,
        }
    }
}

fn recording(game: &Game) -> Recording {
    Recording::Match {
        score: game.seats().map(|seat| game.points(seat)).collect(),
        game: BareGame::of(game),
    }
}
