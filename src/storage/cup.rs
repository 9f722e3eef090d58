//! A cup as it is stored: what was chosen for it, and the scores so far.

use std::ops::RangeInclusive;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::{RiderName, Setup, Source};
use crate::error::{Result, invalid};
use crate::rules::{CupKind, Schedule};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cup {
    /// A random number, which tells this cup's matches from those of other cups.
    pub id: u64,
    pub kind: CupKind,
    /// The terms of every match. Its riders are all the entrants, each with a name of its own.
    pub setup: Setup,
    /// The matches use these boards in turn.
    pub boards: Vec<Source>,
    pub scores: Vec<[u32; 2]>,
    pub played_at: SystemTime,
}

/// Which match of which cup.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CupMatch {
    pub cup: u64,
    /// Counted from 0.
    pub index: usize,
}

impl Cup {
    pub const ENTRANTS: RangeInclusive<usize> = 3..=8;

    /// Refuses a stored cup that the window could not have created.
    pub(super) fn check(&self) -> Result<()> {
        let Setup { riders, pace, first_to, .. } = &self.setup;
        if !Self::ENTRANTS.contains(&riders.len()) || self.setup.has_program() || *first_to == 0 {
            return Err(invalid!("a cup is for 3 to 8 people and bots, and a match needs a win"));
        }
        pace.check()
    }

    pub fn schedule(&self) -> Schedule {
        Schedule::new(self.kind, self.setup.riders.len(), &self.scores)
    }

    pub fn is_won(&self) -> bool {
        self.schedule().winner.is_some()
    }

    pub fn name(&self, entrant: usize) -> &str {
        &self.setup.riders[entrant].name
    }

    pub fn has_entrant(&self, name: &RiderName) -> bool {
        self.setup.riders.iter().any(|rider| name.is(&rider.name))
    }

    pub fn next_match(&self) -> CupMatch {
        CupMatch { cup: self.id, index: self.scores.len() }
    }

    /// The set-up of the next match, or `None` once the cup is won.
    pub fn next_setup(&self) -> Option<Setup> {
        let riders = self.schedule().next()?.1.map(|entrant| self.setup.riders[entrant].clone());
        Some(Setup { riders: riders.into(), ..self.setup.clone() })
    }

    /// Every board once, starting with the next match's board.
    pub fn next_boards(&self) -> impl Iterator<Item = &Source> {
        self.boards.iter().cycle().skip(self.scores.len()).take(self.boards.len())
    }

    /// Such as "The cup: Ann against Ben".
    pub fn describe_next(&self) -> Option<String> {
        let (_, [first, second]) = self.schedule().next()?;
        Some(format!("The cup: {} against {}", self.name(first), self.name(second)))
    }
}
