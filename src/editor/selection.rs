//! Pasting, moving, flipping and turning parts of a board.

use super::ink::mirrored_starts;
use super::portals;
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
        let (mut tiles, place) = (ground.transformed(*transform), transform.area(area, size));
        grid.clear_names(place);
        portals::renumber(&mut tiles, grid);
        grid.overlay(&tiles, place.min);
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
pub fn transform(
    grid: &mut Grid,
    area: Area,
    transform: Transform,
    mirror: Mirror,
) -> Result<Area> {
    if area == grid.size().area() {
        *grid = grid.transformed(transform);
        return Ok(grid.size().area());
    }
    let turned = transform.size(area.size());
    let extent = turned.area().end;
    let room = grid.size().area().end - extent;
    if room.x < 0 || room.y < 0 {
        return Err(invalid!(
            "turned, the selection would be {turned}, which does not fit on the board"
        ));
    }
    let shift = Pos::new((area.width() - extent.x) / 2, (area.height() - extent.y) / 2);
    let corner = Area::between(Pos::ORIGIN, room).clamp(area.min + shift);
    carry(grid, area, transform, Area::at(corner, turned), mirror);
    Ok(Area::at(corner, turned))
}

/// Takes the tiles of `from` to `to`, transformed. Each image of `from` makes the mirrored move
/// with its own tiles, so that a board loses nothing for being only nearly symmetric.
pub fn carry(grid: &mut Grid, from: Area, transform: Transform, to: Area, mirror: Mirror) {
    let (before, size) = (grid.clone(), grid.size());
    for image in mirror.areas(from, size) {
        grid.clear(image);
    }
    // The original comes last, so that it wins where it overlaps an image.
    for &image in mirror.transforms().iter().rev() {
        let mut tiles = before.reframed(image.area(from, size));
        if transform != Transform::Identity {
            tiles = tiles.transformed(image.inverse()).transformed(transform).transformed(image);
        }
        for seat in Seat::ALL {
            // A start on an axis is in two images.
            if tiles.start(seat).is_some() && before.starts(seat).nth(1).is_none() {
                grid.move_start(seat, None);
            }
        }
        grid.overlay(&tiles, image.area(to, size).min);
    }
}
