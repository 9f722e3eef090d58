//! A model of someone who tries a level for the first time. Walking costs it nothing. It makes the
//! move that looks best, pushes no Crate into a corner, cuts off no Gem with its trail, and goes
//! back when it gets no further.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use crate::analysis::cut_off::CutOff;
use crate::dice::Dice;
use crate::job;
use crate::model::{Direction, LiveItem, Pos, Step, TileChange, TileFlags, WalkLevel, WalkState};

/// The newcomer gives up an attempt at a level after trying this many steps.
const PATIENCE: usize = 600_000;
/// The newcomer looks at no more than this many Crates, and likewise Gems, Exits and Targets.
const MOST_PLACES: usize = 64;

pub struct Newcomer<'a> {
    level: &'a WalkLevel,
    drawn_crates: Vec<Pos>,
    targets: Vec<Pos>,
    gems: Vec<Pos>,
    exits: Vec<Pos>,
    cut_off: Option<CutOff>,
}

/// Whether `step` does more than walk to the next tile.
pub fn is_a_move(before: &WalkState, step: &Step) -> bool {
    !step.slid_over.is_empty() || !step.state.differs_only_in_player(before)
}

impl<'a> Newcomer<'a> {
    pub fn new(level: &'a WalkLevel) -> Self {
        let exits = level
            .step_rules(&level.opening())
            .grid()
            .marks()
            .find(|marks| marks.contains(TileFlags::EXIT));
        let [drawn_crates, targets, gems] = [LiveItem::Crate, LiveItem::Target, LiveItem::Gem]
            .map(|item| level.places_of(item).take(MOST_PLACES).collect());
        Self {
            level,
            drawn_crates,
            targets,
            gems,
            exits: exits.take(MOST_PLACES).collect(),
            cut_off: CutOff::new(level),
        }
    }

    /// How far from a win a state looks, to someone who sees no walls.
    pub fn looks(&self, state: &WalkState) -> i32 {
        let moved = state.tiles_with(TileChange::Crate);
        let crates = self
            .drawn_crates
            .iter()
            .copied()
            .chain(moved)
            .filter(|&pos| self.level.has_crate(state, pos));
        let mut loose = Vec::from_iter(crates.filter(|pos| !self.targets.contains(pos)));
        let mut haul = 0;
        for &target in self.targets.iter().filter(|&&pos| !self.level.has_crate(state, pos)) {
            let nearest = (0..loose.len()).min_by_key(|&index| loose[index].distance(target));
            haul += nearest.map_or(0, |index| loose.swap_remove(index).distance(target));
        }
        let to_an_exit =
            self.exits.iter().map(|exit| exit.distance(state.player)).min().unwrap_or(0);
        let to_a_gem = self.gems_in(state).map(|gem| gem.distance(state.player)).min().unwrap_or(0);
        let size = self.level.step_rules(state).grid().size();
        let worth_of_a_task = size.width() + size.height();
        match state.gems_left + state.targets_left {
            0 => to_an_exit,
            _ => haul + to_a_gem + worth_of_a_task * (state.gems_left as i32 + 1),
        }
    }

    fn gems_in(&self, state: &WalkState) -> impl Iterator<Item = Pos> {
        self.gems.iter().copied().filter(|&gem| !state.has(TileChange::GemTaken, gem))
    }

    fn corners_a_crate(&self, step: &Step) -> bool {
        let Some(&end) = step.crate_path.last() else { return false };
        let step_rules = self.level.step_rules(&step.state);
        let is_wall =
            |way: Direction| !step_rules.grid().is_floor(step_rules.wrapped(end.step(way)));
        let is_held = |way: Direction| is_wall(way) || is_wall(way.opposite());
        self.drawn_crates.len() == self.targets.len()
            && !self.targets.contains(&end)
            && is_held(Direction::North)
            && is_held(Direction::East)
    }

    /// How many positions the newcomer tries that are not on its way to a win. `seed` breaks ties.
    pub fn wrong_positions(&self, seed: u64) -> usize {
        let mut dice = Dice::new(seed);
        let mut states = vec![(self.level.opening(), 0)];
        let mut waiting = BinaryHeap::from([(Reverse(0), 0, 0)]);
        let (mut walked, mut positions) = (FxHashSet::default(), 0_usize);
        while let Some((.., number)) = waiting.pop().filter(|_| 4 * walked.len() < PATIENCE) {
            let (first, moves) = states[number].clone();
            if !walked.insert(first.fingerprint()) {
                continue;
            }
            job::checkpoint();
            let mut around = vec![first];
            while let Some(state) = around.pop() {
                if self.level.is_won(&state) {
                    return positions.saturating_sub(moves);
                }
                for step in
                    Direction::ALL.into_iter().filter_map(|way| self.level.step(&state, way).ok())
                {
                    if !is_a_move(&state, &step) {
                        around
                            .extend(walked.insert(step.state.fingerprint()).then_some(step.state));
                    } else if !self.corners_a_crate(&step)
                        && !self.cut_off.as_ref().is_some_and(|it| it.is_plain(&step.state))
                        && !walked.contains(&step.state.fingerprint())
                    {
                        waiting.push((Reverse(self.looks(&step.state)), dice.bits(), states.len()));
                        states.push((step.state, moves + 1));
                    }
                }
            }
            positions += 1;
        }
        positions
    }
}
