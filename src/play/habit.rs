//! The mistake that a person made most often in a match.

use std::collections::BTreeMap;

use crate::bots::{Mark, Reason, Review};
use crate::model::{Seat, counted};
use crate::rules::Game;

/// A marked move, to be tried again.
#[derive(Clone)]
pub struct Exercise {
    pub game: Game,
    pub mark: Mark,
}

pub struct Habit {
    pub sentence: String,
    pub exercises: Vec<Exercise>,
}

impl Habit {
    /// `None` if `seat` made no mistake. Of two kinds that are equally common, any other is
    /// preferred to giving ground, and then the costlier. Being outplayed is the last resort.
    pub fn of(seat: Seat, rounds: &[(&Game, &Review)]) -> Option<Self> {
        let mut by_name = BTreeMap::<_, Vec<Exercise>>::new();
        for &(game, review) in rounds {
            for mark in review.marks.iter().filter(|mark| mark.seat == seat) {
                let exercise = Exercise { game: game.alone(), mark: mark.clone() };
                by_name.entry(mark.reason.names().1).or_default().push(exercise);
            }
        }
        let (name, exercises) = by_name.into_iter().max_by_key(|(_, such)| {
            let cost: f32 = such.iter().map(|it| it.mark.loss).sum();
            let reason = such[0].mark.reason;
            let is_sharp = !matches!(reason, Reason::GaveGround { .. });
            (reason != Reason::Outplayed, such.len(), is_sharp, (1000.0 * cost) as u32)
        })?;
        let who = rounds.last()?.0.title(seat);
        let often = counted(exercises.len(), "time");
        Some(Self {
            sentence: format!("The commonest mistake of {who}: {name}, {often}"),
            exercises,
        })
    }
}
