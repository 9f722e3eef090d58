//! Filling a part of a graph that no rival can enter.

use super::Budget;
use super::graph::{Graph, Node, Space};
use crate::analysis::ChamberSearch;
use crate::dice::Dice;
use crate::model::Direction;

/// The step that leaves the most to ride, looking up to `most_steps` ahead.
pub fn best_move(
    graph: &Graph,
    most_steps: u16,
    heading: Option<Direction>,
    budget: &mut Budget,
    dice: &mut Dice,
) -> Option<Direction> {
    let mut ways = graph.ways(&graph.opening, graph.head);
    dice.shuffle(&mut ways);
    // Among equal steps, prefer one along a wall, which keeps the free tiles connected.
    let openness = |way| graph.ways(&graph.opening, graph.link(graph.head, way).to).len();
    ways.sort_by_key(|&way| (openness(way), Some(way) != heading));
    let (mut best, mut room) = (None, ChamberSearch::default());
    for depth in 0..most_steps {
        let mut longest = (0, None);
        for &way in ways.iter() {
            let first = graph.link(graph.head, way).to;
            let steps = ride(graph, graph.opening, first, depth, &mut room, budget);
            if depth > 0 && budget.is_exhausted() {
                return best;
            }
            if steps > longest.0 {
                longest = (steps, Some(way));
            }
        }
        best = longest.1;
        if ways.len() < 2 || longest.0 <= depth {
            break;
        }
    }
    best
}

/// Estimates the length of the longest ride whose first step enters `node`.
fn ride(
    graph: &Graph,
    mut space: Space,
    node: Node,
    depth: u16,
    room: &mut ChamberSearch,
    budget: &mut Budget,
) -> u16 {
    graph.enter(&mut space, node);
    budget.spend();
    if depth == 0 || budget.is_exhausted() {
        return 1 + room_around(graph, space, node, room);
    }
    let ways = graph.ways(&space, node);
    let onward = ways
        .iter()
        .map(|&way| ride(graph, space, graph.link(node, way).to, depth - 1, room, budget));
    1 + onward.max().unwrap_or(0)
}

/// Estimates how much of a space can be filled. Portals break the chessboard colouring that bounds
/// a path on bitboards, so each chamber counts in full. A key within reach counts as taken.
pub fn room_around(graph: &Graph, mut space: Space, head: Node, search: &mut ChamberSearch) -> u16 {
    loop {
        let mut found = space.keys;
        let steps = search.room(graph.links.len(), head.into(), &[], |node| {
            found = found | graph.keys[node];
            graph.links[node].map(|link| space.allows(link).then_some(link.to.into()))
        });
        if found == space.keys {
            return steps as u16;
        }
        space.keys = found;
    }
}
