//! Which search a level uses, and on what size of bitboard.

use super::MoveBias;
use super::bitboard::{Bitboard, VectorRows};
use super::endgame::Style;
use super::evaluation::BitEvaluator;
use super::evaluator::Evaluator;
use super::graph::Graph;
use super::graph_evaluation::GraphEvaluator;
use super::network::Network;
use super::tree::Tree;
use super::{Budget, alpha_beta, bit_crowd, crowd, endgame, graph_crowd, graph_filling};
use crate::bots::skill::Thinking;
use crate::bots::surroundings::Surroundings;
use crate::dice::Dice;
use crate::model::Direction;

/// With no more free tiles than this, alpha-beta sees to the end of the game.
const SOLVABLE_TILES: usize = 20;

/// What a turn costs `medium` and `hard` while they fill their space.
const TURN_COST: usize = 9;

/// How a bot searches, and what it keeps from move to move.
pub struct Searcher {
    pub thinking: Thinking,
    /// Breaks ties, so that rounds differ. The same seed and node budget give the same game.
    pub dice: Dice,
    /// The bias for the move that is about to be chosen.
    pub bias: MoveBias,
    /// The direction that the bot last chose.
    pub heading: Option<Direction>,
    /// Whether the bot skips the search when it has only one move.
    pub saves_time: bool,
    /// The built-in network, except during training.
    pub(super) network: &'static Network,
    pub(super) tree: Tree,
    /// The remaining steps of the best path found for filling the bot's space.
    plan: Vec<Direction>,
}

impl Searcher {
    pub fn new(thinking: Thinking, seed: u64) -> Self {
        Self {
            thinking,
            dice: Dice::new(seed),
            bias: [0.0; 4],
            heading: None,
            saves_time: true,
            network: Network::trained(),
            tree: Tree::default(),
            plan: Vec::new(),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Choice {
    pub way: Direction,
    /// The log-odds of winning, while there are rivals.
    pub odds: Option<f32>,
}

impl From<(Direction, f32)> for Choice {
    fn from((way, odds): (Direction, f32)) -> Self {
        Self { way, odds: Some(odds) }
    }
}

/// `None` where every move crashes.
pub fn choose(
    around: &Surroundings,
    searcher: &mut Searcher,
    budget: &mut Budget,
) -> Option<Choice> {
    // The smaller the bitboard, the faster the search, so each size is compiled by itself.
    let choose = match (around.size.width(), around.size.height()) {
        (..16, ..=16) => choose_on::<VectorRows<16, 2>>,
        (..16, ..=32) => choose_on::<VectorRows<16, 4>>,
        (..32, ..=16) => choose_on::<VectorRows<32, 4>>,
        (..32, ..=24) => choose_on::<VectorRows<32, 6>>,
        (..32, ..=32) => choose_on::<VectorRows<32, 8>>,
        (_, ..=32) => choose_on::<VectorRows<64, 16>>,
        _ => choose_on::<VectorRows<64, 32>>,
    };
    choose(around, searcher, budget)
}

fn choose_on<B: Bitboard>(
    around: &Surroundings,
    searcher: &mut Searcher,
    budget: &mut Budget,
) -> Option<Choice> {
    if around.rivals.is_empty() {
        budget.allow_at_most(match searcher.thinking {
            Thinking::Habit | Thinking::OneStep => 0,
            Thinking::ThreeSteps => 40,
            Thinking::Tree => u64::MAX,
        });
        endgame::improve(
            &mut searcher.plan,
            B::of(&around.free),
            B::cell(around.head),
            Style {
                heading: searcher.heading,
                turn_cost: if searcher.thinking == Thinking::Tree { 0 } else { TURN_COST },
            },
            budget,
            &mut searcher.dice,
        );
        return (!searcher.plan.is_empty())
            .then(|| Choice { way: searcher.plan.remove(0), odds: None });
    }
    if searcher.thinking == Thinking::Tree && around.rivals.len() > 1 {
        return crowd::best_move(bit_crowd::crowd::<B>(around), budget, &mut searcher.dice)
            .map(Choice::from);
    }
    let evaluator = BitEvaluator::<B>::new(around, searcher.network, budget);
    let mut evaluator = if searcher.thinking < Thinking::ThreeSteps {
        evaluator.only_counting_tiles()
    } else {
        evaluator
    };
    fight(&mut evaluator, searcher)
}

/// `None` where every move crashes.
pub fn choose_on_graph(
    graph: &Graph,
    searcher: &mut Searcher,
    budget: &mut Budget,
) -> Option<Choice> {
    searcher.plan.clear();
    let mut evaluator =
        GraphEvaluator::new(graph, budget, searcher.thinking < Thinking::ThreeSteps);
    if evaluator.has_rivals() {
        return if searcher.thinking == Thinking::Tree && graph.rivals.len() > 1 {
            crowd::best_move(graph_crowd::crowd(graph), budget, &mut searcher.dice)
                .map(Choice::from)
        } else {
            fight(&mut evaluator, searcher)
        };
    }
    let most_steps = match searcher.thinking {
        Thinking::Habit | Thinking::OneStep => 1,
        Thinking::ThreeSteps => 3,
        Thinking::Tree => 16,
    };
    graph_filling::best_move(graph, most_steps, searcher.heading, budget, &mut searcher.dice)
        .map(|way| Choice { way, odds: None })
}

fn fight(evaluator: &mut impl Evaluator, searcher: &mut Searcher) -> Option<Choice> {
    let best = match searcher.thinking {
        Thinking::Habit | Thinking::OneStep => {
            alpha_beta::best_move(evaluator, 1, searcher.bias, &mut searcher.dice)
        }
        Thinking::ThreeSteps => {
            alpha_beta::best_move(evaluator, 3, searcher.bias, &mut searcher.dice)
        }
        Thinking::Tree if evaluator.free_tiles() <= SOLVABLE_TILES => {
            alpha_beta::best_move(evaluator, i32::MAX, searcher.bias, &mut searcher.dice)
        }
        Thinking::Tree
            if let [only] = evaluator.ways(&evaluator.root(), 0)[..]
                && searcher.saves_time =>
        {
            Some((only, searcher.tree.follow(evaluator, &mut searcher.dice)))
        }
        Thinking::Tree => searcher.tree.best_move(evaluator, searcher.bias, &mut searcher.dice),
    };
    best.map(Choice::from)
}
