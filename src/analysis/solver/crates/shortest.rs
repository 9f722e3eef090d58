//! A* from push to push, for the fewest steps.
//!
//! Some levels have far fewer positions when they are pulled from the end than when they are pushed
//! from the start, and others far more. So both are tried, side by side.

use std::iter::successors;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::mover::{CrateMove, Mover, Sense};
use super::{CratePosition, Finding, Push, WalkableFloor, Warehouse};
use crate::analysis::solver::Effort;
use crate::job;

/// The limit on the work of each of the two searches, in the units of [`Mover`]'s `spent`.
const EFFORT: usize = 350_000_000;

#[derive(Clone, Copy)]
struct CrateArrival {
    position: CratePosition,
    steps: u32,
    /// The number of the visit that led here, and the push that did so.
    came_by: Option<(u32, Push)>,
}

/// An arrival that the search has expanded.
struct Visit {
    arrival: CrateArrival,
    /// The previous visit that had the Crates on the same tiles.
    earlier: Option<u32>,
}

pub fn search(warehouse: &Warehouse, effort: Effort) -> Finding {
    // A search that finishes lowers this limit to what it has spent, and the other runs up to the
    // limit. So the cheaper search gives the answer, however the threads are scheduled.
    let most = AtomicUsize::new(effort.of(EFFORT));
    let side = |sense| {
        let mut mover = Mover::new(warehouse, sense);
        let finding = one_way(&mut mover, &most)?;
        most.fetch_min(mover.spent, Relaxed);
        Some((mover.spent, finding))
    };
    let (pushed, pulled) = job::join(|| side(Sense::Push), || side(Sense::Pull));
    let first = pushed.into_iter().chain(pulled).min_by_key(|&(spent, _)| spent);
    first.map_or(Finding::OutOfEffort, |(_, finding)| finding)
}

fn one_way(mover: &mut Mover, most: &AtomicUsize) -> Option<Finding> {
    let starts = mover.starts().into_iter().map(|position| CrateArrival {
        position,
        steps: 0,
        came_by: None,
    });
    // The open arrivals, indexed by a lower bound on the steps of a win through them.
    let mut waiting = vec![Vec::from_iter(starts)];
    let (mut visits, mut last_of_arrangement) = (Vec::<Visit>::new(), Vec::new());
    let mut promise = 0;
    let mut best = None::<(u32, CrateArrival)>;
    while promise < waiting.len() && best.is_none_or(|(fewest, _)| fewest as usize > promise) {
        let Some(arrival @ CrateArrival { position, steps, .. }) = waiting[promise].pop() else {
            waiting[promise] = Vec::new();
            promise += 1;
            continue;
        };
        if mover.spent > most.load(Relaxed) {
            return None;
        }
        job::report(mover.spent, most.load(Relaxed));
        let arrangement = position.arrangement as usize;
        last_of_arrangement.resize(last_of_arrangement.len().max(arrangement + 1), None);
        let earlier = last_of_arrangement[arrangement];
        let visit = |number: Option<u32>| visits.get(number? as usize);
        let mut others =
            successors(visit(earlier), |later| visit(later.earlier)).map(|visit| visit.arrival);
        if others.clone().any(|other| other.position == position) {
            continue;
        }
        if let Some(more) = mover.steps_to_finish(position) {
            best = best
                .filter(|&(fewest, _)| fewest <= steps + more)
                .or(Some((steps + more, arrival)));
        }
        let is_beaten_on_foot = |floor: &WalkableFloor| {
            others.any(|other| {
                floor.is_reached(other.position.player)
                    && other.steps + u32::from(floor.distance(other.position.player)) <= steps
            })
        };
        let number = visits.len() as u32;
        for CrateMove { position, push, steps: more, bound } in
            mover.moves(position, is_beaten_on_foot)
        {
            let promise = promise.max((steps + more + bound) as usize);
            waiting.resize_with(waiting.len().max(promise + 1), Vec::new);
            waiting[promise].push(CrateArrival {
                position,
                steps: steps + more,
                came_by: Some((number, push)),
            });
        }
        last_of_arrangement[arrangement] = Some(number);
        visits.push(Visit { arrival, earlier });
    }
    let Some((_, last)) = best else { return Some(Finding::Impossible) };
    let back = successors(last.came_by, |&(before, _)| visits[before as usize].arrival.came_by);
    let mut pushes = Vec::from_iter(back.map(|(_, push)| push));
    if mover.sense == Sense::Push {
        pushes.reverse();
    }
    Some(Finding::Win(pushes))
}
