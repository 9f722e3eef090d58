//! The fast path for boards on which nothing moves: keys, doors, Gems, portals and arrows.
//!
//! A walk's state is its place, its keys and its Gems, which is too many to search at once. So
//! [`legs`] searches over place and keys, from each Gem to the others, and [`tour`] finds the
//! best order of the Gems from those distances.

mod doors;
mod greedy;
mod key_search;
mod legs;
#[cfg(test)]
mod tests;
mod tour;
mod traps;

pub use self::doors::bypasses;
use self::key_search::KeySearch;
pub use self::tour::MOST_GEMS;
use self::tour::Tour;
use super::{Solution, Stuck};
use crate::model::{WalkLevel, WalkState};

pub struct StillSolver<'a> {
    level: KeySearch<'a>,
    tour: Option<Tour>,
    pub solution: Solution,
}

impl<'a> StillSolver<'a> {
    pub fn new(level: &'a WalkLevel, state: &WalkState) -> Self {
        let level = KeySearch::new(level, state);
        let tour = Tour::new(&level);
        let solution = match &tour {
            Some(tour) => Solution { steps: tour.walk(&level), is_exact: true },
            None if level.gems.is_empty() => {
                Solution { steps: level.way_out(level.start), is_exact: true }
            }
            None if level.is_hopeless() => Solution { steps: None, is_exact: true },
            None => Solution { steps: greedy::walk(&level), is_exact: false },
        };
        Self { level, tour, solution }
    }

    pub fn stuck(&self) -> Stuck {
        let level = &self.level;
        let found = match (&self.solution, &self.tour) {
            (Solution { steps: None, is_exact: true }, _) => None,
            _ if level.is_reversible() => None,
            (Solution { steps: None, .. }, _) => return Stuck::Unknown,
            (_, Some(tour)) => traps::with_gems(level, tour),
            (_, None) => match traps::before_an_exit(level, &[level.start]) {
                None if !level.gems.is_empty() => return Stuck::Unknown,
                found => found,
            },
        };
        found.map_or(Stuck::Never, |index| Stuck::At(level.pos(index)))
    }
}
