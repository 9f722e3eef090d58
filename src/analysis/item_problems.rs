//! What is wrong with a board's keys, doors and portals, in plain words.

use super::problem::{Problem, error, warning};
use super::reach::Reach;
use super::walk_problems::gems_out_of_reach;
use crate::model::{Acting, Board, Colour, Grid, LiveItem, PORTALS, Pos, StepRules, TileFlags};

/// `reach` is from all `starts`. If the board `is_walked`, `walk_problems` reports its Gems.
pub(super) fn find(board: &Board, reach: &Reach, starts: &[Pos], is_walked: bool) -> Vec<Problem> {
    if board.details.acting == Acting::None {
        return Vec::from_iter(switched_off(&board.grid));
    }
    let mut problems = buried(board);
    problems.extend(on_a_portal(reach.step_rules));
    problems.extend(Colour::ALL.into_iter().filter_map(|colour| locked(colour, reach, starts)));
    problems.extend(idle_gates(reach.step_rules));
    problems.extend((1..=PORTALS).filter_map(|number| unpaired(reach.step_rules, number)));
    if !is_walked && !starts.is_empty() {
        problems.extend(gems_out_of_reach(reach).map(|(pos, text)| warning(pos, text)));
    }
    problems
}

fn switched_off(grid: &Grid) -> Option<Problem> {
    let mut items = LiveItem::places(grid, |item| item.acts_under(Acting::Fixed));
    let (pos, item) = items.next()?;
    let subject = match items.count() {
        0 => format!("The {item} at {pos} is only a name"),
        more => format!("The {item} at {pos} and {more} more are only names"),
    };
    Some(warning(pos, format!("{subject} until live_items is switched on")))
}

/// A warning for each kind of item that lies in a wall, placed at the first such item.
fn buried(Board { grid, details }: &Board) -> Vec<Problem> {
    let acts = |item: LiveItem| item.acts_under(details.acting);
    let mut kinds: Vec<(LiveItem, Pos, usize)> = Vec::new();
    for (pos, item) in LiveItem::places(grid, acts).filter(|&(pos, _)| !grid.is_floor(pos)) {
        match kinds.iter_mut().find(|(kind, ..)| *kind == item) {
            Some((.., more)) => *more += 1,
            None => kinds.push((item, pos, 0)),
        }
    }
    let problem = |(item, pos, more)| {
        let others = if more > 0 { format!(", like {more} more") } else { String::new() };
        warning(pos, format!("The {item} at {pos} is buried in a wall{others}"))
    };
    kinds.into_iter().map(problem).collect()
}

fn on_a_portal(step_rules: StepRules) -> Option<Problem> {
    step_rules.portals().iter().flatten().find_map(|&pos| {
        let is_exit = step_rules.grid().is_marked(pos, TileFlags::EXIT);
        let item = step_rules.items(pos).find(|item| item.row().acts_from == Acting::Moving);
        let what = if is_exit { "Exit".into() } else { item?.to_string() };
        Some(warning(pos, format!("The {what} at {pos} is on a portal, where nobody can stand")))
    })
}

/// Gates without a Switch, or a Switch without gates.
fn idle_gates(step_rules: StepRules) -> Option<Problem> {
    let gate = step_rules.places(|item| matches!(item, LiveItem::Gate | LiveItem::OpenGate)).next();
    match (gate, step_rules.places(|item| item == LiveItem::Switch).next()) {
        (Some((pos, gate)), None) => {
            Some(warning(pos, format!("The {gate} at {pos} has no Switch")))
        }
        (None, Some((pos, _))) => Some(warning(pos, format!("The Switch at {pos} has no Gate"))),
        _ => None,
    }
}

/// Why the doors of a colour never open.
fn locked(colour: Colour, reach: &Reach, starts: &[Pos]) -> Option<Problem> {
    let step_rules = reach.step_rules;
    let key = LiveItem::Key(colour);
    let door = LiveItem::Door(colour);
    let places = |wanted| step_rules.places(move |item| item == wanted).map(|(pos, _)| pos);
    let first_door = places(door).next().filter(|_| !step_rules.keys().contains(colour))?;
    let plate = LiveItem::Plate(colour);
    let key =
        if places(key).next().is_none() && places(plate).next().is_some() { plate } else { key };
    let Some(first_key) = places(key).next() else {
        let hint = if key.count_in(step_rules.grid()) > 0 { " outside the walls" } else { "" };
        return Some(warning(first_door, format!("The {door} at {first_door} has no {key}{hint}")));
    };
    starts.first()?;
    let unlocked = Reach::new(step_rules.with_keys(step_rules.keys() | colour.into()), starts);
    Some(match places(key).find(|&pos| unlocked.includes(pos)) {
        Some(pos) => warning(pos, format!("The {key} at {pos} is behind its own door")),
        None => warning(first_key, format!("The {key} at {first_key} is out of reach")),
    })
}

fn unpaired(step_rules: StepRules, number: u8) -> Option<Problem> {
    let portal = LiveItem::Portal(number);
    let ends = Vec::from_iter(step_rules.places(|item| item == portal).map(|(pos, _)| pos).take(3));
    let (place, message) = match ends[..] {
        [] => return None,
        [only] => (only, format!("{portal} at {only} has no twin")),
        [first, _] if step_rules.twin(first).is_some() => return None,
        [a, b] => (a, format!("{portal} at {a} and {b} shares a tile with another portal")),
        [a, b, c, ..] => (c, format!("{portal} is on more than two tiles: {a}, {b} and {c}")),
    };
    Some(error(place, message))
}
