//! What a position is worth to the first rider, as the log-odds of winning it.

use super::Budget;
use super::bitboard::Bitboard;
use super::chambers::Chambers;
use super::endgame::longest_path;
use super::measures::Inputs;
use super::network::Network;
use super::voronoi::{Duel, Voronoi};
use crate::bots::surroundings::Surroundings;
use crate::model::Direction;

pub const WIN: f32 = 10_000.0;
/// A little worse than an even game, since the search expects to outplay its rival.
const DRAW: f32 = -0.3;
/// What one more step to make than the rival is worth once the riders are apart.
const STEP_AHEAD: f32 = 1.2;
/// What a tile of territory is worth to a rider that counts nothing else.
const TILE: f32 = 0.1;
/// What a rival's crash is worth when others ride on.
const ONE_DOWN: f32 = 3.0;
/// Up to this many tiles, a closed space is solved exactly.
const EXACT_TILES: i32 = 14;

#[derive(Clone, Copy)]
pub struct Estimate {
    pub value: f32,
    /// A rider has crashed or the two are apart, so searching on would tell nothing more.
    pub is_final: bool,
}

impl Estimate {
    fn settled(value: f32) -> Self {
        Self { value, is_final: true }
    }
}

/// Values the positions of one search, and counts them against its budget.
pub struct Evaluator<'a, B> {
    pub root: Duel<B>,
    pub budget: &'a mut Budget,
    is_crowded: bool,
    only_counts_tiles: bool,
    chambers: Chambers,
}

impl<'a, B: Bitboard> Evaluator<'a, B> {
    /// `around` has at least one rival.
    pub fn new(around: &Surroundings, budget: &'a mut Budget) -> Self {
        let root = Duel {
            free: B::of(&around.free),
            heads: [around.head, around.rivals[0]].map(B::cell),
            bystanders: B::of(&around.rivals[1..]),
        };
        Self {
            root,
            budget,
            is_crowded: around.is_crowded,
            only_counts_tiles: false,
            chambers: Chambers::new(),
        }
    }

    pub fn only_counting_tiles(self) -> Self {
        Self { only_counts_tiles: true, ..self }
    }

    /// Whether a bystander could enter the same tile in this very step.
    pub fn is_risky(&self, way: Direction) -> bool {
        self.root.bystanders.spread().has(B::step(self.root.heads[0], way))
    }

    pub fn both_crash(&self) -> f32 {
        if self.is_crowded { -WIN / 4.0 } else { DRAW }
    }

    pub fn estimate(&mut self, duel: &Duel<B>) -> Estimate {
        self.budget.spend_on_evaluation();
        match duel.heads.map(|head| duel.free.exits(head).is_empty()) {
            [true, true] => Estimate::settled(self.both_crash()),
            [true, false] => Estimate::settled(-WIN),
            [false, true] if self.is_crowded => {
                Estimate::settled(self.territory(duel).value + ONE_DOWN)
            }
            [false, true] => Estimate::settled(WIN),
            [false, false] => self.territory(duel),
        }
    }

    fn territory(&mut self, duel: &Duel<B>) -> Estimate {
        pulp::Arch::new().dispatch(Territory { evaluator: self, duel })
    }

    fn filling_race(&mut self, duel: &Duel<B>, sides: [B; 2]) -> f32 {
        let is_exact = sides.iter().all(|side| side.count() <= EXACT_TILES);
        let [ours, theirs] = [0, 1].map(|rider| {
            let (space, head) = (sides[rider], duel.heads[rider]);
            if is_exact {
                longest_path(space, head, &mut self.chambers)
            } else {
                self.chambers.bound(space, head)
            }
        });
        match ours - theirs {
            0 => DRAW,
            lead if is_exact && !self.is_crowded => lead.signum() as f32 * WIN + lead as f32,
            lead => lead as f32 * STEP_AHEAD,
        }
    }
}

/// The hot spot, which is compiled once for each instruction set: wide vectors and a bit count
/// double its speed. That reaches only what is inlined here, so a closure would not do.
struct Territory<'a, 'b, B> {
    evaluator: &'a mut Evaluator<'b, B>,
    duel: &'a Duel<B>,
}

impl<B: Bitboard> pulp::WithSimd for Territory<'_, '_, B> {
    type Output = Estimate;

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, _: S) -> Estimate {
        let voronoi = Voronoi::of(self.duel);
        let [ours, theirs] = voronoi.sides;
        let value = match voronoi.gap {
            _ if self.evaluator.only_counts_tiles => TILE * (ours.count() - theirs.count()) as f32,
            Some(_) => Network::trained().log_odds(&Inputs::of(self.duel, &voronoi)),
            None => self.evaluator.filling_race(self.duel, voronoi.sides),
        };
        Estimate { value, is_final: voronoi.gap.is_none() }
    }
}
