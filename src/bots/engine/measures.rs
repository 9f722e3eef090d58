//! What the network is told of a position: measures of each side's territory.

use std::array::from_fn;

use super::bitboard::{BitIndex, Bitboard, two_or_more};
use super::chambers::Chambers;
use super::voronoi::{Duel, Voronoi};
use crate::model::Direction::{self, East, North, South, West};

pub const MEASURES: usize = 19;
pub const CONTEXT: usize = MEASURES + 5;

/// Which of the measures is the length of the front.
const FRONT: usize = 6;
/// A tile is safe if the rider would reach it first even so many steps late.
const SAFE_LEAD: usize = 2;

pub struct Inputs {
    /// Our measures less the rival's. A lead means more when less space is left.
    pub leads: [f32; MEASURES],
    /// What is the same from both sides: the sum of each measure, and how the riders stand.
    pub context: [f32; CONTEXT],
    /// How many tiles of either side touch the other's.
    pub front: f32,
}

/// How a measure grows with the board, so that its sum can be brought near to 1.
#[derive(Clone, Copy)]
enum Growth {
    Area,
    Length,
    UpTo(f32),
}

impl Inputs {
    #[inline(always)]
    pub fn of<B: Bitboard>(duel: &Duel<B>, voronoi: &Voronoi<B>, chambers: &mut Chambers) -> Self {
        let ours = measure(duel, voronoi, 0, chambers);
        let theirs = measure(duel, voronoi, 1, chambers);
        let area = (ours[0].0 + theirs[0].0 + 8) as f32;
        let (length, gap) = (area.sqrt(), voronoi.gap.unwrap_or(0) as f32);
        let parity = (B::colour(duel.heads[0]) ^ B::colour(duel.heads[1])) as f32;
        let stand =
            [1.0, 2.0 / (1.0 + gap), gap / length, voronoi.last_contact as f32 / length, parity];
        let front = (ours[FRONT].0 + theirs[FRONT].0) as f32;
        let context = from_fn(|index| match index {
            // The tiles over the area would always be 1, so the size of the space stands here.
            0 => 10.0 / length,
            1..MEASURES => {
                (ours[index].0 + theirs[index].0) as f32
                    / match ours[index].1 {
                        Growth::Area => area,
                        Growth::Length => length,
                        Growth::UpTo(most) => most,
                    }
            }
            _ => stand[index - MEASURES],
        });
        Self {
            leads: from_fn(|index| (ours[index].0 - theirs[index].0) as f32 / length),
            context,
            front,
        }
    }
}

#[inline(always)]
fn measure<B: Bitboard>(
    duel: &Duel<B>,
    voronoi: &Voronoi<B>,
    rider: usize,
    chambers: &mut Chambers,
) -> [(i32, Growth); MEASURES] {
    use Growth::{Area, Length, UpTo};
    let (side, early, head) =
        (voronoi.sides[rider], voronoi.before_contact[rider], duel.heads[rider]);
    let (n, e, s, w) =
        (side.shifted(North), side.shifted(East), side.shifted(South), side.shifted(West));

    let front = side & (duel.free - side).spread();
    let near_front = grown(grown(front, side), side);
    let (below, beside) = (front.shifted(South), front.shifted(East));
    let front_ends = front - below - beside - below.shifted(East) - below.shifted(West);
    let dead_ends = side - front - two_or_more([n, e, s, w]);
    let (passages, open) = (passages(side), side - passages(duel.free));
    let given_up = smaller_branch(side, head);
    let (tiles, like_head) = (side.count(), (side & B::of_colour(B::colour(head))).count());
    [
        (tiles, Area),
        ((side & e).count() + (side & s).count(), Area),
        ((side & e & s & s.shifted(East)).count(), Area),
        // A path alternates between the colours, so a surplus of either cannot be filled.
        ((2 * like_head - tiles).max(tiles - 2 * like_head - 1), Length),
        (dead_ends.count(), Length),
        (passages.count(), Length),
        (front.count(), Length),
        (duel.free.exits(head).len() as i32, UpTo(4.0)),
        (side.exits(head).len() as i32, UpTo(4.0)),
        (given_up.count(), Area),
        (if (given_up & front).is_empty() { 0 } else { given_up.count() }, Area),
        (near_front.count(), Area),
        (4 * front_ends.count(), UpTo(16.0)),
        (early.count(), Area),
        ((early & passages).count(), Length),
        (chambers.bound_knowing(side, side - passages, head), Area),
        (duel.reached_first_when_late(rider, SAFE_LEAD).count(), Area),
        (open.joined_to(B::only(head)).count(), Area),
        (open.joined_to(front & open).count(), Area),
    ]
}

/// Going round such a tile, its neighbours fall into two runs or more.
#[inline(always)]
pub fn passages<B: Bitboard>(tiles: B) -> B {
    let (n, e, s, w) =
        (tiles.shifted(North), tiles.shifted(East), tiles.shifted(South), tiles.shifted(West));
    let (ne, se, sw, nw) = (n.shifted(East), s.shifted(East), s.shifted(West), n.shifted(West));
    tiles & two_or_more([n - (w & nw), e - (n & ne), s - (e & se), w - (s & sw)])
}

#[inline(always)]
fn grown<B: Bitboard>(tiles: B, within: B) -> B {
    tiles | (tiles.spread() & within)
}

/// Where the head stands between two parts of its territory, the one that it would give up.
#[inline(always)]
fn smaller_branch<B: Bitboard>(side: B, head: BitIndex) -> B {
    let ways = side.exits(head);
    let joins_the_next = |&&way: &&Direction| {
        let next = Direction::ALL[(way as usize + 1) % 4];
        ways.contains(&next) && side.has(B::step(B::step(head, way), next))
    };
    if ways.iter().filter(joins_the_next).count() + 1 >= ways.len() {
        return B::EMPTY;
    }
    let rest = side - side.joined_to(B::only(B::step(head, ways[0])));
    if 2 * rest.count() > side.count() { side - rest } else { rest }
}
