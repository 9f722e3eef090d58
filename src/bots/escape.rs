//! Getting out of the way of the closing walls.

use std::borrow::Cow;
use std::collections::{HashSet, VecDeque};

use super::reflex::is_contested;
use super::surroundings::WINDOW;
use crate::bots::skill::Thinking;
use crate::model::{Area, Direction, Pos, Seat};
use crate::rules::{Position, VisiblePosition};

/// How many tiles a search for shelter looks at.
const HORIZON: usize = 400;
/// Counting stops at this many sheltered tiles, since more would be no better.
const AMPLE: usize = 60;

/// A bot treats walls that will close within this many ticks as already closed.
fn foresight(thinking: Thinking) -> usize {
    if thinking == Thinking::Habit { 6 } else { 14 }
}

/// The position to plan on, with the coming walls closed. Closing a ring copies the board, so on a
/// large board that is skipped while the walls are far from the rider.
pub fn with_coming_walls(position: &Position, seat: Seat, thinking: Thinking) -> Cow<'_, Position> {
    let window = Area::around(position.head(seat).unwrap_or_default(), WINDOW);
    let are_far = position.open_area_in(foresight(thinking)).intersection(window) == window;
    if are_far && position.size().is_large() && !position.rules().race {
        Cow::Borrowed(position)
    } else {
        position.with_walls_in(foresight(thinking))
    }
}

/// The quickest way to good shelter, for a rider whose tile is about to close.
pub fn from_the_walls(position: &Position, seat: Seat, thinking: Thinking) -> Option<Direction> {
    let head = position
        .head(seat)
        .filter(|&head| !position.open_area_in(foresight(thinking)).contains(head))?;
    let merit = |way| {
        let first = VisiblePosition::on(position).ahead(head, way)?;
        let (tiles, steps) = shelter(position, first, foresight(thinking));
        Some((tiles, !is_contested(position, seat, first), steps, way))
    };
    let ways = Direction::ALL.into_iter().filter_map(merit);
    // With no shelter in reach, take the longest way, which delays the crash.
    let rank = |&(tiles, is_safe, steps, _): &(usize, bool, i32, _)| {
        (tiles, is_safe, if tiles > 0 { -steps } else { steps })
    };
    ways.max_by_key(rank).map(|(.., way)| way)
}

/// How many sheltered tiles (still open after `foresight` ticks) can be reached in time from
/// `first`, and the steps to the nearest. With none, the steps to the farthest reachable tile.
fn shelter(position: &Position, first: Pos, foresight: usize) -> (usize, i32) {
    let visible = VisiblePosition::on(position);
    let lasting = position.open_area_in(foresight);
    let mut seen = HashSet::from([first]);
    let mut queue = VecDeque::from([(first, 1)]);
    let (mut tiles, mut distance) = (0, 0);
    while let Some((pos, steps)) =
        queue.pop_front().filter(|_| tiles < AMPLE && seen.len() < HORIZON)
    {
        if !position.open_area_in(steps.min(foresight)).contains(pos) {
            continue;
        }
        distance = if tiles == 0 { steps as i32 } else { distance };
        tiles += usize::from(lasting.contains(pos));
        queue.extend(
            visible.beside(pos).filter(|&next| seen.insert(next)).map(|next| (next, steps + 1)),
        );
    }
    (tiles, distance)
}
