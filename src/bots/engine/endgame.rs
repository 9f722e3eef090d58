//! Filling a space that no rival can enter: the longest path, by branch and bound.

use super::Budget;
use super::bitboard::{BitIndex, Bitboard};
use super::chambers::Chambers;
use crate::dice::Dice;
use crate::model::Direction;

/// The exact length of the longest path, for a space of a few tiles.
pub fn longest_path<B: Bitboard>(mut space: B, head: BitIndex, chambers: &mut Chambers) -> i32 {
    let bound = chambers.bound(&space, head);
    let mut longest = 0;
    for &direction in space.exits(head).iter() {
        if longest < bound {
            let next = B::step(head, direction);
            space.toggle(next);
            longest = longest.max(1 + longest_path(space, next, chambers));
            space.toggle(next);
        }
    }
    longest
}

/// How a rider chooses between steps that promise equally long paths.
#[derive(Clone, Copy, Default)]
pub struct Style {
    pub heading: Option<Direction>,
    /// The penalty for turning, on a scale where each free neighbour of the next tile costs 4.
    pub turn_cost: usize,
}

/// Makes `plan` as long a path from `head` as the budget allows. A valid plan never gets shorter,
/// so the thinking of earlier moves adds up. Returns whether the plan is proved the longest, in
/// which case the search stops early.
pub fn improve<B: Bitboard>(
    plan: &mut Vec<Direction>,
    space: B,
    head: BitIndex,
    style: Style,
    budget: &mut Budget,
    dice: &mut Dice,
) -> bool {
    let mut chambers = Chambers::default();
    let bound = chambers.bound(&space, head) as usize;
    plan.truncate(follow(plan, space, head).2);
    let mut filler = Filler {
        best: plan,
        path: Vec::with_capacity(bound),
        allowance: 0,
        style,
        chambers,
        budget,
        dice,
    };

    // Backtracking only improves the end of a path, so the search restarts from many points on it.
    let mut attempt = 0_usize;
    loop {
        let is_from_start = attempt.is_multiple_of(8);
        let kept = if is_from_start { 0 } else { filler.dice.below(filler.best.len()) };
        filler.path.clear();
        filler.path.extend(&filler.best[..kept]);
        filler.allowance = 2 * (bound - kept) + if is_from_start { 64 * attempt } else { 16 };
        let (mut rest, from, _) = follow(&filler.path, space, head);
        let is_complete = filler.extend(&mut rest, from);
        let is_proved = (is_complete && kept == 0) || filler.best.len() == bound;
        if is_proved || filler.budget.is_exhausted() {
            return is_proved;
        }
        attempt += 1;
    }
}

/// Follows `path` as far as it stays in `space`. Returns the space left, the head and the steps.
fn follow<B: Bitboard>(
    path: &[Direction],
    mut space: B,
    mut head: BitIndex,
) -> (B, BitIndex, usize) {
    for (steps, &direction) in path.iter().enumerate() {
        if !space.has(B::step(head, direction)) {
            return (space, head, steps);
        }
        head = B::step(head, direction);
        space.toggle(head);
    }
    (space, head, path.len())
}

struct Filler<'a> {
    best: &'a mut Vec<Direction>,
    path: Vec<Direction>,
    /// How many more positions this attempt may try.
    allowance: usize,
    style: Style,
    chambers: Chambers,
    budget: &'a mut Budget,
    dice: &'a mut Dice,
}

impl Filler<'_> {
    /// Tries to extend `path`. Returns whether every extension that could beat `best` was tried.
    fn extend<B: Bitboard>(&mut self, space: &mut B, head: BitIndex) -> bool {
        let mut options = [(0, 0, Direction::North); 4];
        let ways = space.exits(head);
        for (option, &direction) in options.iter_mut().zip(ways.iter()) {
            let next = B::step(head, direction);
            space.toggle(next);
            // Among equal steps, prefer one along a wall, which keeps the free tiles connected.
            let is_turn = self.path.last().copied().or(self.style.heading) != Some(direction);
            let turning = if is_turn { self.style.turn_cost } else { 0 };
            let openness = 4 * space.exits(next).len() + self.dice.below(5) + turning;
            *option = (self.chambers.bound(space, next) as usize + 1, openness, direction);
            space.toggle(next);
            self.budget.spend();
        }
        let options = &mut options[..ways.len()];
        options.sort_unstable_by_key(|&(steps, openness, _)| (std::cmp::Reverse(steps), openness));

        for &(steps, _, direction) in &*options {
            if self.path.len() + steps <= self.best.len() {
                break;
            }
            let next = B::step(head, direction);
            self.path.push(direction);
            self.allowance = self.allowance.saturating_sub(1);
            let can_go_on = self.allowance > 0 && !self.budget.is_exhausted();
            space.toggle(next);
            let is_complete = can_go_on && self.extend(space, next);
            space.toggle(next);
            if self.path.len() > self.best.len() {
                self.best.clone_from(&self.path);
            }
            self.path.pop();
            if !is_complete {
                return false;
            }
        }
        true
    }
}
