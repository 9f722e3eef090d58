//! Which search a level uses, and on what size of bitboard.

use super::bitboard::{Bitboard, Rows};
use super::evaluation::BitEvaluator;
use super::evaluator::Evaluator;
use super::graph::Graph;
use super::graph_evaluation::GraphEvaluator;
use super::tree::Tree;
use super::{Budget, alpha_beta, endgame, graph_filling};
use crate::bots::surroundings::Surroundings;
use crate::dice::Dice;
use crate::model::Direction;
use crate::rules::Level;

/// With no more free tiles than this, alpha-beta sees to the end of the game.
const SOLVABLE_TILES: usize = 20;

/// What a bot keeps from move to move.
#[derive(Default)]
pub struct Memory {
    tree: Tree,
    /// The rest of the best way found to fill its space.
    plan: Vec<Direction>,
}

#[derive(Clone, Copy)]
pub struct Choice {
    pub way: Direction,
    /// The log-odds of winning, while there are rivals.
    pub odds: Option<f32>,
}

/// `None` where every move crashes.
pub fn choose(
    around: &Surroundings,
    level: Level,
    budget: &mut Budget,
    memory: &mut Memory,
    dice: &mut Dice,
) -> Option<Choice> {
    // The smaller the bitboard, the faster the search, so each size is compiled by itself.
    let choose = match (around.size.width(), around.size.height()) {
        (..16, ..=16) => choose_on::<Rows<16, 2>>,
        (..16, ..=32) => choose_on::<Rows<16, 4>>,
        (..32, ..=16) => choose_on::<Rows<32, 4>>,
        (..32, ..=24) => choose_on::<Rows<32, 6>>,
        (..32, ..=32) => choose_on::<Rows<32, 8>>,
        (_, ..=32) => choose_on::<Rows<64, 16>>,
        _ => choose_on::<Rows<64, 32>>,
    };
    choose(around, level, budget, memory, dice)
}

fn choose_on<B: Bitboard>(
    around: &Surroundings,
    level: Level,
    budget: &mut Budget,
    memory: &mut Memory,
    dice: &mut Dice,
) -> Option<Choice> {
    if around.rivals.is_empty() {
        budget.allow_at_most(match level {
            Level::Easy | Level::Medium => 0,
            Level::Hard => 40,
            Level::Champion => u64::MAX,
        });
        endgame::improve(&mut memory.plan, B::of(&around.free), B::cell(around.head), budget, dice);
        return (!memory.plan.is_empty())
            .then(|| Choice { way: memory.plan.remove(0), odds: None });
    }
    let evaluator = BitEvaluator::<B>::new(around, budget);
    let mut evaluator =
        if level < Level::Hard { evaluator.only_counting_tiles() } else { evaluator };
    fight(&mut evaluator, level, memory, dice)
}

/// `None` where every move crashes.
pub fn choose_on_graph(
    graph: &Graph,
    level: Level,
    budget: &mut Budget,
    memory: &mut Memory,
    dice: &mut Dice,
) -> Option<Choice> {
    memory.plan.clear();
    let mut evaluator = GraphEvaluator::new(graph, budget, level < Level::Hard);
    if evaluator.has_rivals() {
        return fight(&mut evaluator, level, memory, dice);
    }
    let most_steps = match level {
        Level::Easy | Level::Medium => 1,
        Level::Hard => 3,
        Level::Champion => 16,
    };
    graph_filling::best_move(graph, most_steps, budget, dice).map(|way| Choice { way, odds: None })
}

fn fight(
    evaluator: &mut impl Evaluator,
    level: Level,
    memory: &mut Memory,
    dice: &mut Dice,
) -> Option<Choice> {
    let (way, odds) = match level {
        Level::Easy | Level::Medium => alpha_beta::best_move(evaluator, 1, dice),
        Level::Hard => alpha_beta::best_move(evaluator, 2, dice),
        Level::Champion if evaluator.free_tiles() <= SOLVABLE_TILES => {
            alpha_beta::best_move(evaluator, i32::MAX, dice)
        }
        Level::Champion => memory.tree.best_move(evaluator, dice),
    }?;
    Some(Choice { way, odds: Some(odds) })
}
