//! Flood fill.

use crate::editor::Ink;
use crate::model::{Area, Grid, LiveItem, Pos, TileFlags, TileSet};

/// The connected tiles within `bounds` that hold the same items as `seed`, hidden or not. A fill of
/// visibility ignores items instead, and spreads as far as the walls and doors of the room.
pub fn region(grid: &Grid, seed: Pos, ink: &Ink, bounds: Area) -> TileSet {
    let bounds = bounds.intersection(grid.size().area());
    let Some(at_seed) = grid.marks().get(seed).filter(|_| bounds.contains(seed)) else {
        return TileSet::empty(bounds);
    };
    let is_visibility = *ink == Ink::Visibility;
    let telling =
        if is_visibility { TileFlags::OBSTACLE | TileFlags::HIDDEN } else { !TileFlags::HIDDEN };
    let is_door = |pos| LiveItem::among(grid.names_at(pos)).any(LiveItem::is_doorway);
    let mut alike = TileSet::of(grid.marks(), bounds, |marks| marks & telling == at_seed & telling);
    if is_visibility && is_door(seed) {
        alike = TileSet::empty(bounds);
    }
    // The flags do not say which names a tile holds.
    for (pos, names) in grid.names_in(bounds) {
        let has_its_flags =
            grid.marks().get(pos).is_some_and(|marks| marks & telling == at_seed & telling);
        let has_its_names = if is_visibility {
            is_door(pos) == is_door(seed)
        } else {
            names == grid.names_at(seed)
        };
        alike.set(pos, has_its_flags && has_its_names);
    }
    alike.take_connected([seed])
}
