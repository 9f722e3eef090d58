//! Heading for the Exit under the Race rule.

use super::reflex::is_contested;
use crate::analysis::StepTable;
use crate::model::{Area, Direction, Keys, Passage, Plane, Pos, Seat, TileFlags};
use crate::rules::{Position, VisiblePosition};

/// How far around itself a racer plans, in tiles, so that a move takes the same time on any board.
const REACH: i32 = 64;

#[derive(Default)]
pub struct Racer {
    /// An Exit beyond reach, kept because finding one means reading the whole board.
    far_exit: Option<Pos>,
    has_looked_far: bool,
}

impl Racer {
    /// The first step of a shortest way to an Exit that the screen shows, or to a key that is
    /// needed on the way there.
    pub fn towards_exit(&mut self, position: &Position, seat: Seat) -> Option<Direction> {
        let head = position.head(seat).filter(|_| position.rules().race)?;
        let ahead = VisiblePosition::on(position).beside(head);
        let risky: Vec<Pos> = ahead.filter(|&pos| is_contested(position, seat, pos)).collect();
        let step_rules = position.in_play().step_rules();
        // A way that risks no collision in its first step is worth a detour.
        [&risky[..], &[]].into_iter().find_map(|avoided| {
            let path = if step_rules.is_plain() || step_rules.grid().size().is_large() {
                self.by_plain_floor(position, head, avoided)
            } else {
                by_any_means(position, seat, avoided)
            };
            path?.first().copied()
        })
    }

    fn by_plain_floor(
        &mut self,
        position: &Position,
        head: Pos,
        avoided: &[Pos],
    ) -> Option<Vec<Direction>> {
        let step_rules = position.in_play().step_rules().as_shown();
        let window = Area::around(head, REACH).intersection(step_rules.grid().size().area());
        let is_open = |pos| {
            VisiblePosition::on(position).is_unused(pos)
                && step_rules.barriers(pos) == [None; 4]
                && !avoided.contains(&pos)
        };
        let open = Plane::from_fn(window.size(), |pos| is_open(pos + window.min));
        let table = StepTable::new(&open, |open| open);
        let start = head - window.min;
        table
            .path(start, |pos| {
                pos != start && VisiblePosition::on(position).is_goal(pos + window.min)
            })
            .or_else(|| {
                let exit = self.far_exit(position, head).filter(|&exit| !window.contains(exit))?;
                let waypoint = nearest_reachable(table.clone(), start, exit - window.min);
                table.path(start, |pos| pos == waypoint)
            })
    }

    fn far_exit(&mut self, position: &Position, head: Pos) -> Option<Pos> {
        if !std::mem::replace(&mut self.has_looked_far, true) {
            let shown =
                |marks: TileFlags| marks & (TileFlags::EXIT | TileFlags::HIDDEN) == TileFlags::EXIT;
            self.far_exit =
                position.in_play().grid.marks().find(shown).min_by_key(|&exit| exit.distance(head));
        }
        self.far_exit
    }
}

/// A way to an Exit that may use portals and wrapping edges, or to a key if a door blocks the way.
fn by_any_means(position: &Position, seat: Seat, avoided: &[Pos]) -> Option<Vec<Direction>> {
    let head = position.head(seat)?;
    let step_rules = position.in_play().step_rules().as_shown();
    let is_open = |pos| {
        let is_floor =
            step_rules.grid().is_floor(pos) || VisiblePosition::on(position).is_covered(pos);
        is_floor && VisiblePosition::on(position).is_unused(pos) && !avoided.contains(&pos)
    };
    let floor = StepTable::new(&Plane::from_fn(step_rules.grid().size(), is_open), |open| open);
    let to_exit = |from, keys| {
        let table = floor.clone().on(step_rules.with_keys(keys));
        table.path(from, |pos| pos != from && VisiblePosition::on(position).is_goal(pos))
    };
    to_exit(head, step_rules.keys()).or_else(|| {
        let all = step_rules.keys() | step_rules.key_places().map(|(_, keys)| keys).collect();
        let way = to_exit(head, all)?;
        let doors = step_rules.follow(head, &way).flat_map(|pos| step_rules.items(pos));
        let needed = Keys::from_iter(doors.map(|item| match item.row().passage {
            Passage::Locked(colour) => colour.into(),
            _ => Keys::NONE,
        }));
        // A key in a dead end would be the rider's last tile.
        let is_worth_it = |pos| {
            (step_rules.keys_at(pos) & needed) - step_rules.keys() != Keys::NONE
                && Direction::ALL.iter().filter(|&&way| step_rules.step(pos, way).is_ok()).count()
                    > 1
        };
        let to_key = floor.clone().on(step_rules).path(head, is_worth_it)?;
        // The key opens the door for the rivals too, so it must leave this rider the nearest.
        let onward = to_exit(step_rules.follow(head, &to_key).last()?, all)?.len();
        position
            .rivals(seat)
            .all(|(_, rival)| to_exit(rival, all).is_none_or(|way| way.len() > onward))
            .then_some(to_key)
    })
}

fn nearest_reachable(mut table: StepTable, from: Pos, target: Pos) -> Pos {
    let mut nearest = from;
    table.consume(from, |pos| {
        if pos.distance(target) < nearest.distance(target) {
            nearest = pos;
        }
    });
    nearest
}
