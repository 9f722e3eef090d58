use crate::analysis::StepTable;
use crate::model::{Barrier, BoardInPlay, Direction, Pos, TileFlags};

/// The steps from `from` to a clicked tile, or through it if it is a portal, by tiles that are known.
pub fn route(seen: &BoardInPlay, from: Pos, goal: Pos) -> Option<Vec<Direction>> {
    let step_rules = seen.step_rules().as_shown();
    let is_known_floor =
        |marks: TileFlags| !marks.intersects(TileFlags::OBSTACLE | TileFlags::HIDDEN);
    let known = StepTable::new(seen.grid.marks(), is_known_floor).on(step_rules);
    if !step_rules.barriers(goal).contains(&Some(Barrier::Portal)) {
        return known.is_open(goal).then(|| known.path(from, |pos| pos == goal))?;
    }
    let goes_through = |pos: Pos, way| {
        step_rules.wrapped(pos.step(way)) == goal && step_rules.step(pos, way).is_ok()
    };
    let way_in = |pos| Direction::ALL.into_iter().find(|&way| goes_through(pos, way));
    let mut steps = known.path(from, |pos| way_in(pos).is_some())?;
    steps.extend(way_in(step_rules.follow(from, &steps).last().unwrap_or(from)));
    Some(steps)
}
