//! Both sides of a puzzle: a duel under `classic` in which the second rider knows each move of the
//! first beforehand.

use std::cmp::Ordering;

use super::engine::{Graph, prove, prove_sole_win};
use super::{reflex, territory_after};
use crate::analysis::{Difficulty, StepTable, Territory};
use crate::model::{Direction, Seat};
use crate::rules::{Move, Outcome, Position};

/// About a second's search, and 100 MB.
const MOST_POSITIONS: usize = 1_500_000;

/// The steps with which the first rider wins whatever follows. `None` if the search is too large.
pub fn winning_steps(position: &Position) -> Option<Vec<Direction>> {
    let results = results(position)?;
    Some(
        Direction::ALL
            .into_iter()
            .filter(|&way| results[way as usize] == Ordering::Greater)
            .collect(),
    )
}

/// The winning step, if exactly one wins, it is among `hoped`, and a short search proves that.
pub fn sole_win(position: &Position, hoped: &[Direction]) -> Option<Direction> {
    prove_sole_win(&Graph::anywhere(position, Seat::FIRST)?, hoped, MOST_POSITIONS / 15)
}

/// How many tiles either rider can reach.
pub fn free_tiles(position: &Position) -> u32 {
    let mut unreached =
        StepTable::between_riders(position.in_play().step_rules(), position.state());
    let mut free = 0;
    position.heads().for_each(|(_, head)| unreached.consume(head, |_| free += 1));
    free
}

/// Each free step, with the tiles that the first rider would be first to reach after it.
fn choices(position: &Position) -> Vec<(Direction, usize)> {
    let step_rules = position.in_play().step_rules();
    let heads = Vec::from_iter(position.heads());
    let table = StepTable::between_riders(step_rules, position.state());
    let after = |way| {
        let next = step_rules.step(heads[0].1, way).ok().filter(|&next| table.is_open(next))?;
        Some((way, Territory::new(&table, &[(Seat::FIRST, next), heads[1]]).shares[0].1))
    };
    Direction::ALL.into_iter().filter_map(after).collect()
}

pub fn takes_most_territory(position: &Position, way: Direction) -> bool {
    let best = choices(position).into_iter().max_by_key(|&(other, tiles)| (tiles, other == way));
    best.is_some_and(|(best, _)| best == way)
}

/// How hard it is to find one of `wins`: the more room there is to think about, the harder, and
/// much harder if taking the most territory loses.
pub fn rate_puzzle(position: &Position, wins: &[Direction]) -> Difficulty {
    let (choices, free) = (choices(position), free_tiles(position));
    let losers = choices.len().saturating_sub(wins.len());
    let most = |is_a_win| {
        choices
            .iter()
            .filter(|(way, _)| wins.contains(way) == is_a_win)
            .map(|&(_, tiles)| tiles)
            .max()
    };
    let greed = match most(false).cmp(&most(true)) {
        Ordering::Less => (0.0, String::new()),
        Ordering::Equal => (1.5, "a losing move takes as much territory".into()),
        Ordering::Greater => (3.0, "the move that takes most territory loses".into()),
    };
    Difficulty::of_causes(vec![
        (
            if losers == 0 { 0.0 } else { (f64::from(free) / 9.0).min(5.5) },
            format!("there are {free} free tiles to think about"),
        ),
        (
            0.5 * losers.saturating_sub(1) as f64,
            format!("{losers} of the {} moves lose", choices.len()),
        ),
        greed,
    ])
}

/// The first rider's step with the best result, and among those with the most territory.
pub fn best_defence(position: &Position) -> Direction {
    let results = results(position).unwrap_or([Ordering::Equal; 4]);
    let best =
        choices(position).into_iter().max_by_key(|&(way, tiles)| (results[way as usize], tiles));
    best.map_or_else(|| reflex(position, Seat::FIRST), |(way, _)| way)
}

/// The second rider's best answer to `way`. Ties go to the answer that leaves the first rider the
/// fewest good steps, and then to the one that keeps the most territory.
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
        let room = territory_after(position, Seat::SECOND, Move::Ride(answer));
        (best, results.iter().filter(|&&result| result == best).count(), usize::MAX - room)
    };
    Direction::ALL.into_iter().min_by_key(worth).unwrap_or_else(|| reflex(position, Seat::SECOND))
}

fn results(position: &Position) -> Option<[Ordering; 4]> {
    prove(&Graph::anywhere(position, Seat::FIRST)?, MOST_POSITIONS)
}
