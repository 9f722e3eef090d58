//! Who reaches each node of a graph first.

use super::crowd::Each;
use super::graph::{Graph, Link, Node, Space};

/// A node has a bit for each side that reaches it first, and `SETTLED` once no other can.
const FIRST: u8 = 1;
const SETTLED: u8 = 16;

/// What each side reaches first.
#[derive(Default)]
pub struct Shares {
    pub tiles: Each<f32>,
    pub links: Each<f32>,
    /// Whether any other can reach a tile that the first side can.
    pub do_meet: bool,
}

/// It keeps its memory from flood to flood.
#[derive(Default)]
pub struct Flood {
    sides: Vec<u8>,
    queue: Vec<Node>,
    /// Doors that a side has come to before anybody has their key.
    waiting: Vec<(u8, Link)>,
}

impl Flood {
    /// From all `heads` at once, each with its side. A key that is reached opens its doors for all.
    pub fn share(
        &mut self,
        graph: &Graph,
        mut space: Space,
        heads: impl Iterator<Item = (usize, Node)>,
    ) -> Shares {
        let (Self { sides, queue, waiting }, mut shares) = (self, Shares::default());
        sides.clear();
        sides.resize(graph.links.len(), 0);
        queue.clear();
        waiting.clear();
        for (side, head) in heads {
            sides[usize::from(head)] = FIRST << side;
            queue.push(head);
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
                shares.do_meet |=
                    (*theirs | side) & FIRST != 0 && (*theirs | side) & !SETTLED != FIRST;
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
                if side.is_power_of_two() {
                    let side = side.ilog2() as usize;
                    shares.tiles[side] += 1.0;
                    shares.links[side] += links;
                }
            }
        }
        shares
    }
}
