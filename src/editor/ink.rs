//! What the tools put on tiles, and the rules for doing so.

use std::fmt;

use crate::error::{Error, Result};
use crate::limits::MAX_ITEM_PLACES;
use crate::model::{Contents, Grid, Item, Marks, Mirror, Pos, Seat, Span};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ink {
    Item(Item),
    Visibility,
}

impl Ink {
    pub const OBSTACLE: Self = Self::Item(Item::Obstacle);

    /// The most telling thing on a tile, for the picker.
    pub fn pick(contents: &Contents) -> Option<Self> {
        let item =
            contents.items().find(|item| *item != Item::Obstacle).or(contents.items().next());
        item.map(Self::Item).or(contents.is_hidden().then_some(Self::Visibility))
    }

    pub fn is_on(&self, grid: &Grid, pos: Pos) -> bool {
        match self {
            Self::Item(Item::Named(name)) => grid.names_at(pos).contains(name),
            Self::Item(item) => grid.is_marked(pos, item.mark()),
            Self::Visibility => grid.is_marked(pos, Marks::HIDDEN),
        }
    }
}

impl fmt::Display for Ink {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Item(item) => item.fmt(f),
            Self::Visibility => f.write_str("Visibility"),
        }
    }
}

/// An ink that is being laid down or taken away, in every image of a mirror.
#[derive(Clone, Debug)]
pub struct Paint {
    pub ink: Ink,
    /// For visibility, adding is hiding.
    pub adds: bool,
    pub mirror: Mirror,
}

impl Paint {
    /// The start that this moves, if it does.
    pub fn start(&self) -> Option<Seat> {
        match self.ink {
            Ink::Item(Item::Start(seat)) if self.adds => Some(seat),
            _ => None,
        }
    }

    /// The name of its step in the history.
    pub fn step_name(&self) -> String {
        match (&self.ink, self.adds) {
            (Ink::Visibility, true) => "Hide tiles".into(),
            (Ink::Visibility, false) => "Reveal tiles".into(),
            (ink, true) => format!("Place {ink}"),
            (ink, false) => format!("Erase {ink}"),
        }
    }

    /// Whether it leaves a tile alone: the Obstacle brush goes round starts and Exits.
    pub fn avoids(&self, marks: Marks) -> bool {
        self.adds && self.ink == Ink::OBSTACLE && marks.intersects(Marks::STARTS | Marks::EXIT)
    }

    /// The parts of `spans` on the board, and their images.
    pub fn mirrored(&self, grid: &Grid, spans: Vec<Span>) -> impl Iterator<Item = Span> + use<> {
        let (size, mirror) = (grid.size(), self.mirror);
        let on_board = spans.into_iter().filter_map(move |span| span.within(size.area()));
        on_board.flat_map(move |span| mirror.areas(span.area(), size)).flat_map(|area| area.spans())
    }

    pub fn apply(&self, grid: &mut Grid, spans: Vec<Span>) -> Result<()> {
        let mut places: usize = grid.names().values().sum();
        for span in self.mirrored(grid, spans) {
            match &self.ink {
                Ink::Item(item @ Item::Named(_)) => {
                    for pos in span.positions() {
                        if self.ink.is_on(grid, pos) != self.adds {
                            grid.set(pos, item, self.adds);
                            places += usize::from(self.adds);
                        }
                    }
                    // A fill stops here, long before it has taken the memory for a whole board.
                    if places > MAX_ITEM_PLACES {
                        return Err(Error::TooManyItems);
                    }
                }
                Ink::Item(item) => self.mark(grid, span, item.mark()),
                Ink::Visibility => self.mark(grid, span, Marks::HIDDEN),
            }
        }
        Ok(())
    }

    fn mark(&self, grid: &mut Grid, span: Span, mark: Marks) {
        let displaced = if mark == Marks::EXIT { Marks::OBSTACLE } else { Marks::empty() };
        grid.change_marks(span, |_, marks| match self.adds {
            true if self.avoids(marks) => marks,
            true => (marks | mark) - displaced,
            false => marks - mark,
        });
    }
}

/// The starts that go with one placed at `pos`: the Player brings the others to its images.
pub fn mirrored_starts(grid: &Grid, seat: Seat, pos: Pos, mirror: Mirror) -> Vec<(Seat, Pos)> {
    if seat != Seat::FIRST {
        return vec![(seat, pos)];
    }
    let mut images = Vec::new();
    for image in mirror.images(pos, grid.size()) {
        if !images.contains(&image) {
            images.push(image);
        }
    }
    Seat::ALL.into_iter().zip(images).collect()
}

/// Moves a start to `pos`, and clears the Obstacle under it and under its images.
pub fn place_start(grid: &mut Grid, seat: Seat, pos: Pos, mirror: Mirror) {
    for image in mirror.images(pos, grid.size()) {
        grid.set(image, &Item::Obstacle, false);
    }
    for (seat, pos) in mirrored_starts(grid, seat, pos, mirror) {
        grid.move_start(seat, Some(pos));
    }
}
