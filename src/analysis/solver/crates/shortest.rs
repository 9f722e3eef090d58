//! A* from push to push, for the fewest steps.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use indexmap::IndexMap;
use indexmap::map::Entry;
use rustc_hash::FxBuildHasher;

use super::mover::{Move, Mover, Sense};
use super::{Finding, Position, Push, Warehouse};
use crate::analysis::solver::Effort;
use crate::job;

/// In what a [`Mover`] counts.
const EFFORT: usize = 600_000_000;

struct Visit {
    steps: u32,
    came_by: Option<(u32, Push)>,
}

pub fn search(warehouse: &Warehouse, effort: Effort) -> Finding {
    let mut mover = Mover::new(warehouse, Sense::Push);
    let start = Position::from([&warehouse.crates[..], &[warehouse.player]].concat());
    let mut visits = IndexMap::<_, _, FxBuildHasher>::default();
    visits.insert(start, Visit { steps: 0, came_by: None });
    // The least promise first, and among equals the one that has come furthest.
    let mut waiting = BinaryHeap::from([(Reverse(0), 0, 0)]);
    while let Some((_, steps, number)) = waiting.pop() {
        let Some((position, _)) =
            visits.get_index(number as usize).filter(|(_, it)| it.steps == steps)
        else {
            continue;
        };
        if position.starts_with(&warehouse.targets) {
            let came_by = |number: u32| visits[number as usize].came_by;
            let back = std::iter::successors(came_by(number), |&(before, _)| came_by(before));
            let mut pushes = Vec::from_iter(back.map(|(_, push)| push));
            pushes.reverse();
            return Finding::Win(pushes);
        }
        if mover.spent > effort.of(EFFORT) {
            return Finding::OutOfEffort;
        }
        job::report(mover.spent, effort.of(EFFORT));
        for Move { position, push, steps: more, bound } in mover.moves(position) {
            let (steps, entry) = (steps + more, visits.entry(position));
            if !matches!(&entry, Entry::Occupied(old) if old.get().steps <= steps) {
                waiting.push((Reverse(steps + bound), steps, entry.index() as u32));
                entry.insert_entry(Visit { steps, came_by: Some((number, push)) });
            }
        }
    }
    Finding::Impossible
}
