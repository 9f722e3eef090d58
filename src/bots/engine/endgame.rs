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

/// Which of several ways that promise as much a rider takes.
#[derive(Clone, Copy, Default)]
pub struct Style {
    pub heading: Option<Direction>,
    /// A free neighbour of the next tile costs 4.
    pub turn_cost: usize,
}

/// Makes `plan` as long a path from `head` as the budget allows. It never gets shorter, so the
/// thinking of earlier moves adds up. It returns whether the plan is proved the longest, and then
/// stops early.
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

    // Backtracking only ever mends the end of a path, so it starts again from many places.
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

/// What is left of `space` after as much of `path` as fits in it, where that ends, and its length.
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
    /// Tries the ways on from `path`, and returns whether it got through all that could be longer.
    fn extend<B: Bitboard>(&mut self, space: &mut B, head: BitIndex) -> bool {
        let mut options = [(0, 0, Direction::North); 4];
        let ways = space.exits(head);
        for (option, &direction) in options.iter_mut().zip(ways.iter()) {
            let next = B::step(head, direction);
            space.toggle(next);
            // Among equals, keeping to the walls leaves the rest in one piece.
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
