//! Moves that need no search.

use crate::dice::Dice;
use crate::model::{Direction, Pos, Seat};
use crate::rules::{Position, VisiblePosition};

const HORIZON: usize = 64;

/// A sensible move that takes microseconds, for when there is no time to think.
pub fn reflex(position: &Position, seat: Seat) -> Direction {
    safest(position, seat, Direction::ALL)
}

/// Any one of the sensible moves.
pub fn wander(position: &Position, seat: Seat, dice: &mut Dice) -> Direction {
    let mut directions = Direction::ALL;
    dice.shuffle(&mut directions);
    safest(position, seat, directions)
}

fn safest(position: &Position, seat: Seat, directions: [Direction; 4]) -> Direction {
    let head = position.head(seat).unwrap_or_default();
    let merit = |way: &Direction| {
        let next = VisiblePosition::on(position)
            .ahead(head, *way)
            .filter(|&next| position.open_area_in(1).contains(next));
        let is_safe = !next.is_some_and(|next| is_contested(position, seat, next));
        (
            room(position, next, HORIZON),
            is_safe,
            VisiblePosition::on(position).ahead(head, *way).is_some(),
        )
    };
    directions.into_iter().max_by_key(merit).unwrap_or(Direction::North)
}

/// Whether another rider could enter `pos` in the next step.
pub fn is_contested(position: &Position, seat: Seat, pos: Pos) -> bool {
    position.riding().any(|(other, head)| {
        other != seat && VisiblePosition::on(position).beside(head).any(|next| next == pos)
    })
}

/// How many tiles look free from `from` on, counting no further than `horizon`.
pub fn room(position: &Position, from: Option<Pos>, horizon: usize) -> usize {
    let mut seen = Vec::from_iter(from);
    let mut expanded = 0;
    while let Some(&pos) = seen.get(expanded).filter(|_| seen.len() < horizon) {
        for next in VisiblePosition::on(position).beside(pos) {
            if !seen.contains(&next) {
                seen.push(next);
            }
        }
        expanded += 1;
    }
    seen.len().min(horizon)
}
