//! The tools. Each is a function from where it is used to the tiles that it covers.

pub mod brush;
pub mod fill;
pub mod shapes;

use super::Ink;
use crate::model::{Mirror, Size};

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

    /// The mirror, where a board of `size` allows it.
    pub fn mirror_on(&self, size: Size) -> Mirror {
        if self.mirror.fits(size) { self.mirror } else { Mirror::Off }
    }
}

impl Default for Toolbox {
    fn default() -> Self {
        Self { tool: Tool::Brush, ink: Ink::OBSTACLE, size: 1, filled: false, mirror: Mirror::Off }
    }
}
