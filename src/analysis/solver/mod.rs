//! Proving that Explore can be won, and how.
//!
//! This is the fast path for keys, doors, Gems, portals and arrows, and a test holds it equal to a
//! plain search through [`WalkLevel::step`]. A walk's state is its place, its keys and its Gems, which is too many to search at once. So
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
use crate::model::{Direction, Pos, WalkLevel, WalkState};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The shortest winning walk that was found.
    pub steps: Option<Vec<Direction>>,
    /// Whether it is proved that none is shorter, or that there is none.
    pub is_exact: bool,
}

/// Whether a walk on a board that can be won may come to where it no longer can.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stuck {
    Never,
    /// A tile that such a walk has come to, just after its point of no return.
    At(Pos),
    Unknown,
}

pub struct Solver<'a> {
    level: KeySearch<'a>,
    tour: Option<Tour>,
    pub solution: Solution,
}

impl<'a> Solver<'a> {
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
