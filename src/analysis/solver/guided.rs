//! Looking for any win, on a board that has too many states to map.
//!
//! States are grouped into kinds by the Player's tile, the doors and gates, and the progress made.
//! The search prefers a state whose kind it has seen least often, and then the nearest to a win. So
//! each gain in progress makes it explore the board afresh.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Effort, Solution, steps_to};
use crate::job;
use crate::model::{Direction, LiveItem, Pos, Step, TileChange, TileFlags, WalkLevel, WalkState};

/// The limit on work: bytes of states made, plus places checked to find the nearest.
const EFFORT: usize = 200 << 20;

#[derive(Clone, Copy)]
struct Bearing {
    /// How much further the Crates are from their nearest Targets than at the start, in tiles.
    haul: i32,
    /// The Gem or the Exit to make for.
    aim: Pos,
}

struct Guide {
    gems: Vec<Pos>,
    exits: Vec<Pos>,
    targets: Vec<Pos>,
    spent: usize,
}

impl Guide {
    fn aim(&mut self, state: &WalkState) -> Pos {
        let places = if state.gems_left > 0 { &self.gems } else { &self.exits };
        self.spent += places.len();
        let is_left = |pos: &&Pos| state.gems_left == 0 || !state.has(TileChange::GemTaken, **pos);
        let nearest = places.iter().filter(is_left).min_by_key(|pos| pos.distance(state.player));
        nearest.copied().unwrap_or(state.player)
    }

    fn distance_to_a_target(&mut self, pos: Pos) -> i32 {
        self.spent += self.targets.len();
        self.targets.iter().map(|target| target.distance(pos)).min().unwrap_or(0)
    }

    fn after(&mut self, before: &WalkState, mut bearing: Bearing, step: &Step) -> Bearing {
        self.spent += step.state.bytes() + step.slid_over.len();
        if let Some(&end) = step.crate_path.last() {
            bearing.haul +=
                self.distance_to_a_target(end) - self.distance_to_a_target(step.state.player);
        }
        if step.state.gems_left < before.gems_left {
            bearing.aim = self.aim(&step.state);
        }
        bearing
    }
}

pub fn search(level: &WalkLevel, from: &WalkState, effort: Effort) -> Solution {
    let marks = level.step_rules(from).grid().marks();
    let mut guide = Guide {
        gems: level.places_of(LiveItem::Gem).collect(),
        exits: marks.find(|marks| marks.contains(TileFlags::EXIT)).collect(),
        targets: level.places_of(LiveItem::Target).collect(),
        spent: 0,
    };
    let mut states = vec![Some((from.clone(), Bearing { haul: 0, aim: guide.aim(from) }))];
    let mut came_by = vec![(0, Direction::North)];
    let mut seen = FxHashSet::from_iter([from.fingerprint()]);
    let mut of_kind = FxHashMap::<_, u32>::default();
    let mut waiting = BinaryHeap::from([(Reverse(Default::default()), 0)]);
    while let Some((_, number)) = waiting.pop() {
        let Some((state, bearing)) = states[number].take() else { continue };
        if guide.spent > effort.of(EFFORT) {
            return Solution { steps: None, is_exact: false };
        }
        job::report(guide.spent, effort.of(EFFORT));
        for way in Direction::ALL {
            let Ok(step) = level.step(&state, way) else { continue };
            if !seen.insert(step.state.fingerprint()) {
                continue;
            }
            let bearing = guide.after(&state, bearing, &step);
            let next = step.state;
            came_by.push((number as u32, way));
            if level.is_won(&next) {
                return Solution { steps: Some(steps_to(states.len(), &came_by)), is_exact: false };
            }
            let progress = (next.gems_left + next.targets_left, bearing.haul);
            let kind = (next.player, progress, level.open_doors(&next), next.gates);
            let alike = *of_kind.entry(kind).and_modify(|alike| *alike += 1).or_default();
            waiting.push((
                Reverse((alike, progress, next.player.distance(bearing.aim))),
                states.len(),
            ));
            states.push(Some((next, bearing)));
        }
    }
    Solution::IMPOSSIBLE
}
