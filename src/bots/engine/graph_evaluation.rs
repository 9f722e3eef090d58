//! What a position on a graph is worth to the first rider.

use super::Budget;
use super::bitboard::Ways;
use super::evaluator::{DRAW, Estimate, Evaluator, STEP_AHEAD, TILE, openness};
use super::graph::{Graph, Node, Space};
use super::graph_filling::room_around;
use super::graph_flood::{Flood, Shares};
use crate::analysis::ChamberSearch;
use crate::model::Direction;

/// The log-odds are this times the lead in `openness`, over the square root of both sides' sum.
const LEAD: f32 = 0.5;

#[derive(Clone, Copy)]
pub struct GraphDuel {
    space: Space,
    heads: [Node; 2],
}

pub struct GraphEvaluator<'a> {
    graph: &'a Graph,
    budget: &'a mut Budget,
    only_counts_tiles: bool,
    room: ChamberSearch,
    flood: Flood,
}

impl<'a> GraphEvaluator<'a> {
    pub fn new(graph: &'a Graph, budget: &'a mut Budget, only_counts_tiles: bool) -> Self {
        Self {
            graph,
            budget,
            only_counts_tiles,
            room: ChamberSearch::default(),
            flood: Flood::default(),
        }
    }

    /// Whether any other rider can reach a tile that the first rider can.
    pub fn has_rivals(&mut self) -> bool {
        !self.graph.rivals.is_empty() && self.share(&self.root()).do_meet
    }

    /// Divides the nodes between the two sides. Riders outside the duel count for the rival.
    fn share(&mut self, duel: &GraphDuel) -> Shares {
        let bystanders = self.graph.rivals[1..].iter().map(|&head| (1, head));
        self.flood.share(
            self.graph,
            duel.space,
            duel.heads.into_iter().enumerate().chain(bystanders),
        )
    }
}

impl Evaluator for GraphEvaluator<'_> {
    type Duel = GraphDuel;

    fn root(&self) -> GraphDuel {
        GraphDuel { space: self.graph.opening, heads: [self.graph.head, self.graph.rivals[0]] }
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

    fn ways(&self, duel: &GraphDuel, rider: usize) -> Ways {
        self.graph.ways(&duel.space, duel.heads[rider])
    }

    fn advance(&self, duel: &mut GraphDuel, ways: [Direction; 2]) -> bool {
        let heads = [0, 1].map(|rider| self.graph.link(duel.heads[rider], ways[rider]).to);
        if heads[0] != heads[1] {
            for head in heads {
                self.graph.enter(&mut duel.space, head);
            }
            duel.heads = heads;
        }
        heads[0] != heads[1]
    }

    fn territory(&mut self, duel: &GraphDuel) -> Estimate {
        let Shares { tiles, links, do_meet } = self.share(duel);
        let value = if self.only_counts_tiles {
            TILE * (tiles[0] - tiles[1])
        } else if do_meet {
            let [ours, theirs] = [0, 1].map(|side| openness(tiles[side], links[side]));
            LEAD * (ours - theirs) / (ours + theirs).sqrt()
        } else {
            match duel.heads.map(|head| room_around(self.graph, duel.space, head, &mut self.room)) {
                [ours, theirs] if ours == theirs => DRAW,
                [ours, theirs] => STEP_AHEAD * (f32::from(ours) - f32::from(theirs)),
            }
        };
        Estimate { value, is_final: !do_meet }
    }
}
