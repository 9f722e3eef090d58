//! Heading for the Exit under the Race rule.

use super::easy::is_contested;
use crate::analysis::Field;
use crate::model::{Area, Direction, Marks, Plane, Pos, Seat};
use crate::rules::Position;

/// How far around itself a racer plans, in tiles, so that a move takes the same time on any board.
const REACH: i32 = 64;

#[derive(Default)]
pub struct Racer {
    /// An Exit beyond reach, kept because finding one means reading the whole board.
    far_exit: Option<Pos>,
    has_looked_far: bool,
}

impl Racer {
    /// The first step of a shortest way to an Exit that the screen shows, if there is one.
    pub fn towards_exit(&mut self, position: &Position, seat: Seat) -> Option<Direction> {
        let head = position.head(seat).filter(|_| position.rules().race)?;
        let window = Area::around(head, REACH).intersection(position.ground().size().area());
        let start = head - window.min;
        // A way that risks no collision in its first step is worth a detour.
        [true, false].into_iter().find_map(|is_careful| {
            let is_risky = |pos: Pos| {
                is_careful && pos.distance(head) == 1 && is_contested(position, seat, pos)
            };
            let is_open = |pos| position.looks_free(pos) && !is_risky(pos);
            let field = Field::new(
                &Plane::from_fn(window.size(), |pos| is_open(pos + window.min)),
                |open| open,
            );
            let path = field
                .path(start, |pos| pos != start && position.looks_like_goal(pos + window.min))
                .or_else(|| {
                    let exit =
                        self.far_exit(position, head).filter(|&exit| !window.contains(exit))?
                            - window.min;
                    let waypoint = nearest_reachable(field.clone(), start, exit);
                    field.path(start, |pos| pos == waypoint)
                })?;
            Direction::ALL.into_iter().find(|&way| path.get(1) == Some(&start.step(way)))
        })
    }

    fn far_exit(&mut self, position: &Position, head: Pos) -> Option<Pos> {
        if !std::mem::replace(&mut self.has_looked_far, true) {
            let shown = |marks: Marks| marks & (Marks::EXIT | Marks::HIDDEN) == Marks::EXIT;
            self.far_exit =
                position.ground().marks().find(shown).min_by_key(|&exit| exit.distance(head));
        }
        self.far_exit
    }
}

fn nearest_reachable(mut field: Field, from: Pos, target: Pos) -> Pos {
    let mut nearest = from;
    field.consume(from, |pos, _| {
        if pos.distance(target) < nearest.distance(target) {
            nearest = pos;
        }
        true
    });
    nearest
}
