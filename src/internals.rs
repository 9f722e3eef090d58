//! What the benchmarks need beyond the library. It is no part of the compatibility promise, and
//! may change in any release.

use std::time::Duration;

use crate::analysis::Report;
use crate::bots::{Bot, Budget};
use crate::editor::{Document, Edit, Origin, Press, Tool, Workspace};
use crate::model::{Board, Pos, Seat};
use crate::play::Arena;
use crate::rules::{Level, Position, Rules};
pub use crate::ui::app_in;

/// How many problems the checks find.
pub fn check(board: &Board) -> usize {
    Report::new(&board.grid).problems.len()
}

/// How many positions the champion evaluates in `time`, for the first move on `board`.
pub fn evaluations(board: &Board, time: Duration) -> Result<u64, crate::Error> {
    let position = Position::new(board, &Arena::new(board.clone(), 2)?.starts, Rules::default());
    let mut budget = Budget::time(time);
    Bot::new(Level::Champion, 0).choose(&position, Seat::FIRST, &mut budget);
    Ok(budget.evaluations())
}

/// One tab of the editor, without a window.
pub struct Editor(Workspace);

impl Editor {
    pub fn new(board: Board) -> Self {
        let mut workspace = Workspace::default();
        workspace.open(Document::new(board, Origin::Nowhere));
        Self(workspace)
    }

    pub fn fill(&mut self, at: (i32, i32)) -> Result<(), crate::Error> {
        self.drag(Tool::Fill, at, at)
    }

    pub fn stroke(&mut self, from: (i32, i32), to: (i32, i32)) -> Result<(), crate::Error> {
        self.drag(Tool::Brush, from, to)
    }

    pub fn undo(&mut self) -> Result<(), crate::Error> {
        self.0.active_mut().map_or(Ok(()), |tab| tab.perform(&Edit::Undo))
    }

    fn drag(&mut self, tool: Tool, from: (i32, i32), to: (i32, i32)) -> Result<(), crate::Error> {
        let Some((tab, toolbox)) = self.0.active_with_tools() else { return Ok(()) };
        toolbox.tool = tool;
        tab.press(toolbox, Pos::new(from.0, from.1), Press::default())?;
        tab.drag(Pos::new(to.0, to.1))?;
        tab.perform(&Edit::Release)
    }
}
