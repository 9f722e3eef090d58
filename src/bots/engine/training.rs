//! Trains the network from nothing, in rounds: the champion plays itself, and the network is fitted
//! to what came of each position. `examples/train.rs` runs it.

use std::array::from_fn;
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
const FIRST_ARENA: u64 = 1_000_000;
/// For each round its games, and the positions that a move tries.
const ROUNDS: [(u64, u64); 4] = [(2000, 20), (4000, 40), (10_000, 80), (28_000, 150)];
/// How much of a position's label comes from later in its game, and not from its own search.
const HINDSIGHT: f32 = 0.9;
/// How often a fit goes through its positions.
const PASSES: usize = 24;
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
fn self_play(network: &'static Network, nodes: u64, seed: u64) -> Option<Vec<Sample>> {
    let board = Recipe::random_arena(seed, 2).generate().ok()?;
    let starts: Vec<Pos> = SEATS.iter().filter_map(|&seat| board.grid.start(seat)).collect();
    let mut position = Position::new(&board, &starts, Rules::CLASSIC);
    let (mut dice, mut searcher) = (Dice::new(seed), Searcher::new(Thinking::Tree, !seed));
    searcher.network = network;
    let (random_opening, random_percent) = (dice.below(8), [2, 5, 10, 20][dice.below(4)]);
    let (mut seen, mut chambers) = (Vec::new(), Chambers::default());
    let mut label = loop {
        let views =
            [Surroundings::of(&position, Seat::FIRST)?, Surroundings::of(&position, Seat::SECOND)?];
        if let Some(result) = result(&position, &views, &mut dice) {
            break result;
        }
        let root =
            BitEvaluator::<TrainingBitboard>::new(&views[0], network, &mut Budget::nodes(0)).root();
        let mut think = |view| {
            choose(view, &mut searcher, &mut Budget::nodes(nodes))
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
    /// It only counts the tiles and the steps between them, and its layers wait to be fitted.
    fn untrained() -> Self {
        let (mut network, mut dice) = (Self::default(), Dice::new(0));
        network.weights().for_each(|weight| *weight = dice.between(-200..=200) as f32 / 1000.0);
        (network.output, network.direct) = ([0.0; _], [0.0; _]);
        network.direct[..2].copy_from_slice(&[0.1, 0.8]);
        network
    }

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
        let batches = PASSES * samples.len() / BATCH;
        for batch in 1..=batches {
            let mut slope = Self::default();
            for _ in 0..BATCH {
                self.add_slope(&samples[dice.below(samples.len())], &mut slope);
            }
            let rate = LEARNING_RATE
                * (1.0 - batch as f32 / batches as f32)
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

/// Returns the text of `weights.ron`, and tells of each round. It takes minutes, on all cores.
pub fn train(tell: impl Fn(String)) -> Result<String, ron::Error> {
    let (mut network, mut first_arena) = (Network::untrained(), FIRST_ARENA);
    for (games, nodes) in ROUNDS {
        let playing: &Network = Box::leak(Box::new(network.clone()));
        let arenas = (first_arena..first_arena + games).into_par_iter();
        let samples: Vec<Sample> =
            arenas.filter_map(|seed| self_play(playing, nodes, seed)).flatten().collect();
        let (unseen, training) = samples.split_at(samples.len() / 20);
        network.fit(training);
        let [before, after] = [playing, &network].map(|network| network.error(unseen));
        tell(format!(
            "{games} games: the squared error on unseen positions went from {before:.5} to \
             {after:.5}"
        ));
        first_arena += games;
    }
    for weight in network.weights() {
        *weight = (*weight * 1000.0).round() / 1000.0;
    }
    let text = ron::ser::to_string_pretty(&network, ron::ser::PrettyConfig::new())?;
    Ok(format!("// Written by examples/train.rs.\n{}\n", text.replace("), (", "),\n        (")))
}
