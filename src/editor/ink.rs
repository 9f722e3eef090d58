//! What the tools put on tiles, and the rules for doing so.

use std::fmt;

use crate::error::{Error, Result};
use crate::limits::MAX_ITEM_PLACES;
use crate::model::{Contents, Grid, Item, Marks, Mirror, Pos, Seat, Span};

const NEVER_WALLED: Marks = Marks::STARTS.union(Marks::EXIT);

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

/// What a tool does to each tile that it covers. For visibility, adding is hiding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    Add(Ink),
    Remove(Ink),
    /// Takes all items off, and reveals.
    Clear,
}

impl Effect {
    /// Whether it has nothing to do on a tile. The Obstacle brush goes round starts and Exits.
    pub fn spares(&self, grid: &Grid, pos: Pos) -> bool {
        match self {
            Self::Add(ink) => *ink == Ink::OBSTACLE && grid.is_marked(pos, NEVER_WALLED),
            Self::Remove(ink) => !ink.is_on(grid, pos),
            Self::Clear => !grid.is_marked(pos, Marks::all()),
        }
    }

    /// The start that this moves, if it does.
    pub fn start(&self) -> Option<Seat> {
        match self {
            Self::Add(Ink::Item(Item::Start(seat))) => Some(*seat),
            _ => None,
        }
    }

    /// The name of its step in the history.
    pub fn step_name(&self) -> String {
        match self {
            Self::Add(Ink::Visibility) => "Hide tiles".into(),
            Self::Remove(Ink::Visibility) => "Reveal tiles".into(),
            Self::Add(ink) => format!("Place {ink}"),
            Self::Remove(ink) => format!("Erase {ink}"),
            Self::Clear => "Erase everything".into(),
        }
    }
}

/// An effect in every image of a mirror.
#[derive(Clone, Debug)]
pub struct Paint {
    pub effect: Effect,
    pub mirror: Mirror,
}

impl Paint {
    /// The parts of `spans` on the board, and their images.
    pub fn mirrored(&self, grid: &Grid, spans: Vec<Span>) -> impl Iterator<Item = Span> + use<> {
        let (size, mirror) = (grid.size(), self.mirror);
        let on_board = spans.into_iter().filter_map(move |span| span.within(size.area()));
        on_board.flat_map(move |span| mirror.areas(span.area(), size)).flat_map(|area| area.spans())
    }

    pub fn apply(&self, grid: &mut Grid, spans: Vec<Span>) -> Result<()> {
        let spans = self.mirrored(grid, spans);
        match &self.effect {
            Effect::Add(ink) => set_ink(grid, spans, ink, true)?,
            Effect::Remove(ink) => set_ink(grid, spans, ink, false)?,
            Effect::Clear => spans.for_each(|span| grid.clear(span.area())),
        }
        Ok(())
    }
}

fn set_ink(
    grid: &mut Grid,
    spans: impl Iterator<Item = Span>,
    ink: &Ink,
    adds: bool,
) -> Result<()> {
    let mut places: usize = grid.names().values().sum();
    for span in spans {
        match ink {
            Ink::Item(item @ Item::Named(_)) => {
                for pos in span.positions() {
                    if ink.is_on(grid, pos) != adds {
                        grid.set(pos, item, adds);
                        places += usize::from(adds);
                    }
                }
                // A fill stops here, long before it has taken the memory for a whole board.
                if places > MAX_ITEM_PLACES {
                    return Err(Error::TooManyItems);
                }
            }
            Ink::Item(item) => set_mark(grid, span, item.mark(), adds),
            Ink::Visibility => set_mark(grid, span, Marks::HIDDEN, adds),
        }
    }
    Ok(())
}

fn set_mark(grid: &mut Grid, span: Span, mark: Marks, adds: bool) {
    let displaced = if mark == Marks::EXIT { Marks::OBSTACLE } else { Marks::empty() };
    grid.change_marks(span, |_, marks| match adds {
        true if mark == Marks::OBSTACLE && marks.intersects(NEVER_WALLED) => marks,
        true => (marks | mark) - displaced,
        false => marks - mark,
    });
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
