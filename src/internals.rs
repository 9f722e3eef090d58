//! What the benchmarks and the training need beyond the library. It is no part of the compatibility promise, and
//! may change in any release.

use std::path::Path;
use std::sync::mpsc::channel;
use std::time::{Duration, Instant};

use crate::analysis::{Report, Solver, Stuck};
use crate::bots::{Bot, Budget};
pub use crate::bots::{Training, train};
use crate::editor::{Document, Edit, Origin, Press, Tab, TabId, Tool, Toolbox};
use crate::formats::Format;
use crate::generate::{DEFAULT_DENSITY, Kind, MAX_KEYS, Recipe};
use crate::job::Jobs;
use crate::model::{Board, Ground, Pos, Seat, Transform};
use crate::play::{Arena, Walk};
use crate::rules::{Level, Position, Rules};
use crate::storage;
pub use crate::ui::app_in;

/// How many problems the checks find.
pub fn check(board: &Board) -> usize {
    Report::new(board).problems.len()
}

/// The length of the shortest winning walk, whether it is proved, and whether one can get stuck.
pub fn solve(board: &Board) -> (Option<usize>, bool, bool) {
    let ground = Ground::new(board);
    let solver = Solver::new(ground.terrain(), board.grid.start(Seat::FIRST).unwrap_or_default());
    (
        solver.solution.steps.as_ref().map(Vec::len),
        solver.solution.is_exact,
        solver.stuck() != Stuck::Never,
    )
}

/// How many positions the champion evaluates in `time`, for the first move on `board`.
pub fn evaluations(board: &Board, time: Duration) -> Result<u64, crate::Error> {
    let position = Position::new(board, &Arena::new(board.clone(), 2)?.starts, Rules::default());
    let mut budget = Budget::time(time);
    Bot::new(Level::Champion, 0).choose(&position, Seat::FIRST, &mut budget);
    Ok(budget.evaluations())
}

/// Starts `work` as a job, cancels it `after` a while, and returns how much longer its thread ran.
pub fn time_to_stop(after: Duration, work: impl FnOnce() + Send + 'static) -> Duration {
    let (alive, ended) = channel::<()>();
    let job = Jobs::default().spawn("", move || {
        let _alive = alive;
        work();
        Ok(())
    });
    std::thread::sleep(after);
    let cancelled = Instant::now();
    drop(job);
    let _ = ended.recv();
    cancelled.elapsed()
}

/// Writes `board` in the format that the extension of `path` names.
pub fn export(board: &Board, path: &Path) -> Result<(), crate::Error> {
    storage::export(board, path, Format::for_extension(path).unwrap_or(Format::Rows), None)
        .map(drop)
}

/// A board of each kind, of the size of `like`.
pub fn generate_each(like: &Board) -> Result<(), crate::Error> {
    let kinds = [
        Kind::Maze { loops: 10 },
        Kind::Cave,
        Kind::Dungeon { keys: MAX_KEYS },
        Kind::Arena { four_riders: true, density: DEFAULT_DENSITY },
    ];
    let recipe = |kind| Recipe { kind, size: like.grid.size(), seed: 1, hidden: true };
    kinds.into_iter().try_for_each(|kind| recipe(kind).generate().map(drop))
}

/// What Explore and a match of four do before they begin.
pub fn prepare_to_play(board: &Board) -> Result<(), crate::Error> {
    Walk::new(board.clone()).and(Arena::new(board.clone(), 4)).map(drop)
}

/// One tab of the editor, without a window.
pub struct Editor(Tab);

impl Editor {
    pub fn new(board: Board) -> Self {
        Self(Tab::new(TabId(1), Document::new(board, Origin::Nowhere)))
    }

    pub fn fill(&mut self, at: (i32, i32)) -> Result<(), crate::Error> {
        self.drag(Tool::Fill, at, at)
    }

    pub fn stroke(&mut self, from: (i32, i32), to: (i32, i32)) -> Result<(), crate::Error> {
        self.drag(Tool::Brush, from, to)
    }

    pub fn rotate(&mut self) -> Result<(), crate::Error> {
        self.0.select(Some(self.0.grid().size().area()));
        self.0.perform(&Edit::Transform(Transform::Clockwise))
    }

    pub fn undo(&mut self) -> Result<(), crate::Error> {
        self.0.perform(&Edit::Undo)
    }

    fn drag(&mut self, tool: Tool, from: (i32, i32), to: (i32, i32)) -> Result<(), crate::Error> {
        let (tab, toolbox) = (&mut self.0, &mut Toolbox { tool, ..Toolbox::default() });
        tab.press(toolbox, Pos::new(from.0, from.1), Press::default())?;
        tab.drag(Pos::new(to.0, to.1))?;
        tab.perform(&Edit::Release)
    }
}
