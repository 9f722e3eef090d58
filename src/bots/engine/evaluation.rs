//! What a position is worth, in thousandths of the log-odds of winning it.

use super::bitboard::{Bitboard, Cell};
use super::chambers::Chambers;
use super::endgame::longest_path;
use crate::model::Direction::{East, North, South, West};

pub const WIN: i32 = 1_000_000;

/// A draw counts as a little worse than an even game, since the search expects to outplay its rival.
pub const DRAW: i32 = -500;

/// Up to this many tiles, a closed space is solved exactly.
const EXACT_TILES: i32 = 14;

pub const FEATURES: usize = 6;

/// Fitted to the results of self-play by the `tuning` test, in the order of [`features`].
const WEIGHTS: [f32; FEATURES] = [0.1, 0.35, 0.6, 0.0, 0.0, 0.0];

/// What one more step to make than the rival is worth once the riders are apart.
const STEP_AHEAD: i32 = 1200;

/// Two riders, and perhaps bystanders, which stand still but claim territory as rivals.
#[derive(Clone, Copy)]
pub struct Duel<B> {
    pub free: B,
    pub heads: [Cell; 2],
    pub bystanders: B,
}

#[derive(Clone, Copy)]
pub struct Estimate {
    pub value: i32,
    /// The riders are apart, so searching their moves together would tell nothing more.
    pub is_final: bool,
}

/// The tiles that each side reaches first.
pub struct Voronoi<B> {
    pub sides: [B; 2],
    pub are_apart: bool,
}

impl<B: Bitboard> Voronoi<B> {
    pub fn of(duel: &Duel<B>) -> Self {
        let mut waves = [B::EMPTY.with(duel.heads[0]), duel.bystanders.with(duel.heads[1])];
        let mut reached = [B::EMPTY; 2];
        let mut unclaimed = duel.free;
        while !(waves[0] | waves[1]).is_empty() {
            waves = [waves[0].spread() & unclaimed, waves[1].spread() & unclaimed];
            reached = [reached[0] | waves[0], reached[1] | waves[1]];
            unclaimed = unclaimed - (waves[0] | waves[1]);
        }
        let are_apart = ((reached[0].spread() | reached[0]) & reached[1]).is_empty();
        Self { sides: [reached[0] - reached[1], reached[1] - reached[0]], are_apart }
    }
}

/// For a rider that counts tiles and no more.
pub fn count_tiles<B: Bitboard>(duel: &Duel<B>) -> Estimate {
    let Voronoi { sides, are_apart } = Voronoi::of(duel);
    Estimate { value: 100 * (sides[0].count() - sides[1].count()), is_final: are_apart }
}

pub fn evaluate<B: Bitboard>(duel: &Duel<B>, chambers: &mut Chambers) -> Estimate {
    let Voronoi { sides, are_apart } = Voronoi::of(duel);
    let value = if are_apart {
        let is_exact = sides.iter().all(|side| side.count() <= EXACT_TILES);
        let [ours, theirs] = [0, 1].map(|rider| {
            let (space, head) = (sides[rider], duel.heads[rider]);
            if is_exact { longest_path(space, head, chambers) } else { chambers.bound(space, head) }
        });
        match ours - theirs {
            0 => DRAW,
            lead if is_exact && duel.bystanders.is_empty() => lead.signum() * WIN + lead,
            lead => lead * STEP_AHEAD,
        }
    } else {
        let weighted = features(duel, sides, chambers)
            .into_iter()
            .zip(WEIGHTS)
            .map(|(feature, weight)| feature * weight);
        (1000.0 * weighted.sum::<f32>()) as i32
    };
    Estimate { value, is_final: are_apart }
}

/// Our lead in each measure of territory. A lead means more when less space is left.
pub fn features<B: Bitboard>(
    duel: &Duel<B>,
    sides: [B; 2],
    chambers: &mut Chambers,
) -> [f32; FEATURES] {
    let [ours, theirs] = [0, 1].map(|rider| {
        let (side, head) = (sides[rider], duel.heads[rider]);
        let (east, west, north, south) =
            (side.shifted(East), side.shifted(West), side.shifted(North), side.shifted(South));
        let tiles = side.count();
        let edges = (side & east).count() + (side & south).count();
        let fillable = chambers.bound(side, head);
        let frontier = (side & (duel.free - side).spread()).count();
        let dead_ends =
            (side - ((east & west) | (north & south) | ((east | west) & (north | south)))).count();
        let ways_out = side.exits(head).len() as i32;
        [tiles, edges, fillable, frontier, dead_ends, ways_out]
    });
    let scale = ((ours[0] + theirs[0] + 8) as f32).sqrt();
    std::array::from_fn(|feature| (ours[feature] - theirs[feature]) as f32 / scale)
}
