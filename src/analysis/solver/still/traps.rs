//! Where a walk can get stuck for good.
//!
//! A stuck walk stays stuck whatever it does next. So either it can go on to a Gem's tile, where
//! the [`Tour`] shows that it cannot win, or it is somewhere that leads to no Gem at all.

use super::key_search::{EXIT, GEM, KeySearch, SearchState};
use super::tour::{Gems, Stop, Tour};
use crate::analysis::step_table::{Index, Onward};
use crate::model::Keys;

/// A tile that leads to no Exit, and that a walk with all Gems can reach from one of `sources`.
pub fn before_an_exit(level: &KeySearch, sources: &[SearchState]) -> Option<Index> {
    let is_exit = |state: SearchState| level.targets[state.index] & EXIT != 0;
    first_trap(level, sources, is_exit, |state, _| is_exit(state))
}

/// A tile on which a walk can get stuck, on a board that has Gems and can be won.
pub fn with_gems(level: &KeySearch, tour: &Tour) -> Option<Index> {
    let is_gem = |state: SearchState| level.targets[state.index] & GEM != 0;
    let is_next_gem = |state, steps| steps > 0 && is_gem(state);
    let count = tour.stops.len();
    let flags =
        |stop: &Stop| Vec::from_iter((0..count).map(|to| stop.legs.iter().any(|leg| leg.0 == to)));
    let leads_to: Vec<Vec<bool>> = tour.stops.iter().map(flags).collect();
    // For each set of Gems taken, the stops at which a walk has just taken the last Gem of the set.
    let mut arrivals = vec![Vec::new(); tour.all_gems + 1];
    arrivals[0].push(0);
    // The stops at which a walk can be with Gems left, and with none left.
    let mut visited = [vec![false; count], vec![false; count]];
    for taken in 0..tour.all_gems {
        let mut stops = std::mem::take(&mut arrivals[taken]);
        let mut is_ahead = vec![false; count];
        let mut is_listed = vec![false; count];
        let mut done = 0;
        for &stop in &stops {
            is_listed[stop] = true;
        }
        while done < stops.len() {
            for &stop in &stops[std::mem::replace(&mut done, stops.len())..] {
                visited[0][stop] = true;
                is_ahead
                    .iter_mut()
                    .zip(&leads_to[stop])
                    .for_each(|(is_ahead, leads)| *is_ahead |= leads);
            }
            for next in 0..count {
                if !is_ahead[next] || std::mem::replace(&mut is_listed[next], true) {
                    continue;
                }
                let then = taken | tour.stops[next].gem;
                if !tour.can_win(then, next) {
                    let sources =
                        Vec::from_iter(stops[..done].iter().map(|&stop| tour.stops[stop].state));
                    let is_goal = |state| is_gem(state) && leads_on(tour, taken, state);
                    return first_trap(level, &sources, is_goal, is_next_gem);
                }
                if then == taken { &mut stops } else { &mut arrivals[then] }.push(next);
            }
        }
    }
    for &stop in &arrivals[tour.all_gems] {
        visited[1][stop] = true;
    }
    let [collecting, leaving] = visited.map(|visited| {
        let stops = tour.stops.iter().zip(visited);
        Vec::from_iter(stops.filter_map(|(stop, is_visited)| is_visited.then_some(stop.state)))
    });
    first_trap(level, &collecting, is_gem, is_next_gem).or_else(|| before_an_exit(level, &leaving))
}

/// Whether `state` is on a new Gem from which the board can be won.
fn leads_on(tour: &Tour, taken: Gems, state: SearchState) -> bool {
    let mut stops = tour.stops.iter().enumerate();
    stops.any(|(index, stop)| {
        stop.state == state && stop.gem & !taken != 0 && tour.can_win(taken | stop.gem, index)
    })
}

/// The nearest tile that a walk from `sources` can come to, and from which it can reach no goal.
fn first_trap(
    level: &KeySearch,
    sources: &[SearchState],
    is_goal: impl Fn(SearchState) -> bool,
    ends_walk: impl Fn(SearchState, u32) -> bool,
) -> Option<Index> {
    let reaching_keys = keys_that_reach(level, is_goal);
    let mut nearest: Option<(u32, Index)> = None;
    level.spread(sources, |state, steps| {
        if steps > 0 && reaching_keys[state.index] & bit(state.keys) == 0 {
            nearest = nearest.into_iter().chain([(steps, state.index)]).min();
            return Onward::Stop;
        }
        if ends_walk(state, steps) { Onward::NotThrough } else { Onward::Through }
    });
    nearest.map(|(_, index)| index)
}

/// For each tile, a bit for each set of keys with which a goal can be reached from there. A goal
/// is a tile with something on it.
fn keys_that_reach(level: &KeySearch, is_goal: impl Fn(SearchState) -> bool) -> Vec<u16> {
    let mut sets = vec![0_u16; level.targets.len()];
    let can_be_held =
        |&keys: &Keys| keys.contains(level.start.keys) && level.most_keys.contains(keys);
    for keys in Keys::every().rev().filter(can_be_held) {
        let table = level.table(keys);
        for (index, &targets) in
            level.targets.iter().enumerate().filter(|&(_, &targets)| targets != 0)
        {
            let held = keys | Keys::from_bits(targets);
            if is_goal(SearchState { index, keys })
                || (held != keys && sets[index] & bit(held) != 0)
            {
                table.flood_backwards(index, |from| {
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
