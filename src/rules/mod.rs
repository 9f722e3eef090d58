//! The rules of Tron, and the record of a game played under them.

mod collisions;
mod cup;
mod game;
mod handicap;
mod moves;
mod position;
#[cfg(test)]
mod referee;
mod rider;
mod rooms;
mod round;
mod rule_set;
mod story;
mod teams;
#[cfg(test)]
mod tests;
mod visible_position;

pub use cup::{CupKind, Fixture, Schedule, Stage};
pub use game::{Game, Scoring};
pub use handicap::Handicap;
pub use moves::{Cause, Move, Outcome, TickEvent};
pub use position::Position;
pub use rider::{Driver, Rider};
pub use round::Round;
pub use rule_set::{Closing, Rules};
pub use story::{ending, story};
pub use teams::Teams;
pub use visible_position::VisiblePosition;
