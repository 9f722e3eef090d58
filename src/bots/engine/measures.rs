//! What the network is told of a position: measures of each side's territory.

use std::array::from_fn;

use super::bitboard::{BitIndex, Bitboard, two_or_more};
use super::chambers::Chambers;
use super::voronoi::{Duel, Voronoi};
use crate::model::Direction::{self, East, North, South, West};

pub const MEASURES: usize = 26;
/// How many context inputs describe where the riders are in relation to each other.
const STANDING: usize = 8;
/// The sum of the tile counts is left out, since divided by the area it would always be about 1.
pub const CONTEXT: usize = STANDING + MEASURES - 1;

/// The index of the measure of the front: a side's tiles that touch free tiles outside that side.
const FRONT: usize = 6;
/// A tile is safe if the rider would reach it first even after starting this many steps late.
const SAFE_LEAD: usize = 2;

pub struct Inputs {
    /// Our measures minus the rival's, scaled so that a lead counts more when less space is left.
    pub leads: [f32; MEASURES],
    /// Inputs that are the same for both riders: how they are placed, and the sum of each measure.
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
        // As a loop, the long code of `measure` is inlined once and not twice.
        let mut measures = [[(0, Growth::Area); MEASURES]; 2];
        for (rider, measures) in measures.iter_mut().enumerate() {
            *measures = measure(duel, voronoi, rider, chambers);
        }
        let [ours, theirs] = &measures;
        let area = (ours[0].0 + theirs[0].0 + 8) as f32;
        let length = area.sqrt();
        let gap = voronoi.gap.unwrap_or(0) as f32;
        let parity = (B::colour(duel.heads[0]) ^ B::colour(duel.heads[1])) as f32;
        let head_on = B::only(duel.heads[0]).spread() & B::only(duel.heads[1]).spread() & duel.free;
        let owned = voronoi.sides[0] | voronoi.sides[1];
        let tied = (owned.spread() & duel.free) - owned;
        let standing: [f32; STANDING] = [
            1.0,
            10.0 / length,
            2.0 / (1.0 + gap),
            gap / length,
            voronoi.last_contact as f32 / length,
            parity,
            head_on.count() as f32,
            tied.count() as f32 / length,
        ];
        let sum = |index: usize| {
            let usual = match ours[index].1 {
                Growth::Area => area,
                Growth::Length => length,
                Growth::UpTo(most) => most,
            };
            (ours[index].0 + theirs[index].0) as f32 / usual
        };
        let context =
            from_fn(
                |index| if index < STANDING { standing[index] } else { sum(index - STANDING + 1) },
            );
        let front = (ours[FRONT].0 + theirs[FRONT].0) as f32;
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
    let side = voronoi.sides[rider];
    let early = voronoi.before_contact[rider];
    let head = duel.heads[rider];
    let n = side.shifted(North);
    let e = side.shifted(East);
    let s = side.shifted(South);
    let w = side.shifted(West);

    let front = side & (duel.free - side).spread();
    let near_front = two_steps_from(front, side);
    let near_head = two_steps_from(B::only(head), side);
    let round_head = two_steps_from(near_head, side);
    let (below, beside) = (front.shifted(South), front.shifted(East));
    let front_ends = front - below - beside - below.shifted(East) - below.shifted(West);
    let dead_ends = side - front - two_or_more([n, e, s, w]);
    let (passages, open) = (passages(side), side - passages(duel.free));
    let given_up = smaller_branch(side, head);
    let room = open.joined_to(B::only(head));
    let surplus = colour_surplus(side, head);
    [
        (side.count(), Area),
        ((side & e).count() + (side & s).count(), Area),
        ((side & e & s & s.shifted(East)).count(), Area),
        (surplus.max(-surplus - 1), Length),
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
        (room.count(), Area),
        (open.joined_to(front & open).count(), Area),
        (near_head.count(), UpTo(12.0)),
        (round_head.count(), UpTo(40.0)),
        ((near_head & front).count(), UpTo(4.0)),
        ((round_head & front).count(), UpTo(8.0)),
        ((front - open).count(), UpTo(4.0)),
        (colour_surplus(room, head).abs(), Length),
        (surplus, Length),
    ]
}

/// The tiles that may split the set: among their eight neighbours, the set forms two or more
/// separate runs.
#[inline(always)]
pub fn passages<B: Bitboard>(tiles: B) -> B {
    let n = tiles.shifted(North);
    let e = tiles.shifted(East);
    let s = tiles.shifted(South);
    let w = tiles.shifted(West);
    let ne = n.shifted(East);
    let se = s.shifted(East);
    let sw = s.shifted(West);
    let nw = n.shifted(West);
    tiles & two_or_more([n - (w & nw), e - (n & ne), s - (e & se), w - (s & sw)])
}

#[inline(always)]
fn two_steps_from<B: Bitboard>(tiles: B, within: B) -> B {
    let one_step = tiles | (tiles.spread() & within);
    one_step | (one_step.spread() & within)
}

/// How many more of `tiles` have the head's colour on a chessboard than the other. A path
/// alternates between the colours, so a surplus of either cannot be filled.
#[inline(always)]
fn colour_surplus<B: Bitboard>(tiles: B, head: BitIndex) -> i32 {
    2 * (tiles & B::of_colour(B::colour(head))).count() - tiles.count()
}

/// If the head divides its territory in two, the smaller part, which the rider would give up.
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
