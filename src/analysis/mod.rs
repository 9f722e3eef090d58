//! What can be known of a board without playing it.

mod cut_off;
mod first_arrival;
mod item_problems;
mod judge;
mod problem;
mod problems;
mod reach;
mod report;
mod room;
mod sight;
mod small_board;
mod solver;
mod starts;
mod step_table;
mod territory;
mod walk_problems;

pub use first_arrival::{FirstArrival, SETS_OF_SIDES};
pub use judge::{Difficulty, IdlePart, Suggestion, Trace, idle_parts, suggest};
pub use problem::{Problem, Severity};
pub use report::Report;
pub use room::{ChamberSearch, room};
pub use sight::reveal_from;
pub use small_board::{SmallBoard, Tiles, each};
pub use solver::{Effort, Solution, Stuck, shortest_win, solve, steps_to, survey};
pub use starts::place_starts;
pub use step_table::StepTable;
pub use territory::Territory;
