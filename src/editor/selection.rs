//! Pasting, flipping and turning parts of a board.

use super::ink::mirrored_starts;
use crate::error::{Result, invalid};
use crate::model::{Area, Grid, Mirror, Pos, Seat, Transform};

/// Where `clip` lies when it floats under the pointer at `centre`.
pub fn floating_area(clip: &Grid, centre: Pos) -> Area {
    let size = clip.size();
    Area::at(centre - Pos::new((size.width() - 1) / 2, (size.height() - 1) / 2), size)
}

/// Replaces the tiles under `clip` and under its images. A start in it is moved, never doubled.
pub fn paste(grid: &mut Grid, clip: &Grid, corner: Pos, mirror: Mirror) {
    let size = grid.size();
    let area = Area::at(corner, clip.size());
    let start = |seat| clip.starts(seat).map(|pos| pos + corner).find(|&pos| size.contains(pos));
    let mut ground = clip.clone();
    for seat in Seat::ALL {
        ground.move_start(seat, None);
    }
    // The original comes last, so that it wins where it overlaps an image.
    for transform in mirror.transforms().iter().rev() {
        grid.overlay(&ground.transformed(*transform), transform.area(area, size).min);
    }
    for seat in Seat::ALL {
        for (seat, pos) in start(seat)
            .into_iter()
            .flat_map(|pos| mirrored_starts(grid, seat, pos, mirror))
            .collect::<Vec<_>>()
        {
            grid.move_start(seat, Some(pos));
        }
    }
}

/// Flips or turns the tiles of `area` about its centre, and returns where they then lie.
pub fn transform(grid: &mut Grid, area: Area, transform: Transform) -> Result<Area> {
    let turned = grid.reframed(area).transformed(transform);
    if area == grid.size().area() {
        *grid = turned;
        return Ok(grid.size().area());
    }
    let extent = turned.size().area().end;
    let room = grid.size().area().end - extent;
    if room.x < 0 || room.y < 0 {
        return Err(invalid!(
            "turned, the selection would be {}, which does not fit on the board",
            turned.size()
        ));
    }
    let shift = Pos::new((area.width() - extent.x) / 2, (area.height() - extent.y) / 2);
    let corner = Area::between(Pos::ORIGIN, room).clamp(area.min + shift);
    grid.clear(area);
    grid.overlay(&turned, corner);
    Ok(Area::at(corner, turned.size()))
}
