//! A breadth-first search of every state that a walk can come to.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::{Effort, Solution, Stuck, steps_to};
use crate::analysis::cut_off::CutOff;
use crate::job;
use crate::model::{Direction, Pos, WalkLevel, WalkState};

/// A board with no more positions than this is always mapped whole.
pub const SURE_POSITIONS: usize = 200_000;
/// Twice as many, to allow for states that differ only in a key or a Switch that opens nothing.
const MOST_STATES: usize = 2 * SURE_POSITIONS;
/// The most memory that the queued states may take.
const MOST_BYTES: usize = 256 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    ToAWin,
    Whole,
}

/// The states are numbered in the order in which they were found, so by their distance.
pub struct StateMap {
    players: Vec<Pos>,
    came_by: Vec<(u32, Direction)>,
    /// Each step that was made, as the state after it and the state before it.
    steps: Vec<(u32, u32)>,
    wins: Vec<u32>,
    /// The first state whose steps have not been tried. No later state's have been tried either.
    first_untried: usize,
}

impl StateMap {
    pub fn new(level: &WalkLevel, from: &WalkState, extent: Extent, effort: Effort) -> Self {
        let mut map = Self {
            players: vec![from.player],
            came_by: vec![(0, Direction::North)],
            steps: Vec::new(),
            wins: Vec::new(),
            first_untried: 0,
        };
        let mut numbers = FxHashMap::from_iter([(from.fingerprint(), 0)]);
        let mut waiting = VecDeque::from([from.clone()]);
        let most = effort.of(MOST_STATES);
        let cut_off = CutOff::new(level);
        while let Some(state) = waiting.pop_front() {
            let number = map.first_untried as u32;
            if level.is_won(&state) {
                map.wins.push(number);
                map.first_untried += 1;
                if extent == Extent::ToAWin {
                    break;
                }
                continue;
            }
            if numbers.len() > most || waiting.len() * state.bytes() > MOST_BYTES {
                break;
            }
            job::report(numbers.len(), most);
            let is_lost = cut_off.as_ref().is_some_and(|it| it.is_proved(&state));
            for way in Direction::ALL.into_iter().filter(|_| !is_lost) {
                let Ok(step) = level.step(&state, way) else { continue };
                let next = *numbers.entry(step.state.fingerprint()).or_insert_with(|| {
                    map.players.push(step.state.player);
                    map.came_by.push((number, way));
                    waiting.push_back(step.state);
                    map.players.len() as u32 - 1
                });
                map.steps.push((next, number));
            }
            map.first_untried += 1;
        }
        map
    }

    fn is_whole(&self) -> bool {
        self.first_untried == self.players.len()
    }

    /// `None` if the search hit its limit before finding a win or ruling one out.
    pub fn solution(&self) -> Option<Solution> {
        let steps = self.wins.first().map(|&win| steps_to(win as usize, &self.came_by));
        (steps.is_some() || self.is_whole()).then_some(Solution { steps, is_exact: true })
    }

    /// Finds a state that cannot be won, by searching backwards from the wins and untried states.
    pub fn stuck(mut self) -> Stuck {
        self.steps.sort_unstable();
        let mut may_win = vec![false; self.players.len()];
        let unknown = self.first_untried as u32..self.players.len() as u32;
        let mut waiting = Vec::from_iter(self.wins.iter().copied().chain(unknown));
        while let Some(state) = waiting.pop() {
            if !std::mem::replace(&mut may_win[state as usize], true) {
                let first = self.steps.partition_point(|&(after, _)| after < state);
                let leading_here =
                    self.steps[first..].iter().take_while(|&&(after, _)| after == state);
                waiting.extend(leading_here.map(|&(_, before)| before));
            }
        }
        match may_win.iter().position(|&may_win| !may_win) {
            Some(lost) => Stuck::At(self.players[lost]),
            None if self.is_whole() => Stuck::Never,
            None => Stuck::Unknown,
        }
    }
}
