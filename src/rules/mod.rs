//! The rules of Tron, and the record of a game played under them.

mod game;
mod position;
mod rider;
mod round;
#[cfg(test)]
mod tests;

pub use game::{Game, Pace};
pub use position::{Cause, Crash, Event, Move, Outcome, Position, Rules};
pub use rider::{Driver, Level, Rider};
pub use round::Round;
