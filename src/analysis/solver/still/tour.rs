//! The best order in which to take the Gems: Held and Karp's search, with keys.

use std::collections::HashMap;

use super::key_search::{KeySearch, SearchState};
use super::legs::{LegFinder, Legs, NEVER};
use crate::job;
use crate::model::Direction;

/// With more Gems, there are too many sets of them to try.
pub const MOST_GEMS: usize = 12;

/// A set of Gems, with a bit for each.
pub type Gems = usize;

/// The start, or a Gem's tile with some set of keys in hand.
pub struct Stop {
    pub state: SearchState,
    /// The bit of the Gem on this stop's tile, or 0 for the start.
    pub gem: Gems,
    /// The stops that can be reached with no Gem between, and in how many steps.
    pub legs: Vec<(usize, u32)>,
    /// The fewest steps to an Exit with no Gem between.
    to_exit: u32,
}

pub struct Tour {
    /// The first stop is the start.
    pub stops: Vec<Stop>,
    pub all_gems: Gems,
    /// The fewest steps from each stop to each other.
    distances: Vec<Vec<u32>>,
    /// The fewest steps that win, by the Gems taken and then by the stop.
    to_win: Vec<u32>,
}

impl Tour {
    /// `None` where there is no Gem, or where the search would take too long.
    pub fn new(level: &KeySearch) -> Option<Self> {
        let stops = (1..=MOST_GEMS).contains(&level.gems.len()).then(|| stops(level))??;
        let distances = distances(&stops);
        let all_gems = (1 << level.gems.len()) - 1;
        let mut tour = Self { stops, all_gems, distances, to_win: Vec::new() };
        tour.to_win = tour.solve();
        Some(tour)
    }

    pub fn can_win(&self, taken: Gems, stop: usize) -> bool {
        self.steps_to_win(taken, stop) < NEVER
    }

    fn steps_to_win(&self, taken: Gems, stop: usize) -> u32 {
        self.to_win[taken * self.stops.len() + stop]
    }

    /// Computes `to_win`. A way may cross a Gem without counting it, as an extra Gem is harmless.
    fn solve(&self) -> Vec<u32> {
        let count = self.stops.len();
        let mut to_win = vec![NEVER; (self.all_gems + 1) * count];
        for (steps, row) in to_win[self.all_gems * count..].iter_mut().zip(&self.distances) {
            let via = row.iter().zip(&self.stops).map(|(far, stop)| far + stop.to_exit);
            *steps = via.fold(NEVER, u32::min);
        }
        let column = |to: usize| Vec::from_iter(self.distances.iter().map(|row| row[to]));
        let towards: Vec<Vec<u32>> = (0..count).map(column).collect();
        for taken in (0..self.all_gems).rev() {
            job::checkpoint();
            let (fewest, later) = to_win[taken * count..].split_at_mut(count);
            // Wide vectors make this several times as fast.
            pulp::Arch::new().dispatch(
                #[inline(always)]
                || {
                    for (to, stop) in
                        self.stops.iter().enumerate().filter(|(_, stop)| stop.gem & !taken != 0)
                    {
                        let onward = later[(stop.gem - 1) * count + to];
                        for (steps, far) in fewest.iter_mut().zip(&towards[to]) {
                            *steps = (far + onward).min(*steps);
                        }
                    }
                },
            );
        }
        to_win
    }

    pub fn walk(&self, level: &KeySearch) -> Option<Vec<Direction>> {
        let mut at = 0;
        let mut taken = 0;
        let mut steps = Vec::new();
        while taken != self.all_gems {
            let total = |&next: &usize| {
                self.distances[at][next] + self.steps_to_win(taken | self.stops[next].gem, next)
            };
            let new = (0..self.stops.len()).filter(|&next| self.stops[next].gem & !taken != 0);
            let next = new.min_by_key(total).filter(|next| total(next) < NEVER)?;
            let Stop { state: goal, gem, .. } = self.stops[next];
            steps
                .extend(level.route(self.stops[at].state, goal.keys, |index| index == goal.index)?);
            at = next;
            taken |= gem;
        }
        steps.extend(level.way_out(self.stops[at].state)?);
        Some(steps)
    }
}

fn stops(level: &KeySearch) -> Option<Vec<Stop>> {
    let stop = |state: SearchState| {
        let gem = level.gems.binary_search(&state.index).map_or(0, |number| 1 << number);
        Stop { state, gem, legs: Vec::new(), to_exit: NEVER }
    };
    let (mut stops, mut numbers) = (vec![stop(level.start)], HashMap::new());
    let (mut done, mut legs) = (0, LegFinder::new(level));
    while let Some(from) = stops.get(done).map(|stop| stop.state) {
        let Legs { to_gems: found, to_exit } = legs.from(from)?;
        for (state, steps) in found {
            let number = *numbers.entry(state).or_insert_with(|| {
                stops.push(stop(state));
                stops.len() - 1
            });
            stops[done].legs.push((number, steps));
        }
        stops[done].to_exit = to_exit;
        done += 1;
    }
    Some(stops)
}

/// The fewest steps between every two stops, by the Floyd-Warshall algorithm.
fn distances(stops: &[Stop]) -> Vec<Vec<u32>> {
    let mut distances = vec![vec![NEVER; stops.len()]; stops.len()];
    for (from, row) in distances.iter_mut().enumerate() {
        for &(to, steps) in stops[from].legs.iter().chain(&[(from, 0)]) {
            row[to] = steps;
        }
    }
    for via in 0..stops.len() {
        let onward = distances[via].clone();
        for row in distances.iter_mut().filter(|row| row[via] < NEVER) {
            let so_far = row[via];
            for (steps, more) in row.iter_mut().zip(&onward) {
                *steps = (so_far + more).min(*steps);
            }
        }
    }
    distances
}
