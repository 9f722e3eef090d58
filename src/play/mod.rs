//! Playing, without widgets or a wall clock: time is an argument, so tests can drive it.

mod arena;
mod bot_round;
mod coach;
mod cue;
mod explorer;
mod fairness;
mod level_check;
mod matches;
mod next_match;
mod pacing;
mod pack_progress;
mod practice;
mod preparation;
mod puzzle;
mod puzzler;
mod recorder;
mod replay;
mod results;
mod session;
mod steering;
mod success;
#[cfg(test)]
mod tests;
mod tournament;
mod unfinished;
mod walk;

pub use arena::Arena;
pub use bot_round::Timing;
pub use coach::{RoundReview, describe_mark, turning_point, turning_point_line};
pub use cue::Cue;
pub use explorer::{Explorer, ExplorerEvent};
pub use fairness::{FairnessTest, Verdict};
pub use level_check::{LevelChecks, check_level};
pub use matches::{MatchEvent, Matches};
pub use next_match::NextMatch;
pub use pack_progress::{Continuation, PackProgress, level_of};
pub use puzzle::Puzzle;
pub use puzzler::{PuzzleEvent, Puzzler};
pub use replay::Replay;
pub use results::PlayedRound;
pub use session::{Phase, Session};
pub use steering::Control;
pub use success::Success;
pub use tournament::{Record, Tournament};
pub use unfinished::{KeptMatch, MatchId};
pub use walk::Walk;
