//! Who reaches each node of a graph first.

use std::array::from_fn;

use super::crowd::Each;
use super::graph::{Graph, Link, NOWHERE, Node, Space};
use crate::analysis::{FirstArrival, SETS_OF_SIDES};
use crate::model::Keys;

/// For each side, how many tiles it reaches first, and how many steps lead on from those tiles.
#[derive(Default)]
pub struct Shares {
    pub tiles: Each<f32>,
    pub links: Each<f32>,
    /// Whether any other side can reach a tile that the first side can.
    pub do_meet: bool,
}

/// Working memory for floods, which is reused so that they seldom allocate.
#[derive(Default)]
pub struct Flood {
    arrivals: FirstArrival,
    wave: Vec<usize>,
    /// Doors that a side has come to before anybody has their key.
    waiting: Vec<(u8, Link)>,
    /// Counts of tiles and of links, indexed by the set of sides that reach them first.
    tiles: [u32; SETS_OF_SIDES],
    links: [u32; SETS_OF_SIDES],
    /// For each set of sides, whether they have run into each other.
    touching: [bool; SETS_OF_SIDES],
}

impl Flood {
    /// Floods from all `heads` at once. A key that any side reaches opens its doors for every side.
    pub fn share(
        &mut self,
        graph: &Graph,
        space: Space,
        heads: impl Iterator<Item = (usize, Node)>,
    ) -> Shares {
        let mut wave = std::mem::take(&mut self.wave);
        let mut keys = space.keys;
        (self.tiles, self.links, self.touching) = Default::default();
        self.waiting.clear();
        self.arrivals
            .begin((0..graph.links.len()).map(|node| space.is_free(node as Node)), [].into_iter());
        heads.for_each(|(side, head)| self.spread(graph, keys, 1 << side, head.into()));
        while self.arrivals.settle(&mut wave, self.waiting.len()) {
            if graph.has_doors {
                keys = keys | wave.iter().map(|&node| graph.keys[node]).collect();
                for (side, link) in
                    self.waiting.extract_if(.., |(_, link)| keys.contains(link.needs))
                {
                    self.touching[usize::from(side | self.arrivals.claim(side, link.to.into()))] =
                        true;
                }
            }
            for &node in &wave {
                self.spread(graph, keys, self.arrivals.sides_at(node), node);
            }
        }
        self.wave = wave;
        let has_the_first_and_more = |sides: &usize| sides & 1 == 1 && *sides > 1;
        Shares {
            tiles: from_fn(|side| self.tiles[1 << side] as f32),
            links: from_fn(|side| self.links[1 << side] as f32),
            do_meet: (0..SETS_OF_SIDES).filter(has_the_first_and_more).any(|it| self.touching[it]),
        }
    }

    /// Counts `node` for `sides`, and lets them arrive on the nodes beside it.
    #[inline(always)]
    fn spread(&mut self, graph: &Graph, keys: Keys, sides: u8, node: usize) {
        let mut ahead = graph.links[node].map(|link| usize::from(link.to));
        if graph.has_doors {
            for (link, to) in graph.links[node].into_iter().zip(&mut ahead) {
                if !keys.contains(link.needs) {
                    self.waiting.push((sides, link));
                    *to = NOWHERE.into();
                }
            }
        }
        let there = self.arrivals.claim_all(sides, ahead);
        let met = there.into_iter().fold(sides, |all, more| all | more);
        let sides = usize::from(sides) % SETS_OF_SIDES;
        self.tiles[sides] += 1;
        self.links[sides] += there.into_iter().map(|it| u32::from(it != 0)).sum::<u32>();
        self.touching[usize::from(met) % SETS_OF_SIDES] = true;
    }
}
