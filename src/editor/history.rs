use std::sync::Arc;

use super::change::Change;
use crate::model::{Board, Pos};

#[derive(Clone, Debug)]
struct Step {
    name: String,
    /// For a step that is done, what undoes it; for one that is undone, what redoes it.
    change: Arc<Change>,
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
}

impl History {
    pub fn new() -> Self {
        Self { steps: Vec::new(), done: 0, saved_at: Some(0) }
    }

    /// Notes an edit. `corner` is where the top left corner of `after` lies on `before`.
    pub fn record(&mut self, name: String, before: &Board, after: &Board, corner: Pos) {
        self.steps.truncate(self.done);
        self.saved_at = self.saved_at.filter(|&saved| saved <= self.done);
        self.steps.push(Step { name, change: Arc::new(Change::between(after, before, -corner)) });
        self.done += 1;
    }

    /// Undoes or redoes until `done` steps are done.
    pub fn go_to_step(&mut self, board: &mut Board, done: usize) {
        while self.done > done {
            self.done -= 1;
            self.steps[self.done].flip(board);
        }
        while self.done < done.min(self.steps.len()) {
            self.steps[self.done].flip(board);
            self.done += 1;
        }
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
