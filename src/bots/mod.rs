//! Computer players: a position in, a move out.

mod boost;
mod bot;
mod computer;
mod easy;
mod engine;
mod escape;
mod external;
mod habits;
mod process;
mod race;
mod surroundings;
#[cfg(test)]
mod tests;

pub use bot::Bot;
pub use computer::{Answer, Computer, ComputerThread};
pub use easy::{reflex, wander};
pub use engine::{Budget, Training, train};
pub use external::{Forfeit, protocol_digit};
