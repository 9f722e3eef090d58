//! Whether a level is any good: how hard it is, whether its idea can be skipped, and what is idle.

mod difficulty;
mod harder;
mod idle;
mod intention;
mod newcomer;
mod parts;
#[cfg(test)]
mod tests;

pub use self::difficulty::Difficulty;
pub use self::harder::{Suggestion, suggest};
pub use self::idle::{IdlePart, idle_parts};
pub use self::intention::check_intended;
pub use self::parts::Trace;
