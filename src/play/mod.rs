//! Playing, without widgets or a wall clock: time is an argument, so tests can drive it.

mod arena;
mod bout;
mod explore;
mod fairness;
mod gamepad;
mod replay;
mod session;
mod sound;
mod steering;
#[cfg(test)]
mod tests;
mod tournament;

pub use arena::{Arena, rematch};
pub use bout::Timing;
pub use explore::Walk;
pub use fairness::FairnessTest;
pub use gamepad::{Gamepads, PadAction};
pub use replay::Replay;
pub use session::{Cue, Phase, Session};
pub use sound::Speaker;
pub use tournament::{Record, Tournament};
