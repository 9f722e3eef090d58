//! Iterative-deepening alpha-beta. Riders move at the same moment; the search assumes the worst,
//! that the rival sees our move before it makes its own.

use super::bitboard::{Bitboard, Ways};
use super::chambers::Chambers;
use super::evaluation::{DRAW, Duel, Estimate, WIN, count_tiles, evaluate};
use super::table::{Entry, Table};
use super::{Budget, Style};
use crate::bots::surroundings::Surroundings;
use crate::dice::Dice;
use crate::model::Direction;

const INFINITE: i32 = 2 * WIN;

/// What it costs to enter a tile that a bystander could enter too.
const BYSTANDER_RISK: i32 = 20_000;

/// What a rival's crash is worth when others ride on.
const ONE_DOWN: i32 = 3000;

pub struct Search<'a, B> {
    root: Duel<B>,
    is_crowded: bool,
    style: Style,
    budget: &'a mut Budget,
    table: &'a mut Table,
    chambers: Chambers,
}

#[derive(Clone, Copy)]
struct Node<B> {
    duel: Duel<B>,
    key: u64,
    /// How many more steps to look ahead.
    depth: u8,
}

impl<'a, B: Bitboard> Search<'a, B> {
    /// `around` has at least one rival.
    pub fn new(
        around: &Surroundings,
        style: Style,
        budget: &'a mut Budget,
        table: &'a mut Table,
    ) -> Self {
        let root = Duel {
            free: B::of(&around.free),
            heads: [around.head, around.rivals[0]].map(B::cell),
            bystanders: B::of(&around.rivals[1..]),
        };
        Self {
            root,
            is_crowded: around.is_crowded,
            style,
            budget,
            table,
            chambers: Chambers::new(),
        }
    }

    /// The best move and its value. `None` if there was no time for even one step of search.
    pub fn best_move(&mut self, dice: &mut Dice) -> Option<(Direction, i32)> {
        let key = self.table.begin();
        let mut ways = self.root.free.exits(self.root.heads[0]);
        dice.shuffle(&mut ways);
        let mut answers = [None; 4];
        let mut best = None;
        let longest_game = (self.root.free.count() / 2 + 1).min(self.style.depth.into()) as u8;
        for depth in 1..=longest_game {
            let mut alpha = -INFINITE;
            for &way in ways.iter() {
                let is_risky = self.root.bystanders.spread().has(B::step(self.root.heads[0], way));
                let risk = if is_risky { BYSTANDER_RISK } else { 0 };
                let node = Node { duel: self.root, key, depth };
                let Some(value) = self.worst_answer(
                    &node,
                    way,
                    &mut answers[way as usize],
                    alpha + risk,
                    INFINITE,
                ) else {
                    return best;
                };
                // A certain loss is certain only against perfect play, so an earlier hope stands.
                let is_hopeless = value < -WIN / 2 && best.is_some();
                if value - risk > alpha {
                    alpha = value - risk;
                    best = if is_hopeless { best } else { Some((way, alpha)) };
                }
            }
            if ways.len() == 1 || alpha.abs() > WIN / 2 {
                return best.map(|(way, _)| (way, alpha));
            }
            put_first(&mut ways, best.map(|(way, _)| way));
        }
        best
    }

    /// The value of a position in which we are to move. `None` once the budget has run out.
    fn value(&mut self, node: &Node<B>, mut alpha: i32, beta: i32) -> Option<i32> {
        let mut ways = node.duel.free.exits(node.duel.heads[0]);
        match (ways.is_empty(), node.duel.free.exits(node.duel.heads[1]).is_empty()) {
            (true, true) => return Some(self.both_crash()),
            (true, false) => return Some(-WIN),
            (false, true) if self.is_crowded => {
                return Some(self.estimate(&node.duel)?.value + ONE_DOWN);
            }
            (false, true) => return Some(WIN),
            (false, false) => {}
        }
        let mut entry = match self.table.get(node.key) {
            Some(entry) => entry,
            None => Entry::new(node.key, self.estimate(&node.duel)?),
        };
        if node.depth == 0 || entry.estimate.is_final {
            self.table.put(entry);
            return Some(entry.estimate.value);
        }
        if entry.depth >= node.depth && (entry.lower >= beta || entry.lower == entry.upper) {
            return Some(entry.lower);
        }
        if entry.depth >= node.depth && entry.upper <= alpha {
            return Some(entry.upper);
        }

        order(&mut ways, &node.duel, 0, entry.best);
        let (floor, mut best) = (alpha, -INFINITE);
        for &way in ways.iter() {
            let value =
                self.worst_answer(node, way, &mut entry.answers[way as usize], alpha, beta)?;
            best = best.max(value);
            if value > alpha {
                (alpha, entry.best) = (value, Some(way));
            }
            if alpha >= beta {
                break;
            }
        }
        entry.depth = node.depth;
        entry.lower = if best > floor { best } else { -INFINITE };
        entry.upper = if best < beta { best } else { INFINITE };
        self.table.put(entry);
        Some(best)
    }

    /// The value of going `way`, given the rival's best answer, which is kept in `answer`.
    fn worst_answer(
        &mut self,
        node: &Node<B>,
        way: Direction,
        answer: &mut Option<Direction>,
        alpha: i32,
        mut beta: i32,
    ) -> Option<i32> {
        let Duel { free, heads, bystanders } = node.duel;
        let mut replies = free.exits(heads[1]);
        order(&mut replies, &node.duel, 1, *answer);
        let mut worst = INFINITE;
        for &reply in replies.iter() {
            let next = [B::step(heads[0], way), B::step(heads[1], reply)];
            let value = if next[0] == next[1] {
                self.both_crash()
            } else {
                let duel = Duel {
                    free: free - B::EMPTY.with(next[0]).with(next[1]),
                    heads: next,
                    bystanders,
                };
                let key = node.key ^ self.table.step(heads, next);
                self.value(&Node { duel, key, depth: node.depth - 1 }, alpha, beta)?
            };
            worst = worst.min(value);
            if value < beta {
                (beta, *answer) = (value, Some(reply));
            }
            if beta <= alpha {
                break;
            }
        }
        Some(worst)
    }

    fn both_crash(&self) -> i32 {
        if self.is_crowded { -WIN / 4 } else { DRAW }
    }

    fn estimate(&mut self, duel: &Duel<B>) -> Option<Estimate> {
        if self.budget.is_exhausted() {
            return None;
        }
        self.budget.spend();
        Some(if self.style.sees_chambers {
            evaluate(duel, &mut self.chambers)
        } else {
            count_tiles(duel)
        })
    }
}

/// The move that was best before comes first, then those that close in on the other rider.
fn order<B: Bitboard>(
    ways: &mut Ways,
    duel: &Duel<B>,
    rider: usize,
    best_before: Option<Direction>,
) {
    let other = duel.heads[1 - rider];
    ways.sort_unstable_by_key(|&way| {
        let next = B::step(duel.heads[rider], way);
        let (dx, dy) = (
            (next % B::STRIDE).abs_diff(other % B::STRIDE),
            (next / B::STRIDE).abs_diff(other / B::STRIDE),
        );
        if Some(way) == best_before { 0 } else { 1 + dx * dx + dy * dy }
    });
}

fn put_first(ways: &mut Ways, first: Option<Direction>) {
    if let Some(index) = ways.iter().position(|&way| Some(way) == first) {
        ways[..=index].rotate_right(1);
    }
}
