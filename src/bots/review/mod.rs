//! Going over a round: each rider's odds at every tick, and the moves that gave them away.

mod grading;
mod odds;
mod room;
#[cfg(test)]
mod tests;

use rayon::prelude::*;

pub use self::grading::{Judgement, Mark, MarkKind};
use self::odds::Effort;
pub use self::room::room_after;
use crate::error::{Result, invalid};
use crate::job;
use crate::model::Seat;
use crate::rules::{Outcome, Round};

/// Each thread judges about so many ticks, and then they are told or the work is cancelled.
const TICKS_A_THREAD: usize = 3;

/// One for the opening position and one after each tick, as far as they have been judged.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Review(pub Vec<Judgement>);

/// Tells of each position of `round` in its order. The same round always gives the same.
pub fn judge_round(round: &Round, mut tell: impl FnMut(Judgement)) -> Result<()> {
    if round.position().size().is_large() {
        return Err(invalid!("only a round on up to 256 × 256 tiles can be reviewed"));
    }
    let (last, mut replayed) = (round.position().tick(), round.rewound());
    let (effort, at_once) =
        (Effort::for_ticks(last), TICKS_A_THREAD * rayon::current_num_threads());
    for first in (0..=last).step_by(at_once) {
        job::report(first, last + 1);
        let positions = Vec::from_iter((first..=last).take(at_once).map(|tick| {
            replayed.follow(round, tick);
            replayed.position().clone()
        }));
        let judged: Vec<Judgement> = (positions.par_iter())
            .map(|position| {
                Judgement::of(
                    position,
                    |seat| round.moves(seat).get(position.tick()).copied(),
                    effort,
                )
            })
            .collect();
        judged.into_iter().for_each(&mut tell);
    }
    Ok(())
}

impl Review {
    pub fn of(round: &Round) -> Result<Self> {
        let mut review = Self::default();
        judge_round(round, |judgement| review.0.push(judgement)).map(|()| review)
    }

    /// In their order.
    pub fn marks(&self) -> impl DoubleEndedIterator<Item = &Mark> + Clone {
        self.0.iter().flat_map(|judgement| &judgement.marks)
    }

    /// The costliest move of those who did not win. A person's comes before any bot's.
    pub fn turning_point(
        &self,
        outcome: Outcome,
        is_person: impl Fn(Seat) -> bool,
    ) -> Option<&Mark> {
        let rank = |mark: &Mark| {
            (is_person(mark.seat), (mark.loss * 1000.0) as u32, std::cmp::Reverse(mark.tick))
        };
        self.marks().filter(|mark| outcome != Outcome::Win(mark.seat)).max_by_key(|mark| rank(mark))
    }
}
