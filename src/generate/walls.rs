//! The steps that the generators share.

use crate::analysis::StepTable;
use crate::model::{Area, Grid, Item, Pos, Size, TileFlags};

pub fn set_walls(grid: &mut Grid, area: Area, mut is_wall: impl FnMut(Pos) -> bool) {
    for span in area.spans() {
        grid.change_marks(span, |pos, _| {
            if is_wall(pos) { TileFlags::OBSTACLE } else { TileFlags::empty() }
        });
    }
}

/// The whole board except its outermost ring of tiles.
pub fn inside(size: Size) -> Area {
    Area { min: Pos::new(1, 1), end: Pos::new(size.width() - 1, size.height() - 1) }
}

/// Walls up the floor that cannot be reached from `from`.
pub fn fill_pockets(grid: &mut Grid, from: Pos) {
    let mut unreached = StepTable::floor(grid);
    unreached.close_region(from);
    for span in grid.size().area().spans() {
        grid.change_marks(
            span,
            |pos, marks| if unreached.is_open(pos) { TileFlags::OBSTACLE } else { marks },
        );
    }
}

pub fn farthest(grid: &Grid, from: Pos) -> Pos {
    let mut last = from;
    StepTable::floor(grid).consume(from, |pos| last = pos);
    last
}

/// Puts the Player at `start`, and the Exit as far from it as one can walk.
pub fn place_player_and_exit(grid: &mut Grid, start: Pos) {
    let exit = farthest(grid, start);
    grid.set(start, &Item::PLAYER, true);
    grid.set(exit, &Item::Exit, true);
}
