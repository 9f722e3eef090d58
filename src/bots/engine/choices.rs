//! How one rider picks its move at a node of a search tree: by each move's mean result, plus a
//! bonus for moves that have seldom been tried.

use std::array::from_fn;
use std::hint::select_unpredictable;

use wide::f32x4;

use super::MoveBias;
use super::bitboard::Ways;
use crate::model::Direction;

/// A search makes this many visits even when its time is up. With fewer, the only move that it has
/// tried may lead into a dead end.
pub const FEWEST_VISITS: usize = 8;
/// How much the bonus varies at random, so that the riders do not try their moves in step.
const JITTER: f32 = 0.2;
/// A position's own estimate counts as this many visits of each of its moves.
const PRIOR_VISITS: f32 = 0.5;

const ONE_HOT: [[f32; 4]; 4] =
    [[1., 0., 0., 0.], [0., 1., 0., 0.], [0., 0., 1., 0.], [0., 0., 0., 1.]];

#[derive(Clone, Copy)]
pub struct MoveTallies {
    pub ways: Ways,
    /// The index in `ways` of the move that the next visit takes.
    pub chosen: usize,
    visits: f32x4,
    /// For each move, the sum of the winning chances its visits found. Unused slots hold -infinity.
    wins: f32x4,
}

impl MoveTallies {
    pub fn new(ways: Ways) -> Self {
        let wins = from_fn(|index| if index < ways.len() { 0.0 } else { f32::NEG_INFINITY });
        Self { ways, chosen: 0, visits: f32x4::ZERO, wins: f32x4::from_array(wins) }
    }

    /// The exploration bonus at a position that has had `visits` visits.
    pub fn bonus(weight: f32, visits: f32) -> f32 {
        weight * (visits + 1.0).sqrt()
    }

    /// `None` where every move crashes.
    pub fn way(&self) -> Option<Direction> {
        self.ways.get(self.chosen).copied()
    }

    pub fn count(&mut self, chance: f32) {
        let chosen = f32x4::from(ONE_HOT[self.chosen]);
        self.visits += chosen;
        self.wins += chosen * chance;
    }

    #[inline(always)]
    pub fn choose(&mut self, prior: f32, bonus: f32, noise: u32) {
        let jitter = f32x4::from(noise.to_le_bytes().map(f32::from)) * (JITTER / 256.0) + 1.0;
        let mean = (self.wins + prior * PRIOR_VISITS) / (self.visits + PRIOR_VISITS);
        let promise = (mean + jitter * bonus / (self.visits + 1.0)).to_array();
        let better = |a: usize, b: usize| select_unpredictable(promise[b] > promise[a], b, a);
        self.chosen = better(better(0, 1), better(2, 3));
    }

    /// The move with the largest sum of winning chances, unless `bias` favours another enough, and
    /// that move's log-odds. The most visited move would not do: a rider who is losing spreads its
    /// visits over dead ends too.
    pub fn best(&self, bias: MoveBias) -> Option<(Direction, f32)> {
        let (visits, wins) = (self.visits.to_array(), self.wins.to_array());
        let odds = |index: usize| (wins[index] / (visits[index] - wins[index]).max(0.0)).ln();
        let bias_of = |index: usize| bias[self.ways[index] as usize];
        let tried = (0..self.ways.len()).filter(|&index| visits[index] > 0.0);
        let usual = tried.clone().max_by(|&a, &b| wins[a].total_cmp(&wins[b]))?;
        let liked = tried.filter(|&index| index == usual || bias_of(index) > bias_of(usual));
        let best =
            liked.max_by(|&a, &b| (odds(a) + bias_of(a)).total_cmp(&(odds(b) + bias_of(b))))?;
        Some((self.ways[best], odds(best)))
    }
}
