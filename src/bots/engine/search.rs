//! Which search a level uses, and on what size of bitboard.

use super::alpha_beta::Leaning;
use super::bitboard::{Bitboard, Rows};
use super::endgame::Style;
use super::evaluation::BitEvaluator;
use super::evaluator::Evaluator;
use super::graph::Graph;
use super::graph_evaluation::GraphEvaluator;
use super::tree::Tree;
use super::{Budget, alpha_beta, bit_crowd, crowd, endgame, graph_crowd, graph_filling};
use crate::bots::surroundings::Surroundings;
use crate::dice::Dice;
use crate::model::Direction;
use crate::rules::Level;

/// With no more free tiles than this, alpha-beta sees to the end of the game.
const SOLVABLE_TILES: usize = 20;

/// What `medium` and `hard` mind a turn while they fill their space.
const TURN_COST: usize = 9;

/// How a bot searches, and what it keeps from move to move.
pub struct Mind {
    pub level: Level,
    /// Breaks ties, so that rounds differ. The same seed and node budget give the same game.
    pub dice: Dice,
    /// For the coming move.
    pub leaning: Leaning,
    /// The way that it last chose.
    pub heading: Option<Direction>,
    /// Whether it makes a forced move without finding out what that leads to.
    pub saves_time: bool,
    tree: Tree,
    /// The rest of the best way found to fill its space.
    plan: Vec<Direction>,
}

impl Mind {
    pub fn new(level: Level, seed: u64) -> Self {
        Self {
            level,
            dice: Dice::new(seed),
            leaning: [0.0; 4],
            heading: None,
            saves_time: true,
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
pub fn choose(around: &Surroundings, mind: &mut Mind, budget: &mut Budget) -> Option<Choice> {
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
    choose(around, mind, budget)
}

fn choose_on<B: Bitboard>(
    around: &Surroundings,
    mind: &mut Mind,
    budget: &mut Budget,
) -> Option<Choice> {
    if around.rivals.is_empty() {
        budget.allow_at_most(match mind.level {
            Level::Easy | Level::Medium => 0,
            Level::Hard => 40,
            Level::Champion => u64::MAX,
        });
        endgame::improve(
            &mut mind.plan,
            B::of(&around.free),
            B::cell(around.head),
            Style {
                heading: mind.heading,
                turn_cost: if mind.level == Level::Champion { 0 } else { TURN_COST },
            },
            budget,
            &mut mind.dice,
        );
        return (!mind.plan.is_empty()).then(|| Choice { way: mind.plan.remove(0), odds: None });
    }
    if mind.level == Level::Champion && around.rivals.len() > 1 {
        return crowd::best_move(bit_crowd::crowd::<B>(around), budget, &mut mind.dice)
            .map(Choice::from);
    }
    let evaluator = BitEvaluator::<B>::new(around, budget);
    let mut evaluator =
        if mind.level < Level::Hard { evaluator.only_counting_tiles() } else { evaluator };
    fight(&mut evaluator, mind)
}

/// `None` where every move crashes.
pub fn choose_on_graph(graph: &Graph, mind: &mut Mind, budget: &mut Budget) -> Option<Choice> {
    mind.plan.clear();
    let mut evaluator = GraphEvaluator::new(graph, budget, mind.level < Level::Hard);
    if evaluator.has_rivals() {
        return if mind.level == Level::Champion && graph.rivals.len() > 1 {
            crowd::best_move(graph_crowd::crowd(graph), budget, &mut mind.dice).map(Choice::from)
        } else {
            fight(&mut evaluator, mind)
        };
    }
    let most_steps = match mind.level {
        Level::Easy | Level::Medium => 1,
        Level::Hard => 3,
        Level::Champion => 16,
    };
    graph_filling::best_move(graph, most_steps, mind.heading, budget, &mut mind.dice)
        .map(|way| Choice { way, odds: None })
}

fn fight(evaluator: &mut impl Evaluator, mind: &mut Mind) -> Option<Choice> {
    let best = match mind.level {
        Level::Easy | Level::Medium => {
            alpha_beta::best_move(evaluator, 1, mind.leaning, &mut mind.dice)
        }
        Level::Hard => alpha_beta::best_move(evaluator, 3, mind.leaning, &mut mind.dice),
        Level::Champion if evaluator.free_tiles() <= SOLVABLE_TILES => {
            alpha_beta::best_move(evaluator, i32::MAX, mind.leaning, &mut mind.dice)
        }
        Level::Champion
            if let [only] = evaluator.ways(&evaluator.root(), 0)[..]
                && mind.saves_time =>
        {
            Some((only, mind.tree.follow(evaluator, &mut mind.dice)))
        }
        Level::Champion => mind.tree.best_move(evaluator, mind.leaning, &mut mind.dice),
    };
    best.map(Choice::from)
}
