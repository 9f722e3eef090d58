//! What the solver can tell a Player who asks for a hint.

use crate::analysis::{Effort, Solution, solve};
use crate::job;
use crate::model::{Direction, WalkLevel, WalkState};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hint {
    /// The steps up to and including the next push, or just the next step if nothing is pushed.
    Go(Vec<Direction>),
    /// The walk can no longer be won. It could this many steps ago.
    GoBack(usize),
}

impl Hint {
    /// `earlier` are the states that the walk has been in. The error says why there is no hint.
    pub fn find(
        level: &WalkLevel,
        earlier: &[&WalkState],
        now: &WalkState,
    ) -> Result<Self, &'static str> {
        match job::part(0.0..0.5, || solve(level, now, Effort::Full)) {
            Solution { steps: Some(mut steps), .. } => {
                let push = level.follow(now, &steps).position(|step| !step.crate_path.is_empty());
                steps.truncate(push.unwrap_or(0) + 1);
                Ok(Self::Go(steps))
            }
            Solution { is_exact: false, .. } => Err("No way to win was found from here"),
            // Once a walk is lost it stays lost, so a binary search finds the step that lost it.
            _ => match earlier
                .partition_point(|state| solve(level, state, Effort::Full) != Solution::IMPOSSIBLE)
            {
                0 => Err("This board cannot be won"),
                winnable => Ok(Self::GoBack(earlier.len() + 1 - winnable)),
            },
        }
    }
}
