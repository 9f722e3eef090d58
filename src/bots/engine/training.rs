//! Trains the network from nothing, in rounds: the champion plays itself, and a network is fitted
//! to what came of each position in that round and the one before. `examples/train.rs` runs it.

use rayon::prelude::*;

use super::bitboard::{Bitboard, VectorRows};
use super::chambers::Chambers;
use super::evaluation::BitEvaluator;
use super::evaluator::Evaluator;
use super::fitting::{Sample, error, fit};
use super::measures::Inputs;
use super::network::{Network, SECOND, chance};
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

/// The first seed for training arenas, far from the seeds that matches are played on.
const FIRST_ARENA: u64 = 1_000_000;
/// For each round of training: how many games, and how many positions are searched for a move.
const ROUNDS: [(u64, u64); 5] =
    [(2000, 20), (4000, 40), (10_000, 80), (20_000, 100), (45_000, 120)];
/// How much of a position's label comes from later in its game, and not from its own search.
const HINDSIGHT: f32 = 0.9;
const SEATS: [Seat; 2] = [Seat::FIRST, Seat::SECOND];

/// The first rider's score (1, ½ or 0), once the round is over or the riders are apart.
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
    let mut dice = Dice::new(seed);
    let mut searcher = Searcher::new(Thinking::Tree, !seed);
    searcher.network = network;
    let random_opening = dice.below(8);
    let random_percent = [2, 5, 10, 20][dice.below(4)];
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
            if position.tick() < random_opening || dice.chance(random_percent) {
                wander(&position, seat, &mut dice)
            } else {
                thoughts[seat.index()].0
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

/// Returns the text of `weights.ron`, calling `tell` after each round. Takes minutes on all cores.
pub fn train(tell: impl Fn(String)) -> String {
    // The first games are played by counting the tiles and the steps between them.
    let mut network = Network::ZERO;
    network.direct[..2].copy_from_slice(&[0.1, 0.8]);
    let (mut first_arena, mut earlier) = (FIRST_ARENA, Vec::new());
    for (games, nodes) in ROUNDS {
        let playing: &Network = Box::leak(Box::new(network));
        let arenas = (first_arena..first_arena + games).into_par_iter();
        let mut samples: Vec<Sample> =
            arenas.filter_map(|seed| self_play(playing, nodes, seed)).flatten().collect();
        let own = samples.len();
        samples.append(&mut earlier);
        let (unseen, training) = samples.split_at(own / 20);
        network = fit(training);
        let [before, after] = [playing, &network].map(|network| error(network, unseen));
        tell(format!(
            "{games} games: the error on unseen positions went from {before:.5} to {after:.5}"
        ));
        samples.truncate(own);
        first_arena += games;
        earlier = samples;
    }
    let weights = Vec::from_iter(network.weights().map(|weight| format!("{weight:.4},")));
    let lines = Vec::from_iter(weights.chunks(SECOND).map(|line| line.join(" ")));
    format!("// Written by examples/train.rs.\n[\n{}\n]\n", lines.join("\n"))
}
