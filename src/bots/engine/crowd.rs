//! The champion's search among three or four riders: a tree like that of a duel, in which each
//! rider plays for its own share of the win.

use std::array::from_fn;
use std::collections::HashMap;

use super::bitboard::Ways;
use super::choices::{FEWEST_VISITS, MoveTallies};
use super::{Budget, MoveBias};
use crate::dice::Dice;
use crate::model::{Direction, Seat};

/// The search ends when the tree is full.
const MOST_NODES: usize = 1 << 17;
/// A rider's share of the win is proportional to `exp(LEAD * territory / sqrt(all territory))`.
const LEAD: f32 = 0.3;
/// The weight of the bonus for moves that have seldom been tried.
const EXPLORATION: f32 = 0.15;

/// A value for each rider. The rider who is searching comes first.
pub type Each<T> = [T; Seat::COUNT];

/// What is left to ride on, as bitboards or as a graph.
pub trait Floor: Copy {
    type Place: Copy + PartialEq;
    /// Memory for working out territories.
    type Scratch: Default;

    /// The steps onto free tiles.
    fn ways(&self, from: Self::Place) -> Ways;
    /// Returns the tile that the step leads to, and marks it used. Two riders may enter one tile.
    fn enter(&mut self, from: Self::Place, way: Direction) -> Self::Place;
    /// For each rider, the worth of the tiles that it reaches first.
    fn territories(
        &self,
        heads: Each<Option<Self::Place>>,
        scratch: &mut Self::Scratch,
    ) -> Each<f32>;
}

#[derive(Clone, Copy)]
pub struct Crowd<F: Floor> {
    pub floor: F,
    /// `None` for a rider who has crashed, and for an empty seat.
    pub heads: Each<Option<F::Place>>,
}

impl<F: Floor> Crowd<F> {
    /// Moves all riders one step. A rider with no direction crashes, and so do riders who meet.
    pub fn advance(&mut self, ways: Each<Option<Direction>>) {
        let heads: Each<_> =
            from_fn(|rider| Some(self.floor.enter(self.heads[rider]?, ways[rider]?)));
        let is_alone = |own| heads.iter().filter(|&&head| head == own).count() == 1;
        self.heads = heads.map(|own| own.filter(|_| is_alone(own)));
    }

    /// Each rider's share of the win. It is also multiplied by the rider's own territory, since
    /// having very little is worse than the difference from the others suggests.
    fn shares(&self, scratch: &mut F::Scratch) -> Each<f32> {
        let territories = self.floor.territories(self.heads, scratch);
        let scale = LEAD / territories.iter().sum::<f32>().max(1.0).sqrt();
        let weights: Each<f32> = from_fn(|rider| {
            let own = territories[rider];
            self.heads[rider].map_or(0.0, |_| (scale * own).exp() * (own + 1.0))
        });
        let sum = weights.iter().sum::<f32>().max(1.0);
        weights.map(|weight| weight / sum)
    }
}

struct CrowdNode {
    shares: Each<f32>,
    is_final: bool,
    visits: f32,
    riders: Each<MoveTallies>,
}

impl CrowdNode {
    fn new<F: Floor>(crowd: &Crowd<F>, scratch: &mut F::Scratch, dice: &mut Dice) -> Self {
        let ways = crowd.heads.map(|head| head.map_or(Ways::NONE, |head| crowd.floor.ways(head)));
        let is_final = crowd.heads[0].is_none() || crowd.heads.iter().flatten().count() < 2;
        let mut node = Self {
            shares: crowd.shares(scratch),
            is_final,
            visits: 0.0,
            riders: ways.map(MoveTallies::new),
        };
        node.choose(dice);
        node
    }

    fn choose(&mut self, dice: &mut Dice) {
        let bonus = MoveTallies::bonus(EXPLORATION, self.visits);
        for (rider, share) in self.riders.iter_mut().zip(self.shares) {
            rider.choose(share, bonus, dice.bits() as u32);
        }
    }
}

/// The best move, and the log-odds that it led to.
pub fn best_move(
    root: Crowd<impl Floor>,
    budget: &mut Budget,
    dice: &mut Dice,
) -> Option<(Direction, f32)> {
    let scratch = &mut Default::default();
    let mut nodes = vec![CrowdNode::new(&root, scratch, dice)];
    let mut children = HashMap::new();
    let mut path = Vec::new();
    nodes[0].riders[0].way()?;
    for visits in 0.. {
        if visits >= FEWEST_VISITS && (budget.is_exhausted() || nodes.len() >= MOST_NODES) {
            break;
        }
        let (mut index, mut crowd) = (0, root);
        let shares = loop {
            let CrowdNode { riders, is_final, shares, .. } = &nodes[index];
            if *is_final {
                budget.spend();
                break *shares;
            }
            path.push(index);
            crowd.advance(riders.each_ref().map(MoveTallies::way));
            let moves = riders.iter().fold(index, |key, rider| 4 * key + rider.chosen);
            index = *children.entry(moves).or_insert(nodes.len());
            if index == nodes.len() {
                budget.spend_on_evaluation();
                nodes.push(CrowdNode::new(&crowd, scratch, dice));
                break nodes[index].shares;
            }
        };
        for index in path.drain(..) {
            let node = &mut nodes[index];
            node.visits += 1.0;
            node.riders.iter_mut().zip(shares).for_each(|(rider, share)| rider.count(share));
            node.choose(dice);
        }
    }
    nodes[0].riders[0].best(MoveBias::default())
}
