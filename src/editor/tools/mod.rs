//! The tools. Each is a function from where it is used to the tiles that it covers.

pub mod brush;
mod fill;
pub mod shapes;

use super::Ink;
use super::ink::Paint;
use crate::model::{Area, Grid, Mirror, Pos, Size, Span};

/// How a tool is pressed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Press {
    /// The right button.
    pub erases: bool,
    /// Shift: the brush draws a line from the tile last used.
    pub joins: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Brush,
    Eraser,
    Line,
    Rectangle,
    Ellipse,
    Fill,
    Picker,
    Select,
}

impl Tool {
    pub const ALL: [Self; 8] = [
        Self::Brush,
        Self::Eraser,
        Self::Line,
        Self::Rectangle,
        Self::Ellipse,
        Self::Fill,
        Self::Picker,
        Self::Select,
    ];

    pub fn has_size(self) -> bool {
        matches!(self, Self::Brush | Self::Eraser | Self::Line)
    }

    pub fn can_be_filled(self) -> bool {
        matches!(self, Self::Rectangle | Self::Ellipse)
    }
}

/// What the user has in hand. All tabs share it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Toolbox {
    pub tool: Tool,
    pub ink: Ink,
    /// The side of the brush, in tiles.
    pub size: i32,
    pub filled: bool,
    pub mirror: Mirror,
}

impl Toolbox {
    pub const SIZES: std::ops::RangeInclusive<i32> = 1..=16;

    /// Choosing what to place means wanting to place it, so a tool that cannot gives way.
    pub fn choose_ink(&mut self, ink: Ink) {
        self.ink = ink;
        if matches!(self.tool, Tool::Picker | Tool::Select) {
            self.tool = Tool::Brush;
        }
    }

    /// Each new tab begins with the Obstacle brush in hand.
    pub fn choose_obstacle_brush(&mut self) {
        (self.tool, self.ink) = (Tool::Brush, Ink::OBSTACLE);
    }

    /// The mirror, where a board of `size` allows it.
    pub fn mirror_on(&self, size: Size) -> Mirror {
        if self.mirror.fits(size) { self.mirror } else { Mirror::Off }
    }

    /// With visibility in hand, the tile first pressed is toggled, and the rest follow it.
    pub(super) fn paint(&self, grid: &Grid, pos: Pos, press: Press) -> Paint {
        let reveals = self.ink == Ink::Visibility && self.ink.is_on(grid, pos);
        let adds = !(press.erases || self.tool == Tool::Eraser || reveals);
        Paint { ink: self.ink.clone(), adds, mirror: self.mirror_on(grid.size()) }
    }

    /// The tiles under the tool when it is dragged from `from` to `to`.
    pub(super) fn cover(&self, grid: &Grid, from: Pos, to: Pos, fill_bounds: Area) -> Vec<Span> {
        match self.tool {
            Tool::Brush | Tool::Eraser | Tool::Line => brush::stroke(from, to, self.size),
            Tool::Rectangle => shapes::rectangle(Area::between(from, to), self.filled),
            Tool::Ellipse => shapes::ellipse(Area::between(from, to), self.filled),
            Tool::Fill => fill::region(grid, from, &self.ink, fill_bounds),
            Tool::Picker | Tool::Select => Vec::new(),
        }
    }
}

impl Default for Toolbox {
    fn default() -> Self {
        Self { tool: Tool::Brush, ink: Ink::OBSTACLE, size: 1, filled: false, mirror: Mirror::Off }
    }
}
