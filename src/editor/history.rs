use std::sync::Arc;

use super::change::Change;
use crate::model::{Area, Board, Pos};

/// What an edit moves besides tiles. Undo moves it back, so that it stays on the same tiles.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shift {
    /// Where the top left corner of the board after it lies on the board before.
    pub corner: Pos,
    /// The selection before and after, if the edit changed it.
    pub selections: Option<[Option<Area>; 2]>,
}

#[derive(Clone, Debug)]
struct Step {
    name: String,
    /// For a step that is done, what undoes it; for one that is undone, what redoes it.
    change: Arc<Change>,
    shift: Shift,
}

impl Step {
    /// Does the step if it is undone, and undoes it if it is done.
    fn flip(&mut self, board: &mut Board) {
        self.change = Arc::new(self.change.apply(board));
    }
}

/// The edits of one board, and which of its states is on the disk.
#[derive(Clone, Debug)]
pub struct History {
    steps: Vec<Step>,
    done: usize,
    /// `None` when no state that can be reached is the saved one.
    saved_at: Option<usize>,
    corner: Pos,
}

impl History {
    pub fn new() -> Self {
        Self { steps: Vec::new(), done: 0, saved_at: Some(0), corner: Pos::ORIGIN }
    }

    pub fn record(&mut self, name: String, before: &Board, after: &Board, shift: Shift) {
        self.steps.truncate(self.done);
        self.saved_at = self.saved_at.filter(|&saved| saved <= self.done);
        let change = Arc::new(Change::between(after, before, -shift.corner));
        self.steps.push(Step { name, change, shift });
        self.corner = self.corner + shift.corner;
        self.done += 1;
    }

    /// Undoes or redoes until `done` steps are done.
    pub fn go_to_step(&mut self, board: &mut Board, selection: &mut Option<Area>, done: usize) {
        while self.done > done {
            self.done -= 1;
            let step = &mut self.steps[self.done];
            step.flip(board);
            self.corner = self.corner - step.shift.corner;
            *selection = step.shift.selections.map_or(*selection, |[before, _]| before);
        }
        while self.done < done.min(self.steps.len()) {
            let step = &mut self.steps[self.done];
            step.flip(board);
            self.corner = self.corner + step.shift.corner;
            *selection = step.shift.selections.map_or(*selection, |[_, after]| after);
            self.done += 1;
        }
    }

    /// Where the board's top left corner now lies on the board that was opened.
    pub fn corner(&self) -> Pos {
        self.corner
    }

    pub fn done(&self) -> usize {
        self.done
    }

    /// The names of all steps, the undone ones too.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.steps.iter().map(|step| step.name.as_str())
    }

    pub fn leads_to_a_large_board(&self) -> bool {
        self.steps.iter().any(|step| step.change.leads_to_a_large_board())
    }

    pub fn can_redo(&self) -> bool {
        self.done < self.steps.len()
    }

    pub fn is_at_saved(&self) -> bool {
        self.saved_at == Some(self.done)
    }

    pub fn mark_saved(&mut self) {
        self.saved_at = Some(self.done);
    }

    pub fn mark_unsaved(&mut self) {
        self.saved_at = None;
    }
}
