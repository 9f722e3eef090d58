//! The champion's search in a duel: a tree that grows by one position for each visit.
//!
//! At each position both riders choose at once, so neither is assumed to see the other's move.
//! Results are averaged, which evens out errors of evaluation that minimax would seek out.

use super::MoveBias;
use super::choices::{FEWEST_VISITS, MoveTallies};
use super::evaluator::{Estimate, Evaluator};
use super::network::chance;
use crate::dice::Dice;
use crate::model::Direction;

/// The search ends when the tree is full, after about a second on a small board.
const MOST_NODES: usize = 1 << 18;
/// Beyond these log-odds all moves would look equally won or lost, so the excess is subtracted.
const LONGEST_ODDS: f32 = 2.0;
/// The tree is discarded if the new root needs a `handicap` that differs by this much or more.
const MOST_DRIFT: f32 = 1.0;
/// At this many visits a final position matters enough to get the evaluator's `closer_look`.
const VISITS_TO_LOOK_CLOSER: f32 = 8.0;
/// A final position whose chance is within this of 0 or 1 counts as proved.
const DOUBT: f32 = 0.003;
/// The weight of the bonus for moves that have seldom been tried.
const EXPLORATION: f32 = 0.07;

/// The search tree. The branch that the game follows is kept for the next move.
#[derive(Default)]
pub struct Tree {
    nodes: Vec<TreeNode>,
    /// Subtracted from every value, to bring the root's log-odds within `LONGEST_ODDS`.
    handicap: f32,
}

#[derive(Clone, Copy)]
struct TreeNode {
    /// The first rider's chance of winning by evaluation or proof, not the mean over the visits.
    chance: f32,
    is_final: bool,
    visits: f32,
    riders: [MoveTallies; 2],
    /// Node indices, by the two riders' choices. 0 means no child, since the root is never a child.
    children: [[u32; 4]; 4],
}

impl TreeNode {
    fn new<E: Evaluator>(
        evaluator: &E,
        duel: &E::Duel,
        chance: f32,
        is_final: bool,
        dice: &mut Dice,
    ) -> Self {
        let riders = [0, 1].map(|rider| MoveTallies::new(evaluator.ways(duel, rider)));
        let mut node = Self { chance, is_final, visits: 0.0, riders, children: [[0; 4]; 4] };
        node.choose(dice);
        node
    }

    /// Picks the next visit's moves in advance. On the way back up, the processor can work on
    /// several nodes at once; on the way down, each would have to wait for the one above.
    #[inline(always)]
    fn choose(&mut self, dice: &mut Dice) {
        let bonus = MoveTallies::bonus(EXPLORATION, self.visits);
        let noise = dice.bits();
        self.riders[0].choose(self.chance, bonus, noise as u32);
        self.riders[1].choose(1.0 - self.chance, bonus, (noise >> 32) as u32);
    }
}

impl Tree {
    /// The best move, and the log-odds that it led to.
    pub fn best_move<E: Evaluator>(
        &mut self,
        evaluator: &mut E,
        bias: MoveBias,
        dice: &mut Dice,
    ) -> Option<(Direction, f32)> {
        self.follow(evaluator, dice);
        self.nodes[0].riders[0].way()?;
        let path = Vec::with_capacity(evaluator.free_tiles());
        let handicap = self.handicap;
        let mut search = TreeSearch { nodes: &mut self.nodes, evaluator, dice, handicap, path };
        (0..FEWEST_VISITS).for_each(|_| search.visit());
        while !search.evaluator.budget().is_exhausted() && search.nodes.len() < MOST_NODES {
            search.visit();
        }
        self.nodes[0].riders[0].best(bias).map(|(way, odds)| (way, odds + handicap))
    }

    /// Moves the tree's root to the evaluator's position, and returns the log-odds there. The board
    /// may have changed in any way, so a branch is kept only if its value and all its moves match.
    pub fn follow<E: Evaluator>(&mut self, evaluator: &mut E, dice: &mut Dice) -> f32 {
        let root = evaluator.root();
        let Estimate { value, is_final } = evaluator.estimate(&root);
        let handicap = value - value.clamp(-LONGEST_ODDS, LONGEST_ODDS);
        let old_root = self.nodes.first().filter(|_| (handicap - self.handicap).abs() < MOST_DRIFT);
        let kept = (old_root.into_iter().flat_map(|node| node.children.as_flattened()))
            .filter(|&&child| child != 0)
            .map(|&child| self.nodes[child as usize])
            .filter(|child| child.chance == chance(value - self.handicap))
            .find_map(|child| self.branch(child, evaluator));
        *self = kept.unwrap_or_else(|| {
            let node = TreeNode::new(evaluator, &root, chance(value - handicap), is_final, dice);
            Self { nodes: vec![node], handicap }
        });
        value
    }

    #[cfg(test)]
    pub fn size(&self) -> usize {
        self.nodes.len()
    }

    /// A copy of the subtree at `top`, if the same moves can be made from the evaluator's root.
    fn branch<E: Evaluator>(&self, top: TreeNode, evaluator: &E) -> Option<Self> {
        let mut nodes = vec![top];
        let mut waiting = vec![(0, evaluator.root())];
        while let Some((index, duel)) = waiting.pop() {
            let TreeNode { riders, children, .. } = nodes[index];
            let ways = [0, 1].map(|rider| evaluator.ways(&duel, rider));
            if riders.iter().zip(ways).any(|(rider, ways)| rider.ways[..] != ways[..]) {
                return None;
            }
            for (cell, &child) in
                children.as_flattened().iter().enumerate().filter(|(_, child)| **child != 0)
            {
                let ours = cell / 4;
                let theirs = cell % 4;
                let mut next = duel;
                evaluator.advance(&mut next, [ways[0][ours], ways[1][theirs]]).then_some(())?;
                nodes[index].children[ours][theirs] = nodes.len() as u32;
                waiting.push((nodes.len(), next));
                nodes.push(self.nodes[child as usize]);
            }
        }
        Some(Self { nodes, handicap: self.handicap })
    }
}

struct TreeSearch<'a, E> {
    nodes: &'a mut Vec<TreeNode>,
    evaluator: &'a mut E,
    dice: &'a mut Dice,
    /// Subtracted from every value, as in `Tree`.
    handicap: f32,
    /// The nodes of the present visit, from the root.
    path: Vec<usize>,
}

impl<E: Evaluator> TreeSearch<'_, E> {
    /// Adds a node for `duel`, and returns the first rider's chance there.
    fn add(&mut self, duel: &E::Duel) -> f32 {
        let Estimate { value, is_final } = self.evaluator.estimate(duel);
        let chance = chance(value - self.handicap);
        self.nodes.push(TreeNode::new(self.evaluator, duel, chance, is_final, self.dice));
        chance
    }

    /// Goes down to one new position, and counts its chance in every choice that led there.
    fn visit(&mut self) {
        self.path.clear();
        let result = self.descend();
        if !(DOUBT..=1.0 - DOUBT).contains(&result) {
            self.pass_proof_up(result);
        }
        for &index in self.path.iter().rev() {
            let node = &mut self.nodes[index];
            node.visits += 1.0;
            node.riders[0].count(result);
            node.riders[1].count(1.0 - result);
            node.choose(self.dice);
        }
    }

    /// A position is decided once the winner has a move after which every answer is decided too.
    /// The root stays open, since a move must be chosen there.
    fn pass_proof_up(&mut self, result: f32) {
        let winner = usize::from(result < 0.5);
        for &index in self.path.iter().skip(1).rev() {
            let TreeNode { riders, children, .. } = &self.nodes[index];
            let chosen = riders[winner].chosen;
            let is_decided = |answer: usize| {
                let child = [children[chosen][answer], children[answer][chosen]][winner] as usize;
                let TreeNode { chance, is_final, .. } = self.nodes[child];
                child != 0 && is_final && (chance - result.round()).abs() < DOUBT
            };
            if !(0..riders[1 - winner].ways.len()).all(is_decided) {
                return;
            }
            self.nodes[index].is_final = true;
            self.nodes[index].chance = result;
        }
    }

    /// Follows the riders' choices to a leaf, and returns the first rider's chance there.
    fn descend(&mut self) -> f32 {
        let (mut index, mut duel) = (0, self.evaluator.root());
        let chance = loop {
            let next_index = self.nodes.len() as u32;
            let node = &mut self.nodes[index];
            let [ours, theirs] = &node.riders;
            let (false, Some(our_way), Some(their_way)) = (node.is_final, ours.way(), theirs.way())
            else {
                node.visits += 1.0;
                if node.visits == VISITS_TO_LOOK_CLOSER
                    && let Some(value) = self.evaluator.closer_look(&duel, self.dice)
                {
                    node.chance = chance(value - self.handicap);
                }
                break node.chance;
            };
            self.path.push(index);
            if !self.evaluator.advance(&mut duel, [our_way, their_way]) {
                break chance(self.evaluator.both_crash() - self.handicap);
            }
            let child = &mut node.children[ours.chosen][theirs.chosen];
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
