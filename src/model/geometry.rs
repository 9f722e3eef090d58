//! Places, directions and rectangles. `x` grows to the right and `y` downwards.

use std::fmt;
use std::ops::{Add, Neg, Range, Sub};
use std::str::FromStr;

use crate::error::{Error, Result, invalid};
use crate::job;
use crate::limits::MAX_SIDE;

/// A place on or off a board, or the offset between two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pos {
    pub x: i32,
    pub y: i32,
}

impl Pos {
    pub const ORIGIN: Self = Self::new(0, 0);

    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub fn step(self, direction: Direction) -> Self {
        self + direction.offset()
    }

    pub fn neighbours(self) -> [Self; 4] {
        Direction::ALL.map(|direction| self.step(direction))
    }

    /// The Manhattan distance to `other`.
    pub fn distance(self, other: Self) -> i32 {
        (self.x - other.x).abs() + (self.y - other.y).abs()
    }
}

impl Add for Pos {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Neg for Pos {
    type Output = Self;
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl Sub for Pos {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    North,
    East,
    South,
    West,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    pub fn offset(self) -> Pos {
        match self {
            Self::North => Pos::new(0, -1),
            Self::East => Pos::new(1, 0),
            Self::South => Pos::new(0, 1),
            Self::West => Pos::new(-1, 0),
        }
    }

    /// The names of arrows are made of these, so they must never change.
    pub fn name(self) -> &'static str {
        ["north", "east", "south", "west"][self as usize]
    }

    /// The letter that stands for the direction in files.
    pub fn letter(self) -> char {
        ['N', 'E', 'S', 'W'][self as usize]
    }

    pub fn of_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|way| way.letter().eq_ignore_ascii_case(&letter))
    }

    pub fn spell(steps: impl IntoIterator<Item = Self>) -> String {
        steps.into_iter().map(Self::letter).collect()
    }

    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }
}

/// The size of a board. Each side is 1 to 4096.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    width: i32,
    height: i32,
}

impl Size {
    pub fn new(width: usize, height: usize) -> Result<Self> {
        let sides = 1..=MAX_SIDE;
        if sides.contains(&width) && sides.contains(&height) {
            Ok(Self { width: width as i32, height: height as i32 })
        } else {
            Err(Error::Size { width, height })
        }
    }

    /// The possible size nearest to the one given.
    pub fn clamped(width: i32, height: i32) -> Self {
        let clamp = |side: i32| side.clamp(1, MAX_SIDE as i32);
        Self { width: clamp(width), height: clamp(height) }
    }

    pub fn width(self) -> i32 {
        self.width
    }

    pub fn height(self) -> i32 {
        self.height
    }

    pub fn tiles(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// Whether work on all its tiles may take too long to be done between two frames.
    pub fn is_large(self) -> bool {
        self.tiles() > 256 * 256
    }

    pub fn is_square(self) -> bool {
        self.width == self.height
    }

    pub fn area(self) -> Area {
        Area::at(Pos::ORIGIN, self)
    }

    pub fn contains(self, pos: Pos) -> bool {
        self.area().contains(pos)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} × {}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let side = |side: &str| side.trim().parse().ok();
        let (width, height) = text
            .split_once(['x', 'X', '×'])
            .and_then(|(width, height)| side(width).zip(side(height)))
            .ok_or_else(|| invalid!("a size is written WIDTHxHEIGHT, such as 25x15"))?;
        Self::new(width, height)
    }
}

/// A rectangle of tiles from `min` up to, but not including, `end`. It may be empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub min: Pos,
    pub end: Pos,
}

impl Area {
    pub fn at(min: Pos, size: Size) -> Self {
        Self { min, end: min + Pos::new(size.width, size.height) }
    }

    /// The smallest area that holds both tiles.
    pub fn between(a: Pos, b: Pos) -> Self {
        Self {
            min: Pos::new(a.x.min(b.x), a.y.min(b.y)),
            end: Pos::new(a.x.max(b.x) + 1, a.y.max(b.y) + 1),
        }
    }

    pub fn around(centre: Pos, radius: i32) -> Self {
        let reach = Pos::new(radius, radius);
        Self::between(centre - reach, centre + reach)
    }

    pub fn width(self) -> i32 {
        (self.end.x - self.min.x).max(0)
    }

    pub fn height(self) -> i32 {
        (self.end.y - self.min.y).max(0)
    }

    pub fn size(self) -> Size {
        Size::clamped(self.width(), self.height())
    }

    pub fn is_empty(self) -> bool {
        self.width() == 0 || self.height() == 0
    }

    pub fn contains(self, pos: Pos) -> bool {
        (self.min.x..self.end.x).contains(&pos.x) && (self.min.y..self.end.y).contains(&pos.y)
    }

    /// The tile of this area that is nearest to `pos`.
    pub fn clamp(self, pos: Pos) -> Pos {
        Pos::new(
            pos.x.min(self.end.x - 1).max(self.min.x),
            pos.y.min(self.end.y - 1).max(self.min.y),
        )
    }

    pub fn intersection(self, other: Self) -> Self {
        Self {
            min: Pos::new(self.min.x.max(other.min.x), self.min.y.max(other.min.y)),
            end: Pos::new(self.end.x.min(other.end.x), self.end.y.min(other.end.y)),
        }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            min: Pos::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            end: Pos::new(self.end.x.max(other.end.x), self.end.y.max(other.end.y)),
        }
    }

    pub fn shifted(self, offset: Pos) -> Self {
        Self { min: self.min + offset, end: self.end + offset }
    }

    /// Its rows, from the top.
    pub fn spans(self) -> impl Iterator<Item = Span> {
        let rows = if self.is_empty() { 0..0 } else { self.min.y..self.end.y };
        rows.map(move |y| Span { y, start: self.min.x, end: self.end.x })
    }

    /// Its rows, from the top. Each one that is taken reports progress to the running job.
    pub fn spans_reported(self) -> impl Iterator<Item = Span> {
        let rows = self.height() as usize;
        self.spans().inspect(move |span| job::report((span.y - self.min.y) as usize, rows))
    }

    /// The tiles along its edges, in reading order.
    pub fn outline(self) -> impl Iterator<Item = Pos> {
        self.spans().flat_map(move |row| {
            let is_whole = row.y == self.min.y || row.y == self.end.y - 1;
            row.positions().step_by(if is_whole { 1 } else { (self.width() - 1).max(1) as usize })
        })
    }

    /// Its tiles, in reading order.
    pub fn positions(self) -> impl Iterator<Item = Pos> {
        self.spans().flat_map(Span::positions)
    }
}

/// A run of tiles in one row, from `start` up to, but not including, `end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub y: i32,
    pub start: i32,
    pub end: i32,
}

impl Span {
    pub fn of(pos: Pos) -> Self {
        Self { y: pos.y, start: pos.x, end: pos.x + 1 }
    }

    pub fn area(self) -> Area {
        Area { min: Pos::new(self.start, self.y), end: Pos::new(self.end, self.y + 1) }
    }

    /// The part of it inside `area`, if any.
    pub fn within(self, area: Area) -> Option<Self> {
        self.area().intersection(area).spans().next()
    }

    /// Its indices in a row. The span must be on the board.
    pub fn columns(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn positions(self) -> impl Iterator<Item = Pos> {
        (self.start..self.end).map(move |x| Pos::new(x, self.y))
    }
}
