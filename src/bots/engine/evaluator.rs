//! What the searches need to know of a duel, whether it is on bitboards or on a graph. A value is
//! the first rider's log-odds of winning.

use super::Budget;
use super::bitboard::Ways;
use crate::dice::Dice;
use crate::model::Direction;

pub const WIN: f32 = 10_000.0;
/// A little worse than an even game, since the search expects to outplay its rival.
pub const DRAW: f32 = -0.15;
/// What each step of lead is worth once the riders are apart.
pub const STEP_AHEAD: f32 = 1.2;
/// What a tile of territory is worth to a bot that only counts tiles.
pub const TILE: f32 = 0.1;
/// What a rival's crash is worth when others ride on.
const ONE_DOWN: f32 = 3.0;

/// The worth of a territory where the network is not used. `links` counts the steps that lead on
/// from its tiles, and weighs more because open ground is easier to fill.
pub fn openness(tiles: f32, links: f32) -> f32 {
    const BARE_TILE: f32 = 0.3;
    BARE_TILE * tiles + links
}

#[derive(Clone, Copy)]
pub struct Estimate {
    pub value: f32,
    /// A rider has crashed or the two are apart, so searching on would tell nothing more.
    pub is_final: bool,
}

/// Values the positions of one search, and counts them against its budget.
pub trait Evaluator {
    type Duel: Copy;

    fn root(&self) -> Self::Duel;
    /// How many tiles are free in the root position.
    fn free_tiles(&self) -> usize;
    fn budget(&mut self) -> &mut Budget;
    /// Whether more than two are riding, so that one crash does not end the round.
    fn is_crowded(&self) -> bool;
    /// Whether a rider outside the duel could enter the same tile as our first step `way`.
    fn is_risky(&self, way: Direction) -> bool;
    /// The steps onto free tiles, for rider 0 or 1.
    fn ways(&self, duel: &Self::Duel, rider: usize) -> Ways;
    /// Moves both riders onto free tiles. Returns false, and changes nothing, if they collide.
    fn advance(&self, duel: &mut Self::Duel, ways: [Direction; 2]) -> bool;
    /// The worth of a position in which the first rider can move.
    fn territory(&mut self, duel: &Self::Duel) -> Estimate;

    /// A slower and more accurate value for a final position, if the evaluator can give one.
    fn closer_look(&mut self, _: &Self::Duel, _: &mut Dice) -> Option<f32> {
        None
    }

    fn both_crash(&self) -> f32 {
        if self.is_crowded() { -WIN / 4.0 } else { DRAW }
    }

    fn estimate(&mut self, duel: &Self::Duel) -> Estimate {
        self.budget().spend_on_evaluation();
        let value = match [0, 1].map(|rider| self.ways(duel, rider).is_empty()) {
            [true, true] => self.both_crash(),
            [true, false] => -WIN,
            [false, true] if self.is_crowded() => self.territory(duel).value + ONE_DOWN,
            [false, true] => WIN,
            [false, false] => return self.territory(duel),
        };
        Estimate { value, is_final: true }
    }
}
