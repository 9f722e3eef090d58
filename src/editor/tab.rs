use super::gesture::{Gesture, footprint};
use super::{Document, Ink, Operation, Press, Tool, Toolbox, selection};
use crate::error::Result;
use crate::model::{Area, Board, Grid, Pos, Span, Transform};

/// What a click would do, drawn under the pointer.
pub enum Preview {
    Paint {
        spans: Vec<Span>,
        adds: bool,
    },
    /// The board with the floating paste on it, and where that lies.
    Paste(Grid, Area),
}

/// One open board, with all that undo does not restore: the cursor, the selection and the drag.
#[derive(Debug)]
pub struct Tab {
    /// Never reused while the window is open.
    pub id: u64,
    pub document: Document,
    cursor: Pos,
    selection: Option<Area>,
    gesture: Option<Gesture>,
    floating: Option<Grid>,
}

impl Tab {
    pub fn new(id: u64, document: Document) -> Self {
        Self { id, document, cursor: Pos::ORIGIN, selection: None, gesture: None, floating: None }
    }

    pub fn board(&self) -> &Board {
        self.document.board()
    }

    /// The tiles as they are shown: with the gesture that is under way.
    pub fn grid(&self) -> &Grid {
        self.gesture.as_ref().map_or(&self.board().grid, |gesture| &gesture.result)
    }

    /// The tile that the keyboard is on, and that the inspector shows.
    pub fn cursor(&self) -> Pos {
        self.grid().size().area().clamp(self.cursor)
    }

    pub fn selection(&self) -> Option<Area> {
        let area = self.gesture.as_ref().and_then(Gesture::selection).or(self.selection)?;
        Some(area.intersection(self.grid().size().area())).filter(|area| !area.is_empty())
    }

    /// The extent of the drag, while there is one.
    pub fn drag_extent(&self) -> Option<Area> {
        self.gesture.as_ref().map(Gesture::extent)
    }

    pub fn is_pasting(&self) -> bool {
        self.floating.is_some()
    }

    pub fn preview(&self, toolbox: &Toolbox, pos: Pos, press: Press) -> Option<Preview> {
        let grid = self.grid();
        if self.gesture.is_some() || !grid.size().contains(pos) {
            return None;
        }
        Some(match &self.floating {
            Some(clip) => {
                let (mut pasted, area) = (grid.clone(), selection::floating_area(clip, pos));
                selection::paste(&mut pasted, clip, area.min, toolbox.mirror_on(grid.size()));
                Preview::Paste(pasted, area)
            }
            None => {
                let (spans, adds) = footprint(grid, toolbox, pos, self.cursor(), press);
                Preview::Paint { spans, adds }
            }
        })
    }

    /// A drag may begin beside the board, to sweep across its edge; a click there does nothing.
    pub fn press(&mut self, toolbox: &mut Toolbox, pos: Pos, press: Press) -> Result<()> {
        self.gesture = None;
        let last = self.cursor();
        let is_on_board = self.grid().size().contains(pos);
        if is_on_board {
            self.cursor = pos;
        }
        match self.preview(toolbox, pos, press) {
            _ if self.is_pasting() && press.erases => self.floating = None,
            Some(Preview::Paste(pasted, area)) => {
                self.commit("Paste".into(), pasted)?;
                (self.floating, self.selection) = (None, Some(area));
            }
            _ if self.is_pasting() => {}
            _ if toolbox.tool == Tool::Picker => {
                toolbox.ink =
                    Ink::pick(&self.grid().contents(pos)).unwrap_or_else(|| toolbox.ink.clone());
            }
            _ if toolbox.tool == Tool::Select && press.erases => self.selection = None,
            _ => {
                self.gesture =
                    Gesture::begin(self.grid(), toolbox, self.selection(), pos, last, press)?
            }
        }
        Ok(())
    }

    /// Moves the cursor, and with it the gesture that is under way. One that fails is cancelled.
    pub fn drag(&mut self, pos: Pos) -> Result<()> {
        self.cursor = self.grid().size().area().clamp(pos);
        if let Some(mut gesture) = self.gesture.take() {
            gesture.drag(&self.board().grid, pos)?;
            self.gesture = Some(gesture);
        }
        Ok(())
    }

    pub fn release(&mut self) -> Result<()> {
        let Some(gesture) = self.gesture.take() else { return Ok(()) };
        self.selection = gesture.selection().or(self.selection);
        self.commit(gesture.step_name(), gesture.result)
    }

    /// The keyboard's click. A tool that needs two tiles begins at the first and ends at the next.
    pub fn use_tool(&mut self, toolbox: &mut Toolbox, press: Press) -> Result<()> {
        if self.gesture.is_none() {
            self.press(toolbox, self.cursor(), press)?;
            if self.gesture.as_ref().is_some_and(Gesture::spans_two_tiles) {
                return Ok(());
            }
        }
        self.release()
    }

    /// Drops the gesture, else the floating paste, else the selection.
    pub fn cancel(&mut self) {
        if self.gesture.take().is_none() && self.floating.take().is_none() {
            self.selection = None;
        }
    }

    pub fn select(&mut self, area: Option<Area>) {
        self.selection = area;
    }

    pub fn copy(&self) -> Option<Grid> {
        self.selection().map(|area| self.grid().reframed(area))
    }

    /// Lets `clip` float under the pointer until a click puts it down.
    pub fn float(&mut self, clip: Grid) {
        (self.gesture, self.floating) = (None, Some(clip));
    }

    /// Flips or turns the floating paste, else the selection.
    pub fn transform(&mut self, transform: Transform) -> Result<()> {
        self.release()?;
        if let Some(clip) = &mut self.floating {
            *clip = clip.transformed(transform);
        } else if let Some(area) = self.selection() {
            let mut grid = self.grid().clone();
            let area = selection::transform(&mut grid, area, transform)?;
            let is_flip = matches!(transform, Transform::FlipLeftRight | Transform::FlipTopBottom);
            self.commit(if is_flip { "Flip" } else { "Rotate" }.into(), grid)?;
            self.selection = Some(area);
        }
        Ok(())
    }

    pub fn apply(&mut self, operation: &Operation) -> Result<()> {
        self.release()?;
        let mut board = self.board().clone();
        operation.apply(&mut board)?;
        self.document.commit(operation.step_name(), board, operation.corner())?;
        if matches!(operation, Operation::Resize(_) | Operation::Crop(_)) {
            (self.cursor, self.selection) = (self.cursor - operation.corner(), None);
        }
        Ok(())
    }

    /// Undoes or redoes until `done` steps are done.
    pub fn travel(&mut self, done: usize) {
        self.gesture = None;
        self.document.travel(done);
    }

    /// In mid-gesture, the gesture is what is taken back.
    pub fn undo(&mut self) {
        if self.gesture.take().is_none() {
            self.travel(self.document.history().done().saturating_sub(1));
        }
    }

    pub fn redo(&mut self) {
        self.travel(self.document.history().done() + 1);
    }

    fn commit(&mut self, name: String, grid: Grid) -> Result<()> {
        let board = self.board().with_grid(grid);
        self.document.commit(name, board, Pos::ORIGIN)
    }
}
