//! The engine of the bots that search: a search on bitboards while riders compete, and a
//! longest-path search once they are apart. Where steps lead elsewhere than to the next tile, a
//! graph takes the place of the bitboards.

mod alpha_beta;
mod appraisal;
mod bit_crowd;
mod bitboard;
mod budget;
mod chambers;
mod choices;
mod crowd;
mod endgame;
mod evaluation;
mod evaluator;
mod fitting;
mod graph;
mod graph_crowd;
mod graph_evaluation;
mod graph_filling;
mod graph_flood;
mod measures;
mod network;
mod node_set;
mod proof;
mod search;
#[cfg(test)]
mod tests;
mod training;
mod tree;
mod voronoi;

pub use self::appraisal::{Standing, ride_bounds, standing};
pub use self::budget::Budget;
pub use self::graph::Graph;
pub use self::network::chance;
pub use self::proof::{prove, prove_sole_win};
pub use self::search::{Choice, Searcher, choose, choose_on_graph};
pub use self::training::train;

/// By direction, what is added to the value of the first move.
pub type MoveBias = [f32; 4];
