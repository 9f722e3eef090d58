//! When an extra step is worth its charge.

use crate::model::{Direction, Pos, Seat};
use crate::rules::{Position, VisiblePosition};

/// The log-odds that an extra step must gain on a full charge, and on an empty one. The bar rises
/// as the charge falls, which saves the last of it for a step that decides the round.
const GAIN_WHEN_FULL: f32 = 0.15;
const GAIN_WHEN_EMPTY: f32 = 1.2;

/// A beginner boosts on a straight longer than this, if its charge is `TEMPTING_CHARGE` or more.
const TEMPTING_RUN: usize = 6;
const TEMPTING_CHARGE: f32 = 0.6;

pub fn pays(gain: f32, position: &Position, seat: Seat) -> bool {
    let charge = position.charge(seat).unwrap_or(0.0);
    gain > GAIN_WHEN_EMPTY + charge * (GAIN_WHEN_FULL - GAIN_WHEN_EMPTY)
}

pub fn tempts(position: &Position, seat: Seat, way: Direction) -> bool {
    let head = position.head(seat).unwrap_or_default();
    position.charge(seat) >= Some(TEMPTING_CHARGE)
        && VisiblePosition::on(position).run(head, way).nth(TEMPTING_RUN).is_some()
}

/// Whether the step ends on a tile that is known to be free, and that no other rider can get to in
/// this tick.
pub fn is_safe(position: &Position, seat: Seat, way: Direction) -> bool {
    let visible = VisiblePosition::on(position);
    let Some(to) = position.head(seat).and_then(|head| visible.ahead(head, way)) else {
        return false;
    };
    let can_get_there = |(rival, head): (Seat, Pos)| {
        visible.beside(head).any(|next| {
            next == to
                || (position.can_boost(rival) && visible.beside(next).any(|beyond| beyond == to))
        })
    };
    !visible.is_covered(to)
        && !position.riding().filter(|&(other, _)| other != seat).any(can_get_there)
}
