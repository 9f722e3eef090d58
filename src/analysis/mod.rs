//! What can be known of a board without playing it.

mod field;
mod first_arrival;
mod item_problems;
mod problem;
mod problems;
mod reach;
mod report;
mod room;
mod sight;
mod solver;
mod starts;
mod territory;
mod walk_problems;

pub use field::Field;
pub use first_arrival::FirstArrival;
pub use problem::{Problem, Severity};
pub use report::Report;
pub use room::{ChamberSearch, room};
pub use sight::reveal_from;
pub use solver::{Solution, Solver, Stuck};
pub use starts::place_starts;
pub use territory::Territory;
