//! How a round could go on, with good play from everybody.

use super::grading::Moves;
use super::odds::ReviewEffort;
use crate::bots::{Bot, Budget};
use crate::job;
use crate::model::{BotLevel, Direction, Seat};
use crate::rules::{Move, Position, Round};

/// Each move of a line gets the effort of one search for the odds, divided by this.
const MOVES_A_SEARCH: u64 = 5;

/// The riders' moves in each tick. Nobody boosts after the first tick.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Line(pub(super) Vec<Moves>);

impl Line {
    /// From `first` on, the champion rides for everybody, until `has_ended` or the
    /// round is over. Returns the last position too.
    pub(super) fn ridden(
        position: &Position,
        first: Moves,
        effort: ReviewEffort,
        mut has_ended: impl FnMut(&Position, usize) -> bool,
    ) -> (Self, Position) {
        let mut bots = Seat::ALL.map(|seat| Bot::new(BotLevel::Champion, seat.index() as u64));
        let (mut end, mut ticks) = (position.clone(), vec![first]);
        end.step(|seat| first[seat.index()]);
        while end.outcome().is_none() && !has_ended(&end, ticks.len()) {
            job::checkpoint();
            let mut moves = [Move::Forfeit; Seat::COUNT];
            for (seat, _) in end.riding() {
                let way = bots[seat.index()].single_step(
                    &end,
                    seat,
                    &mut Budget::nodes(effort.nodes / MOVES_A_SEARCH),
                );
                moves[seat.index()] = Move::Ride(way);
            }
            end.step(|seat| moves[seat.index()]);
            ticks.push(moves);
        }
        (Self(ticks), end)
    }

    /// A line that begins with the steps in `ways`, and lasts at most `ticks`.
    pub fn beginning_with(
        position: &Position,
        ways: [Option<Direction>; Seat::COUNT],
        effort: ReviewEffort,
        ticks: usize,
    ) -> Self {
        let first = ways.map(|way| way.map_or(Move::Forfeit, Move::Ride));
        Self::ridden(position, first, effort, |_, ridden| ridden >= ticks).0
    }

    /// The position after `ticks` ticks of this line, or at its end if the line is shorter.
    pub(super) fn position_after(&self, before: &Position, ticks: usize) -> Position {
        let mut position = before.clone();
        for moves in self.0.iter().take(ticks) {
            position.step(|seat| moves[seat.index()]);
        }
        position
    }

    /// The round after this whole line. `before` is the round at the tick where the line begins.
    pub fn after(&self, before: &Round) -> Round {
        let mut round = before.clone();
        for moves in &self.0 {
            round.step(|seat| moves[seat.index()]);
        }
        round
    }
}
