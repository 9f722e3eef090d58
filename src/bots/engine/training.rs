//! One round of training: the champion plays itself, and the network is fitted to what came of each
//! position. `examples/train.rs` runs it.

use std::array::from_fn;
use std::ops::Range;
use std::slice::from_mut;

use rayon::prelude::*;

use super::bitboard::{Bitboard, VectorRows};
use super::chambers::Chambers;
use super::evaluation::BitEvaluator;
use super::evaluator::Evaluator;
use super::measures::Inputs;
use super::network::{Network, chance, dot, weighted};
use super::search::{Searcher, choose};
use super::voronoi::Voronoi;
use super::{Budget, endgame};
use crate::bots::skill::Thinking;
use crate::bots::surroundings::Surroundings;
use crate::bots::wander;
use crate::dice::Dice;
use crate::generate::Recipe;
use crate::model::{Pos, Seat};
use crate::rules::{Move, Outcome, Position, Rules};

type TrainingBitboard = VectorRows<32, 6>;

/// Far from the seeds that matches are played on.
const ARENAS: Range<u64> = 1_000_000..1_030_000;
const NODES_A_MOVE: u64 = 150;
/// How much of a position's label comes from later in its game, and not from its own search.
const HINDSIGHT: f32 = 0.9;
const BATCHES: usize = 50_000;
const BATCH: usize = 512;
const LEARNING_RATE: f32 = 0.008;
const SEATS: [Seat; 2] = [Seat::FIRST, Seat::SECOND];

struct Sample {
    inputs: Inputs,
    /// The first rider's chance.
    label: f32,
}

/// 1, ½ or 0 for the first rider, once that is known.
fn result(position: &Position, views: &[Surroundings; 2], dice: &mut Dice) -> Option<f32> {
    let mut steps_left = |view: &Surroundings| {
        let mut plan = Vec::new();
        endgame::improve(
            &mut plan,
            TrainingBitboard::of(&view.free),
            TrainingBitboard::cell(view.head),
            Default::default(),
            &mut Budget::nodes(1500),
            dice,
        );
        plan.len() as i32
    };
    match position.outcome() {
        Some(Outcome::Win(winner)) => Some(f32::from(winner == Seat::FIRST)),
        Some(Outcome::Draw) => Some(0.5),
        None if views[0].rivals.is_empty() => {
            Some(0.5 + 0.5 * (steps_left(&views[0]) - steps_left(&views[1])).signum() as f32)
        }
        None => None,
    }
}

/// A game with some random moves, so that it has the lopsided positions that a search meets.
fn self_play(seed: u64) -> Option<Vec<Sample>> {
    let board = Recipe::random_arena(seed, 2).generate().ok()?;
    let starts: Vec<Pos> = SEATS.iter().filter_map(|&seat| board.grid.start(seat)).collect();
    let mut position = Position::new(&board, &starts, Rules::CLASSIC);
    let (mut dice, mut searcher) = (Dice::new(seed), Searcher::new(Thinking::Tree, !seed));
    let (random_opening, random_percent) = (dice.below(8), [2, 5, 10, 20][dice.below(4)]);
    let (mut seen, mut chambers) = (Vec::new(), Chambers::default());
    let mut label = loop {
        let views =
            [Surroundings::of(&position, Seat::FIRST)?, Surroundings::of(&position, Seat::SECOND)?];
        if let Some(result) = result(&position, &views, &mut dice) {
            break result;
        }
        let root = BitEvaluator::<TrainingBitboard>::new(&views[0], &mut Budget::nodes(0)).root();
        let mut think = |view| {
            choose(view, &mut searcher, &mut Budget::nodes(NODES_A_MOVE))
                .map(|choice| (choice.way, choice.odds.unwrap_or(0.0)))
        };
        let thoughts = [think(&views[0])?, think(&views[1])?];
        let ways = SEATS.map(|seat| {
            match position.tick() < random_opening || dice.chance(random_percent) {
                true => wander(&position, seat, &mut dice),
                false => thoughts[seat.index()].0,
            }
        });
        let label = (chance(thoughts[0].1) + chance(-thoughts[1].1)) / 2.0;
        seen.push((
            Sample { inputs: Inputs::of(&root, &Voronoi::of(&root), &mut chambers), label },
            ways == thoughts.map(|(way, _)| way),
        ));
        position.step(|seat| Move::Ride(ways[seat.index()]));
    };
    // What follows a random move says nothing of the position before it.
    let with_hindsight = |(sample, was_followed): (Sample, bool)| {
        label = if was_followed {
            HINDSIGHT * label + (1.0 - HINDSIGHT) * sample.label
        } else {
            sample.label
        };
        Sample { label, ..sample }
    };
    Some(seen.into_iter().rev().map(with_hindsight).collect())
}

/// Adds `values` to each row, times its factor.
fn add_rows<const N: usize>(rows: &mut [[f32; N]], values: [f32; N], factors: &[f32]) {
    for (row, &factor) in rows.iter_mut().zip(factors) {
        *row = weighted(*row, &[values], &[factor]);
    }
}

impl Network {
    fn weights(&mut self) -> impl Iterator<Item = &mut f32> {
        let first = self.leads.iter_mut().chain(&mut self.context).flatten();
        let second = self.second.iter_mut().flatten().chain(&mut self.bias);
        first.chain(second).chain(&mut self.output).chain(&mut self.direct)
    }

    /// Adds the slope of the cross-entropy on `sample` to `slope`.
    fn add_slope(&self, Sample { inputs, label }: &Sample, slope: &mut Self) {
        let sides = self.units(inputs);
        let error = chance(self.result(inputs, &sides)) - label;
        add_rows(from_mut(&mut slope.direct), inputs.leads, &[error]);
        for (units, sign) in sides.iter().zip([1.0, -1.0]) {
            let second = from_fn(|unit| {
                f32::from(units.second[unit] > 0.0) * sign * error * self.output[unit]
            });
            let first = from_fn(|unit| {
                f32::from(units.first[unit] > 0.0) * dot(&self.second[unit], &second)
            });
            add_rows(from_mut(&mut slope.output), units.second, &[sign * error]);
            add_rows(from_mut(&mut slope.bias), second, &[1.0]);
            add_rows(&mut slope.second, second, &units.first);
            add_rows(&mut slope.context, first, &inputs.context);
            add_rows(&mut slope.leads, first, &inputs.leads.map(|lead| sign * lead));
        }
    }

    /// Adam, with a rate that falls to nothing.
    fn fit(&mut self, samples: &[Sample]) {
        let (mut dice, mut mean, mut square) = (Dice::new(0), Self::default(), Self::default());
        for batch in 1..=BATCHES {
            let mut slope = Self::default();
            for _ in 0..BATCH {
                self.add_slope(&samples[dice.below(samples.len())], &mut slope);
            }
            let rate = LEARNING_RATE
                * (1.0 - batch as f32 / BATCHES as f32)
                * (1.0 - 0.999_f32.powi(batch as i32)).sqrt();
            for ((weight, slope), (mean, square)) in
                self.weights().zip(slope.weights()).zip(mean.weights().zip(square.weights()))
            {
                *mean += 0.1 * (*slope - *mean);
                *square += 0.001 * (slope.powi(2) - *square);
                *weight -= rate * *mean / (square.sqrt() + 1e-6);
            }
        }
    }

    fn error(&self, samples: &[Sample]) -> f64 {
        let error = |sample: &Sample| {
            f64::from(chance(self.log_odds(&sample.inputs)) - sample.label).powi(2)
        };
        samples.iter().map(error).sum::<f64>() / samples.len() as f64
    }
}

/// What a round of training has come to.
pub struct Training {
    /// The text of a new `weights.ron`.
    pub weights: String,
    /// How many the games gave.
    pub positions: usize,
    /// The squared error on positions that it was not fitted to.
    pub error_before: f64,
    /// The same with the new weights.
    pub error_after: f64,
}

/// Takes minutes, on all cores.
pub fn train() -> Result<Training, ron::Error> {
    let samples: Vec<Sample> = ARENAS.into_par_iter().filter_map(self_play).flatten().collect();
    let (unseen, training) = samples.split_at(samples.len() / 10);
    let mut network = Network::trained().clone();
    network.fit(training);
    for weight in network.weights() {
        *weight = (*weight * 1000.0).round() / 1000.0;
    }
    let text = ron::ser::to_string_pretty(&network, ron::ser::PrettyConfig::new())?;
    Ok(Training {
        weights: format!(
            "// Written by examples/train.rs.\n{}\n",
            text.replace("), (", "),\n        (")
        ),
        positions: samples.len(),
        error_before: Network::trained().error(unseen),
        error_after: network.error(unseen),
    })
}
