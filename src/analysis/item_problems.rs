//! What is wrong with a board's keys, doors and portals, in plain words.

use super::problem::{Problem, error, warning};
use super::reach::Reach;
use super::walk_problems::gems_out_of_reach;
use crate::model::{Board, Colour, Grid, LiveItem, Pos, Terrain};

/// `reach` is that of all `starts`. On a board that `is_walked`, the solver speaks of the Gems.
pub(super) fn find(board: &Board, reach: &Reach, starts: &[Pos], is_walked: bool) -> Vec<Problem> {
    if !board.details.live_items {
        return Vec::from_iter(switched_off(&board.grid));
    }
    let mut problems = Vec::from_iter(buried(&board.grid));
    problems.extend(Colour::ALL.into_iter().filter_map(|colour| locked(colour, reach, starts)));
    problems.extend((1..=LiveItem::PORTALS).filter_map(|number| unpaired(reach.terrain, number)));
    if !is_walked && !starts.is_empty() {
        problems.extend(gems_out_of_reach(reach).map(|(pos, text)| warning(pos, text)));
    }
    problems
}

fn switched_off(grid: &Grid) -> Option<Problem> {
    let (pos, item) = LiveItem::places(grid, |_| true).next()?;
    Some(warning(
        pos,
        format!("The {item} at {pos} is only a name until live_items is switched on"),
    ))
}

fn buried(grid: &Grid) -> Option<Problem> {
    let mut buried = LiveItem::places(grid, |_| true).filter(|&(pos, _)| !grid.is_floor(pos));
    let (pos, item) = buried.next()?;
    let others = match buried.count() {
        0 => String::new(),
        1 => ", and so is one more item".into(),
        more => format!(", and so are {more} more items"),
    };
    Some(warning(pos, format!("The {item} at {pos} is buried in a wall{others}")))
}

/// Why the doors of a colour never open.
fn locked(colour: Colour, reach: &Reach, starts: &[Pos]) -> Option<Problem> {
    let (terrain, key, door) = (reach.terrain, LiveItem::Key(colour), LiveItem::Door(colour));
    let places = |wanted| terrain.places(move |item| item == wanted).map(|(pos, _)| pos);
    let first_door = places(door).next().filter(|_| !terrain.keys().contains(colour))?;
    let Some(first_key) = places(key).next() else {
        return Some(warning(first_door, format!("The {door} at {first_door} has no {key}")));
    };
    starts.first()?;
    let unlocked = Reach::new(terrain.with_keys(terrain.keys() | colour.into()), starts);
    Some(match places(key).find(|&pos| unlocked.includes(pos)) {
        Some(pos) => warning(pos, format!("The {key} at {pos} is behind its own door")),
        None => warning(first_key, format!("The {key} at {first_key} is out of reach")),
    })
}

fn unpaired(terrain: Terrain, number: u8) -> Option<Problem> {
    let portal = LiveItem::Portal(number);
    let ends = Vec::from_iter(terrain.places(|item| item == portal).map(|(pos, _)| pos).take(3));
    let (place, message) = match ends[..] {
        [] => return None,
        [only] => (only, format!("{portal} at {only} has no twin")),
        [first, _] if terrain.twin(first).is_some() => return None,
        [a, b] => (a, format!("{portal} at {a} and {b} shares a tile with another portal")),
        [a, b, c, ..] => (c, format!("{portal} is on more than two tiles: {a}, {b} and {c}")),
    };
    Some(error(place, message))
}
