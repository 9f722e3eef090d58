//! Three or four riders on bitboards.

use std::array::from_fn;

use super::bitboard::{BitIndex, Bitboard, Ways, two_or_more};
use super::chambers::Chambers;
use super::crowd::{Crowd, Each, Floor};
use super::evaluator::openness;
use super::measures::passages;
use super::voronoi::BitFlood;
use crate::bots::surroundings::Surroundings;
use crate::model::Direction::{self, East, South};

/// The free tiles.
#[derive(Clone, Copy)]
pub struct BitFloor<B>(B);

pub fn crowd<B: Bitboard>(around: &Surroundings) -> Crowd<BitFloor<B>> {
    let mut heads = [&around.head].into_iter().chain(&around.rivals).copied().map(B::cell);
    Crowd { floor: BitFloor(B::of(&around.free)), heads: from_fn(|_| heads.next()) }
}

impl<B: Bitboard> Floor for BitFloor<B> {
    type Place = BitIndex;
    type Scratch = Chambers;

    fn ways(&self, from: BitIndex) -> Ways {
        self.0.exits(from)
    }

    fn enter(&mut self, from: BitIndex, way: Direction) -> BitIndex {
        let to = B::step(from, way);
        self.0 = self.0 - B::only(to);
        to
    }

    fn territories(&self, heads: Each<Option<BitIndex>>, chambers: &mut Chambers) -> Each<f32> {
        pulp::Arch::new().dispatch(Territories { free: self.0, heads, chambers })
    }
}

/// The territory count, as a type so that `pulp` compiles it once for each instruction set.
struct Territories<'a, B> {
    free: B,
    heads: Each<Option<BitIndex>>,
    chambers: &'a mut Chambers,
}

impl<B: Bitboard> pulp::WithSimd for Territories<'_, B> {
    type Output = Each<f32>;

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, _: S) -> Each<f32> {
        let reached = self.heads.map(|head| head.map_or(B::EMPTY, B::only));
        let mut flood = BitFlood { reached, unclaimed: self.free };
        while flood.take(flood.waves()) {}
        let reached = flood.reached;
        let untied = self.free - two_or_more(reached);
        let mut worth = Each::default();
        for (rider, head) in self.heads.into_iter().enumerate() {
            let (Some(head), side) = (head, reached[rider] & untied) else { continue };
            let pairs = (side & side.shifted(East)).count() + (side & side.shifted(South)).count();
            let tiles = side.count() as f32;
            let front = (side & (self.free - side).spread()).count();
            let steps = self.chambers.bound_knowing(side, side - passages(side), head);
            let usable = steps as f32 / tiles.max(1.0);
            // While the rider is not shut in, tiles that it cannot fill may open up, so count half.
            let usable = if front == 0 { usable } else { usable.midpoint(1.0) };
            worth[rider] = usable * openness(tiles, (2 * pairs + front) as f32);
        }
        worth
    }
}
