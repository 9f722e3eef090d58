//! Three or four riders on a graph.

use std::array::from_fn;

use super::bitboard::Ways;
use super::crowd::{Crowd, Each, Floor};
use super::evaluator::openness;
use super::graph::{Graph, Node, Space};
use super::graph_flood::{Flood, Shares};
use crate::model::Direction;

#[derive(Clone, Copy)]
pub struct GraphFloor<'a> {
    graph: &'a Graph,
    space: Space,
}

pub fn crowd(graph: &Graph) -> Crowd<GraphFloor<'_>> {
    let mut heads = [&graph.head].into_iter().chain(&graph.rivals).copied();
    Crowd { floor: GraphFloor { graph, space: graph.opening }, heads: from_fn(|_| heads.next()) }
}

impl Floor for GraphFloor<'_> {
    type Place = Node;
    type Scratch = Flood;

    fn ways(&self, from: Node) -> Ways {
        self.graph.ways(&self.space, from)
    }

    fn enter(&mut self, from: Node, way: Direction) -> Node {
        let to = self.graph.link(from, way).to;
        if self.space.is_free(to) {
            self.graph.enter(&mut self.space, to);
        }
        to
    }

    fn territories(&self, heads: Each<Option<Node>>, flood: &mut Flood) -> Each<f32> {
        let heads = heads.into_iter().enumerate().filter_map(|(rider, head)| Some((rider, head?)));
        let Shares { tiles, links, .. } = flood.share(self.graph, self.space, heads);
        from_fn(|rider| openness(tiles[rider], links[rider]))
    }
}
