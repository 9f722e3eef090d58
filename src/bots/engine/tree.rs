//! The champion's search: a tree that grows by one position for each visit.
//!
//! At each position both riders choose at once, each by the mean of what its own moves have led
//! to, with a bonus for those that it has seldom tried. Means forgive the errors of an evaluation
//! that a minimax seeks out, and nobody is assumed to see the other's move.

use super::bitboard::{Bitboard, Ways};
use super::evaluation::Judge;
use super::network::chance;
use super::voronoi::Duel;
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
    visits: [f32; 4],
    /// The sum of this rider's chances over those visits.
    wins: [f32; 4],
}

impl Choices {
    fn most_promising(&self, prior: f32, bonus: f32, mut noise: u32) -> usize {
        let mut best = (0, f32::NEG_INFINITY);
        for index in 0..self.ways.len() {
            let jitter = 1.0 + JITTER * f32::from(noise as u8) / 256.0;
            let mean =
                (self.wins[index] + prior * PRIOR_VISITS) / (self.visits[index] + PRIOR_VISITS);
            let promise = mean + bonus * jitter / (1.0 + self.visits[index]);
            if promise > best.1 {
                best = (index, promise);
            }
            noise >>= 8;
        }
        best.0
    }
}

impl Tree {
    /// The move that was visited most, and the log-odds that it led to.
    pub fn best_move<B: Bitboard>(
        &mut self,
        judge: &mut Judge<B>,
        dice: &mut Dice,
    ) -> Option<(Direction, f32)> {
        self.0.clear();
        self.0.reserve_exact(MOST_NODES);
        let root = judge.root;
        let odds = judge.estimate(&root).value;
        let handicap = odds - odds.clamp(-LONGEST_ODDS, LONGEST_ODDS);
        let mut search = Search { nodes: &mut self.0, judge, dice, handicap };
        search.add(&root);
        if let [only] = search.nodes[0].riders[0].ways[..] {
            return Some((only, odds));
        }
        while !search.judge.budget.is_exhausted() && search.nodes.len() < MOST_NODES {
            search.visit(0, &root);
        }
        let Choices { ways, visits, wins } = &self.0[0].riders[0];
        let tried = (0..ways.len()).filter(|&index| visits[index] > 0.0);
        let best = tried.max_by(|&a, &b| visits[a].total_cmp(&visits[b]))?;
        Some((ways[best], (wins[best] / (visits[best] - wins[best]).max(0.0)).ln() + handicap))
    }
}

struct Search<'a, 'b, B> {
    nodes: &'a mut Vec<Node>,
    judge: &'a mut Judge<'b, B>,
    dice: &'a mut Dice,
    /// Taken off every value.
    handicap: f32,
}

impl<B: Bitboard> Search<'_, '_, B> {
    /// Returns the first rider's chance in the new position.
    fn add(&mut self, duel: &Duel<B>) -> f32 {
        let estimate = self.judge.estimate(duel);
        let chance = chance(estimate.value - self.handicap);
        let riders = duel.heads.map(|head| Choices {
            ways: duel.free.exits(head),
            visits: [0.0; 4],
            wins: [0.0; 4],
        });
        self.nodes.push(Node {
            chance,
            is_final: estimate.is_final,
            visits: 0.0,
            riders,
            children: [[0; 4]; 4],
        });
        chance
    }

    /// Goes down to one new position, and returns the first rider's chance there.
    fn visit(&mut self, index: usize, duel: &Duel<B>) -> f32 {
        let node = &self.nodes[index];
        if node.is_final {
            self.judge.budget.spend();
            return node.chance;
        }
        let (bonus, noise) = (CURIOSITY * (node.visits + 1.0).sqrt(), self.dice.bits());
        let ours = node.riders[0].most_promising(node.chance, bonus, noise as u32);
        let theirs = node.riders[1].most_promising(1.0 - node.chance, bonus, (noise >> 32) as u32);
        let ways = [node.riders[0].ways[ours], node.riders[1].ways[theirs]];
        let mut result = match (Judge::after(duel, ways), node.children[ours][theirs]) {
            (None, _) => {
                self.judge.budget.spend();
                chance(self.judge.both_crash() - self.handicap)
            }
            (Some(next), 0) => {
                self.nodes[index].children[ours][theirs] = self.nodes.len() as u32;
                self.add(&next)
            }
            (Some(next), child) => self.visit(child as usize, &next),
        };
        if index == 0 && self.judge.is_risky(ways[0]) {
            result *= BYSTANDER_DISCOUNT;
        }
        let node = &mut self.nodes[index];
        node.visits += 1.0;
        for (rider, (choice, chance)) in
            node.riders.iter_mut().zip([(ours, result), (theirs, 1.0 - result)])
        {
            rider.visits[choice] += 1.0;
            rider.wins[choice] += chance;
        }
        result
    }
}
