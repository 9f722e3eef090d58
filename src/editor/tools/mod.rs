//! The tools. Each is a function from where it is used to the tiles that it covers.

pub mod brush;
pub mod fill;
pub mod shapes;

use super::Ink;
use super::ink::Effect;
use crate::model::{Area, Grid, Pos, Span};

/// How a tool is pressed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Press {
    /// Whether the right button is used.
    pub erases: bool,
    /// Whether Shift is held, which makes the brush draw a line from the tile last used.
    pub joins: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Brush,
    Eraser,
    /// Takes everything off a tile, whatever is chosen.
    Clear,
    Line,
    Rectangle,
    Ellipse,
    Fill,
    Picker,
    Select,
}

impl Tool {
    pub const ALL: [Self; 9] = [
        Self::Brush,
        Self::Eraser,
        Self::Line,
        Self::Rectangle,
        Self::Ellipse,
        Self::Fill,
        Self::Picker,
        Self::Select,
        Self::Clear,
    ];

    pub fn paints(self) -> bool {
        !matches!(self, Self::Picker | Self::Select)
    }

    pub fn is_freehand(self) -> bool {
        matches!(self, Self::Brush | Self::Eraser | Self::Clear)
    }

    pub fn has_size(self) -> bool {
        self.is_freehand() || self == Self::Line
    }

    pub fn can_be_filled(self) -> bool {
        matches!(self, Self::Rectangle | Self::Ellipse)
    }
}

/// Whether a stroke with the Visibility ink hides or reveals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hiding {
    /// The brush and the fill toggle the tile first pressed, and the rest follow it. A line or a
    /// shape hides, since it often begins on an outline that is hidden already.
    Auto,
    Hide,
    Reveal,
}

/// The chosen tool, ink and options. All tabs share them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Toolbox {
    pub tool: Tool,
    pub ink: Ink,
    /// The side of the brush, in tiles.
    pub size: i32,
    pub filled: bool,
    pub hiding: Hiding,
}

impl Toolbox {
    pub const SIZES: std::ops::RangeInclusive<i32> = 1..=16;

    /// Also switches to the brush if the current tool cannot place anything.
    pub fn choose_ink(&mut self, ink: Ink) {
        self.ink = ink;
        if !self.tool.paints() || self.tool == Tool::Clear {
            self.tool = Tool::Brush;
        }
    }

    /// Each new tab begins with the Obstacle brush in hand.
    pub fn choose_obstacle_brush(&mut self) {
        self.tool = Tool::Brush;
        self.ink = Ink::OBSTACLE;
    }

    /// The effect of a gesture that begins at `pos`.
    pub fn effect(&self, grid: &Grid, pos: Pos, press: Press) -> Effect {
        let reveals = match self.hiding {
            _ if self.ink != Ink::Visibility => false,
            Hiding::Auto => {
                matches!(self.tool, Tool::Brush | Tool::Fill) && self.ink.is_on(grid, pos)
            }
            Hiding::Hide => false,
            Hiding::Reveal => true,
        };
        match self.tool {
            Tool::Clear => Effect::Clear,
            tool if tool == Tool::Eraser || press.erases || reveals => {
                Effect::Remove(self.ink.clone())
            }
            _ => Effect::Add(self.ink.clone()),
        }
    }

    /// The tiles within `bounds` that are under the tool when it is dragged from `from` to `to`.
    pub(super) fn cover(&self, grid: &Grid, from: Pos, to: Pos, bounds: Area) -> Vec<Span> {
        let spans = match self.tool {
            Tool::Brush | Tool::Eraser | Tool::Clear | Tool::Line => {
                brush::stroke(from, to, self.size)
            }
            Tool::Rectangle => shapes::rectangle(Area::between(from, to), self.filled),
            Tool::Ellipse => shapes::ellipse(Area::between(from, to), self.filled),
            Tool::Fill => fill::region(grid, from, &self.ink, bounds).spans().collect(),
            Tool::Picker | Tool::Select => Vec::new(),
        };
        spans.into_iter().filter_map(|span| span.within(bounds)).collect()
    }
}

impl Default for Toolbox {
    fn default() -> Self {
        Self { tool: Tool::Brush, ink: Ink::OBSTACLE, size: 1, filled: false, hiding: Hiding::Auto }
    }
}
