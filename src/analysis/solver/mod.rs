//! Proving that Explore can be won, and how.
//!
//! [`state_map`] is a plain search through [`WalkLevel::step`], and serves every board. Tests check
//! that the fast paths, [`still`] and [`crates`], agree with it. If the plain search runs out of
//! effort, [`guided`] looks for any win.

mod crates;
mod guided;
mod state_map;
mod still;
#[cfg(test)]
mod tests;

use self::crates::Warehouse;
pub use self::state_map::SURE_POSITIONS;
use self::state_map::{Extent, StateMap};
use self::still::StillSolver;
pub use self::still::{MOST_GEMS, bypasses};
use super::reach::Reach;
use crate::job;
use crate::model::{Direction, LiveItem, Pos, TileFlags, WalkLevel, WalkState};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The shortest winning walk that was found.
    pub steps: Option<Vec<Direction>>,
    /// Whether it is proved that no walk is shorter than `steps`, or that no walk wins.
    pub is_exact: bool,
}

/// Whether the Player, on a board that can be won, can get into a state that cannot be won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stuck {
    Never,
    /// A tile on which the Player stands just after the step that made a win impossible.
    At(Pos),
    Unknown,
}

impl Solution {
    pub const IMPOSSIBLE: Self = Self { steps: None, is_exact: true };

    pub fn proves(&self, fewest: usize) -> bool {
        self.is_exact && self.steps.as_ref().is_some_and(|steps| steps.len() == fewest)
    }
}

/// How long to search where things move. It counts positions and not time, so that a board always
/// gets the same answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// For trying very many boards: a hundredth of the full effort.
    Glance,
    /// For trying a few boards: a tenth of the full effort.
    Brief,
    Full,
}

impl Effort {
    /// Scales a search's full limit down to this effort.
    fn of(self, full: usize) -> usize {
        match self {
            Self::Glance => full / 100,
            Self::Brief => full / 10,
            Self::Full => full,
        }
    }
}

pub fn solve(level: &WalkLevel, from: &WalkState, effort: Effort) -> Solution {
    if !level.has_moving_parts() {
        return StillSolver::new(level, from).solution;
    }
    if let Some(warehouse) = Warehouse::new(level, from) {
        return warehouse.solve(effort);
    }
    let plain =
        job::part(0.0..0.5, || StateMap::new(level, from, Extent::ToAWin, effort).solution());
    plain.unwrap_or_else(|| job::part(0.5..1.0, || solve_unmapped(level, from, effort)))
}

/// A win from the opening that is proved the shortest. Unlike `solve`, it has no fallback search.
pub fn shortest_win(level: &WalkLevel, effort: Effort) -> Option<Vec<Direction>> {
    let opening = level.opening();
    let solution = job::part(0.0..0.0, || match Warehouse::new(level, &opening) {
        Some(warehouse) => warehouse.prove(effort),
        None if level.has_moving_parts() => {
            StateMap::new(level, &opening, Extent::ToAWin, effort).solution()
        }
        None => Some(StillSolver::new(level, &opening).solution),
    });
    solution.filter(|solution| solution.is_exact)?.steps
}

/// The solution from the opening, and whether a walk can get stuck.
pub fn survey(level: &WalkLevel) -> (Solution, Stuck) {
    let opening = level.opening();
    if !level.has_moving_parts() {
        let solver = StillSolver::new(level, &opening);
        return (solver.solution.clone(), solver.stuck());
    }
    let (plain, stuck) = job::part(0.0..0.2, || {
        let map = StateMap::new(level, &opening, Extent::Whole, Effort::Full);
        (map.solution(), map.stuck())
    });
    // Of equally short walks, return the one that `solve` does, since ratings depend on the walk.
    let pushed = Warehouse::new(level, &opening)
        .map(|warehouse| job::part(0.2..1.0, || warehouse.solve(Effort::Full)));
    let proved = pushed.clone().filter(|solution| solution.is_exact).or(plain);
    match proved
        .or(pushed)
        .unwrap_or_else(|| job::part(0.2..1.0, || solve_unmapped(level, &opening, Effort::Full)))
    {
        solution if solution == Solution::IMPOSSIBLE => (solution, Stuck::Never),
        solution if solution.steps.is_none() => (solution, Stuck::Unknown),
        solution => (solution, stuck),
    }
}

fn solve_unmapped(level: &WalkLevel, from: &WalkState, effort: Effort) -> Solution {
    if is_hopeless(level, from) {
        Solution::IMPOSSIBLE
    } else {
        guided::search(level, from, effort)
    }
}

/// Whether Crates are too few, or something that a win needs is plainly out of reach.
fn is_hopeless(level: &WalkLevel, from: &WalkState) -> bool {
    let (step_rules, crates) = (level.step_rules(from), level.crates(from));
    let reach = Reach::new(step_rules, &[from.player]);
    let mut exits = step_rules.grid().marks().find(|marks| marks.contains(TileFlags::EXIT));
    let gems = level.left_in(from).filter(|(_, gains)| gains.gems > 0).map(|(pos, _)| pos);
    let targets = level.places_of(LiveItem::Target).filter(|&pos| !level.has_crate(from, pos));
    crates.len() < level.targets
        || gems.chain(targets).any(|pos| !reach.includes(pos))
        || (level.has_an_exit() && !exits.any(|exit| reach.includes(exit)))
        || (!level.has_an_exit() && level.targets == 0)
}

/// The steps to a node of a search, given each node's parent and the step from it. The root is 0.
pub fn steps_to(mut node: usize, came_by: &[(u32, Direction)]) -> Vec<Direction> {
    let mut steps = Vec::new();
    while node != 0 {
        steps.push(came_by[node].1);
        node = came_by[node].0 as usize;
    }
    steps.reverse();
    steps
}
