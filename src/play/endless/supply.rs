//! Hands out puzzles, and makes the next ones while the player is busy.

use jiff::civil::Date;

use super::rating;
use crate::dice::Dice;
use crate::error::Result;
use crate::formats::{self, Format};
use crate::job::{Job, JobOutcome, Jobs, Task};
use crate::model::Board;
use crate::pack::BoardKey;
use crate::puzzles::{PuzzleKind, PuzzleRecipe, RatedPuzzle};
use crate::storage::{Ending, LocalDay, LoggedPuzzle, PuzzleLog};

/// How many others of its kind are played before a failed puzzle comes round again.
const PUZZLES_BETWEEN: usize = 4;
/// The lowest difficulty that is slow to make. Easier ones are ready before a result is read.
const SLOW_FROM: u8 = 7;
const TITLE: &str = "Making a puzzle";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PuzzleWish {
    Next(PuzzleKind),
    Daily(Date),
}

impl PuzzleWish {
    /// A day's puzzle comes out on that day. One that is begun stays out, whatever the clock says.
    pub fn is_out(self, log: &PuzzleLog, today: Date) -> bool {
        !matches!(self, Self::Daily(day) if day > today && log.daily(day).is_none())
    }

    /// A logged puzzle that meets the wish: one that was begun, or a failed one that is due again.
    pub fn in_log(self, log: &PuzzleLog, today: LocalDay) -> Option<LoggedPuzzle> {
        let kind = match self {
            Self::Daily(day) => return log.daily(day).cloned(),
            Self::Next(kind) => kind,
        };
        let earlier = || log.of_kind(kind).filter(|puzzle| puzzle.daily.is_none()).rev();
        let last = earlier().next()?;
        if last.ending == Ending::Open {
            return Some(last.clone());
        }
        let is_failed = |puzzle: &&LoggedPuzzle| {
            (puzzle.ending == Ending::GivenUp || puzzle.was_helped)
                && log.latest(puzzle.board) == Some(puzzle)
        };
        // A failed puzzle comes back only after a new one, so two repeats never follow each other.
        let was_new = earlier().skip(1).all(|puzzle| puzzle.board != last.board);
        let failed = earlier().skip(PUZZLES_BETWEEN).find(is_failed).filter(|_| was_new)?;
        let (number, ending) = (log.all().len(), Ending::Open);
        Some(LoggedPuzzle {
            number,
            ending,
            begun: today,
            was_helped: false,
            was_retried: true,
            turn: 0,
            ..failed.clone()
        })
    }

    fn recipe(self, log: &PuzzleLog) -> PuzzleRecipe {
        match self {
            Self::Daily(day) => PuzzleRecipe::daily(day),
            Self::Next(kind) => PuzzleRecipe {
                kind,
                difficulty: rating::fitting_difficulty(log, kind),
                seed: Dice::fresh_seed(),
            },
        }
    }
}

struct Made {
    wish: PuzzleWish,
    recipe: PuzzleRecipe,
    puzzle: RatedPuzzle,
}

impl Made {
    fn new(wish: PuzzleWish, recipe: PuzzleRecipe) -> Self {
        Self { wish, recipe, puzzle: recipe.generate() }
    }

    /// Whether this puzzle still fits `wish`, as the rating may have moved since it was made. Where
    /// puzzles are slow to make, it may be one point of difficulty off.
    fn meets(&self, wish: PuzzleWish, log: &PuzzleLog) -> bool {
        let wanted = wish.recipe(log).difficulty;
        self.wish == wish
            && self.recipe.difficulty.abs_diff(wanted) <= u8::from(wanted >= SLOW_FROM)
    }

    fn into_logged(mut self, log: &PuzzleLog, today: LocalDay) -> Result<LoggedPuzzle> {
        let daily = if let PuzzleWish::Daily(day) = self.wish { Some(day) } else { None };
        if let Some(day) = daily {
            self.puzzle.board.set_name(&format!("Puzzle of {day}"));
        }
        Ok(LoggedPuzzle {
            number: log.all().len(),
            board: BoardKey::of(&self.puzzle.board),
            code: formats::to_text(&self.puzzle.board, Format::Code)?.trim().into(),
            kind: self.recipe.kind,
            tenths: self.puzzle.difficulty.tenths,
            daily,
            begun: today,
            was_helped: false,
            was_retried: false,
            ending: Ending::Open,
            turn: 0,
        })
    }
}

pub struct PuzzleSupply {
    jobs: Jobs,
    /// The puzzle that the player is waiting for, because none was ready.
    wanted: Task<Made>,
    ahead: Option<Job<Made>>,
    ready: Vec<Made>,
    served: Option<Result<LoggedPuzzle>>,
}

impl PuzzleSupply {
    pub fn new(jobs: &Jobs) -> Self {
        Self {
            jobs: jobs.clone(),
            wanted: Task::new(jobs),
            ahead: None,
            ready: Vec::new(),
            served: None,
        }
    }

    /// Asks for a puzzle, which [`Self::collect`] then returns.
    pub fn ask(&mut self, wish: PuzzleWish, log: &PuzzleLog, today: LocalDay) {
        if let Some(logged) = wish.in_log(log, today) {
            self.served = Some(Ok(logged));
        } else if let Some(index) = self.ready.iter().position(|made| made.meets(wish, log)) {
            self.served = Some(self.ready.remove(index).into_logged(log, today));
        } else {
            let recipe = wish.recipe(log);
            self.ahead = None;
            self.wanted.start(TITLE, move || Ok(Made::new(wish, recipe)));
        }
    }

    /// Starts to make the first of `wishes` that is not ready, unless a puzzle is being made.
    pub fn make_ahead(&mut self, wishes: impl IntoIterator<Item = PuzzleWish>, log: &PuzzleLog) {
        let is_needed = |&wish: &PuzzleWish| match wish {
            PuzzleWish::Daily(day) if log.daily(day).is_some() => false,
            _ => !self.ready.iter().any(|made| made.meets(wish, log)),
        };
        if self.ahead.is_none()
            && let Some(wish) = wishes.into_iter().find(is_needed)
        {
            let recipe = wish.recipe(log);
            self.ahead = Some(self.jobs.spawn(TITLE, move || Ok(Made::new(wish, recipe))));
        }
    }

    /// The puzzle that was asked for, as it is to be logged, and its board.
    pub fn collect(
        &mut self,
        log: &PuzzleLog,
        today: impl Fn() -> LocalDay,
    ) -> Option<Result<(LoggedPuzzle, Board)>> {
        if let Some(Ok(made)) = Job::collect(&mut self.ahead).and_then(JobOutcome::into_result) {
            self.ready.retain(|other| other.wish != made.wish);
            self.ready.push(made);
        }
        let made = self.wanted.result().map(|made| made?.into_logged(log, today()));
        Some(self.served.take().or(made)?.and_then(|logged| {
            let board =
                formats::read(logged.code.as_bytes(), &Default::default())?.content.into_board()?;
            Ok((logged, board))
        }))
    }
}
