//! The rules of Tron, and the record of a game played under them.

mod collisions;
mod game;
mod moves;
mod outlook;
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

pub use game::{Game, Pace, Scoring};
pub use moves::{Cause, Event, Move, Outcome};
pub use outlook::Outlook;
pub use position::Position;
pub use rider::{Driver, Level, Rider};
pub use round::Round;
pub use rule_set::{Closing, Extras, Rules};
pub use story::{ending, story};
