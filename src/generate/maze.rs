//! Mazes by randomised depth-first search, with rooms on the odd coordinates.

use super::walls::{inside, place_player_and_exit, set_walls};
use crate::dice::Dice;
use crate::job;
use crate::model::{Direction, Grid, Plane, Pos, Size};

pub fn generate(size: Size, loops: u32, dice: &mut Dice) -> Grid {
    let odd = |side: i32| side - (1 - side % 2);
    let odd_size = Size::clamped(odd(size.width()), odd(size.height()));
    let walls = job::part(0.0..0.6, || carve(odd_size, loops, dice));

    // A maze needs odd sides, so on an even side one wall near the middle is made two tiles thick.
    let squeeze = |at: i32, side: i32| if side % 2 == 0 && at > side / 4 * 2 { at - 1 } else { at };
    let mut grid = Grid::empty(size);
    set_walls(&mut grid, size.area(), |pos| {
        walls.get(Pos::new(squeeze(pos.x, size.width()), squeeze(pos.y, size.height())))
            != Some(false)
    });
    job::part(0.6..1.0, || place_player_and_exit(&mut grid, Pos::new(1, size.height() - 2)));
    grid
}

fn carve(size: Size, loops: u32, dice: &mut Dice) -> Plane<bool> {
    let mut walls = Plane::filled(size, true);
    let mut trail = vec![Pos::new(1, 1)];
    let mut rooms = 0;
    while let Some(&room) = trail.last() {
        walls.set(room, false);
        let mut directions = Direction::ALL;
        dice.shuffle(&mut directions);
        match directions.into_iter().find(|&way| walls.get(room.step(way).step(way)) == Some(true))
        {
            Some(way) => {
                walls.set(room.step(way), false);
                rooms += 1;
                job::report(rooms, size.tiles() / 4);
                trail.push(room.step(way).step(way));
            }
            None => {
                trail.pop();
                job::checkpoint();
            }
        }
    }
    for between_rooms in inside(size).positions().filter(|pos| (pos.x + pos.y) % 2 == 1) {
        job::checkpoint();
        if dice.chance(loops) {
            walls.set(between_rooms, false);
        }
    }
    walls
}
