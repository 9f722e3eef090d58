use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use super::census::Census;
use super::item::symbol;
use super::named_items::NamedItems;
use super::{Area, Contents, Item, ItemName, Plane, Pos, Seat, Size, Span, Tile, TileFlags};
use crate::error::Result;
use crate::job;

/// A rectangle of [`Tile`]s, with (0, 0) at the top left.
///
/// It takes about a byte a tile, and a clone shares every row that neither side has changed.
///
/// ```
/// use gridlight::Grid;
///
/// let mut grid = Grid::new(3, 1)?;
/// grid.tile_mut(0, 0).unwrap().add_item("Player");
/// grid.tile_mut(2, 0).unwrap().add_item("Exit");
/// assert_eq!(grid.to_string(), "+-+-+-+\n|P| |X|\n+-+-+-+\n");
/// # Ok::<(), gridlight::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Grid {
    marks: Plane<TileFlags>,
    named: NamedItems,
    census: Census,
}

impl Grid {
    /// A grid of visible, empty tiles.
    ///
    /// # Errors
    /// If a side is not 1 to 4096.
    #[doc(alias = "Grid")]
    pub fn new(width: usize, height: usize) -> Result<Self> {
        Size::new(width, height).map(Self::empty)
    }

    /// How many columns it has.
    #[doc(alias = "getGridWidth")]
    pub fn width(&self) -> usize {
        self.size().width() as usize
    }

    /// How many rows it has.
    #[doc(alias = "getGridHeight")]
    pub fn height(&self) -> usize {
        self.size().height() as usize
    }

    /// The tile at a position, or `None` outside the grid.
    ///
    /// ```
    /// let grid = gridlight::Grid::new(5, 4)?;
    /// assert_eq!(grid.tile(4, 3).map(|tile| tile.x()), Some(4));
    /// assert!(grid.tile(5, 0).is_none() && grid.tile(0, -1).is_none());
    /// # Ok::<(), gridlight::Error>(())
    /// ```
    #[doc(alias = "getTileAtPosition")]
    pub fn tile(&self, x: i32, y: i32) -> Option<TileRef<'_>> {
        TileRef::new(self, Pos::new(x, y))
    }

    /// The tile at a position, to change, or `None` outside the grid.
    #[doc(alias = "getTileAtPosition")]
    pub fn tile_mut(&mut self, x: i32, y: i32) -> Option<TileMut<'_>> {
        TileMut::new(self, Pos::new(x, y))
    }

    /// The first tile in reading order that holds `Player`.
    #[doc(alias = "getPlayerTile")]
    pub fn player_tile(&self) -> Option<TileRef<'_>> {
        TileRef::new(self, self.start(Seat::FIRST)?)
    }

    /// Writes the grid to standard output, as `Display` gives it.
    #[doc(alias = "printGrid")]
    pub fn print(&self) {
        print!("{self}");
    }
}

/// What the rest of the crate works with. Off the board, reads find nothing and writes do nothing.
impl Grid {
    pub(crate) fn empty(size: Size) -> Self {
        Self {
            marks: Plane::filled(size, TileFlags::empty()),
            named: NamedItems::new(size.height()),
            census: Census::new(size),
        }
    }

    pub(crate) fn size(&self) -> Size {
        self.marks.size()
    }

    pub(crate) fn marks(&self) -> &Plane<TileFlags> {
        &self.marks
    }

    pub(crate) fn is_marked(&self, pos: Pos, any_of: TileFlags) -> bool {
        self.marks.get(pos).is_some_and(|marks| marks.intersects(any_of))
    }

    /// Whether `pos` is on the board and no Obstacle.
    pub(crate) fn is_floor(&self, pos: Pos) -> bool {
        self.marks.get(pos).is_some_and(|marks| !marks.contains(TileFlags::OBSTACLE))
    }

    pub(crate) fn contents(&self, pos: Pos) -> Contents {
        let marks = self.marks.get(pos).unwrap_or_default();
        Contents { marks, named: self.names_at(pos).to_vec() }
    }

    pub(crate) fn put(&mut self, pos: Pos, contents: Contents) {
        if self.size().contains(pos) {
            self.rewrite(Span::of(pos), |_, _| contents.marks);
            self.named.put(pos, contents.named);
        }
    }

    pub(crate) fn set(&mut self, pos: Pos, item: &Item, held: bool) {
        if !self.size().contains(pos) {
            return;
        }
        let (mark, is_marked) = match item {
            Item::Named(name) => {
                self.named.set(pos, name, held);
                (TileFlags::NAMED, !self.named.at(pos).is_empty())
            }
            _ => (item.mark(), held),
        };
        self.rewrite(Span::of(pos), |_, old| if is_marked { old | mark } else { old - mark });
    }

    /// Gives each tile of `span` the marks that `change` returns for it. Named items stay.
    pub(crate) fn change_marks(
        &mut self,
        span: Span,
        mut change: impl FnMut(Pos, TileFlags) -> TileFlags,
    ) {
        if let Some(span) = span.within(self.size().area()) {
            self.rewrite(span, |pos, old| {
                (change(pos, old) - TileFlags::NAMED) | (old & TileFlags::NAMED)
            });
        }
    }

    /// Sets `mark` on each tile of `span` for which `chosen` yields true. `mark` must not be
    /// `NAMED`, and the span must lie on the board.
    pub(crate) fn add_mark(
        &mut self,
        span: Span,
        mark: TileFlags,
        chosen: impl Iterator<Item = bool>,
    ) {
        job::checkpoint();
        self.census.follow(span, &mut self.marks.row_mut(span.y)[span.columns()], |tiles| {
            for (marks, is_chosen) in tiles.iter_mut().zip(chosen) {
                *marks |= TileFlags::from_bits_retain(mark.bits() * u8::from(is_chosen));
            }
        });
    }

    fn rewrite(&mut self, span: Span, mut change: impl FnMut(Pos, TileFlags) -> TileFlags) {
        job::checkpoint();
        self.census.follow(span, &mut self.marks.row_mut(span.y)[span.columns()], |tiles| {
            for (pos, marks) in span.positions().zip(tiles) {
                *marks = change(pos, *marks);
            }
        });
    }

    /// Each value of `TileFlags` on the board, with its number of tiles.
    pub(crate) fn census(&self) -> impl Iterator<Item = (TileFlags, usize)> {
        self.census.all()
    }

    pub(crate) fn count(&self, any_of: TileFlags) -> usize {
        self.census().filter(|(marks, _)| marks.intersects(any_of)).map(|(_, count)| count).sum()
    }

    pub(crate) fn has_any(&self, any_of: TileFlags) -> bool {
        self.census.has_any(any_of)
    }

    /// Every tile that holds this start, in reading order.
    pub(crate) fn starts(&self, seat: Seat) -> impl Iterator<Item = Pos> {
        let rows = self.size().area().spans().filter(|row| self.census.has_a_start_in_row(row.y));
        rows.flat_map(Span::positions)
            .filter(move |&pos| self.is_marked(pos, TileFlags::start(seat)))
    }

    pub(crate) fn start(&self, seat: Seat) -> Option<Pos> {
        self.starts(seat).next()
    }

    /// The number of the highest seat that has a start, or 0 if there is none.
    pub(crate) fn seats(&self) -> usize {
        Seat::ALL
            .into_iter()
            .rfind(|&seat| self.has_any(TileFlags::start(seat)))
            .map_or(0, Seat::number)
    }

    /// Takes a start from wherever it is, and puts it at `pos` if one is given.
    pub(crate) fn move_start(&mut self, seat: Seat, pos: Option<Pos>) {
        for old in self.starts(seat).collect::<Vec<_>>() {
            self.set(old, &Item::Start(seat), false);
        }
        if let Some(pos) = pos {
            self.set(pos, &Item::Start(seat), true);
        }
    }

    pub(crate) fn names_at(&self, pos: Pos) -> &[ItemName] {
        if self.is_marked(pos, TileFlags::NAMED) { self.named.at(pos) } else { &[] }
    }

    /// The tiles of `area` that hold named items, in reading order.
    pub(crate) fn names_in(&self, area: Area) -> impl Iterator<Item = (Pos, &[ItemName])> {
        area.intersection(self.size().area()).spans().flat_map(|span| self.named.within(span))
    }

    /// Each name on the board, with its number of tiles.
    pub(crate) fn names(&self) -> &BTreeMap<ItemName, usize> {
        self.named.counts()
    }

    /// The total length of the names, counting each once for every tile that holds it.
    pub(crate) fn name_bytes(&self) -> u64 {
        self.names().iter().map(|(name, &tiles)| name.len() as u64 * tiles as u64).sum()
    }

    /// Spans that cover every tile that differs in `other`, a grid of the same size.
    pub(crate) fn differences(&self, other: &Self) -> Vec<Span> {
        let mut spans = self.marks.differences(&other.marks);
        spans.extend(self.named.renamed(&other.named).map(Span::of));
        spans
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rule = "+-".repeat(self.width()) + "+";
        writeln!(f, "{rule}")?;
        for (y, row) in self.marks.rows().enumerate() {
            job::report(y, self.height());
            let tiles: String = row.iter().flat_map(|&marks| [symbol(marks), '|']).collect();
            writeln!(f, "|{tiles}\n{rule}")?;
        }
        Ok(())
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid {} ", self.size())?;
        let used = self.marks.find(|marks| !marks.is_empty());
        f.debug_map()
            .entries(used.map(|pos| ((pos.x, pos.y), self.contents(pos).to_string())))
            .finish()
    }
}

// A grid stores bytes and not `Tile`s, so it hands out views that unpack one.

/// A tile of a [`Grid`], to read. It derefs to [`Tile`], and cannot be changed:
///
/// ```compile_fail,E0596
/// let grid = gridlight::Grid::new(2, 2).unwrap();
/// grid.tile(0, 0).unwrap().set_visible(false);
/// ```
#[derive(Debug, PartialEq, Eq)]
pub struct TileRef<'a> {
    tile: Tile,
    grid: PhantomData<&'a Grid>,
}

/// A tile of a [`Grid`], to change. It derefs to [`Tile`], and writes back when it is dropped.
#[derive(Debug)]
pub struct TileMut<'a> {
    tile: Tile,
    /// Stored apart from `tile`, which a caller may overwrite with a `Tile` from another place.
    pos: Pos,
    grid: &'a mut Grid,
}

fn unpack(grid: &Grid, pos: Pos) -> Option<Tile> {
    grid.size().contains(pos).then(|| Tile { pos, contents: grid.contents(pos) })
}

impl<'a> TileRef<'a> {
    fn new(grid: &'a Grid, pos: Pos) -> Option<Self> {
        Some(Self { tile: unpack(grid, pos)?, grid: PhantomData })
    }
}

impl<'a> TileMut<'a> {
    fn new(grid: &'a mut Grid, pos: Pos) -> Option<Self> {
        Some(Self { tile: unpack(grid, pos)?, pos, grid })
    }
}

impl Deref for TileRef<'_> {
    type Target = Tile;
    fn deref(&self) -> &Tile {
        &self.tile
    }
}

impl Deref for TileMut<'_> {
    type Target = Tile;
    fn deref(&self) -> &Tile {
        &self.tile
    }
}

impl DerefMut for TileMut<'_> {
    fn deref_mut(&mut self) -> &mut Tile {
        &mut self.tile
    }
}

impl Drop for TileMut<'_> {
    fn drop(&mut self) {
        self.grid.put(self.pos, std::mem::take(&mut self.tile.contents));
    }
}

impl fmt::Display for TileRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tile.fmt(f)
    }
}

impl fmt::Display for TileMut<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tile.fmt(f)
    }
}
