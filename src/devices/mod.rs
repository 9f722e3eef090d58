//! Sound and gamepads.

mod gamepad;
mod sound;

pub use gamepad::{Gamepads, PadAction};
pub use sound::Speaker;
