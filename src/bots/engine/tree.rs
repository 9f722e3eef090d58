//! The champion's search: a tree that grows by one position for each visit.
//!
//! At each position both riders choose at once, each by the mean of what its own moves have led
//! to, with a bonus for those that it has seldom tried. Means forgive the errors of an evaluation
//! that a minimax seeks out, and nobody is assumed to see the other's move.

use std::array::from_fn;
use std::hint::select_unpredictable;

use wide::f32x4;

use super::bitboard::Ways;
use super::evaluator::{Estimate, Evaluator};
use super::network::chance;
use crate::dice::Dice;
use crate::model::Direction;

/// The search ends when the tree is full, after about half a second on a small board.
const MOST_NODES: usize = 1 << 19;
/// The weight of the bonus for a move that is seldom tried.
const CURIOSITY: f32 = 0.1;
/// How far chance varies that bonus, so that the two riders do not try their moves in step.
const JITTER: f32 = 0.2;
/// A position's own estimate counts as this many visits of each of its moves.
const PRIOR_VISITS: f32 = 0.5;
/// Beyond these log-odds every move would look equally won or lost, so they count from there.
const LONGEST_ODDS: f32 = 2.0;
/// What is left of our chances on a tile that a bystander could enter too.
const BYSTANDER_DISCOUNT: f32 = 0.3;

const ONE_HOT: [[f32; 4]; 4] =
    [[1., 0., 0., 0.], [0., 1., 0., 0.], [0., 0., 1., 0.], [0., 0., 0., 1.]];

/// It takes its memory at the first search, and keeps it from move to move.
#[derive(Default)]
pub struct Tree(Vec<Node>);

struct Node {
    /// The first rider's chance, by the evaluation alone.
    chance: f32,
    is_final: bool,
    visits: f32,
    riders: [Choices; 2],
    /// By the two riders' choices. The root is nobody's child, so 0 is none.
    children: [[u32; 4]; 4],
}

struct Choices {
    ways: Ways,
    /// Which of them the next visit takes.
    chosen: usize,
    visits: f32x4,
    /// The sum of this rider's chances over those visits, or minus infinity where no way is.
    wins: f32x4,
}

impl Choices {
    fn new(ways: Ways) -> Self {
        let wins = from_fn(|index| if index < ways.len() { 0.0 } else { f32::NEG_INFINITY });
        Self { ways, chosen: 0, visits: f32x4::ZERO, wins: f32x4::from_array(wins) }
    }

    fn way(&self) -> Direction {
        self.ways[self.chosen]
    }

    fn count(&mut self, chance: f32) {
        let chosen = f32x4::from(ONE_HOT[self.chosen]);
        self.visits += chosen;
        self.wins += chosen * chance;
    }

    #[inline(always)]
    fn choose(&mut self, prior: f32, bonus: f32, noise: u32) {
        let jitter = f32x4::from(noise.to_le_bytes().map(f32::from)) * (JITTER / 256.0) + 1.0;
        let mean = (self.wins + prior * PRIOR_VISITS) / (self.visits + PRIOR_VISITS);
        let promise = (mean + jitter * bonus / (self.visits + 1.0)).to_array();
        let better = |a: usize, b: usize| select_unpredictable(promise[b] > promise[a], b, a);
        self.chosen = better(better(0, 1), better(2, 3));
    }
}

impl Node {
    /// Settles the next visit's moves now. On the way back up, the processor works on several
    /// nodes at once; on the way down, each would have to wait for the one above.
    #[inline(always)]
    fn choose(&mut self, dice: &mut Dice) {
        let (bonus, noise) = (CURIOSITY * (self.visits + 1.0).sqrt(), dice.bits());
        self.riders[0].choose(self.chance, bonus, noise as u32);
        self.riders[1].choose(1.0 - self.chance, bonus, (noise >> 32) as u32);
    }
}

impl Tree {
    /// The move that was visited most, and the log-odds that it led to.
    pub fn best_move<E: Evaluator>(
        &mut self,
        evaluator: &mut E,
        dice: &mut Dice,
    ) -> Option<(Direction, f32)> {
        self.0.clear();
        self.0.reserve_exact(MOST_NODES);
        let root = evaluator.root();
        let odds = evaluator.estimate(&root).value;
        let handicap = odds - odds.clamp(-LONGEST_ODDS, LONGEST_ODDS);
        let is_risky = Direction::ALL.map(|way| evaluator.is_risky(way));
        let path = Vec::with_capacity(evaluator.free_tiles());
        let mut search = Search { nodes: &mut self.0, evaluator, dice, handicap, is_risky, path };
        search.add(&root);
        search.nodes[0].riders[0].ways.first()?;
        while !search.evaluator.budget().is_exhausted() && search.nodes.len() < MOST_NODES {
            search.visit();
        }
        let Choices { ways, visits, wins, .. } = &self.0[0].riders[0];
        let (visits, wins) = (visits.to_array(), wins.to_array());
        let tried = (0..ways.len()).filter(|&index| visits[index] > 0.0);
        let best = tried.max_by(|&a, &b| visits[a].total_cmp(&visits[b]))?;
        Some((ways[best], (wins[best] / (visits[best] - wins[best]).max(0.0)).ln() + handicap))
    }
}

struct Search<'a, E> {
    nodes: &'a mut Vec<Node>,
    evaluator: &'a mut E,
    dice: &'a mut Dice,
    /// Taken off every value.
    handicap: f32,
    /// By the direction of our first move.
    is_risky: [bool; 4],
    /// The nodes of the present visit, from the root.
    path: Vec<usize>,
}

impl<E: Evaluator> Search<'_, E> {
    /// Returns the first rider's chance in the new position.
    fn add(&mut self, duel: &E::Duel) -> f32 {
        let Estimate { value, is_final } = self.evaluator.estimate(duel);
        let chance = chance(value - self.handicap);
        let riders = [0, 1].map(|rider| Choices::new(self.evaluator.ways(duel, rider)));
        let mut node = Node { chance, is_final, visits: 0.0, riders, children: [[0; 4]; 4] };
        node.choose(self.dice);
        self.nodes.push(node);
        chance
    }

    /// Goes down to one new position, and counts its chance in every choice that led there.
    fn visit(&mut self) {
        self.path.clear();
        let mut result = self.descend();
        for &index in self.path.iter().rev() {
            let node = &mut self.nodes[index];
            if index == 0 && self.is_risky[node.riders[0].way() as usize] {
                result *= BYSTANDER_DISCOUNT;
            }
            node.visits += 1.0;
            node.riders[0].count(result);
            node.riders[1].count(1.0 - result);
            node.choose(self.dice);
        }
    }

    /// Follows the riders' choices to the edge of the tree, and returns the first one's chance.
    fn descend(&mut self) -> f32 {
        let (mut index, mut duel) = (0, self.evaluator.root());
        let chance = loop {
            let next_index = self.nodes.len() as u32;
            let Node { riders: [ours, theirs], children, is_final, chance: known, .. } =
                &mut self.nodes[index];
            if *is_final {
                break *known;
            }
            self.path.push(index);
            if !self.evaluator.advance(&mut duel, [ours.way(), theirs.way()]) {
                break chance(self.evaluator.both_crash() - self.handicap);
            }
            let child = &mut children[ours.chosen][theirs.chosen];
            if *child == 0 {
                *child = next_index;
                return self.add(&duel);
            }
            index = *child as usize;
        };
        self.evaluator.budget().spend();
        chance
    }
}
