//! Endless puzzles: which comes next, and the ratings and the streak that they add up to.

pub mod rating;
pub mod streak;
mod supply;
#[cfg(test)]
mod tests;

pub use self::supply::{PuzzleSupply, PuzzleWish};
