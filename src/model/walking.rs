//! The rules of Explore: a level that never changes, a small state, and the one step from a state
//! to the next.

use super::{Blocked, BoardInPlay, Direction, Gains, LiveItem, Pos, StepRules, TileFlags, Travel};

/// All of a walk that play does not change.
#[derive(Debug)]
pub struct WalkLevel {
    in_play: BoardInPlay,
    start: Pos,
    /// The tiles that have something to take, in reading order.
    pickups: Vec<Pos>,
    /// How many an Exit asks for.
    pub gems: usize,
}

/// All of a walk that play changes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct WalkState {
    pub player: Pos,
    pub gains: Gains,
    /// A bit for each of the level's pickups.
    taken: Vec<u64>,
}

impl WalkState {
    fn has_taken(&self, pickup: usize) -> bool {
        self.taken[pickup / 64] >> (pickup % 64) & 1 == 1
    }
}

impl WalkLevel {
    pub fn new(in_play: BoardInPlay, start: Pos) -> Self {
        let (mut pickups, items): (Vec<Pos>, Vec<_>) =
            in_play.step_rules().places(LiveItem::can_be_picked_up).unzip();
        pickups.dedup();
        Self { gems: Gains::of(items, Travel::OnFoot).gems, in_play, start, pickups }
    }

    /// The state in which a walk begins. What lies under the start is taken.
    pub fn opening(&self) -> WalkState {
        let taken = vec![0; self.pickups.len().div_ceil(64)];
        let mut state = WalkState { player: self.start, gains: Gains::default(), taken };
        self.enter(&mut state, self.start);
        state
    }

    /// Makes a step. One that is blocked changes nothing.
    pub fn step(&self, state: &mut WalkState, way: Direction) -> Result<(), Blocked> {
        let next = self.step_rules(state).step(state.player, way)?;
        self.enter(state, next);
        Ok(())
    }

    fn enter(&self, state: &mut WalkState, pos: Pos) {
        state.player = pos;
        let pickup = self.pickups.binary_search_by_key(&(pos.y, pos.x), |it| (it.y, it.x));
        if let Some(pickup) = pickup.ok().filter(|&pickup| !state.has_taken(pickup)) {
            state.taken[pickup / 64] |= 1 << (pickup % 64);
            state.gains = state.gains.with(self.in_play.step_rules().items(pos), Travel::OnFoot);
        }
    }

    /// The state after `ways` from the opening.
    pub fn after(&self, ways: impl IntoIterator<Item = Direction>) -> WalkState {
        let mut state = self.opening();
        for way in ways {
            let _ = self.step(&mut state, way);
        }
        state
    }

    pub fn is_on_an_exit(&self, state: &WalkState) -> bool {
        self.in_play.grid.is_marked(state.player, TileFlags::EXIT)
    }

    pub fn is_won(&self, state: &WalkState) -> bool {
        self.is_on_an_exit(state) && state.gains.gems == self.gems
    }

    /// Where steps lead in that state.
    pub fn step_rules(&self, state: &WalkState) -> StepRules<'_> {
        self.in_play.step_rules().with_keys(state.gains.keys)
    }

    /// What is still to be taken in that state, in reading order.
    pub fn left_in(&self, state: &WalkState) -> impl Iterator<Item = (Pos, Gains)> {
        let left = self.pickups.iter().enumerate().filter(|&(pickup, _)| !state.has_taken(pickup));
        left.map(|(_, &pos)| (pos, Gains::of(self.in_play.step_rules().items(pos), Travel::OnFoot)))
    }
}
