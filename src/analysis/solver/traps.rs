//! Where a walk can get stuck for good.
//!
//! Whoever is stuck stays so. So a stuck walk can either go on to a Gem's tile, where the
//! [`Tour`] knows that it is stuck, or it is somewhere that leads to no Gem at all.

use super::level::{EXIT, GEM, Level, State};
use super::tour::{Gems, Tour};
use crate::analysis::field::{Index, Onward};
use crate::model::Keys;

/// For a walk that has all Gems at one of `sources`.
pub fn before_an_exit(level: &Level, sources: &[State]) -> Option<Index> {
    let is_exit = |state: State| level.things[state.index] & EXIT != 0;
    first_trap(level, sources, is_exit, |state, _| is_exit(state))
}

/// For a board that can be won.
pub fn with_gems(level: &Level, tour: &Tour) -> Option<Index> {
    let is_gem = |state: State| level.things[state.index] & GEM != 0;
    let is_next_gem = |state, steps| steps > 0 && is_gem(state);
    let count = tour.stops.len();
    let mut is_reached = vec![false; (tour.all_gems + 1) * count];
    is_reached[0] = true;
    let mut pending: Vec<(Gems, usize)> = vec![(0, 0)];
    // The stops at which a walk can be with Gems left, and with none left.
    let mut visited = [vec![false; count], vec![false; count]];
    while let Some((taken, at)) = pending.pop() {
        visited[usize::from(taken == tour.all_gems)][at] = true;
        for &(next, _) in tour.stops[at].legs.iter().filter(|_| taken != tour.all_gems) {
            let then = taken | tour.stops[next].gem;
            if std::mem::replace(&mut is_reached[then * count + next], true) {
                continue;
            }
            if !tour.can_win(then, next) {
                let leads_on = |state: State| {
                    let stop = tour.stops.iter().position(|stop| stop.state == state);
                    let gem = stop.map(|stop| (stop, tour.stops[stop].gem));
                    gem.is_some_and(|(stop, gem)| {
                        gem & !taken != 0 && tour.can_win(taken | gem, stop)
                    })
                };
                let is_goal = |state| is_gem(state) && leads_on(state);
                return first_trap(level, &[tour.stops[at].state], is_goal, is_next_gem);
            }
            pending.push((then, next));
        }
    }
    let [collecting, leaving] = visited.map(|visited| {
        let stops = tour.stops.iter().zip(visited);
        Vec::from_iter(stops.filter_map(|(stop, is_visited)| is_visited.then_some(stop.state)))
    });
    first_trap(level, &collecting, is_gem, is_next_gem).or_else(|| before_an_exit(level, &leaving))
}

/// The nearest tile that a walk from `sources` can come to, and from which it can reach no goal.
fn first_trap(
    level: &Level,
    sources: &[State],
    is_goal: impl Fn(State) -> bool,
    ends_walk: impl Fn(State, u32) -> bool,
) -> Option<Index> {
    let with_hope = keys_that_reach(level, is_goal);
    let mut nearest: Option<(u32, Index)> = None;
    level.spread(sources, |state, steps| {
        if steps > 0 && with_hope[state.index] & bit(state.keys) == 0 {
            nearest = nearest.into_iter().chain([(steps, state.index)]).min();
            return Onward::Stop;
        }
        if ends_walk(state, steps) { Onward::NotThrough } else { Onward::Through }
    });
    nearest.map(|(_, index)| index)
}

/// For each tile, a bit for each set of keys with which a goal can be reached from there. A goal
/// is a tile with something on it.
fn keys_that_reach(level: &Level, is_goal: impl Fn(State) -> bool) -> Vec<u16> {
    let mut sets = vec![0_u16; level.things.len()];
    let can_be_held =
        |&keys: &Keys| keys.contains(level.start.keys) && level.most_keys.contains(keys);
    for keys in Keys::every().rev().filter(can_be_held) {
        let field = level.field(keys);
        for (index, &things) in level.things.iter().enumerate().filter(|&(_, &things)| things != 0)
        {
            let held = keys | Keys::from_bits(things);
            if is_goal(State { index, keys }) || (held != keys && sets[index] & bit(held) != 0) {
                field.flood_backwards(index, |from| {
                    let is_new = sets[from] & bit(keys) == 0;
                    sets[from] |= bit(keys);
                    is_new
                });
            }
        }
    }
    sets
}

fn bit(keys: Keys) -> u16 {
    1 << keys.bits()
}
