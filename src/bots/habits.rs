//! What makes `medium` and `hard` ride like people: they keep straight on, do not always choose
//! alike, and mostly flinch from a head-on crash. The champion has a little of that.

use super::engine::MoveBias;
use super::reflex::is_contested;
use crate::bots::skill::Thinking;
use crate::dice::Dice;
use crate::model::{Direction, Seat};
use crate::rules::{Position, Rules, VisiblePosition};

/// In the first ticks, and now and then after them, the noise is multiplied by this. Otherwise
/// equal bots on a symmetric board mirror each other to a draw.
const STRONG_NOISE: f32 = 6.0;
const OPENING_TICKS: usize = 6;
const STRONG_NOISE_PERCENT: u32 = 5;
const FLINCH_PERCENT: u32 = 92;

/// How strong each habit is, in the log-odds of the level's own evaluation.
struct Habits {
    straight_on: f32,
    /// The largest random bonus that a move can get.
    noise: f32,
    flinch: f32,
}

pub fn bias(
    position: &Position,
    seat: Seat,
    thinking: Thinking,
    heading: Option<Direction>,
    dice: &mut Dice,
) -> MoveBias {
    let habits = match thinking {
        Thinking::OneStep => Habits { straight_on: 3.0, noise: 2.0, flinch: 30.0 },
        Thinking::ThreeSteps => Habits { straight_on: 0.6, noise: 0.1, flinch: 5.0 },
        // Under `classic` (the contest's rules) only winning counts, so no habits apply there.
        Thinking::Tree if position.rules() != Rules::CLASSIC => {
            Habits { straight_on: 0.0, noise: 0.03, flinch: 1.5 }
        }
        Thinking::Habit | Thinking::Tree => return [0.0; 4],
    };
    let flinch = if dice.chance(FLINCH_PERCENT) { habits.flinch } else { 0.0 };
    let is_strong = position.tick() < OPENING_TICKS || dice.chance(STRONG_NOISE_PERCENT);
    let noise = habits.noise * if is_strong { STRONG_NOISE } else { 1.0 };
    Direction::ALL.map(|way| {
        let next =
            position.head(seat).and_then(|head| VisiblePosition::on(position).ahead(head, way));
        let fear =
            if next.is_some_and(|next| is_contested(position, seat, next)) { flinch } else { 0.0 };
        let habit = if heading == Some(way) { habits.straight_on } else { 0.0 };
        habit + noise * dice.below(1000) as f32 / 1000.0 - fear
    })
}
