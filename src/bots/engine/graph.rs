//! The tiles around a rider as a graph, for boards whose steps a bitboard cannot follow.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::bitboard::Ways;
use crate::model::{Barrier, Blocked, Colour, Direction, Keys, Pos, Seat};
use crate::rules::{Position, VisiblePosition};

/// The graph's size is capped, so that a move takes the same time on any board.
pub const MOST_NODES: usize = 2048;
/// The most nodes explored from the rider's own head. The rest are explored from the rivals'.
const OWN_NODES: usize = 1536;

/// A tile's number in a [`Graph`].
pub type Node = u16;
/// Where a step that crashes leads. It is never free.
pub const NOWHERE: Node = 0;

#[derive(Clone, Copy, Default)]
pub struct Link {
    pub to: Node,
    /// The keys of the doors that this step passes.
    pub needs: Keys,
}

pub struct Graph {
    /// By node and then by direction.
    pub links: Vec<[Link; 4]>,
    /// The keys that lie on each node.
    pub keys: Vec<Keys>,
    /// Whether any link needs a key.
    pub has_doors: bool,
    pub head: Node,
    /// The heads of the other riders, nearest first.
    pub rivals: Vec<Node>,
    pub opening: Space,
}

/// The part of a position that changes as the riders move: the free nodes and the keys taken.
#[derive(Clone, Copy)]
pub struct Space {
    free: [u64; MOST_NODES / 64],
    pub keys: Keys,
}

impl Space {
    pub fn is_free(&self, node: Node) -> bool {
        self.free[usize::from(node) % MOST_NODES / 64] >> (node % 64) & 1 == 1
    }

    pub fn toggle(&mut self, node: Node) {
        self.free[usize::from(node) % MOST_NODES / 64] ^= 1 << (node % 64);
    }

    pub fn allows(&self, link: Link) -> bool {
        self.is_free(link.to) && self.keys.contains(link.needs)
    }
}

impl Graph {
    /// The graph as the screen shows the board. `None` if the rider can reach only plain floor.
    pub fn of(position: &Position, seat: Seat) -> Option<Self> {
        (!position.in_play().step_rules().is_plain()).then(|| Self::build(position, seat, false))?
    }

    /// Like `of`, but builds a graph even on plain floor.
    pub fn anywhere(position: &Position, seat: Seat) -> Option<Self> {
        Self::build(position, seat, true)
    }

    fn build(position: &Position, seat: Seat, takes_plain_floor: bool) -> Option<Self> {
        let head = position.head(seat)?;
        let mut builder = Builder::new(position);
        let head = builder.explore(head, OWN_NODES);
        if builder.is_plain && !takes_plain_floor {
            return None;
        }
        let others = position.riding().filter(|&(other, _)| other != seat);
        let mut rivals: Vec<Node> =
            others.map(|(_, pos)| builder.explore(pos, MOST_NODES - Seat::COUNT)).collect();
        let Builder { places, links, .. } = builder;
        // Nodes are numbered by their distance from the rider.
        rivals.sort_by_key(|&rival| {
            let beside = links[usize::from(rival)].iter().filter(|link| link.to != NOWHERE);
            beside.map(|link| link.to).min().unwrap_or(Node::MAX)
        });
        let step_rules = position.in_play().step_rules().as_shown();
        let mut opening = Space { free: [0; _], keys: step_rules.keys() };
        let nodes = 1..places.len() as Node;
        nodes
            .filter(|node| *node != head && !rivals.contains(node))
            .for_each(|node| opening.toggle(node));
        let keys = places.iter().map(|&pos| step_rules.keys_at(pos)).collect();
        let has_doors = links.as_flattened().iter().any(|link| link.needs != Keys::NONE);
        Some(Self { links, keys, has_doors, head, rivals, opening })
    }

    pub fn link(&self, from: Node, way: Direction) -> Link {
        self.links[usize::from(from)][way as usize]
    }

    pub fn ways(&self, space: &Space, from: Node) -> Ways {
        Ways::such_that(|way| space.allows(self.link(from, way)))
    }

    pub fn enter(&self, space: &mut Space, node: Node) {
        space.toggle(node);
        space.keys = space.keys | self.keys[usize::from(node)];
    }
}

struct Builder<'a> {
    position: &'a Position,
    places: Vec<Pos>,
    nodes: FxHashMap<Pos, Node>,
    links: Vec<[Link; 4]>,
    /// Whether each step so far was one that a bitboard can follow.
    is_plain: bool,
}

impl<'a> Builder<'a> {
    fn new(position: &'a Position) -> Self {
        let places = vec![Pos::new(-1, -1)];
        let links = vec![[Link::default(); 4]];
        Self { position, places, nodes: FxHashMap::default(), links, is_plain: true }
    }

    /// Adds `head`, and what can be reached from it until there are `most` nodes.
    fn explore(&mut self, head: Pos, most: usize) -> Node {
        let node = self.places.len() as Node;
        self.places.push(head);
        while let Some(&from) = self.places.get(self.links.len()) {
            let links = Direction::ALL.map(|way| self.link(from, way, most).unwrap_or_default());
            self.links.push(links);
        }
        node
    }

    fn link(&mut self, from: Pos, way: Direction, most: usize) -> Option<Link> {
        let step_rules = self.position.in_play().step_rules().as_shown();
        let step = step_rules.step(from, way);
        self.is_plain &= match step {
            Ok(to) => to == from.step(way) || self.holds_a_trail(to),
            Err(Blocked { by, place }) => {
                !matches!(by, Barrier::Door(_) | Barrier::Arrow) || self.holds_a_trail(place)
            }
        };
        let to = match step {
            Err(Blocked { by: Barrier::Door(_), .. }) => {
                step_rules.with_keys(Keys::ALL).step(from, way).ok()
            }
            step => step.ok(),
        };
        let to = to.filter(|&to| VisiblePosition::on(self.position).is_unused(to))?;
        let is_needed = |&keys: &Keys| {
            step.is_err() && step_rules.with_keys(Keys::ALL - keys).step(from, way).is_err()
        };
        let needs = Colour::ALL.map(Keys::from).into_iter().filter(is_needed).collect();
        let node = match self.nodes.entry(to) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(_) if self.places.len() >= most => return None,
            Entry::Vacant(new) => {
                self.places.push(to);
                *new.insert(self.places.len() as Node - 1)
            }
        };
        Some(Link { to: node, needs })
    }

    /// Whether `pos` holds a trail or a wreck, so that no rider can enter or leave it.
    fn holds_a_trail(&self, pos: Pos) -> bool {
        !VisiblePosition::on(self.position).is_unused(pos)
            && self.position.riding().all(|(_, head)| head != pos)
    }
}
