//! Walled arenas of rectangular obstacles, fair by symmetry.

use super::walls::{fill_pockets, inside, set_walls};
use crate::analysis::StepTable;
use crate::dice::Dice;
use crate::job;
use crate::model::{Area, Grid, Item, Mirror, Pos, Seat, Size, TileFlags};

pub const DEFAULT_DENSITY: u32 = 12;
pub const MAX_DENSITY: u32 = 40;

pub fn generate(size: Size, four_riders: bool, density: u32, dice: &mut Dice) -> Grid {
    let mirror = match (four_riders, dice.chance(60)) {
        (false, true) => Mirror::HalfTurn,
        (false, false) => Mirror::LeftRight,
        (true, true) if size.is_square() => Mirror::QuarterTurn,
        (true, _) => Mirror::Both,
    };
    let inside = inside(size);
    let stamp = |grid: &mut Grid, area: Area, is_wall: bool| {
        for image in mirror.areas(area, size) {
            set_walls(grid, image.intersection(inside), |_| is_wall);
        }
    };
    let mut grid = Grid::empty(size);
    set_walls(&mut grid, size.area(), |pos| !inside.contains(pos));

    let walls = grid.count(TileFlags::OBSTACLE)
        + inside.size().tiles() * density.min(MAX_DENSITY) as usize / 100;
    job::part(0.0..0.5, || {
        while let placed = grid.count(TileFlags::OBSTACLE)
            && placed < walls
        {
            job::report(placed, walls);
            stamp(&mut grid, random_block(inside, dice), true);
        }
    });

    let mut near_edge = |side: i32| dice.between(1 + side / 12..=(side / 4).max(1));
    let start = Pos::new(near_edge(size.width()), near_edge(size.height()));
    stamp(&mut grid, Area::around(start, 1), false);
    let mut unreached = StepTable::floor(&grid);
    job::part(0.5..0.75, || unreached.close_region(start));
    if mirror.images(start, size).any(|image| unreached.is_open(image)) {
        // The starts are cut off, so dig from each to the centre, two tiles wide on an even side.
        let centre = Pos::new((size.width() - 1) / 2, (size.height() - 1) / 2);
        let bend = Pos::new(centre.x, start.y);
        for (from, to) in
            [(start, bend), (bend, centre), (centre, Pos::new(size.width() / 2, size.height() / 2))]
        {
            stamp(&mut grid, Area::between(from, to), false);
        }
    }
    job::part(0.75..1.0, || fill_pockets(&mut grid, start));
    for (image, seat) in mirror.images(start, size).zip(Seat::ALL) {
        grid.set(image, &Item::Start(seat), true);
    }
    grid
}

/// A block or a bar, to the scale of the arena.
fn random_block(inside: Area, dice: &mut Dice) -> Area {
    let longest = (inside.width().min(inside.height()) / 3).clamp(2, 24);
    let length = dice.between(2..=longest);
    let thickness = dice.between(1..=(longest / 2).max(1));
    let size = if dice.chance(50) {
        Size::clamped(length, thickness)
    } else {
        Size::clamped(thickness, length)
    };
    let corner = Pos::new(
        dice.between(inside.min.x..=inside.end.x - size.width()),
        dice.between(inside.min.y..=inside.end.y - size.height()),
    );
    Area::at(corner, size)
}
