//! Filling a part of a graph that no rival can enter.

use super::Budget;
use super::graph::{Graph, Node, Space};
use crate::dice::Dice;
use crate::model::{Direction, Keys};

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
    // Among equals, keeping to the walls leaves the rest in one piece.
    let openness = |way| graph.ways(&graph.opening, graph.link(graph.head, way).to).len();
    ways.sort_by_key(|&way| (openness(way), Some(way) != heading));
    let (mut best, mut room) = (None, Room::new(graph));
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

/// About how many steps can be made, of which the first enters `node`.
fn ride(
    graph: &Graph,
    mut space: Space,
    node: Node,
    depth: u16,
    room: &mut Room,
    budget: &mut Budget,
) -> u16 {
    graph.enter(&mut space, node);
    budget.spend();
    if depth == 0 || budget.is_exhausted() {
        return 1 + room.around(graph, space, node);
    }
    let ways = graph.ways(&space, node);
    let onward = ways
        .iter()
        .map(|&way| ride(graph, space, graph.link(node, way).to, depth - 1, room, budget));
    1 + onward.max().unwrap_or(0)
}

/// Estimates how much of a space can be filled: one chain of [chambers](super::chambers). Portals
/// spoil the colours of the chessboard, so each chamber counts in full.
pub struct Room {
    /// When the search entered each node, from 1.
    entered: Vec<u16>,
    count: u16,
    found: Keys,
}

struct Part {
    /// The earliest node that it touches.
    earliest: u16,
    tiles: u16,
    /// The most in further chambers.
    onward: u16,
}

impl Room {
    pub fn new(graph: &Graph) -> Self {
        Self { entered: vec![0; graph.links.len()], count: 0, found: Keys::NONE }
    }

    /// A key within reach counts as taken.
    pub fn around(&mut self, graph: &Graph, mut space: Space, head: Node) -> u16 {
        loop {
            self.entered.fill(0);
            (self.count, self.found) = (0, space.keys);
            let steps = self.explore(graph, &space, head).onward;
            if self.found == space.keys {
                return steps;
            }
            space.keys = self.found;
        }
    }

    fn explore(&mut self, graph: &Graph, space: &Space, node: Node) -> Part {
        self.count += 1;
        let number = self.count;
        self.entered[usize::from(node)] = number;
        self.found = self.found | graph.keys[usize::from(node)];
        let mut part = Part { earliest: number, tiles: 1, onward: 0 };
        for link in graph.links[usize::from(node)].into_iter().filter(|&link| space.allows(link)) {
            if let seen @ 1.. = self.entered[usize::from(link.to)] {
                part.earliest = part.earliest.min(seen);
                continue;
            }
            let below = self.explore(graph, space, link.to);
            if below.earliest >= number {
                part.onward = part.onward.max(below.tiles + below.onward);
            } else {
                part.earliest = part.earliest.min(below.earliest);
                part.tiles += below.tiles;
                part.onward = part.onward.max(below.onward);
            }
        }
        part
    }
}
