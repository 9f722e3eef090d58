//! What can be known of a board without playing it.

mod field;
mod problems;
mod report;
mod sight;
mod starts;
mod territory;

pub use field::Field;
pub use problems::{Problem, Severity};
pub use report::Report;
pub use sight::reveal_from;
pub use starts::place_starts;
pub use territory::Territory;
