//! Flood fill.

use crate::editor::Ink;
use crate::job;
use crate::model::{Area, Grid, Plane, Pos, Span};

/// The connected tiles that are like the one at `seed`: floor or Obstacle as it is, and with or
/// without `ink` as it is. Nothing outside `bounds` is looked at.
pub fn region(grid: &Grid, seed: Pos, ink: &Ink, bounds: Area) -> Vec<Span> {
    let bounds = bounds.intersection(grid.size().area());
    let kind = |pos| (grid.is_floor(pos), ink.is_on(grid, pos));
    let wanted = kind(seed);
    let mut taken = Plane::filled(bounds.size(), false);
    let mut spans = Vec::new();
    let mut tiles = 0;
    let mut seeds = vec![seed];
    while let Some(pos) = seeds.pop() {
        let is_wanted =
            |pos: Pos| taken.get(pos - bounds.min) == Some(false) && kind(pos) == wanted;
        if !is_wanted(pos) {
            continue;
        }
        job::report(tiles, bounds.size().tiles());
        let reach = |step: i32| {
            (1..).take_while(|far| is_wanted(pos + Pos::new(far * step, 0))).count() as i32
        };
        let span = Span { y: pos.y, start: pos.x - reach(-1), end: pos.x + reach(1) + 1 };
        for y in [pos.y - 1, pos.y + 1] {
            let mut was_wanted = false;
            let starts_a_run =
                |&next: &Pos| !std::mem::replace(&mut was_wanted, is_wanted(next)) && was_wanted;
            seeds.extend(Span { y, ..span }.positions().filter(starts_a_run));
        }
        let local = Span {
            y: span.y - bounds.min.y,
            start: span.start - bounds.min.x,
            end: span.end - bounds.min.x,
        };
        taken.row_mut(local.y)[local.columns()].fill(true);
        tiles += span.columns().len();
        spans.push(span);
    }
    spans
}
