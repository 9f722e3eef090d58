//! What a position on bitboards is worth to the first rider.

use super::Budget;
use super::bitboard::{Bitboard, Ways};
use super::chambers::Chambers;
use super::endgame::{self, Style, longest_path};
use super::evaluator::{DRAW, Estimate, Evaluator, STEP_AHEAD, TILE, WIN};
use super::measures::Inputs;
use super::network::Network;
use super::voronoi::{Duel, Voronoi};
use crate::bots::surroundings::Surroundings;
use crate::dice::Dice;
use crate::model::Direction;

/// Up to this many tiles, a closed space is solved exactly.
const EXACT_TILES: i32 = 14;
/// A bound is looser in a larger room. In a room of this many tiles, a lead counts half as much.
const VAGUE_ROOM: f32 = 100.0;
/// `closer_look` searches for real rides only if the two riders' bounds differ by at most this.
const CLOSE_RACE: i32 = 6;
/// How many positions `closer_look` tries for each step of a rider's bound.
const TRIES_A_STEP: u64 = 5;
/// A ride that is not proved the longest is credited with this share of the gap to its bound.
const MADE_UP: f32 = 0.4;
/// What a step of lead is worth where both rides are proved the longest.
const PROVED_STEP: f32 = 6.0;
/// A long border between the two territories leaves room to outplay the rival. These are the
/// largest bonus for that, and the length of border that earns half of the bonus.
const OPEN_FIGHT: f32 = 0.8;
const HALF_OPEN_FRONT: f32 = 10.0;

pub struct BitEvaluator<'a, B> {
    root: Duel<B>,
    network: &'a Network,
    budget: &'a mut Budget,
    is_crowded: bool,
    only_counts_tiles: bool,
    chambers: Chambers,
}

impl<'a, B: Bitboard> BitEvaluator<'a, B> {
    /// `around` has at least one rival.
    pub fn new(around: &Surroundings, network: &'a Network, budget: &'a mut Budget) -> Self {
        let root = Duel {
            free: B::of(&around.free),
            heads: [around.head, around.rivals[0]].map(B::cell),
            bystanders: B::of(&around.rivals[1..]),
        };
        Self {
            root,
            network,
            budget,
            is_crowded: around.is_crowded,
            only_counts_tiles: false,
            chambers: Chambers::default(),
        }
    }

    pub fn only_counting_tiles(self) -> Self {
        Self { only_counts_tiles: true, ..self }
    }

    fn filling_race(&mut self, duel: &Duel<B>, sides: [B; 2]) -> f32 {
        let is_exact = is_small(sides);
        let [ours, theirs] = [0, 1].map(|rider| {
            let (space, head) = (sides[rider], duel.heads[rider]);
            if is_exact {
                longest_path(space, head, &mut self.chambers)
            } else {
                self.chambers.bound(&space, head)
            }
        });
        match ours - theirs {
            0 => DRAW,
            lead if is_exact && !self.is_crowded => lead.signum() as f32 * WIN + lead as f32,
            lead => lead as f32 * STEP_AHEAD / (1.0 + ours.min(theirs) as f32 / VAGUE_ROOM),
        }
    }
}

/// The value of a position in which the riders can still meet. If all their measures are equal,
/// they are probably mirroring each other, which tends to end in a draw.
#[inline(always)]
fn contest(network: &Network, inputs: &Inputs) -> f32 {
    if inputs.leads.iter().all(|&lead| lead == 0.0) {
        return DRAW;
    }
    let room_to_outplay = OPEN_FIGHT * inputs.front / (inputs.front + HALF_OPEN_FRONT);
    network.log_odds(inputs) + room_to_outplay
}

fn is_small(sides: [impl Bitboard; 2]) -> bool {
    sides.iter().all(|side| side.count() <= EXACT_TILES)
}

impl<B: Bitboard> Evaluator for BitEvaluator<'_, B> {
    type Duel = Duel<B>;

    fn root(&self) -> Duel<B> {
        self.root
    }

    fn free_tiles(&self) -> usize {
        self.root.free.count() as usize
    }

    fn budget(&mut self) -> &mut Budget {
        self.budget
    }

    fn is_crowded(&self) -> bool {
        self.is_crowded
    }

    fn is_risky(&self, way: Direction) -> bool {
        self.root.bystanders.spread().has(B::step(self.root.heads[0], way))
    }

    #[inline(always)]
    fn ways(&self, duel: &Duel<B>, rider: usize) -> Ways {
        duel.free.exits(duel.heads[rider])
    }

    #[inline(always)]
    fn advance(&self, duel: &mut Duel<B>, ways: [Direction; 2]) -> bool {
        duel.advance(ways)
    }

    fn closer_look(&mut self, duel: &Duel<B>, dice: &mut Dice) -> Option<f32> {
        let Voronoi { sides, gap: None, .. } = Voronoi::of(duel) else { return None };
        let bounds = [0, 1].map(|rider| self.chambers.bound(&sides[rider], duel.heads[rider]));
        if (bounds[0] - bounds[1]).abs() > CLOSE_RACE || bounds.contains(&0) || is_small(sides) {
            return None;
        }
        let [(ours, is_proved), (theirs, is_proved_too)] = [0, 1].map(|rider| {
            let space = sides[rider];
            let head = duel.heads[rider];
            let mut plan = Vec::new();
            let is_proved = self.budget.aside(TRIES_A_STEP * bounds[rider] as u64, |budget| {
                endgame::improve(&mut plan, space, head, Style::default(), budget, dice)
            });
            let lack = if is_proved { 0 } else { bounds[rider] - plan.len() as i32 };
            (plan.len() as f32 + MADE_UP * lack as f32, is_proved)
        });
        let step = if is_proved && is_proved_too { PROVED_STEP } else { STEP_AHEAD };
        Some(if ours == theirs { DRAW } else { (ours - theirs) * step })
    }

    fn territory(&mut self, duel: &Duel<B>) -> Estimate {
        pulp::Arch::new().dispatch(TerritoryCount { evaluator: self, duel })
    }
}

/// The hot spot. `pulp` compiles it once for each instruction set, since wide vectors and a bit
/// count double its speed. Only inlined code gains from that, so a closure would not do.
struct TerritoryCount<'a, 'b, B> {
    evaluator: &'a mut BitEvaluator<'b, B>,
    duel: &'a Duel<B>,
}

impl<B: Bitboard> pulp::WithSimd for TerritoryCount<'_, '_, B> {
    type Output = Estimate;

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, _: S) -> Estimate {
        let voronoi = Voronoi::of(self.duel);
        let [ours, theirs] = voronoi.sides;
        let value = match voronoi.gap {
            _ if self.evaluator.only_counts_tiles => TILE * (ours.count() - theirs.count()) as f32,
            Some(_) => contest(
                self.evaluator.network,
                &Inputs::of(self.duel, &voronoi, &mut self.evaluator.chambers),
            ),
            None => self.evaluator.filling_race(self.duel, voronoi.sides),
        };
        Estimate { value, is_final: voronoi.gap.is_none() }
    }
}
