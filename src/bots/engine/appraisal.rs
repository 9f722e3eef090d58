//! How one rider of two stands, for the review.

use std::ops::RangeInclusive;

use super::bitboard::{Bitboard, VectorRows};
use super::chambers::Chambers;
use super::graph::Graph;
use super::graph_evaluation::GraphEvaluator;
use super::graph_filling::room_around;
use super::search::{Searcher, choose, choose_on_graph};
use super::{Budget, endgame};
use crate::bots::surroundings::{Surroundings, WINDOW};
use crate::dice::Dice;
use crate::model::Seat;
use crate::rules::Position;

/// A larger room is not searched, since a short search would not improve on its upper bound.
const MOST_SEARCHED: usize = 64;

/// How many positions the search for a ride tries.
const RIDE_TRIES: u64 = 4000;

type Largest = VectorRows<64, 32>;

pub enum Standing {
    /// The log-odds of winning.
    Contested(f32),
    Alone(RoomLeft),
}

/// The room that is left to a rider whom no rival can reach.
pub struct RoomLeft {
    /// An upper bound on the length of the rider's longest ride, as far as is known.
    pub most_steps: usize,
    floor: Option<Surroundings>,
}

/// `None` for an empty seat.
pub fn standing(
    position: &Position,
    seat: Seat,
    searcher: &mut Searcher,
    nodes: u64,
) -> Option<Standing> {
    let choice = if let Some(graph) = Graph::of(position, seat) {
        let budget = &mut Budget::nodes(nodes);
        if !GraphEvaluator::new(&graph, budget, true).has_rivals() {
            let most_steps =
                room_around(&graph, graph.opening, graph.head, &mut Default::default()).into();
            return Some(Standing::Alone(RoomLeft { most_steps, floor: None }));
        }
        choose_on_graph(&graph, searcher, budget)
    } else {
        let around = Surroundings::of(position, seat)?;
        if around.rivals.is_empty() {
            let most_steps = Chambers::default()
                .bound(&Largest::of(&around.free), Largest::cell(around.head))
                as usize;
            return Some(Standing::Alone(RoomLeft { most_steps, floor: Some(around) }));
        }
        choose(&around, searcher, &mut Budget::nodes(nodes))
    };
    Some(Standing::Contested(choice.and_then(|choice| choice.odds).unwrap_or(0.0)))
}

impl RoomLeft {
    /// The length of the longest ride, if a search of `nodes` proves it.
    pub fn longest_ride(&self, searcher: &mut Searcher, nodes: u64) -> Option<usize> {
        let around = self.floor.as_ref().filter(|around| around.free.len() <= MOST_SEARCHED)?;
        let space = Largest::of(&around.free);
        let head = Largest::cell(around.head);
        let mut plan = Vec::new();
        let style = endgame::Style::default();
        let budget = &mut Budget::nodes(nodes);
        endgame::improve(&mut plan, space, head, style, budget, &mut searcher.dice)
            .then_some(plan.len())
    }
}

/// Bounds on the longest ride of a rider who is alone: from the longest ride found to an upper
/// bound. `None` where the room is not all plain floor within the engine's window.
pub fn ride_bounds(position: &Position, seat: Seat) -> Option<RangeInclusive<usize>> {
    let fits = position.size().width().max(position.size().height()) <= WINDOW;
    let around =
        Surroundings::of(position, seat).filter(|_| fits && Graph::of(position, seat).is_none())?;
    let space = Largest::of(&around.free);
    let head = Largest::cell(around.head);
    let mut plan = Vec::new();
    let style = endgame::Style::default();
    let budget = &mut Budget::nodes(RIDE_TRIES);
    let is_proved = endgame::improve(&mut plan, space, head, style, budget, &mut Dice::new(0));
    let most =
        if is_proved { plan.len() } else { Chambers::default().bound(&space, head) as usize };
    Some(plan.len()..=most)
}
