//! Fits the evaluation's weights to the results of self-play:
//! `cargo test --release --lib fit_weights -- --ignored --nocapture`.

use super::bitboard::{Bitboard, Rows};
use super::chambers::Chambers;
use super::evaluation::{Duel, FEATURES, Voronoi, features};
use crate::bots::surroundings::Surroundings;
use crate::bots::tests::opening;
use crate::bots::{Bot, Budget, wander};
use crate::dice::Dice;
use crate::generate::Recipe;
use crate::model::Seat;
use crate::rules::{Level, Move, Outcome, Position, Rules};

type Board = Rows<32, 16>;

/// Far from the seeds that matches are played on.
const ARENAS: std::ops::Range<u64> = 1_000_000..1_006_000;
const NODES_A_MOVE: u64 = 1500;

struct Sample {
    features: [f32; FEATURES],
    /// 1 if the first rider went on to win, and 0 if it lost.
    result: f32,
}

fn features_of(position: &Position) -> Option<[f32; FEATURES]> {
    let around = Surroundings::of(position, Seat::FIRST)?;
    let heads = [around.head, *around.rivals.first()?].map(Board::cell);
    let duel = Duel { free: Board::of(&around.free), heads, bystanders: Board::EMPTY };
    Some(features(&duel, Voronoi::of(&duel).sides, &mut Chambers::new()))
}

/// A game that opens with random moves, so that it has the lopsided positions that a search meets.
fn self_play(seed: u64) -> Vec<Sample> {
    let grid = Recipe::random_arena(seed, 2).generate().unwrap().grid;
    let mut position = opening(grid, 2, Rules::default()).unwrap();
    let mut dice = Dice::new(seed);
    let random_moves = dice.below(24);
    let mut bots = [0, 1].map(|_| Bot::new(Level::Champion, dice.bits()));
    let mut seen = Vec::new();
    while position.outcome().is_none() {
        let is_random = position.tick() < random_moves;
        seen.extend(features_of(&position).filter(|_| !is_random));
        let moves = [Seat::FIRST, Seat::SECOND].map(|seat| match is_random {
            true => wander(&position, seat, &mut dice),
            false => bots[seat.index()].choose(&position, seat, &mut Budget::nodes(NODES_A_MOVE)),
        });
        position.step(|seat| Move::Ride(moves[seat.index()]));
    }
    let result = match position.outcome() {
        Some(Outcome::Win(winner)) => f32::from(winner == Seat::FIRST),
        _ => 0.5,
    };
    seen.into_iter().map(|features| Sample { features, result }).collect()
}

fn chance_to_win(weights: &[f32; FEATURES], sample: &Sample) -> f32 {
    let odds: f32 = weights.iter().zip(sample.features).map(|(w, feature)| w * feature).sum();
    1.0 / (1.0 + (-odds).exp())
}

fn mean_error(weights: &[f32; FEATURES], samples: &[Sample]) -> f32 {
    let error = |sample| f64::from(chance_to_win(weights, sample) - sample.result).powi(2);
    (samples.iter().map(error).sum::<f64>() / samples.len() as f64) as f32
}

#[test]
#[ignore = "plays thousands of games"]
fn fit_weights() {
    let mut samples: Vec<Sample> = ARENAS.flat_map(self_play).collect();
    Dice::new(0).shuffle(&mut samples);
    // Logistic regression, by stochastic gradient descent with a falling rate.
    let mut weights = [0.0; FEATURES];
    for pass in 1..=200 {
        for sample in &samples {
            let step = (sample.result - chance_to_win(&weights, sample)) * 0.002 / pass as f32;
            weights.iter_mut().zip(sample.features).for_each(|(w, feature)| *w += step * feature);
        }
    }
    let error = mean_error(&weights, &samples);
    println!("{weights:.3?} from {} positions, with a squared error of {error:.4}", samples.len());
    assert!(error < mean_error(&[0.0; FEATURES], &samples));
}
