//! Looking for any win: pushing from the start and pulling from the Targets, until the two meet.
//!
//! A greedy search gets lost among positions that look nearly won and are not. So each side keeps
//! a queue for each number of Crates that are on its goals, and takes from them in turn.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::mover::{CrateMove, Mover, Sense};
use super::{CratePosition, Finding, Push, Warehouse};
use crate::analysis::solver::Effort;
use crate::job;

/// The limit on both sides' work together, in the units of [`Mover`]'s `spent`.
const EFFORT: usize = 250_000_000;

struct Side<'a> {
    mover: Mover<'a>,
    /// Each position, with the one before it and the push between them.
    came_by: IndexMap<CratePosition, Option<(usize, Push)>, FxBuildHasher>,
    queues: Vec<BinaryHeap<Reverse<(u32, usize)>>>,
    turn: usize,
}

impl<'a> Side<'a> {
    fn new(warehouse: &'a Warehouse, sense: Sense) -> Self {
        let mover = Mover::new(warehouse, sense);
        let queues = vec![BinaryHeap::new(); warehouse.crates.len() + 1];
        let mut side = Self { mover, came_by: IndexMap::default(), queues, turn: 0 };
        for start in side.mover.starts() {
            side.add(start, None, 0);
        }
        side
    }

    /// Queues a position and returns its number, unless the position has been seen before.
    fn add(
        &mut self,
        position: CratePosition,
        came_by: Option<(usize, Push)>,
        bound: u32,
    ) -> Option<usize> {
        let position = self.mover.normalised(position);
        let placed =
            self.mover.crates(position).iter().filter(|&&tile| self.mover.is_goal(tile)).count();
        let number = self.came_by.len();
        self.came_by.entry(position).or_insert(came_by);
        (self.came_by.len() > number).then(|| {
            self.queues[placed].push(Reverse((bound, number)));
            number
        })
    }

    /// Expands a queued position, and returns the new ones' numbers. `None` if none is queued.
    fn advance(&mut self) -> Option<Vec<usize>> {
        let count = self.queues.len();
        let mut turns = (1..=count).map(|later| (self.turn + later) % count);
        self.turn = turns.find(|&turn| !self.queues[turn].is_empty())?;
        let Reverse((_, number)) = self.queues[self.turn].pop()?;
        let moves = self.mover.moves(*self.came_by.get_index(number)?.0, |_| false);
        let add = |CrateMove { position, push, bound, .. }| {
            self.add(position, Some((number, push)), bound)
        };
        Some(moves.into_iter().filter_map(add).collect())
    }

    /// This side's number for the position that `other` calls `number`, if both have reached it.
    fn number_for(&self, other: &Self, number: usize) -> Option<usize> {
        let (&position, _) = other.came_by.get_index(number)?;
        let arrangement = self.mover.arrangement(other.mover.crates(position))?;
        self.came_by.get_index_of(&CratePosition { arrangement, ..position })
    }

    /// The pushes from position `number` back to where this side began.
    fn pushes_from(&self, number: usize) -> Vec<Push> {
        let back = std::iter::successors(self.came_by[number], |&(before, _)| self.came_by[before]);
        back.map(|(_, push)| push).collect()
    }
}

pub fn search(warehouse: &Warehouse, effort: Effort) -> Finding {
    let mut sides = [Sense::Push, Sense::Pull].map(|sense| Side::new(warehouse, sense));
    loop {
        let spent = sides.each_ref().map(|side| side.mover.spent);
        if spent[0] + spent[1] > effort.of(EFFORT) {
            return Finding::OutOfEffort;
        }
        job::report(spent[0] + spent[1], effort.of(EFFORT));
        let ours = usize::from(spent[1] < spent[0]);
        let Some(found) = sides[ours].advance() else { return Finding::Impossible };
        for number in found {
            let numbers = sides.each_ref().map(|side| side.number_for(&sides[ours], number));
            if let [Some(pushed), Some(pulled)] = numbers {
                let pushes = sides[0].pushes_from(pushed).into_iter().rev();
                return Finding::Win(pushes.chain(sides[1].pushes_from(pulled)).collect());
            }
        }
    }
}
