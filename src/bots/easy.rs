//! Play without search, as a beginner's is: ride straight, swerve late, and misjudge pockets.

use crate::dice::Dice;
use crate::model::{Direction, Pos, Seat};
use crate::rules::{Outlook, Position};

/// How often `easy` turns on a whim, and forgets the Exit in a Race.
pub const DAYDREAM_PERCENT: u32 = 12;

/// `easy` takes any pocket with this many tiles for open ground.
const BEGINNERS_HORIZON: usize = 10;
/// How often it sees a head-on crash coming.
const FLINCH_PERCENT: u32 = 80;
const REFLEX_HORIZON: usize = 64;

pub fn choose(
    position: &Position,
    seat: Seat,
    heading: Option<Direction>,
    dice: &mut Dice,
) -> Option<Direction> {
    let head = position.head(seat)?;
    let habit = heading
        .or_else(|| Some(Outlook::on(position).longest_run(head)))
        .filter(|_| !dice.chance(DAYDREAM_PERCENT));
    let mut directions = Direction::ALL;
    dice.shuffle(&mut directions);
    let flinches = dice.chance(FLINCH_PERCENT);
    directions
        .into_iter()
        .filter(|&way| Outlook::on(position).ahead(head, way).is_some())
        .max_by_key(|&way| {
            let next = Outlook::on(position).ahead(head, way);
            let is_feared = flinches && next.is_some_and(|next| is_contested(position, seat, next));
            (room(position, next, BEGINNERS_HORIZON), !is_feared, Some(way) == habit)
        })
}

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
        let next = Outlook::on(position)
            .ahead(head, *way)
            .filter(|&next| position.open_area_in(1).contains(next));
        let is_safe = !next.is_some_and(|next| is_contested(position, seat, next));
        (
            room(position, next, REFLEX_HORIZON),
            is_safe,
            Outlook::on(position).ahead(head, *way).is_some(),
        )
    };
    directions.into_iter().max_by_key(merit).unwrap_or(Direction::North)
}

/// Whether another rider could enter `pos` in the next step.
pub fn is_contested(position: &Position, seat: Seat, pos: Pos) -> bool {
    position.riding().any(|(other, head)| {
        other != seat && Outlook::on(position).beside(head).any(|next| next == pos)
    })
}

/// How many tiles look free from `from` on, counting no further than `horizon`.
fn room(position: &Position, from: Option<Pos>, horizon: usize) -> usize {
    let mut seen = Vec::from_iter(from);
    let mut expanded = 0;
    while let Some(&pos) = seen.get(expanded).filter(|_| seen.len() < horizon) {
        for next in Outlook::on(position).beside(pos) {
            if !seen.contains(&next) {
                seen.push(next);
            }
        }
        expanded += 1;
    }
    seen.len().min(horizon)
}
