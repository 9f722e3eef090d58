//! What a position on a graph is worth to the first rider.

use super::Budget;
use super::bitboard::Ways;
use super::evaluator::{DRAW, Estimate, Evaluator, STEP_AHEAD, TILE};
use super::graph::{Graph, Link, Node, Space};
use super::graph_filling::Room;
use crate::model::Direction;

/// A tile counts for this, and for 1 more with each way on from it: open ground fills better.
const BARE_TILE: f32 = 0.3;
/// The log-odds of a lead in that count, over the square root of the two sides' sum.
const LEAD: f32 = 0.5;

/// A node has a bit for each side that reaches it first, and this one once no other can.
const SETTLED: u8 = 4;

#[derive(Clone, Copy)]
pub struct Duel {
    space: Space,
    heads: [Node; 2],
}

pub struct GraphEvaluator<'a> {
    graph: &'a Graph,
    budget: &'a mut Budget,
    only_counts_tiles: bool,
    room: Room,
    sides: Vec<u8>,
    queue: Vec<Node>,
    /// Doors that a side has come to before anybody has their key.
    waiting: Vec<(u8, Link)>,
}

/// What each side reaches first.
#[derive(Default)]
struct Shares {
    tiles: [f32; 2],
    links: [f32; 2],
    do_meet: bool,
}

impl<'a> GraphEvaluator<'a> {
    pub fn new(graph: &'a Graph, budget: &'a mut Budget, only_counts_tiles: bool) -> Self {
        let (room, sides) = (Room::new(graph), vec![0; graph.links.len()]);
        Self {
            graph,
            budget,
            only_counts_tiles,
            room,
            sides,
            queue: Vec::new(),
            waiting: Vec::new(),
        }
    }

    /// Whether any can reach a tile that the first rider can.
    pub fn has_rivals(&mut self) -> bool {
        !self.graph.rivals.is_empty() && self.share(&self.root()).do_meet
    }

    /// Floods from all heads at once. A key that the flood comes to opens its doors for all.
    fn share(&mut self, duel: &Duel) -> Shares {
        let Self { graph, sides, queue, waiting, .. } = self;
        let (mut shares, mut space) = (Shares::default(), duel.space);
        sides.fill(0);
        queue.clear();
        waiting.clear();
        queue.extend(duel.heads.iter().chain(&graph.rivals[1..]));
        for (index, &head) in queue.iter().enumerate() {
            sides[usize::from(head)] = if index == 0 { 1 } else { 2 };
        }
        let mut done = 0;
        while done < queue.len() {
            let wave = std::mem::replace(&mut done, queue.len())..queue.len();
            let held = space.keys;
            for &node in &queue[wave.clone()] {
                sides[usize::from(node)] |= SETTLED;
                space.keys = space.keys | graph.keys[usize::from(node)];
            }
            let mut claim = |queue: &mut Vec<Node>, sides: &mut [u8], side: u8, to: Node| {
                let theirs = &mut sides[usize::from(to)];
                shares.do_meet |= (*theirs | side) & 3 == 3;
                queue.extend((*theirs == 0).then_some(to));
                *theirs |= if *theirs < SETTLED { side } else { 0 };
            };
            if space.keys != held {
                for (side, link) in waiting.extract_if(.., |(_, link)| space.allows(*link)) {
                    claim(queue, sides, side, link.to);
                }
            }
            for index in wave {
                let node = usize::from(queue[index]);
                let (side, mut links) = (sides[node] - SETTLED, 0.0);
                for link in graph.links[node].into_iter().filter(|link| space.is_free(link.to)) {
                    if space.keys.contains(link.needs) {
                        links += 1.0;
                        claim(queue, sides, side, link.to);
                    } else {
                        waiting.push((side, link));
                    }
                }
                if let side @ (0 | 1) = usize::from(side) - 1 {
                    shares.tiles[side] += 1.0;
                    shares.links[side] += links;
                }
            }
        }
        shares
    }
}

impl Evaluator for GraphEvaluator<'_> {
    type Duel = Duel;

    fn root(&self) -> Duel {
        Duel { space: self.graph.opening, heads: [self.graph.head, self.graph.rivals[0]] }
    }

    fn free_tiles(&self) -> usize {
        self.graph.links.len() - self.graph.rivals.len() - 2
    }

    fn budget(&mut self) -> &mut Budget {
        self.budget
    }

    fn is_crowded(&self) -> bool {
        self.graph.rivals.len() > 1
    }

    fn is_risky(&self, way: Direction) -> bool {
        let to = self.graph.link(self.graph.head, way).to;
        let mut links =
            self.graph.rivals[1..].iter().flat_map(|&head| self.graph.links[usize::from(head)]);
        links.any(|link| link.to == to && self.graph.opening.allows(link))
    }

    fn ways(&self, duel: &Duel, rider: usize) -> Ways {
        self.graph.ways(&duel.space, duel.heads[rider])
    }

    fn advance(&self, duel: &mut Duel, ways: [Direction; 2]) -> bool {
        let heads = [0, 1].map(|rider| self.graph.link(duel.heads[rider], ways[rider]).to);
        if heads[0] != heads[1] {
            heads.into_iter().for_each(|head| self.graph.enter(&mut duel.space, head));
            duel.heads = heads;
        }
        heads[0] != heads[1]
    }

    fn territory(&mut self, duel: &Duel) -> Estimate {
        let Shares { tiles, links, do_meet } = self.share(duel);
        let value = if self.only_counts_tiles {
            TILE * (tiles[0] - tiles[1])
        } else if do_meet {
            let [ours, theirs] = [0, 1].map(|side| BARE_TILE * tiles[side] + links[side]);
            LEAD * (ours - theirs) / (ours + theirs).sqrt()
        } else {
            match duel.heads.map(|head| self.room.around(self.graph, duel.space, head)) {
                [ours, theirs] if ours == theirs => DRAW,
                [ours, theirs] => STEP_AHEAD * (f32::from(ours) - f32::from(theirs)),
            }
        };
        Estimate { value, is_final: !do_meet }
    }
}
