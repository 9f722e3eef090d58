//! A beginner's play, without search: ride straight, swerve late, and misjudge dead ends.

use super::reflex::{is_contested, room};
use crate::dice::Dice;
use crate::model::{Direction, Seat};
use crate::rules::{Position, VisiblePosition};

/// How often `easy` turns at random, and forgets the Exit in a Race.
pub const RANDOM_MOVE_PERCENT: u32 = 12;

/// How often `easy` notices that a step risks a head-on crash.
const FLINCH_PERCENT: u32 = 80;

/// Counts only `horizon` tiles ahead, so a dead end of that size looks like open ground.
pub fn choose(
    position: &Position,
    seat: Seat,
    heading: Option<Direction>,
    horizon: usize,
    dice: &mut Dice,
) -> Option<Direction> {
    let head = position.head(seat)?;
    let habit = heading
        .or_else(|| Some(VisiblePosition::on(position).longest_run(head)))
        .filter(|_| !dice.chance(RANDOM_MOVE_PERCENT));
    let mut directions = Direction::ALL;
    dice.shuffle(&mut directions);
    let flinches = dice.chance(FLINCH_PERCENT);
    directions
        .into_iter()
        .filter(|&way| VisiblePosition::on(position).ahead(head, way).is_some())
        .max_by_key(|&way| {
            let next = VisiblePosition::on(position).ahead(head, way);
            let is_feared = flinches && next.is_some_and(|next| is_contested(position, seat, next));
            (room(position, next, horizon), !is_feared, Some(way) == habit)
        })
}
