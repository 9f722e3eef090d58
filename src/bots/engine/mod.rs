//! The searching levels: a search on bitboards while riders compete, and a longest-path search
//! once they are apart.

mod alpha_beta;
mod bitboard;
mod budget;
mod chambers;
mod endgame;
mod evaluation;
mod measures;
mod network;
mod search;
#[cfg(test)]
mod tests;
mod training;
mod tree;
mod voronoi;

pub use self::budget::Budget;
pub use self::search::{Memory, choose};
pub use self::training::{Training, train};
