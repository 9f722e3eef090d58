//! A complete search of a small duel, in which the rival knows each of our moves beforehand.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use super::graph::{Graph, Node};
use super::node_set::NodeSet;
use crate::job;
use crate::model::{Direction, Keys};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ProofDuel<const WORDS: usize> {
    free: NodeSet<WORDS>,
    heads: [Node; 2],
    keys: Keys,
}

struct ProofSearch<'a, const WORDS: usize> {
    graph: &'a Graph,
    /// For each node, all that a step from it can end on once every door is open.
    beside: Vec<NodeSet<WORDS>>,
    /// For each position searched, the worst and the best result that it may still have.
    known: FxHashMap<ProofDuel<WORDS>, [Ordering; 2]>,
    rides: FxHashMap<(NodeSet<WORDS>, Node, Keys), u32>,
    positions_left: usize,
}

/// For each direction, whether that step wins, draws or loses against the best answers. `None`
/// unless the graph has one rival and at most 512 nodes, and the search fits in `most_positions`.
pub fn prove(graph: &Graph, most_positions: usize) -> Option<[Ordering; 4]> {
    match graph.links.len() {
        ..=64 => ProofSearch::<1>::new(graph, most_positions).results(),
        65..=512 => ProofSearch::<8>::new(graph, most_positions / 4).results(),
        _ => None,
    }
}

/// The winning step, if exactly one step wins and it is among `hoped`. The search stops as soon as
/// that is ruled out. `None` also for a graph of more than 64 nodes.
pub fn prove_sole_win(
    graph: &Graph,
    hoped: &[Direction],
    most_positions: usize,
) -> Option<Direction> {
    if hoped.is_empty() || graph.links.len() > 64 {
        return None;
    }
    let mut search = ProofSearch::<1>::new(graph, most_positions);
    let (duel, mut win) = (search.opening()?, None);
    let mut ways = Direction::ALL;
    ways.sort_by_key(|way| hoped.contains(way));
    for way in ways {
        if search.step_achieves(duel, way, Ordering::Greater)?
            && (!hoped.contains(&way) || win.replace(way).is_some())
        {
            return None;
        }
    }
    win
}

impl<'a, const WORDS: usize> ProofSearch<'a, WORDS> {
    fn new(graph: &'a Graph, positions_left: usize) -> Self {
        let beside =
            graph.links.iter().map(|links| NodeSet::of(links.map(|link| link.to))).collect();
        Self {
            graph,
            beside,
            known: FxHashMap::default(),
            rides: FxHashMap::default(),
            positions_left,
        }
    }

    fn opening(&self) -> Option<ProofDuel<WORDS>> {
        let graph = self.graph;
        let &[rival] = &graph.rivals[..] else { return None };
        let free = (0..graph.links.len() as Node).filter(|&node| graph.opening.is_free(node));
        Some(ProofDuel {
            free: NodeSet::of(free),
            heads: [graph.head, rival],
            keys: graph.opening.keys,
        })
    }

    fn results(mut self) -> Option<[Ordering; 4]> {
        let duel = self.opening()?;
        let mut results = [Ordering::Less; 4];
        for way in Direction::ALL {
            for aim in [Ordering::Equal, Ordering::Greater] {
                if !self.step_achieves(duel, way, aim)? {
                    break;
                }
                results[way as usize] = aim;
            }
        }
        Some(results)
    }

    /// Whether some step gives at least `aim`.
    fn achieves(&mut self, mut duel: ProofDuel<WORDS>, aim: Ordering) -> Option<bool> {
        let reach = duel.heads.map(|head| self.reach(duel.free, head));
        duel.free = reach[0] | reach[1];
        let has_keys_left = self.graph.keys.iter().any(|&keys| !duel.keys.contains(keys));
        if (reach[0] & reach[1]).count() == 0 && !has_keys_left {
            return self.outlasts(duel, reach, (aim == Ordering::Greater).into());
        }
        let [least, most] =
            self.known.get(&duel).copied().unwrap_or([Ordering::Less, Ordering::Greater]);
        if least >= aim || most < aim {
            return Some(least >= aim);
        }
        self.count_position()?;
        let mut is_achieved = false;
        for way in Direction::ALL {
            is_achieved = is_achieved || self.step_achieves(duel, way, aim)?;
        }
        let below = if aim == Ordering::Greater { Ordering::Equal } else { Ordering::Less };
        self.known.insert(duel, if is_achieved { [aim, most] } else { [least, below] });
        Some(is_achieved)
    }

    fn step_achieves(
        &mut self,
        duel: ProofDuel<WORDS>,
        way: Direction,
        aim: Ordering,
    ) -> Option<bool> {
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
                ProofDuel {
                    free: duel.free - NodeSet::of([ours, theirs]),
                    heads: [ours, theirs],
                    keys,
                },
                aim,
            )? {
                return Some(false);
            }
        }
        Some(true)
    }

    /// Whether we can make `lead` more steps than the rival, each in its own room. The larger room
    /// need only be searched as far as the smaller one goes.
    fn outlasts(
        &mut self,
        duel: ProofDuel<WORDS>,
        rooms: [NodeSet<WORDS>; 2],
        lead: u32,
    ) -> Option<bool> {
        let mut longest =
            |rider: usize, enough| self.longest(rooms[rider], duel.heads[rider], duel.keys, enough);
        Some(if rooms[0].count() >= rooms[1].count() {
            let needed = longest(1, u32::MAX)? + lead;
            longest(0, needed)? >= needed
        } else {
            let too_many = (longest(0, u32::MAX)? + 1).saturating_sub(lead);
            longest(1, too_many)? < too_many
        })
    }

    /// The length of the longest ride, except that the search stops once it finds `enough` steps.
    /// `free` must hold only nodes that `head` can reach.
    fn longest(
        &mut self,
        free: NodeSet<WORDS>,
        head: Node,
        keys: Keys,
        enough: u32,
    ) -> Option<u32> {
        if let Some(&steps) = self.rides.get(&(free, head, keys)) {
            return Some(steps);
        }
        self.count_position()?;
        let mut steps = 0;
        for next in Direction::ALL.map(|way| self.end(free, head, keys, way)).into_iter().flatten()
        {
            let rest = self.reach(free - NodeSet::of([next]), next);
            if steps < enough && rest.count() >= steps {
                steps = steps.max(1 + self.longest(rest, next, keys, enough - 1)?);
            }
        }
        if steps < enough {
            self.rides.insert((free, head, keys), steps);
        }
        Some(steps)
    }

    fn count_position(&mut self) -> Option<()> {
        job::checkpoint();
        self.positions_left.checked_sub(1).map(|left| self.positions_left = left)
    }

    fn end(&self, free: NodeSet<WORDS>, from: Node, keys: Keys, way: Direction) -> Option<Node> {
        let link = self.graph.link(from, way);
        (free.has(link.to) && keys.contains(link.needs)).then_some(link.to)
    }

    fn reach(&self, free: NodeSet<WORDS>, from: Node) -> NodeSet<WORDS> {
        let mut reached = self.beside[usize::from(from)] & free;
        let mut pending = reached;
        while let Some(node) = pending.first() {
            let new = (self.beside[usize::from(node)] & free) - reached;
            reached = reached | new;
            pending = (pending - NodeSet::of([node])) | new;
        }
        reached
    }
}
