//! Pasting, moving, flipping and turning parts of a board.

use std::sync::Arc;

use super::ink::mirrored_starts;
use super::portals;
use crate::error::{Result, invalid};
use crate::model::{Area, Grid, Mirror, Pos, Seat, Size, Transform};

/// Where `clip` lies when it floats under the pointer at `centre`.
pub fn floating_area(clip: &Grid, centre: Pos) -> Area {
    let size = clip.size();
    Area::at(centre - Pos::new((size.width() - 1) / 2, (size.height() - 1) / 2), size)
}

/// Replaces the tiles under `clip` and its mirror images. A start in it is moved, never doubled.
fn paste(grid: &mut Grid, clip: &Grid, corner: Pos, mirror: Mirror) {
    let size = grid.size();
    let area = Area::at(corner, clip.size());
    let start = |seat| clip.starts(seat).map(|pos| pos + corner).find(|&pos| size.contains(pos));
    let mut plain = clip.clone();
    for seat in Seat::ALL {
        plain.move_start(seat, None);
    }
    // The original comes last, so that it wins where it overlaps an image.
    for transform in mirror.transforms().iter().rev() {
        let mut tiles = plain.transformed(*transform);
        let place = transform.area(area, size);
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

/// Selected tiles that have been moved or pasted. Until they are deselected, the board under them
/// is remembered, so moving them again uncovers what was there.
#[derive(Clone, Debug)]
pub struct Floating {
    /// The board before the tiles were first moved or pasted.
    before: Arc<Grid>,
    tiles: FloatingTiles,
    turns: Vec<Transform>,
    pub mirror: Mirror,
}

#[derive(Clone, Debug)]
enum FloatingTiles {
    LiftedFrom(Area),
    Pasted(Arc<Grid>),
}

impl Floating {
    pub fn lifted(grid: &Grid, area: Area, mirror: Mirror) -> Self {
        Self {
            before: grid.clone().into(),
            tiles: FloatingTiles::LiftedFrom(area),
            turns: Vec::new(),
            mirror,
        }
    }

    pub fn pasted(grid: &Grid, clip: Grid, mirror: Mirror) -> Self {
        Self {
            before: grid.clone().into(),
            tiles: FloatingTiles::Pasted(clip.into()),
            turns: Vec::new(),
            mirror,
        }
    }

    pub fn turned(mut self, transform: Transform) -> Self {
        self.turns.push(transform);
        self
    }

    /// The board without the tiles. Whatever they have covered is there again.
    pub fn taken_off(&self) -> Grid {
        let mut grid = Grid::clone(&self.before);
        if let FloatingTiles::LiftedFrom(area) = self.tiles {
            for image in self.mirror.areas(area, grid.size()) {
                grid.clear(image);
            }
        }
        grid
    }

    /// The board with the tiles on `place`.
    pub fn put_on(&self, place: Area) -> Grid {
        let mut grid = Grid::clone(&self.before);
        match &self.tiles {
            FloatingTiles::LiftedFrom(area) => {
                carry(&mut grid, *area, &self.turns, place, self.mirror)
            }
            FloatingTiles::Pasted(clip) => {
                paste(&mut grid, &turned(clip, &self.turns), place.min, self.mirror)
            }
        }
        grid
    }
}

fn turned(tiles: &Grid, turns: &[Transform]) -> Grid {
    turns.iter().fold(tiles.clone(), |tiles, &turn| tiles.transformed(turn))
}

/// `area` moved by `offset`. It stops at the edge of the board, so that no tiles are lost.
pub fn moved(area: Area, offset: Pos, board: Size) -> Area {
    let room = board.area().end - (area.end - area.min);
    Area::at(Area::between(Pos::ORIGIN, room).clamp(area.min + offset), area.size())
}

/// Where `area` lies once it is flipped or turned about its centre.
pub fn place_after(area: Area, transform: Transform, board: Size) -> Result<Area> {
    let turned = transform.size(area.size());
    let extent = turned.area().end;
    let room = board.area().end - extent;
    if room.x < 0 || room.y < 0 {
        return Err(invalid!(
            "turned, the selection would be {turned}, which does not fit on the board"
        ));
    }
    let shift = Pos::new((area.width() - extent.x) / 2, (area.height() - extent.y) / 2);
    let corner = Area::between(Pos::ORIGIN, room).clamp(area.min + shift);
    Ok(Area::at(corner, turned))
}

/// Moves the tiles of `from` to `to`, flipped or turned by `turns`. Each mirror image of `from`
/// moves its own tiles likewise, so that a nearly symmetric board keeps its differences.
fn carry(grid: &mut Grid, from: Area, turns: &[Transform], to: Area, mirror: Mirror) {
    let (before, size) = (grid.clone(), grid.size());
    for image in mirror.areas(from, size) {
        grid.clear(image);
    }
    // The original comes last, so that it wins where it overlaps an image.
    for &image in mirror.transforms().iter().rev() {
        let mut tiles = before.reframed(image.area(from, size));
        if !turns.is_empty() {
            tiles = turned(&tiles.transformed(image.inverse()), turns).transformed(image);
        }
        for seat in Seat::ALL {
            // A start on the mirror's axis is in two images, and must not be doubled.
            if tiles.start(seat).is_some() && before.starts(seat).nth(1).is_none() {
                grid.move_start(seat, None);
            }
        }
        grid.overlay(&tiles, image.area(to, size).min);
    }
}
