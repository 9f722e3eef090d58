//! Endless puzzles: which comes next, and the ratings and the streak that they add up to.

mod logging;
pub mod rating;
pub mod streak;
mod supply;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub use self::logging::{give_up, note_solution_shown, update};
pub use self::supply::{PuzzleSupply, PuzzleWish};
use crate::job::Jobs;
use crate::storage::LocalDay;

/// Wakes the window when the date changes. It polls, as a timer would miss sleep and time zones.
pub fn wake_at_each_new_day(jobs: &Jobs) {
    let (jobs, mut known) = (jobs.clone(), LocalDay::today());
    std::thread::spawn(move || {
        loop {
            std::thread::sleep(Duration::from_secs(5));
            let today = LocalDay::today();
            if std::mem::replace(&mut known, today) != today {
                jobs.wake();
            }
        }
    });
}
