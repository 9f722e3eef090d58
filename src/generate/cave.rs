//! Caves by cellular automaton: random rock, smoothed until it clumps.

use super::walls::{farthest, fill_pockets, inside, place_player_and_exit, set_walls};
use crate::analysis::StepTable;
use crate::dice::Dice;
use crate::job;
use crate::model::{Grid, Plane, Pos, Size};

const ROCK_PERCENT: u32 = 44;
const SMOOTHING_PASSES: usize = 4;

pub fn generate(size: Size, dice: &mut Dice) -> Grid {
    let mut grid = Grid::empty(size);
    let mut rock_percent = ROCK_PERCENT;
    // A small or narrow cave can close up. Each try has less rock, and a try with none succeeds.
    let in_main_cave = loop {
        let rock = job::part(0.0..0.4, || smoothed_noise(size, rock_percent, dice));
        set_walls(&mut grid, size.area(), |pos| rock.get(pos) == Some(true));
        let largest = || StepTable::floor(&grid).regions().max_by_key(|&(_, tiles)| tiles);
        match job::part(0.4..0.55, largest) {
            Some((pos, tiles)) if 3 * tiles >= size.tiles() => break pos,
            _ => rock_percent = rock_percent.saturating_sub(4),
        }
    };
    job::part(0.55..0.7, || fill_pockets(&mut grid, in_main_cave));
    let start = job::part(0.7..0.85, || farthest(&grid, in_main_cave));
    job::part(0.85..1.0, || place_player_and_exit(&mut grid, start));
    grid
}

fn smoothed_noise(size: Size, rock_percent: u32, dice: &mut Dice) -> Plane<bool> {
    let is_border = |pos: Pos| !inside(size).contains(pos);
    let mut rock = Plane::from_fn(size, |pos| is_border(pos) || dice.chance(rock_percent));
    for pass in 0..SMOOTHING_PASSES {
        job::report(pass + 1, SMOOTHING_PASSES + 1);
        let rocks_around = |pos: Pos| {
            let in_row = |y| {
                rock.row(y)[pos.x as usize - 1..][..3].iter().filter(|&&is_rock| is_rock).count()
            };
            in_row(pos.y - 1) + in_row(pos.y) + in_row(pos.y + 1)
        };
        rock = Plane::from_fn(size, |pos| is_border(pos) || rocks_around(pos) >= 5);
    }
    rock
}
