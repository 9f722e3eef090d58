use std::collections::VecDeque;

use crate::model::Direction;
use crate::rules::Move;

/// How many turns can be queued: a U-turn and one more. A longer queue would steer on too long.
const MOST_TURNS: usize = 3;

/// What a person does with a key or a pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Go(Direction),
    /// A turn relative to the rider's heading: north is straight on, and east is to its right.
    Turn(Direction),
    /// The boost key is pressed (`true`) or released.
    Boost(bool),
}

/// One person's turns, waiting for their ticks, and their boost key.
#[derive(Debug, Default)]
pub struct Steering {
    turns: VecDeque<Direction>,
    is_boost_held: bool,
    /// Remembers a tap between two ticks, so that it counts for the next one.
    was_boost_pressed: bool,
}

impl Steering {
    /// Queues a turn. A key for straight back is ignored, and so is one for straight on, unless
    /// each step needs a key.
    pub fn press(
        &mut self,
        direction: Direction,
        heading: Option<Direction>,
        counts_straight_on: bool,
    ) {
        let last = self.turns.back().copied().or(heading);
        let is_no_turn = last == Some(direction) && !counts_straight_on;
        if !is_no_turn && last != Some(direction.opposite()) && self.turns.len() < MOST_TURNS {
            self.turns.push_back(direction);
        }
    }

    pub fn next(&self) -> Option<Direction> {
        self.turns.front().copied()
    }

    pub fn last(&self) -> Option<Direction> {
        self.turns.back().copied()
    }

    pub fn hold_boost(&mut self, is_held: bool) {
        self.is_boost_held = is_held;
        self.was_boost_pressed |= is_held;
    }

    /// Takes this tick's move. A boost that has run out needs a new press, or it would stutter.
    pub fn take(&mut self, straight_on: Direction, can_boost: bool) -> Move {
        let first = self.turns.pop_front().unwrap_or(straight_on);
        self.is_boost_held &= can_boost;
        if (std::mem::take(&mut self.was_boost_pressed) || self.is_boost_held) && can_boost {
            Move::Boost(first, self.turns.pop_front().unwrap_or(first))
        } else {
            Move::Ride(first)
        }
    }

    pub fn clear(&mut self) {
        self.turns.clear();
    }
}
