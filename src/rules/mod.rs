//! The rules of Tron, and the record of a game played under them.

mod collisions;
mod game;
mod moves;
mod position;
#[cfg(test)]
mod referee;
mod rider;
mod rooms;
mod round;
mod rule_set;
mod story;
#[cfg(test)]
mod tests;
mod visible_position;

pub use game::{Game, Scoring};
pub use moves::{Cause, Move, Outcome, TickEvent};
pub use position::Position;
pub use rider::{Driver, Rider};
pub use round::Round;
pub use rule_set::{Closing, Rules};
pub use story::{ending, story};
pub use visible_position::VisiblePosition;
