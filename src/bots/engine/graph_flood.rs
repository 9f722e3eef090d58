//! Who reaches each node of a graph first.

use super::crowd::Each;
use super::graph::{Graph, Link, Node, Space};
use crate::analysis::FirstArrival;

/// The bit of the first side.
const FIRST: u8 = 1;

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
    arrivals: FirstArrival,
    wave: Vec<usize>,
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
        let (Self { arrivals, wave, waiting }, mut shares) = (self, Shares::default());
        arrivals
            .begin(graph.links.iter().map(|_| true), heads.map(|(side, head)| (side, head.into())));
        waiting.clear();
        while arrivals.settle(wave, waiting.len()) {
            let held = space.keys;
            space.keys = held | wave.iter().map(|&node| graph.keys[node]).collect();
            let mut claim = |arrivals: &mut FirstArrival, side: u8, to: Node| {
                let met = side | arrivals.claim(side, to.into());
                shares.do_meet |= met & FIRST != 0 && met != FIRST;
            };
            if space.keys != held {
                for (side, link) in waiting.extract_if(.., |(_, link)| space.allows(*link)) {
                    claim(arrivals, side, link.to);
                }
            }
            for &node in wave.iter() {
                let (side, mut links) = (arrivals.sides_at(node), 0.0);
                for link in graph.links[node].into_iter().filter(|link| space.is_free(link.to)) {
                    if space.keys.contains(link.needs) {
                        links += 1.0;
                        claim(arrivals, side, link.to);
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
