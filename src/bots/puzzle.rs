//! Both sides of a puzzle: a duel under `classic` in which the second rider knows each move of the
//! first beforehand.

use std::cmp::Ordering;

use super::engine::{Graph, prove};
use super::{reflex, room_after};
use crate::model::{Direction, Seat};
use crate::rules::{Move, Outcome, Position};

/// About a second's search, and 100 MB.
const MOST_POSITIONS: usize = 1_500_000;

/// The steps with which the first rider wins whatever follows. `None` if that is past proving.
pub fn winning_steps(position: &Position) -> Option<Vec<Direction>> {
    let results = results(position)?;
    Some(
        Direction::ALL
            .into_iter()
            .filter(|&way| results[way as usize] == Ordering::Greater)
            .collect(),
    )
}

/// The best answer to `way`. Among equals, the one that leaves the fewest good steps, and then the
/// most room.
pub fn best_answer(position: &Position, way: Direction) -> Direction {
    let worth = |&answer: &Direction| {
        let mut next = position.clone();
        next.step(|seat| Move::Ride(if seat == Seat::FIRST { way } else { answer }));
        let results = match next.outcome() {
            Some(Outcome::Win(Seat::FIRST)) => return (Ordering::Greater, usize::MAX, 0),
            Some(Outcome::Win(_)) => return (Ordering::Less, 0, 0),
            Some(Outcome::Draw) => return (Ordering::Equal, 0, 0),
            None => results(&next).unwrap_or([Ordering::Equal; 4]),
        };
        let best = results.into_iter().fold(Ordering::Less, Ordering::max);
        let room = room_after(position, Seat::SECOND, Move::Ride(answer)).1;
        (best, results.iter().filter(|&&result| result == best).count(), usize::MAX - room)
    };
    Direction::ALL.into_iter().min_by_key(worth).unwrap_or_else(|| reflex(position, Seat::SECOND))
}

fn results(position: &Position) -> Option<[Ordering; 4]> {
    prove(&Graph::anywhere(position, Seat::FIRST)?, MOST_POSITIONS)
}
