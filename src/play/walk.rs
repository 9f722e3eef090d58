//! Walking a board as its Player, with steps and restarts that can be taken back.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::SoundCue;
use super::seen_board::SeenBoard;
use crate::analysis::{Solution, Solver, StepTable};
use crate::error::{Result, invalid};
use crate::model::{
    Barrier, Blocked, Board, BoardInPlay, Direction, Name, Pos, Seat, WalkLevel, WalkState,
};

#[derive(Clone)]
struct Footstep {
    from: Pos,
    way: Direction,
    picked_up: Vec<Name>,
}

/// A walk since its start, or since a restart.
#[derive(Clone)]
struct Leg {
    state: WalkState,
    steps: Vec<Footstep>,
    seen: SeenBoard,
    was_helped: bool,
}

#[derive(Clone)]
pub struct Walk {
    level: Arc<WalkLevel>,
    /// The length of the shortest winning walk that is known, and whether none is shorter.
    par: Option<(usize, bool)>,
    opening: Leg,
    now: Leg,
    before_restarts: Vec<Leg>,
    hint: Option<Direction>,
    /// What was in the way of the last step, if it failed. Beyond a portal, it is the portal.
    bump: Option<Barrier>,
}

impl Walk {
    pub fn new(board: &Board) -> Result<Self> {
        let (in_play, bottom_left) =
            (BoardInPlay::new(board), Pos::new(0, board.grid.size().height() - 1));
        let nearest =
            || StepTable::walkable(in_play.step_rules()).nearest_open(bottom_left, |_| true);
        let start = board.grid.start(Seat::FIRST).or_else(nearest);
        let start = start.ok_or_else(|| invalid!("this board has no free tile to start on"))?;
        let level = Arc::new(WalkLevel::new(in_play, start));
        let (state, mut seen) = (level.opening(), SeenBoard::new(board));
        let Solution { steps, is_exact } = Solver::new(&level, &state).solution;
        seen.enter(&state);
        let opening = Leg { state, steps: Vec::new(), seen, was_helped: false };
        let (par, now) = (steps.map(|steps| (steps.len(), is_exact)), opening.clone());
        Ok(Self { level, par, opening, now, before_restarts: Vec::new(), hint: None, bump: None })
    }

    /// The board as it is shown.
    pub fn in_play(&self) -> &BoardInPlay {
        &self.now.seen.in_play
    }

    pub fn player(&self) -> Pos {
        self.now.state.player
    }

    pub fn steps_taken(&self) -> usize {
        self.now.steps.len()
    }

    /// The fewest steps that are known to win, and whether it is proved that no fewer do.
    pub fn par(&self) -> Option<(usize, bool)> {
        self.par
    }

    /// How many Gems have been taken, and how many an Exit asks for.
    pub fn gems(&self) -> (usize, usize) {
        (self.now.state.gains.gems, self.level.gems)
    }

    pub fn is_on_an_exit(&self) -> bool {
        self.level.is_on_an_exit(&self.now.state)
    }

    pub fn has_won(&self) -> bool {
        self.level.is_won(&self.now.state)
    }

    /// The tiles walked so far, the last first.
    pub fn footsteps(&self) -> impl Iterator<Item = Pos> {
        self.now.steps.iter().rev().map(|step| step.from)
    }

    pub fn ways(&self) -> impl DoubleEndedIterator<Item = Direction> {
        self.now.steps.iter().map(|step| step.way)
    }

    /// Whether a hint has been given since the last restart.
    pub fn was_helped(&self) -> bool {
        self.now.was_helped
    }

    pub fn mark_as_helped(&mut self) {
        self.now.was_helped = true;
    }

    pub fn inventory(&self) -> BTreeMap<&Name, usize> {
        self.now.seen.inventory()
    }

    pub fn bump(&self) -> Option<Barrier> {
        self.bump
    }

    pub fn hint(&self) -> Option<Direction> {
        self.hint
    }

    /// Returns the sound of the step. Once it is won there are no more.
    pub fn walk(&mut self, way: Direction) -> Option<SoundCue> {
        let from = Some(self.player()).filter(|_| !self.has_won())?;
        if let Err(Blocked { by, place }) = self.level.step(&mut self.now.state, way) {
            let beside = self.in_play().step_rules().wrapped(from.step(way));
            self.now.seen.in_play.reveal([beside, place]);
            self.bump = Some(if place == beside { by } else { Barrier::Portal });
            return Some(SoundCue::Bump);
        }
        let item =
            self.in_play().step_rules().items(self.player()).find(|item| item.can_be_picked_up());
        let picked_up = self.now.seen.enter(&self.now.state);
        self.now.steps.push(Footstep { from, way, picked_up });
        self.clear_advice();
        Some(if self.has_won() {
            SoundCue::SUCCESS
        } else {
            item.map_or(SoundCue::Step, SoundCue::Take)
        })
    }

    pub fn can_step_back(&self) -> bool {
        self.steps_taken() > 0 || !self.before_restarts.is_empty()
    }

    /// Takes back a step and what it picked up, or at the start a restart.
    pub fn step_back(&mut self) {
        if let Some(Footstep { picked_up, .. }) = self.now.steps.pop() {
            let left = self.player();
            self.now.state = self.level.after(self.ways());
            self.now.seen.put_back(left, picked_up, &self.now.state);
        } else if let Some(before) = self.before_restarts.pop() {
            self.now = Leg { was_helped: before.was_helped || self.was_helped(), ..before };
        }
        self.clear_advice();
    }

    pub fn restart(&mut self) {
        let before = std::mem::replace(&mut self.now, self.opening.clone());
        if !before.steps.is_empty() {
            self.before_restarts.push(before);
        } else if let Some(earlier) = self.before_restarts.last_mut() {
            earlier.was_helped |= before.was_helped;
        }
        self.clear_advice();
    }

    /// Shows the next step of a shortest winning walk, until the Player moves. The error says why
    /// there is none.
    pub fn ask_for_hint(&mut self) -> Result<(), &'static str> {
        let Solution { steps, is_exact } = Solver::new(&self.level, &self.now.state).solution;
        self.hint = steps.and_then(|steps| steps.first().copied());
        self.now.was_helped |= self.hint.is_some();
        match self.hint {
            Some(_) => Ok(()),
            None if !is_exact => Err("No way to win was found from here"),
            None if self.par.is_some() => Err("You are stuck: step back, or restart"),
            None => Err("This board cannot be won"),
        }
    }

    fn clear_advice(&mut self) {
        self.hint = None;
        self.bump = None;
    }
}
