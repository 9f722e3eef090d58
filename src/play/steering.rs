use std::collections::VecDeque;

use crate::model::Direction;

/// Enough for a U-turn and one more, and too few for a burst of keys to steer long afterwards.
const MOST_TURNS: usize = 3;

/// One person's turns, waiting for their ticks.
#[derive(Debug, Default)]
pub struct Steering {
    turns: VecDeque<Direction>,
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

    pub fn take(&mut self) -> Option<Direction> {
        self.turns.pop_front()
    }

    pub fn clear(&mut self) {
        self.turns.clear();
    }
}
