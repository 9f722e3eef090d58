//! A complete search of a small duel, in which the rival knows each of our moves beforehand.

use std::cmp::Ordering;
use std::collections::HashMap;

use super::graph::{Graph, Node};
use crate::model::{Direction, Keys};

/// With more free tiles no search ends in time.
const MOST_TILES: usize = 44;

/// A bit for each node.
type Tiles = u64;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Duel {
    free: Tiles,
    heads: [Node; 2],
    keys: Keys,
}

struct Search<'a> {
    graph: &'a Graph,
    /// For each node, all that a step from it can end on once every door is open.
    beside: Vec<Tiles>,
    /// What is known of each position: the least and the most that it gives.
    known: HashMap<Duel, [Ordering; 2]>,
    rides: HashMap<(Tiles, Node, Keys), u32>,
    positions_left: usize,
}

/// By direction: whether that step wins, draws or loses against the best answers. `None` unless
/// the graph has one rival and that many positions suffice.
pub fn prove(graph: &Graph, most_positions: usize) -> Option<[Ordering; 4]> {
    let &[rival] = &graph.rivals[..] else { return None };
    let nodes = (graph.links.len() <= MOST_TILES + 3).then_some(0..graph.links.len() as Node)?;
    let free = nodes.filter(|&node| graph.opening.is_free(node)).map(|node| 1 << node).sum();
    let beside = graph
        .links
        .iter()
        .map(|links| links.iter().fold(0, |all, link| all | 1 << link.to))
        .collect();
    let mut search = Search {
        graph,
        beside,
        known: HashMap::new(),
        rides: HashMap::new(),
        positions_left: most_positions,
    };
    let duel = Duel { free, heads: [graph.head, rival], keys: graph.opening.keys };
    let mut results = [Ordering::Less; 4];
    for way in Direction::ALL {
        for aim in [Ordering::Equal, Ordering::Greater] {
            if !search.step_achieves(duel, way, aim)? {
                break;
            }
            results[way as usize] = aim;
        }
    }
    Some(results)
}

impl Search<'_> {
    /// Whether some step gives at least `aim`.
    fn achieves(&mut self, mut duel: Duel, aim: Ordering) -> Option<bool> {
        let reach = duel.heads.map(|head| self.reach(duel.free, head));
        duel.free = reach[0] | reach[1];
        let has_doors = self.graph.keys.iter().any(|&keys| !duel.keys.contains(keys));
        if reach[0] & reach[1] == 0 && !has_doors {
            let theirs = self.longest(reach[1], duel.heads[1], duel.keys)?;
            let needed = theirs + u32::from(aim == Ordering::Greater);
            return Some(
                reach[0].count_ones() >= needed
                    && self.longest(reach[0], duel.heads[0], duel.keys)? >= needed,
            );
        }
        let [least, most] =
            self.known.get(&duel).copied().unwrap_or([Ordering::Less, Ordering::Greater]);
        if least >= aim || most < aim {
            return Some(least >= aim);
        }
        self.positions_left = self.positions_left.checked_sub(1)?;
        let mut is_achieved = false;
        for way in Direction::ALL {
            is_achieved = is_achieved || self.step_achieves(duel, way, aim)?;
        }
        let below = if aim == Ordering::Greater { Ordering::Equal } else { Ordering::Less };
        self.known.insert(duel, if is_achieved { [aim, most] } else { [least, below] });
        Some(is_achieved)
    }

    fn step_achieves(&mut self, duel: Duel, way: Direction, aim: Ordering) -> Option<bool> {
        let answers =
            Direction::ALL.map(|answer| self.end(duel.free, duel.heads[1], duel.keys, answer));
        let Some(ours) = self.end(duel.free, duel.heads[0], duel.keys, way) else {
            return Some(aim == Ordering::Equal && answers == [None; 4]);
        };
        if aim == Ordering::Greater && answers.contains(&Some(ours)) {
            return Some(false);
        }
        for theirs in answers.into_iter().flatten().filter(|&theirs| theirs != ours) {
            let keys = duel.keys
                | self.graph.keys[usize::from(ours)]
                | self.graph.keys[usize::from(theirs)];
            if !self.achieves(
                Duel { free: duel.free & !(1 << ours | 1 << theirs), heads: [ours, theirs], keys },
                aim,
            )? {
                return Some(false);
            }
        }
        Some(true)
    }

    /// `free` is all within reach of `head`.
    fn longest(&mut self, free: Tiles, head: Node, keys: Keys) -> Option<u32> {
        if let Some(&steps) = self.rides.get(&(free, head, keys)) {
            return Some(steps);
        }
        self.positions_left = self.positions_left.checked_sub(1)?;
        let mut steps = 0;
        for next in Direction::ALL.map(|way| self.end(free, head, keys, way)).into_iter().flatten()
        {
            let rest = self.reach(free & !(1 << next), next);
            if rest.count_ones() >= steps {
                steps = steps.max(1 + self.longest(rest, next, keys)?);
            }
        }
        self.rides.insert((free, head, keys), steps);
        Some(steps)
    }

    fn end(&self, free: Tiles, from: Node, keys: Keys, way: Direction) -> Option<Node> {
        let link = self.graph.link(from, way);
        (free >> link.to & 1 == 1 && keys.contains(link.needs)).then_some(link.to)
    }

    fn reach(&self, free: Tiles, from: Node) -> Tiles {
        let mut reached = self.beside[usize::from(from)] & free;
        let mut pending = reached;
        while pending != 0 {
            let new = self.beside[pending.trailing_zeros() as usize] & free & !reached;
            (reached, pending) = (reached | new, pending & (pending - 1) | new);
        }
        reached
    }
}
