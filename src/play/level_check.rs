//! Whether a level's goal can be met.

use std::collections::BTreeMap;

use super::{Arena, puzzle};
use crate::analysis::{Problem, Report, Severity};
use crate::bots::{rate_puzzle, winning_steps};
use crate::documents::ChosenLevel;
use crate::job::{Job, JobOutcome, Jobs};
use crate::model::{Board, Goal, Seat};
use crate::pack::{BoardKey, PackLevel};
use crate::rules::VisiblePosition;
use crate::storage::{LevelSummary, Setup};

/// Checks `board`, as a level if it states a goal.
pub fn check_board(board: &Board) -> Report {
    match board.details.goal.clone() {
        Some(goal) => check_level(&PackLevel { goal, board: board.clone() }),
        None => Report::new(board),
    }
}

/// The board's report. If the level cannot be won and no error says so, one is added at the top.
pub fn check_level(PackLevel { goal, board }: &PackLevel) -> Report {
    let mut report = Report::new(board);
    let fault = match goal {
        Goal::Explore if report.has_errors() => None,
        Goal::Explore => fault_of_walk(board, &report),
        Goal::Beat { .. } => fault_of_match(board, goal),
        Goal::Puzzle => prove_puzzle(board, &mut report).err(),
    };
    let error = fault.map(|message| Problem { severity: Severity::Error, message, place: None });
    report.problems.splice(..0, error);
    report
}

fn fault_of_walk(board: &Board, report: &Report) -> Option<String> {
    let fault = match report.steps() {
        Some(_) => return None,
        None if !report.solution.is_exact => return None,
        None if !board.has_a_finish() => "An Explore level needs an Exit or a Target",
        None if board.grid.start(Seat::FIRST).is_none() => "An Explore level needs a Player",
        None => "No way to win was found",
    };
    Some(fault.into())
}

/// Bots make mistakes, so only a match that is lost before its first step is beyond winning.
fn fault_of_match(board: &Board, goal: &Goal) -> Option<String> {
    let setup = Setup::for_goal(goal, board)?;
    let opening = match Arena::new(board.clone(), setup.riders.len()) {
        Ok(arena) => arena.game(&setup).round.position().clone(),
        Err(cause) => return Some(format!("The riders cannot start: {cause}")),
    };
    let head = opening.head(Seat::FIRST)?;
    let is_stuck = VisiblePosition::on(&opening).beside(head).next().is_none();
    (is_stuck || opening.is_outroomed(Seat::FIRST))
        .then(|| "The Player is walled into too little room to win".into())
}

/// Adds the winning moves and the difficulty to `report`. The error says why the puzzle is unsound.
fn prove_puzzle(board: &Board, report: &mut Report) -> Result<(), String> {
    report.difficulty = None;
    let round = puzzle::opening(board).map_err(|cause| cause.to_string())?;
    report.winning_moves = winning_steps(round.position());
    match report.winning_moves.as_deref() {
        None => Err("The puzzle has too much room for the search to prove a win".into()),
        Some([]) => Err("No first move wins against every answer".into()),
        Some(wins) => {
            report.difficulty = Some(rate_puzzle(round.position(), wins));
            Ok(())
        }
    }
}

/// Checks levels one after the other in the background, and each only once.
pub struct LevelChecks {
    jobs: Jobs,
    /// The first error of each board, under each goal that it has had.
    faults: BTreeMap<BoardKey, Vec<(Goal, Option<String>)>>,
    job: Option<Job<Option<String>>>,
    checked: Option<(BoardKey, Goal)>,
}

impl LevelChecks {
    pub fn new(jobs: &Jobs) -> Self {
        Self { jobs: jobs.clone(), faults: BTreeMap::new(), job: None, checked: None }
    }

    /// The level's first error, or `Ok` if it has none. `None` until it has been checked.
    pub fn verdict(&self, level: &LevelSummary) -> Option<Result<(), &str>> {
        let (_, fault) =
            self.faults.get(&level.key)?.iter().find(|(goal, _)| *goal == level.goal)?;
        Some(fault.as_deref().map_or(Ok(()), Err))
    }

    /// Checks only the levels in `wanted`, since a whole collection can take an hour.
    pub fn update(&mut self, wanted: impl IntoIterator<Item = ChosenLevel>) {
        if let Some(fault) = Job::collect(&mut self.job).and_then(JobOutcome::into_result)
            && let Some((key, goal)) = self.checked.take()
        {
            let fault = fault.unwrap_or_else(|failure| Some(failure.to_string()));
            self.faults.entry(key).or_default().push((goal, fault));
        }
        if self.job.is_none()
            && let Some(level) =
                wanted.into_iter().find(|level| self.verdict(level.summary()).is_none())
        {
            self.checked = Some((level.summary().key, level.summary().goal.clone()));
            let first_error = move || {
                let problem = check_level(level.level())
                    .problems
                    .into_iter()
                    .find(|it| it.severity == Severity::Error);
                Ok(problem.map(|problem| problem.message))
            };
            self.job = Some(self.jobs.spawn("Checking a level", first_error));
        }
    }
}
