//! Finds the steps for a click on a tile or a drag of a Crate, over tiles that have been seen.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::Walk;
use crate::analysis::{StepTable, steps_to};
use crate::job;
use crate::model::{Barrier, BoardInPlay, Direction, Pos, Step, TileChange, TileFlags, WalkState};

const MOST_STATES: usize = 2_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Errand {
    /// Walk to a tile, or through it if it is a portal.
    WalkTo(Pos),
    PushCrate {
        from: Pos,
        to: Pos,
    },
}

impl Errand {
    pub fn goal(self) -> Pos {
        let (Self::WalkTo(goal) | Self::PushCrate { to: goal, .. }) = self;
        goal
    }

    pub fn route(self, walk: &Walk) -> Option<Vec<Direction>> {
        match self {
            Self::WalkTo(goal) if !walk.level().has_moving_parts() => {
                among_still_items(walk.in_play(), walk.player(), goal)
            }
            _ => self.among_moving_items(walk),
        }
    }

    /// Searches for a route that pushes only the dragged Crate, breaks only the floor that it
    /// starts on, and swaps the gates only in its last step. Items on the way are picked up. A
    /// click beside the Player is an ordinary step, with none of these limits.
    fn among_moving_items(self, walk: &Walk) -> Option<Vec<Direction>> {
        let level = walk.level();
        let seen = walk.in_play();
        let start = walk.state();
        let dragged = if let Self::PushCrate { from, .. } = self { Some(from) } else { None };
        let mut waiting = VecDeque::from([(start.clone(), dragged, 0)]);
        let mut found = FxHashSet::from_iter([(start.player, dragged)]);
        let mut came_by = vec![(0, Direction::North)];
        while let Some((state, dragged, number)) =
            waiting.pop_front().filter(|_| found.len() < MOST_STATES)
        {
            job::checkpoint();
            for way in Direction::ALL {
                let Ok(step) = level.step(&state, way) else { continue };
                let pushed_to = step.crate_path.last().copied();
                let faces_goal = seen.step_rules().wrapped(state.player.step(way)) == self.goal();
                let is_done = match self {
                    Self::WalkTo(_) if faces_goal && number == 0 => return Some(vec![way]),
                    Self::WalkTo(goal) => {
                        step.state.player == goal
                            || (faces_goal && seen.step_rules().twin(goal).is_some())
                    }
                    Self::PushCrate { to, .. } => pushed_to == Some(to),
                };
                let is_allowed = (pushed_to.is_none() || dragged == Some(step.state.player))
                    && (is_done || step.state.gates == state.gates)
                    && !breaks_floor(start.player, &state, &step)
                    && !step.path().any(|pos| seen.grid.is_marked(pos, TileFlags::HIDDEN));
                if is_allowed && found.insert((step.state.player, pushed_to.or(dragged))) {
                    came_by.push((number, way));
                    if is_done {
                        return Some(steps_to(came_by.len() - 1, &came_by));
                    }
                    if !level.is_won(&step.state) {
                        waiting.push_back((
                            step.state,
                            pushed_to.or(dragged),
                            came_by.len() as u32 - 1,
                        ));
                    }
                }
            }
        }
        None
    }
}

/// Whether `step` makes a tile fall in, other than `spared`.
fn breaks_floor(spared: Pos, before: &WalkState, step: &Step) -> bool {
    let mut left = step.slid_over.iter().chain([&before.player]);
    left.any(|&pos| pos != spared && step.state.has(TileChange::Fallen, pos))
}

fn among_still_items(seen: &BoardInPlay, from: Pos, goal: Pos) -> Option<Vec<Direction>> {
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
