//! Computer players: a position in, a move out.

mod bot;
mod easy;
mod engine;
mod external;
mod pilot;
mod process;
mod race;
mod surroundings;
#[cfg(test)]
mod tests;

pub use bot::Bot;
pub use easy::{reflex, wander};
pub use engine::Budget;
pub use external::protocol_digit;
pub use pilot::{Answer, Pilot, Worker};
