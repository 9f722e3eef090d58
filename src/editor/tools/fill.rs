//! Flood fill.

use crate::editor::Ink;
use crate::model::{Area, Grid, Pos, TileFlags, TileSet};

/// The connected tiles that are like the one at `seed`: floor or Obstacle as it is, and with or
/// without `ink` as it is. Nothing outside `bounds` is looked at.
pub fn region(grid: &Grid, seed: Pos, ink: &Ink, bounds: Area) -> TileSet {
    let bounds = bounds.intersection(grid.size().area());
    let Some(at_seed) = grid.marks().get(seed) else { return TileSet::empty(bounds) };
    let kind = |pos| (grid.is_floor(pos), ink.is_on(grid, pos));
    let wanted = (at_seed & TileFlags::OBSTACLE)
        | if ink.is_on(grid, seed) { ink.mark() } else { TileFlags::empty() };
    let telling = TileFlags::OBSTACLE | ink.mark();
    let mut alike = TileSet::of(grid.marks(), bounds, |marks| marks & telling == wanted);
    // The marks do not say which names a tile holds.
    for (pos, _) in grid.names_in(bounds) {
        alike.set(pos, kind(pos) == kind(seed));
    }
    alike.take_connected([seed])
}
