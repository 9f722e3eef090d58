//! Walking a board as its Player, with steps and restarts that can be taken back.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use super::SoundCue;
use super::hint::Hint;
use super::seen_board::{PickedUp, SeenBoard};
use crate::analysis::{Effort, Solution, StepTable, solve};
use crate::error::{Result, invalid};
use crate::model::{
    Barrier, Blocked, Board, BoardInPlay, Direction, ItemName, LiveItem, Pos, Seat, Step,
    WalkLevel, WalkState,
};

#[derive(Clone)]
pub struct Footstep {
    pub before: WalkState,
    pub way: Direction,
    /// Each tile that the Player entered, with what was picked up there.
    entered: Vec<PickedUp>,
    /// The tiles that a pushed Crate entered.
    pub crate_path: Vec<Pos>,
}

impl Footstep {
    /// All that the Player picked up.
    pub fn taken(&self) -> impl Iterator<Item = &ItemName> {
        self.entered.iter().flat_map(|tile| &tile.names)
    }

    /// The tiles that the Player entered.
    pub fn path(&self) -> impl Iterator<Item = Pos> {
        self.entered.iter().map(|tile| tile.pos)
    }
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
    /// The best walk from the opening. Where things move, it is found in the background.
    solution: Arc<OnceLock<Solution>>,
    opening: Leg,
    now: Leg,
    before_restarts: Vec<Leg>,
    hint: Option<Hint>,
    /// What blocked the last step, if it failed. A block beyond a portal counts as the portal.
    bump: Option<Barrier>,
}

impl Walk {
    pub fn new(board: &Board) -> Result<Self> {
        let in_play = BoardInPlay::new(board);
        let bottom_left = Pos::new(0, board.grid.size().height() - 1);
        let nearest =
            || StepTable::walkable(in_play.step_rules()).nearest_open(bottom_left, |_| true);
        let start = board.grid.start(Seat::FIRST).or_else(nearest);
        let start = start.ok_or_else(|| invalid!("this board has no free tile to start on"))?;
        let level = Arc::new(WalkLevel::new(board, start));
        let (state, mut seen) = (level.opening(), SeenBoard::new(board));
        seen.set_doors_and_gates(&level, &state);
        seen.enter(start);
        let opening = Leg { state, steps: Vec::new(), seen, was_helped: false };
        let (solution, now) = (Arc::default(), opening.clone());
        let walk = Self {
            level,
            solution,
            opening,
            now,
            before_restarts: Vec::new(),
            hint: None,
            bump: None,
        };
        if !walk.level.has_moving_parts() {
            walk.search_for_par()();
        }
        Ok(walk)
    }

    /// Returns the search after which this walk and its clones [know their par](Self::knows_par).
    pub fn search_for_par(&self) -> impl FnOnce() + use<> {
        let level = Arc::clone(&self.level);
        let solution = Arc::clone(&self.solution);
        move || {
            solution.get_or_init(|| solve(&level, &level.opening(), Effort::Full));
        }
    }

    pub fn knows_par(&self) -> bool {
        self.solution.get().is_some()
    }

    pub fn level(&self) -> &WalkLevel {
        &self.level
    }

    pub fn state(&self) -> &WalkState {
        &self.now.state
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
        let Solution { steps, is_exact } = self.solution.get()?;
        Some((steps.as_ref()?.len(), *is_exact))
    }

    /// How many Gems have been taken, and how many an Exit asks for.
    pub fn gems(&self) -> (usize, usize) {
        (self.level.gems - self.now.state.gems_left, self.level.gems)
    }

    /// How many Targets hold a Crate, and how many there are.
    pub fn targets(&self) -> (usize, usize) {
        (self.level.targets - self.now.state.targets_left, self.level.targets)
    }

    /// The text of the Signpost on which the Player stands.
    pub fn signpost(&self) -> Option<&str> {
        let is_there =
            self.in_play().step_rules().items(self.player()).any(|item| item == LiveItem::Signpost);
        let mut names = self.in_play().grid.names_at(self.player()).iter().filter(|_| is_there);
        names.find_map(|name| LiveItem::signpost_text(name))
    }

    pub fn is_on_an_exit(&self) -> bool {
        self.level.is_on_an_exit(&self.now.state)
    }

    pub fn has_won(&self) -> bool {
        self.level.is_won(&self.now.state)
    }

    pub fn footsteps(&self) -> &[Footstep] {
        &self.now.steps
    }

    pub fn ways(&self) -> impl DoubleEndedIterator<Item = Direction> {
        self.now.steps.iter().map(|step| step.way)
    }

    /// Whether a hint has been given since the last restart.
    pub fn was_helped(&self) -> bool {
        self.now.was_helped
    }

    /// Whether the walk was restarted. A restart alone may be a slip, so a step must have followed.
    pub fn was_restarted(&self) -> bool {
        !self.before_restarts.is_empty() && self.steps_taken() > 0
    }

    pub fn mark_as_helped(&mut self) {
        self.now.was_helped = true;
    }

    pub fn inventory(&self) -> BTreeMap<&ItemName, usize> {
        self.now.seen.inventory()
    }

    pub fn bump(&self) -> Option<Barrier> {
        self.bump
    }

    pub fn hint(&self) -> Option<&Hint> {
        self.hint.as_ref()
    }

    /// Takes a step, and returns its sound. Once the walk is won, it does nothing.
    pub fn walk(&mut self, way: Direction) -> Option<SoundCue> {
        let from = Some(self.player()).filter(|_| !self.has_won())?;
        let Step { state, slid_over, crate_path } = match self.level.step(&self.now.state, way) {
            Ok(step) => step,
            Err(Blocked { by, place }) => {
                let beside = self.in_play().step_rules().wrapped(from.step(way));
                self.now.seen.in_play.reveal([beside, place]);
                self.bump = Some(if place == beside { by } else { Barrier::Portal });
                return Some(SoundCue::Bump);
            }
        };
        let Leg { state: now, steps, seen, .. } = &mut self.now;
        let before = std::mem::replace(now, state);
        let entered =
            slid_over.into_iter().chain([now.player]).map(|pos| seen.enter(pos)).collect();
        if let Some(&end) = crate_path.last() {
            seen.move_crate(now.player, end);
        }
        seen.set_doors_and_gates(&self.level, now);
        seen.look_from(now.player);
        steps.push(Footstep { before, way, entered, crate_path });

        self.bump = None;
        self.hint = match self.hint.take() {
            Some(Hint::Go(ways)) if ways.len() > 1 && ways[0] == way => {
                Some(Hint::Go(ways[1..].into()))
            }
            Some(Hint::GoBack(steps)) => Some(Hint::GoBack(steps + 1)),
            _ => None,
        };
        self.now.steps.last().map(|step| self.sound_of(step))
    }

    /// The sound of the step that has just been made.
    fn sound_of(&self, Footstep { before, entered, crate_path, .. }: &Footstep) -> SoundCue {
        let now = &self.now.state;
        match entered.iter().flat_map(|tile| &tile.items).next() {
            _ if self.has_won() => SoundCue::SUCCESS,
            Some(&item) => SoundCue::Take(item),
            _ if now.targets_left < before.targets_left => SoundCue::Fill,
            _ if now.gates != before.gates
                || self.in_play().keys != self.level.open_doors(before) =>
            {
                SoundCue::Switch
            }
            _ if entered.len() > 1 || crate_path.len() > 1 => SoundCue::Slide,
            _ if !crate_path.is_empty() => SoundCue::Push,
            _ => SoundCue::Step,
        }
    }

    pub fn can_step_back(&self) -> bool {
        self.steps_taken() > 0 || !self.before_restarts.is_empty()
    }

    /// Takes back the last step and what it picked up. If there is none, undoes the last restart.
    pub fn step_back(&mut self) {
        let Leg { state, steps, seen, .. } = &mut self.now;
        if let Some(Footstep { before, entered, crate_path, .. }) = steps.pop() {
            if let Some(&end) = crate_path.last() {
                seen.move_crate(end, state.player);
            }
            entered.into_iter().rev().for_each(|tile| seen.put_back(tile));
            seen.set_doors_and_gates(&self.level, &before);
            *state = before;
        } else if let Some(before) = self.before_restarts.pop() {
            self.now = Leg { was_helped: before.was_helped || self.was_helped(), ..before };
        }
        self.clear_hint_and_bump();
    }

    pub fn restart(&mut self) {
        let before = std::mem::replace(&mut self.now, self.opening.clone());
        if !before.steps.is_empty() {
            self.before_restarts.push(before);
        } else if let Some(earlier) = self.before_restarts.last_mut() {
            earlier.was_helped |= before.was_helped;
        }
        self.clear_hint_and_bump();
    }

    /// Finds a hint, which stays while the Player follows it. The error says why there is none.
    pub fn ask_for_hint(&mut self) -> Result<(), &'static str> {
        let earlier = Vec::from_iter(self.now.steps.iter().map(|step| &step.before));
        self.hint = Some(Hint::find(&self.level, &earlier, &self.now.state)?);
        self.mark_as_helped();
        Ok(())
    }

    fn clear_hint_and_bump(&mut self) {
        self.hint = None;
        self.bump = None;
    }
}
