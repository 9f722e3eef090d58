use std::sync::Arc;

use super::change::Change;
use crate::limits::MAX_HISTORY_BYTES;
use crate::model::{Area, Board, Pos};

/// How an edit moves the board's corner and the selection. Undo moves both back.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shift {
    /// The top left corner of the edited board, in the coordinates of the board before the edit.
    pub corner: Pos,
    /// The selection before and after, if the edit changed it.
    pub selections: Option<[Option<Area>; 2]>,
}

#[derive(Clone, Debug)]
struct HistoryStep {
    name: String,
    /// For a step that is done, what undoes it; for one that is undone, what redoes it.
    change: Arc<Change>,
    bytes: usize,
    shift: Shift,
}

impl HistoryStep {
    /// Does the step if it is undone, and undoes it if it is done.
    fn flip(&mut self, board: &mut Board) {
        self.change = Arc::new(self.change.apply(board));
        self.bytes = self.change.bytes();
    }
}

/// The edits of one board, and which of its states is on the disk.
#[derive(Clone, Debug)]
pub struct History {
    steps: Vec<HistoryStep>,
    done: usize,
    /// The value of `done` at the last save. `None` if no undo or redo leads back to that state.
    saved_at: Option<usize>,
    corner: Pos,
    has_forgotten: bool,
}

impl History {
    pub fn new() -> Self {
        Self {
            steps: Vec::new(),
            done: 0,
            saved_at: Some(0),
            corner: Pos::ORIGIN,
            has_forgotten: false,
        }
    }

    pub fn record(&mut self, name: String, before: &Board, after: &Board, shift: Shift) {
        self.steps.truncate(self.done);
        self.saved_at = self.saved_at.filter(|&saved| saved <= self.done);
        let change = Arc::new(Change::between(after, before, -shift.corner));
        self.steps.push(HistoryStep { name, bytes: change.bytes(), change, shift });
        self.corner = self.corner + shift.corner;
        self.done += 1;
        self.forget_beyond(MAX_HISTORY_BYTES);
    }

    /// Drops the oldest steps until the rest fit in `most_bytes`. The newest is always kept.
    fn forget_beyond(&mut self, most_bytes: usize) {
        let mut bytes = 0;
        let is_too_much = |step: &HistoryStep| {
            bytes += step.bytes;
            bytes > most_bytes
        };
        let count = self
            .steps
            .iter()
            .rposition(is_too_much)
            .map_or(0, |index| (index + 1).min(self.done - 1));
        self.steps.drain(..count);
        self.done -= count;
        self.saved_at = self.saved_at.and_then(|saved| saved.checked_sub(count));
        self.has_forgotten |= count > 0;
    }

    /// Whether steps have been dropped since the last call.
    pub fn take_has_forgotten(&mut self) -> bool {
        std::mem::take(&mut self.has_forgotten)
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

    /// The board's top left corner, in the coordinates of the board as it was opened.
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::testing::grid;

    #[test]
    fn past_its_bound_it_drops_the_oldest_steps_and_the_rest_still_undo() {
        let boards = ["....", "#...", "##..", "###."].map(|it| Board::new(grid(it)));
        let mut history = History::new();
        for [before, after] in boards.array_windows() {
            history.record("Draw".into(), before, after, Shift::default());
        }
        assert!(!history.take_has_forgotten());
        history.forget_beyond(2 * history.steps[0].bytes);
        let mut board = boards[3].clone();
        history.go_to_step(&mut board, &mut None, 0);
        assert_eq!(
            (&board, history.is_at_saved(), history.take_has_forgotten()),
            (&boards[1], false, true)
        );
    }
}
