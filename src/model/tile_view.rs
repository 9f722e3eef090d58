//! A [`Grid`] stores bytes, not [`Tile`]s, so it hands out views that unpack one.

use std::fmt;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use super::{Grid, Pos, Tile};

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
    /// Kept apart, since a caller may assign a whole `Tile` from somewhere else.
    pos: Pos,
    grid: &'a mut Grid,
}

fn unpack(grid: &Grid, pos: Pos) -> Option<Tile> {
    grid.size().contains(pos).then(|| Tile { pos, contents: grid.contents(pos) })
}

impl<'a> TileRef<'a> {
    pub(super) fn new(grid: &'a Grid, pos: Pos) -> Option<Self> {
        Some(Self { tile: unpack(grid, pos)?, grid: PhantomData })
    }
}

impl<'a> TileMut<'a> {
    pub(super) fn new(grid: &'a mut Grid, pos: Pos) -> Option<Self> {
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
