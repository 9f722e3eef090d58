//! Keeps the log of generated puzzles in step with what the player does.

use super::{PuzzleSupply, PuzzleWish};
use crate::documents::ChosenBoard;
use crate::model::{Board, Goal};
use crate::notice::Notice;
use crate::pack::BoardKey;
use crate::play::{PlayEvent, Solo};
use crate::storage::{Ending, LocalDay, LoggedPuzzle, Progress, ProgressFile};

/// Collects the events of `solo`, logs how its puzzle stands, and begins one that was asked for.
pub fn update(
    supply: &mut PuzzleSupply,
    solo: &mut Solo,
    progress: &mut ProgressFile,
    today: impl Fn() -> LocalDay,
) -> Vec<PlayEvent> {
    let mut events = solo.update();
    if let Some(news) = solo.attempt().and_then(|it| it.news_for(&progress.get().puzzles)) {
        progress.add(Progress::of_puzzles(&[news]));
    }
    // A generated puzzle counts for the rating, and earns no stars.
    for event in events.iter_mut().filter(|event| matches!(event, PlayEvent::Won(_))) {
        if let Some(puzzle) = in_play(solo, progress) {
            *event = PlayEvent::PuzzleSolved(Box::new(puzzle.clone()));
        }
    }
    match supply.collect(&progress.get().puzzles, today) {
        Some(Ok((logged, board))) => {
            // An earlier attempt at the same board must not be taken for this one.
            solo.leave();
            progress.add(Progress::of_puzzles(&[logged]));
            let goal = Goal::suiting(&board);
            solo.begin(ChosenBoard::new(board.details.name.to_string(), board), goal);
        }
        Some(Err(error)) => events.push(PlayEvent::Notice(Notice::error(error))),
        None => {}
    }
    events
}

/// Logs the puzzle in play as given up, and returns the wish for the next of its kind.
pub fn give_up(solo: &mut Solo, progress: &mut ProgressFile) -> Option<PuzzleWish> {
    let puzzle = in_play(solo, progress).filter(|puzzle| puzzle.can_be_given_up())?;
    let given_up = progress.get().puzzles.ended(puzzle, Ending::GivenUp);
    let next = PuzzleWish::Next(given_up.kind);
    progress.add(Progress::of_puzzles(&[given_up]));
    solo.give_up_the_attempt();
    Some(next)
}

/// Call this when `board` goes to the editor or the analysis board, which show its solution. If it
/// is an unsolved puzzle, that counts as a hint, and the notice says so.
pub fn note_solution_shown(board: &Board, progress: &mut ProgressFile) -> Option<Notice> {
    // No generated puzzle is large, and the key of a large board takes time.
    let key = (!board.grid.size().is_large()).then(|| BoardKey::of(board))?;
    let puzzle = progress.get().puzzles.latest(key).filter(|it| !it.was_helped)?.helped()?;
    progress.add(Progress::of_puzzles(&[puzzle]));
    Some(Notice::warning("This shows the solution of your puzzle, so it counts as a hint"))
}

fn in_play<'a>(solo: &Solo, progress: &'a ProgressFile) -> Option<&'a LoggedPuzzle> {
    solo.attempt()?.logged(&progress.get().puzzles)
}
