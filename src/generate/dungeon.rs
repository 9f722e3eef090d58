//! Rooms joined by corridors, with doors on the only way to the Exit.
//!
//! The board is cut into cells with a room in each, and the cells are joined as a tree. A door
//! closes a branch of the tree, and further corridors join only rooms between the same two doors.
//! So no door can be walked round, and each key lies before its door.

use super::walls::set_walls;
use crate::dice::Dice;
use crate::job;
use crate::model::{Area, Colour, Direction, Grid, Item, LiveItem, Pos, Size};

pub const MAX_KEYS: u32 = Colour::ALL.len() as u32;

/// About how many tiles a cell is wide, with one of its walls.
const CELL: i32 = 6;
const LOOP_PERCENT: u32 = 15;

struct Room {
    cell: Area,
    floor: Area,
    /// The previous room on the way from the start.
    parent: Option<usize>,
    /// How many rooms deep this room lies off the way to the Exit. 0 for a room on that way.
    detour: usize,
    /// How many doors lie between this room and the start.
    doors_before: usize,
}

/// The dungeon gets fewer than `keys` doors if it has too few rooms.
pub fn generate(size: Size, keys: u32, dice: &mut Dice) -> Grid {
    let cells =
        Size::clamped(((size.width() - 1) / CELL).max(2), ((size.height() - 1) / CELL).max(2));
    let mut rooms: Vec<Room> =
        cells.area().positions().map(|cell| room(cell, cells, size, dice)).collect();
    let order = join(&mut rooms, cells, dice);
    let way = way_to_the_farthest(&rooms, &order);
    let doors = (keys.min(MAX_KEYS) as usize).min(way.len() - 1);
    for (index, &room) in way.iter().enumerate() {
        rooms[room].doors_before = index * (doors + 1) / way.len();
    }
    let mut is_on_the_way = vec![false; rooms.len()];
    for &room in &way {
        is_on_the_way[room] = true;
    }
    for &room in order.iter().filter(|&&room| !is_on_the_way[room]) {
        let parent = rooms[room].parent.unwrap_or(room);
        rooms[room].detour = rooms[parent].detour + 1;
        rooms[room].doors_before = rooms[parent].doors_before;
    }

    let mut grid = Grid::empty(size);
    set_walls(&mut grid, size.area(), |_| true);
    let mut colours = Colour::ALL;
    dice.shuffle(&mut colours);
    for (index, room) in rooms.iter().enumerate() {
        job::report(index, rooms.len());
        set_walls(&mut grid, room.floor, |_| false);
        for other in neighbours(index, cells).filter(|&other| other > index) {
            let is_branch = room.parent == Some(other) || rooms[other].parent == Some(index);
            let stages = [room.doors_before, rooms[other].doors_before];
            if is_branch || (stages[0] == stages[1] && dice.chance(LOOP_PERCENT)) {
                let gap = dig(&mut grid, room, &rooms[other], dice);
                if stages[0] != stages[1] {
                    grid.set(gap, &LiveItem::Door(colours[stages[0].min(stages[1])]).into(), true);
                }
            }
        }
    }
    for (stage, &colour) in colours.iter().enumerate().take(doors) {
        let before =
            order.iter().map(|&room| &rooms[room]).filter(|room| room.doors_before == stage);
        if let Some(room) = before.max_by_key(|room| room.detour) {
            grid.set(room.floor.min, &LiveItem::Key(colour).into(), true);
        }
    }
    for (room, item) in [(way[0], Item::PLAYER), (way[way.len() - 1], Item::Exit)] {
        let floor = rooms[room].floor;
        grid.set(floor.min + Pos::new(floor.width() / 2, floor.height() / 2), &item, true);
    }
    grid
}

fn room(place: Pos, cells: Size, board: Size, dice: &mut Dice) -> Room {
    let wall = |at: Pos| {
        Pos::new(
            at.x * (board.width() - 1) / cells.width(),
            at.y * (board.height() - 1) / cells.height(),
        )
    };
    let cell = Area { min: wall(place) + Pos::new(1, 1), end: wall(place + Pos::new(1, 1)) };
    let mut side = |most: i32| dice.between(most.min(3)..=most);
    let size = Size::clamped(side(cell.width()), side(cell.height()));
    let spare = cell.end - cell.min - size.area().end;
    let floor =
        Area::at(cell.min + Pos::new(dice.between(0..=spare.x), dice.between(0..=spare.y)), size);
    Room { cell, floor, parent: None, detour: 0, doors_before: 0 }
}

fn neighbours(room: usize, cells: Size) -> impl Iterator<Item = usize> {
    let place = Pos::new(room as i32 % cells.width(), room as i32 / cells.width());
    let beside = Direction::ALL.into_iter().map(move |way| place.step(way));
    beside
        .filter(move |&pos| cells.contains(pos))
        .map(move |pos| (pos.y * cells.width() + pos.x) as usize)
}

/// Grows a tree from the bottom left, and returns the rooms, each after its parent. It mostly grows
/// from the newest room, which makes a long way, and sometimes from any, which makes side rooms.
fn join(rooms: &mut [Room], cells: Size, dice: &mut Dice) -> Vec<usize> {
    let first = rooms.len() - cells.width() as usize;
    let (mut order, mut growing) = (vec![first], vec![first]);
    while !growing.is_empty() {
        job::checkpoint();
        let pick = if dice.chance(70) { growing.len() - 1 } else { dice.below(growing.len()) };
        let is_new = |&room: &usize| room != first && rooms[room].parent.is_none();
        let new: Vec<usize> = neighbours(growing[pick], cells).filter(is_new).collect();
        if let Some(&room) = new.get(dice.below(new.len())) {
            rooms[room].parent = Some(growing[pick]);
            order.push(room);
            growing.push(room);
        } else {
            growing.swap_remove(pick);
        }
    }
    order
}

/// The rooms from the first to the one that is farthest from it.
fn way_to_the_farthest(rooms: &[Room], order: &[usize]) -> Vec<usize> {
    let mut depths = vec![0; rooms.len()];
    for &room in order {
        depths[room] = rooms[room].parent.map_or(0, |parent| depths[parent] + 1);
    }
    let farthest = order.iter().copied().max_by_key(|&room| depths[room]);
    let mut way: Vec<usize> = std::iter::successors(farthest, |&room| rooms[room].parent).collect();
    way.reverse();
    way
}

/// Joins two rooms, of which `first` is above or to the left, and returns the gap in their wall.
fn dig(grid: &mut Grid, first: &Room, second: &Room, dice: &mut Dice) -> Pos {
    let a = first.floor;
    let b = second.floor;
    let is_beside = first.cell.min.y == second.cell.min.y;
    // Where the rooms face each other the corridor is straight.
    let mut along = |from: i32, to: i32| dice.between(from.min(to - 1)..=to - 1);
    let (gap, inwards) = if is_beside {
        (
            Pos::new(first.cell.end.x, along(a.min.y.max(b.min.y), a.end.y.min(b.end.y))),
            Pos::new(1, 0),
        )
    } else {
        (
            Pos::new(along(a.min.x.max(b.min.x), a.end.x.min(b.end.x)), first.cell.end.y),
            Pos::new(0, 1),
        )
    };
    set_walls(grid, Area::between(gap, gap), |_| false);
    for (floor, from) in [(a, gap - inwards), (b, gap + inwards)] {
        let to = floor.clamp(from);
        let bend = if is_beside { Pos::new(to.x, from.y) } else { Pos::new(from.x, to.y) };
        set_walls(grid, Area::between(from, bend), |_| false);
        set_walls(grid, Area::between(bend, to), |_| false);
    }
    gap
}
