//! Iterative-deepening alpha-beta. Riders move at the same moment; this search assumes the worst,
//! that the rival sees our move before it makes its own.

use super::MoveBias;
use super::evaluator::{Evaluator, WIN};
use crate::dice::Dice;
use crate::model::Direction;

/// The penalty for entering a tile that a rider outside the duel could enter too.
const BYSTANDER_RISK: f32 = 20.0;

/// The best move and its value. `None` if there was no time for even one step of search.
pub fn best_move<E: Evaluator>(
    evaluator: &mut E,
    most_steps: i32,
    bias: MoveBias,
    dice: &mut Dice,
) -> Option<(Direction, f32)> {
    let root = evaluator.root();
    let mut ways = evaluator.ways(&root, 0);
    dice.shuffle(&mut ways);
    let mut best = None;
    for depth in 1..=most_steps.min(evaluator.free_tiles() as i32 / 2 + 1) {
        let (mut alpha, mut best_index) = (f32::NEG_INFINITY, 0);
        for (index, &way) in ways.iter().enumerate() {
            let risk =
                if evaluator.is_risky(way) { BYSTANDER_RISK } else { 0.0 } - bias[way as usize];
            let Some(value) =
                worst_answer(evaluator, &root, way, depth, [alpha + risk, f32::INFINITY])
            else {
                return best;
            };
            if value - risk > alpha {
                alpha = value - risk;
                best_index = index;
            }
        }
        // A forced loss assumes perfect play by the rival, so keep the move that the shallower
        // search chose.
        let earlier = best.filter(|_| alpha < -WIN / 2.0).map(|(way, _)| way);
        let found = *ways.get(best_index)?;
        best = Some((earlier.unwrap_or(found), alpha - bias[found as usize]));
        if ways.len() == 1 || alpha.abs() > WIN / 2.0 {
            break;
        }
        ways[..=best_index].rotate_right(1);
    }
    best
}

/// The value of a position in which we are to move. `None` once the budget has run out.
fn value<E: Evaluator>(
    evaluator: &mut E,
    duel: &E::Duel,
    depth: i32,
    [mut alpha, beta]: [f32; 2],
) -> Option<f32> {
    if evaluator.budget().is_exhausted() {
        return None;
    }
    let estimate = evaluator.estimate(duel);
    if depth == 0 || estimate.is_final {
        return Some(estimate.value);
    }
    for &way in evaluator.ways(duel, 0).iter() {
        if alpha < beta {
            alpha = alpha.max(worst_answer(evaluator, duel, way, depth, [alpha, beta])?);
        }
    }
    Some(alpha)
}

/// The value of going `way`, given the rival's best answer.
fn worst_answer<E: Evaluator>(
    evaluator: &mut E,
    duel: &E::Duel,
    way: Direction,
    depth: i32,
    [alpha, mut beta]: [f32; 2],
) -> Option<f32> {
    for &reply in evaluator.ways(duel, 1).iter() {
        if alpha < beta {
            let mut next = *duel;
            beta = beta.min(if evaluator.advance(&mut next, [way, reply]) {
                value(evaluator, &next, depth - 1, [alpha, beta])?
            } else {
                evaluator.both_crash()
            });
        }
    }
    Some(beta)
}
