//! Doors that can be walked round.

use std::collections::HashSet;

use super::greedy;
use super::key_search::{COPYING, EFFORT, KeySearch};
use crate::analysis::step_table::{Index, StepTable};
use crate::model::{Board, BoardInPlay, Colour, Direction, Item, Keys, LiveItem, Pos, WalkLevel};

#[derive(Default)]
pub struct Bypasses {
    /// The first tile and the colour of each door that can be walked round.
    pub doors: Vec<(Pos, Colour)>,
    /// The first door that was not tested because the effort ran out.
    pub untested: Option<Pos>,
}

/// The search stops after this many doors, since nobody reads more than a few warnings.
const MOST_FOUND: usize = 5;

/// A door can be walked round if a way joins its sides without a door of its colour, and the
/// board can be won without it. Door tiles that touch are one door. `win` is a winning walk.
pub fn bypasses(board: &Board, start: Pos, win: &[Direction]) -> Bypasses {
    let in_play = BoardInPlay::new(board);
    let step_rules = in_play.step_rules();
    let mut bypasses = Bypasses::default();
    let mut doors = step_rules.places(|item| matches!(item, LiveItem::Door(_))).peekable();
    if doors.peek().is_none() {
        return bypasses;
    }
    let open = StepTable::walkable(step_rules.with_keys(Keys::ALL));
    let mut is_walked = vec![false; open.indices()];
    step_rules.follow(start, win).for_each(|pos| is_walked[open.index(pos)] = true);
    let mut seen = HashSet::new();
    let mut effort = 0;
    let mut shut = [const { None }; 4];
    for (pos, door) in doors {
        let LiveItem::Door(colour) = door else { continue };
        if bypasses.doors.len() == MOST_FOUND || seen.contains(&open.index(pos)) {
            continue;
        }
        // A door on a portal leads to the twin, and not to the tiles beside it.
        if step_rules.twin(pos).is_some() {
            continue;
        }
        if effort > EFFORT {
            bypasses.untested = Some(pos);
            break;
        }
        let is_door = |index| step_rules.items(open.pos(index)).any(|item| item == door);
        let (tiles, sides) = extent(&open, open.index(pos), is_door, &mut seen);
        let shut = shut[colour as usize].get_or_insert_with(|| {
            StepTable::walkable(step_rules.with_keys(Keys::ALL - colour.into()))
        });
        if !are_joined(shut, &sides, &mut effort) {
            continue;
        }
        let mut wins_without = || {
            let mut sealed = board.clone();
            for &tile in &tiles {
                sealed.grid.set(open.pos(tile), &Item::Obstacle, true);
            }
            let holds_a_gem =
                |&tile: &Index| step_rules.items(open.pos(tile)).any(|item| item == LiveItem::Gem);
            let sealed = WalkLevel::new(&sealed, start);
            let level = KeySearch::new(&sealed, &sealed.opening());
            let wins = !tiles.iter().any(holds_a_gem) && greedy::walk(&level).is_some();
            effort += level.effort.get();
            wins
        };
        if !tiles.iter().any(|&tile| is_walked[tile]) || wins_without() {
            bypasses.doors.push((pos, colour));
        }
    }
    bypasses
}

/// The tiles of the door at `first`, and the open tiles beside them.
fn extent(
    open: &StepTable,
    first: Index,
    is_door: impl Fn(Index) -> bool,
    seen: &mut HashSet<Index>,
) -> (Vec<Index>, Vec<Index>) {
    seen.insert(first);
    let mut tiles = vec![first];
    let mut sides = Vec::new();
    let mut done = 0;
    while let Some(&tile) = tiles.get(done) {
        for next in open.ahead(tile).into_iter().filter(|&next| open.is_open_at(next)) {
            if is_door(next) {
                tiles.extend(seen.insert(next).then_some(next))
            } else {
                sides.push(next)
            }
        }
        done += 1;
    }
    sides.sort_unstable();
    sides.dedup();
    (tiles, sides)
}

/// Whether there are several sides, each with a way to or from the first.
fn are_joined(shut: &StepTable, sides: &[Index], effort: &mut usize) -> bool {
    let &[first, _, ..] = sides else { return false };
    let mut unreached = shut.clone();
    let mut leads_there = vec![false; shut.indices()];
    *effort += shut.indices() / COPYING + unreached.close_region(shut.pos(first));
    if shut.has_arrows() {
        shut.flood_backwards(first, |index| {
            *effort += 1;
            !std::mem::replace(&mut leads_there[index], true)
        });
    }
    sides.iter().all(|&side| leads_there[side] || !unreached.is_open_at(side))
}
