use std::fmt;

use super::{Area, Plane, Pos, Seat, Size, Span};
use crate::error::{Error, Result};

/// In [`TronState::board`], a cell that nobody has played.
pub const CELL_EMPTY: i32 = -1;
/// In the one-line form of a [`TronState`], an empty cell.
pub const STATE_EMPTY: i32 = -1;
/// In the one-line form of a [`TronState`], a player's head.
pub const STATE_HEAD: i32 = -2;
/// In the one-line form of a [`TronState`], an obstacle.
pub const STATE_OBSTACLE: i32 = -3;

/// A place on a Tron board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    /// From 0 at the top: a tile's `y`.
    pub row: usize,
    /// From 0 at the left: a tile's `x`.
    pub col: usize,
}

/// A rectangle of cells that nobody can enter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TronObstacle {
    /// Its leftmost column.
    pub x: usize,
    /// Its top row.
    pub y: usize,
    /// How many columns it covers.
    pub width: usize,
    /// How many rows it covers.
    pub height: usize,
}

/// What lies on a cell. A trail stays under an obstacle that is put on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Square(u8);

impl Square {
    const OBSTACLE: u8 = 0x80;

    pub fn new(obstacle: bool, trail: Option<Seat>) -> Self {
        Self(u8::from(obstacle) * Self::OBSTACLE + trail.map_or(0, |seat| seat.number() as u8))
    }

    pub fn is_free(self) -> bool {
        self.0 == 0
    }

    pub fn is_obstacle(self) -> bool {
        self.0 & Self::OBSTACLE != 0
    }

    pub fn trail(self) -> Option<Seat> {
        usize::from(self.0 & !Self::OBSTACLE).checked_sub(1).and_then(Seat::new)
    }
}

/// A position in a game of Tron: the trails, the heads of players 0 to 3, and the obstacles.
///
/// Two states are equal when these cover the same cells, however the obstacles were cut.
/// `Display` gives one line of integers, row by row: [`STATE_EMPTY`], [`STATE_HEAD`],
/// [`STATE_OBSTACLE`], or the number of the player whose trail it is.
///
/// ```
/// use gridlight::{Cell, TronObstacle, TronState};
///
/// let mut state = TronState::new(2)?;
/// state.set_cell(0, 0, 1)?;
/// state.set_head(1, Cell { row: 0, col: 1 })?;
/// state.add_obstacle(TronObstacle { x: 0, y: 1, width: 1, height: 1 })?;
/// assert_eq!(state.dump(), "1*\nx.");
/// assert_eq!(state.to_string(), "1,-2,-3,-1");
/// # Ok::<(), gridlight::Error>(())
/// ```
#[doc(alias("clone", "equals", "toString"))]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TronState {
    pub(crate) squares: Plane<Square>,
    pub(crate) heads: [Option<Pos>; Seat::COUNT],
}

impl TronState {
    /// A square board with every cell empty and no heads.
    ///
    /// # Errors
    /// If `dim` is not 1 to 4096.
    #[doc(alias = "TronState")]
    pub fn new(dim: usize) -> Result<Self> {
        Self::with_size(dim, dim)
    }

    /// A board of any shape with every cell empty and no heads.
    ///
    /// # Errors
    /// If a side is not 1 to 4096.
    pub fn with_size(width: usize, height: usize) -> Result<Self> {
        let squares = Plane::filled(Size::new(width, height)?, Square::default());
        Ok(Self { squares, heads: [None; Seat::COUNT] })
    }

    /// How many columns it has.
    pub fn width(&self) -> usize {
        self.squares.size().width() as usize
    }

    /// How many rows it has.
    pub fn height(&self) -> usize {
        self.squares.size().height() as usize
    }

    /// A copy of the trails, indexed `[row][col]`: [`CELL_EMPTY`] or a player's number.
    /// Heads and obstacles are not in it.
    #[doc(alias = "getBoard")]
    pub fn board(&self) -> Vec<Vec<i32>> {
        let value = |square: &Square| square.trail().map_or(CELL_EMPTY, |seat| seat.index() as i32);
        self.squares.rows().map(|row| row.iter().map(value).collect()).collect()
    }

    /// Sets a cell to [`CELL_EMPTY`] or to a player's number.
    ///
    /// # Errors
    /// If the cell is outside the board or the value is neither. Nothing changes then.
    #[doc(alias = "setCell")]
    pub fn set_cell(&mut self, row: usize, col: usize, value: i32) -> Result<()> {
        let pos = self.locate(Cell { row, col })?;
        let trail = match value {
            CELL_EMPTY => None,
            _ => Some(usize::try_from(value).ok().and_then(Seat::new).ok_or(Error::NoSuchPlayer)?),
        };
        self.set_trail(pos, trail);
        Ok(())
    }

    /// Where a player's head is, if it has one.
    #[doc(alias = "getHead")]
    pub fn head(&self, player: usize) -> Option<Cell> {
        let pos = (*self.heads.get(player)?)?;
        Some(Cell { row: pos.y as usize, col: pos.x as usize })
    }

    /// Moves a player's head. It leaves no trail.
    ///
    /// # Errors
    /// If the cell is outside the board or the player is not 0 to 3. Nothing changes then.
    #[doc(alias = "setHead")]
    pub fn set_head(&mut self, player: usize, head: Cell) -> Result<()> {
        let pos = self.locate(head)?;
        *self.heads.get_mut(player).ok_or(Error::NoSuchPlayer)? = Some(pos);
        Ok(())
    }

    /// Rectangles that cover exactly the obstacle cells, without overlapping. A lone rectangle
    /// comes back as it was added; ones that touch may be cut anew.
    ///
    /// ```
    /// use gridlight::{TronObstacle, TronState};
    ///
    /// let wall = TronObstacle { x: 1, y: 2, width: 3, height: 2 };
    /// let mut state = TronState::new(8)?;
    /// state.add_obstacle(wall)?;
    /// assert_eq!(state.obstacles(), [wall]);
    /// # Ok::<(), gridlight::Error>(())
    /// ```
    #[doc(alias = "getObstacles")]
    pub fn obstacles(&self) -> Vec<TronObstacle> {
        let mut obstacles: Vec<TronObstacle> = Vec::new();
        let mut last_starting_at: Vec<Option<usize>> = vec![None; self.width()];
        for (y, row) in self.squares.rows().enumerate() {
            let mut x = 0;
            for run in row.chunk_by(|a, b| a.is_obstacle() == b.is_obstacle()) {
                let width = run.len();
                if run[0].is_obstacle() {
                    match last_starting_at[x].map(|index| &mut obstacles[index]) {
                        Some(above) if above.width == width && above.y + above.height == y => {
                            above.height += 1
                        }
                        _ => {
                            last_starting_at[x] = Some(obstacles.len());
                            obstacles.push(TronObstacle { x, y, width, height: 1 });
                        }
                    }
                }
                x += width;
            }
        }
        obstacles
    }

    /// Covers a rectangle with an obstacle. One with no width or no height covers nothing.
    ///
    /// # Errors
    /// If any of it is outside the board. Nothing changes then.
    pub fn add_obstacle(&mut self, obstacle: TronObstacle) -> Result<()> {
        let TronObstacle { x, y, width, height } = obstacle;
        let last = |first: usize, length: usize| first.saturating_add(length.saturating_sub(1));
        let min = self.locate(Cell { row: y, col: x })?;
        self.locate(Cell { row: last(y, height), col: last(x, width) })?;
        for span in (Area { min, end: min + Pos::new(width as i32, height as i32) }).spans() {
            for square in &mut self.squares.row_mut(span.y)[span.columns()] {
                *square = Square::new(true, square.trail());
            }
        }
        Ok(())
    }

    /// Whether `x <= col < x + width` and `y <= row < y + height`.
    ///
    /// ```
    /// use gridlight::{Cell, TronState};
    ///
    /// assert!(TronState::rect_contains_point(1, 0, 2, 1, Cell { row: 0, col: 2 }));
    /// assert!(!TronState::rect_contains_point(1, 0, 2, 1, Cell { row: 0, col: 3 }));
    /// ```
    #[doc(alias = "rectContainsPoint")]
    pub fn rect_contains_point(
        x: usize,
        y: usize,
        width: usize,
        height: usize,
        point: Cell,
    ) -> bool {
        let within =
            |at: usize, first, length| at.checked_sub(first).is_some_and(|offset| offset < length);
        within(point.col, x, width) && within(point.row, y, height)
    }

    /// The board for people to read, one line a row with no newline at the end: `.` empty,
    /// `x` obstacle, `*` head, else the digit of the player whose trail it is.
    pub fn dump(&self) -> String {
        let letter = |square: &Square| match square.trail() {
            _ if square.is_obstacle() => b'x',
            Some(seat) => b'0' + seat.index() as u8,
            None => b'.',
        };
        let size = self.squares.size();
        let mut text = Vec::with_capacity((self.width() + 1) * self.height());
        for (_, row) in size.area().spans_reported().zip(self.squares.rows()) {
            text.extend(row.iter().map(letter));
            text.push(b'\n');
        }
        for head in self.heads.into_iter().flatten() {
            text[(head.y * (size.width() + 1) + head.x) as usize] = b'*';
        }
        text.pop();
        String::from_utf8(text).expect("the letters are ASCII")
    }

    pub(crate) fn set_trail(&mut self, pos: Pos, trail: Option<Seat>) {
        if let Some(square) = self.squares.get(pos) {
            self.squares.set(pos, Square::new(square.is_obstacle(), trail));
        }
    }

    /// The number that `Display` writes for a cell.
    fn value(&self, pos: Pos) -> i32 {
        match self.squares.get(pos).unwrap_or_default() {
            _ if self.heads.contains(&Some(pos)) => STATE_HEAD,
            square if square.is_obstacle() => STATE_OBSTACLE,
            square => square.trail().map_or(STATE_EMPTY, |seat| seat.index() as i32),
        }
    }

    fn locate(&self, Cell { row, col }: Cell) -> Result<Pos> {
        if row < self.height() && col < self.width() {
            Ok(Pos::new(col as i32, row as i32))
        } else {
            Err(Error::OutsideBoard { row, col })
        }
    }
}

impl fmt::Display for TronState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.squares.size().area().spans_reported().flat_map(Span::positions).try_for_each(|pos| {
            let separator = if pos == Pos::ORIGIN { "" } else { "," };
            write!(f, "{separator}{}", self.value(pos))
        })
    }
}
