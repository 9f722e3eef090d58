//! On how many days running the day's puzzle has been solved.

use crate::storage::{Ending, LocalDay, LoggedPuzzle, PuzzleLog};

/// A clock that goes forward by more than this has travelled, and not merely begun summer time.
const SUMMER_MINUTES: i32 = 60;

/// Whether `puzzle` adds to a streak: a daily one, begun on its own day and solved at any time.
pub fn counts(puzzle: &LoggedPuzzle) -> bool {
    puzzle.ending == Ending::Solved && puzzle.daily == Some(puzzle.begun.date)
}

/// Whether no day is missed between the two. One day that is lost by travelling east is forgiven.
fn is_unbroken(earlier: LocalDay, later: LocalDay) -> bool {
    let days = later.date.duration_since(earlier.date).as_hours() / 24;
    days <= 1 + i64::from(later.minutes_east.saturating_sub(earlier.minutes_east) > SUMMER_MINUTES)
}

/// The length of the longest run of days that today could still extend. After a clock has been set
/// back, that run may end in the future.
pub fn length(log: &PuzzleLog, today: LocalDay) -> usize {
    let mut days =
        Vec::from_iter(log.all().filter(|puzzle| counts(puzzle)).map(|puzzle| puzzle.begun));
    days.sort_by_key(|day| day.date);
    days.dedup_by_key(|day| day.date);
    let runs = days.chunk_by(|&earlier, &later| is_unbroken(earlier, later));
    let alive = runs.filter(|run| run.last().is_some_and(|&last| is_unbroken(last, today)));
    alive.map(<[_]>::len).max().unwrap_or(0)
}

/// A line to share with friends, which says nothing of the solution. `None` unless `puzzle` is a
/// solved daily one.
pub fn boast(log: &PuzzleLog, puzzle: &LoggedPuzzle, today: LocalDay) -> Option<String> {
    let day = puzzle.daily.filter(|_| puzzle.ending == Ending::Solved)?;
    let streak = Some(length(log, today)).filter(|&days| days > 1 && counts(puzzle));
    let streak = streak.map(|days| format!(", {days} days running")).unwrap_or_default();
    Some(format!("Gridlight {day}, {}: solved {}{streak}", puzzle.kind, manner(puzzle)))
}

/// How it was solved.
pub fn manner(puzzle: &LoggedPuzzle) -> &'static str {
    match (puzzle.was_helped, puzzle.was_retried) {
        (true, _) => "with help",
        (_, true) => "after a second try",
        _ => "at the first try",
    }
}
