use crate::analysis::Field;
use crate::model::{Barrier, Direction, Ground, Marks, Pos};

/// The steps from `from` to a clicked tile, or through it if it is a portal, by tiles that are known.
pub fn route(seen: &Ground, from: Pos, goal: Pos) -> Option<Vec<Direction>> {
    let terrain = seen.terrain().as_shown();
    let is_known_floor = |marks: Marks| !marks.intersects(Marks::OBSTACLE | Marks::HIDDEN);
    let known = Field::new(seen.grid.marks(), is_known_floor).on(terrain);
    if !terrain.barriers(goal).contains(&Some(Barrier::Portal)) {
        return known.is_open(goal).then(|| known.path(from, |pos| pos == goal))?;
    }
    let goes_through =
        |pos: Pos, way| terrain.wrapped(pos.step(way)) == goal && terrain.step(pos, way).is_ok();
    let way_in = |pos| Direction::ALL.into_iter().find(|&way| goes_through(pos, way));
    let mut steps = known.path(from, |pos| way_in(pos).is_some())?;
    steps.extend(way_in(terrain.follow(from, &steps).last().unwrap_or(from)));
    Some(steps)
}
