//! Owns the walk or the puzzle that is under way, and its searches in the background.

use std::collections::VecDeque;

use super::attempt::{Action, Attempt, KeptAttempt, SoloPlay};
use super::unfinished::{PlayId, Unfinished};
use super::{Errand, Hint, PlayEvent, Puzzle, SoundCue, Study, Walk};
use crate::documents::ChosenBoard;
use crate::error::Result;
use crate::job::{Job, Jobs, Task};
use crate::model::{Direction, Goal, Pos};
use crate::notice::Notice;
use crate::storage::Folders;

/// Why an attempt is made, which decides what is kept of it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Occasion {
    /// Ordinary play, which is kept until it is finished or given up.
    Play,
    /// The designer tries a board of the editor. Leaving it, or trying again, discards the attempt.
    Trial,
    /// A best walk is shown. It is not kept and earns nothing, until it is restarted.
    Showing,
}

struct Current {
    id: PlayId,
    occasion: Occasion,
    attempt: Attempt,
    /// The steps that the Player is still to make by itself. `route_end` is the clicked tile.
    route: VecDeque<Direction>,
    route_end: Option<Pos>,
    /// Whether a win has yet to be reported, which waits until the walk's par is known.
    is_win_untold: bool,
}

enum SoloResult {
    Begun(Box<Current>),
    Acted(Box<Attempt>, Result<Option<SoundCue>, &'static str>),
    Routed(Option<Vec<Direction>>, Errand),
    ParFound,
}

pub struct Solo {
    pub unfinished: Unfinished<KeptAttempt>,
    current: Option<Current>,
    task: Task<SoloResult>,
    jobs: Jobs,
    par_search: Option<Job<()>>,
    events: Vec<PlayEvent>,
}

impl Solo {
    pub fn start(jobs: &Jobs, folders: &Folders) -> Self {
        let unfinished = Unfinished::start(jobs, &folders.attempts);
        Self {
            unfinished,
            current: None,
            task: Task::new(jobs),
            jobs: jobs.clone(),
            par_search: None,
            events: Vec::new(),
        }
    }

    pub fn attempt(&self) -> Option<&Attempt> {
        self.current.as_ref().map(|current| &current.attempt)
    }

    pub fn walk(&self) -> Option<&Walk> {
        if let SoloPlay::Walk(walk) = &self.attempt()?.play { Some(walk) } else { None }
    }

    pub fn puzzle(&self) -> Option<&Puzzle> {
        if let SoloPlay::Puzzle(puzzle) = &self.attempt()?.play { Some(puzzle) } else { None }
    }

    /// Begins an attempt, or continues the unfinished one with that board and goal.
    pub fn begin(&mut self, board: ChosenBoard, goal: Goal) {
        let is_it = |_, KeptAttempt { board: tiles, label }: &KeptAttempt| {
            label.goal == goal && label.start.is_none() && *tiles == board.board
        };
        let (id, actions) = match self.unfinished.find(is_it) {
            Some((id, kept)) => (id, kept.label.actions.clone()),
            None => (PlayId::unused(), String::new()),
        };
        self.prepare(id, Occasion::Play, Vec::new(), move || {
            Attempt::new(board, goal, None, &actions)
        });
    }

    pub fn continue_attempt(&mut self, id: PlayId) {
        let Some((_, kept)) = self.unfinished.find(|kept, _| kept == id) else { return };
        self.prepare(id, Occasion::Play, Vec::new(), move || {
            Attempt::new(
                kept.chosen(),
                kept.label.goal.clone(),
                kept.label.start,
                &kept.label.actions,
            )
        });
    }

    /// Walks a board of the editor, from `start` if one is given.
    pub fn try_out(&mut self, board: ChosenBoard, start: Option<Pos>) {
        let is_earlier = |old: &&Current| {
            old.occasion == Occasion::Trial && board.is_version_of(&old.attempt.board)
        };
        let id = self.current.as_ref().filter(is_earlier).map_or_else(PlayId::unused, |old| old.id);
        let start = start.map(|pos| (pos.x, pos.y));
        self.prepare(id, Occasion::Trial, Vec::new(), move || {
            Attempt::new(board, Goal::Explore, start, "")
        });
    }

    /// Plays back `steps`, a string of direction letters. Having watched them counts as a hint.
    pub fn show_walk(&mut self, board: ChosenBoard, steps: &str) {
        let steps = steps.chars().map_while(Direction::of_letter).collect();
        self.prepare(PlayId::unused(), Occasion::Showing, steps, || {
            Attempt::new(board, Goal::Explore, None, "H")
        });
    }

    fn prepare(
        &mut self,
        id: PlayId,
        occasion: Occasion,
        route: Vec<Direction>,
        attempt: impl FnOnce() -> Result<Attempt> + Send + 'static,
    ) {
        self.task.start("Preparing the board", move || {
            let current = Current {
                id,
                occasion,
                attempt: attempt()?,
                route: route.into(),
                route_end: None,
                is_win_untold: false,
            };
            Ok(SoloResult::Begun(Box::new(current)))
        });
    }

    pub fn leave(&mut self) {
        if let Some(trial) =
            self.current.take().filter(|current| current.occasion == Occasion::Trial)
        {
            self.give_up(trial.id);
        }
    }

    pub fn give_up(&mut self, id: PlayId) {
        self.unfinished.note(id, None);
        self.current.take_if(|current| current.id == id);
    }

    /// The attempt stays on the screen, but is not offered to be continued.
    pub fn give_up_the_attempt(&mut self) {
        if let Some(current) = &self.current {
            self.unfinished.note(current.id, None);
        }
    }

    /// The puzzle's `Study`, for analysis. The engine gives the answer away, so this counts as a
    /// hint unless the puzzle is won.
    pub fn study_the_puzzle(&mut self) -> Option<Study> {
        let puzzle = self.puzzle()?;
        let study = puzzle.study().clone();
        if !puzzle.has_won() && !puzzle.was_helped {
            self.current.as_mut()?.attempt.mark_as_helped();
            let notice = Notice::warning("The engine shows the answer, so this counts as a hint");
            self.events.push(PlayEvent::Notice(notice));
            self.report(Ok(None));
        }
        Some(study)
    }

    pub fn act(&mut self, action: Action) {
        let Some(current) = self.current.as_mut().filter(|it| it.attempt.play.allows(action))
        else {
            return;
        };
        if action != Action::Hint {
            current.route.clear();
        }
        if action == Action::Restart && current.occasion == Occasion::Showing {
            current.occasion = Occasion::Play;
        }
        if let Some(title) = current.attempt.play.search_for(action) {
            let mut attempt = Box::new(current.attempt.clone());
            self.task.start(title, move || {
                let result = attempt.act(action);
                Ok(SoloResult::Acted(attempt, result))
            });
        } else {
            let result = current.attempt.act(action);
            self.report(result);
        }
    }

    /// Looks for a route for `errand`. If there is one, the Player then walks it.
    pub fn run(&mut self, errand: Errand) {
        let Some(walk) = self.walk().cloned() else { return };
        let is_slow = walk.in_play().grid.size().is_large() || walk.level().has_moving_parts();
        self.task.start_if_slow(is_slow, "Looking for a way there", move || {
            Ok(SoloResult::Routed(errand.route(&walk), errand))
        });
    }

    /// Plays back `ways`: from the Player's tile if they can all be made, and else from the start.
    pub fn follow(&mut self, ways: Vec<Direction>) {
        let Some(walk) = self.walk() else { return };
        let made_from = |state: &_| walk.level().follow(state, &ways).count();
        let from_here = made_from(walk.state());
        let from_start = made_from(&walk.level().opening());
        if from_here.max(from_start) < ways.len() {
            let refusal = format!(
                "That walk does not fit this board: its step {} cannot be made",
                from_start + 1
            );
            return self.events.push(PlayEvent::Notice(Notice::warning(refusal)));
        }
        if from_here < ways.len() {
            self.act(Action::Restart);
        }
        if let Some(current) = &mut self.current {
            current.attempt.mark_as_helped();
            current.route = ways.into();
            current.route_end = None;
        }
    }

    /// How many steps to take back to make the walk winnable, if a hint has found it lost.
    pub fn steps_to_last_chance(&self) -> Option<usize> {
        if let &Hint::GoBack(steps) = self.walk()?.hint()? { Some(steps) } else { None }
    }

    pub fn go_back_to_last_chance(&mut self) {
        for _ in 0..self.steps_to_last_chance().unwrap_or(0) {
            self.act(Action::StepBack);
        }
    }

    pub fn is_on_a_route(&self) -> bool {
        self.current.as_ref().is_some_and(|current| !current.route.is_empty())
    }

    /// The clicked tile, while the walk to it lasts.
    pub fn route_end(&self) -> Option<Pos> {
        self.current.as_ref()?.route_end.filter(|_| self.is_on_a_route())
    }

    pub fn is_showing(&self) -> bool {
        self.current.as_ref().is_some_and(|current| current.occasion == Occasion::Showing)
    }

    pub fn follow_route(&mut self) {
        let Some(Current { attempt, route, .. }) = &mut self.current else { return };
        match route.pop_front().map(Action::Go) {
            Some(step) if attempt.play.allows(step) => {
                let result = attempt.act(step);
                self.report(result);
            }
            _ => route.clear(),
        }
    }

    /// Reports the result of an action, and stores the attempt so that it can be continued.
    fn report(&mut self, result: Result<Option<SoundCue>, &'static str>) {
        let Some(Current { id, occasion, attempt, is_win_untold, .. }) = &mut self.current else {
            return;
        };
        match result {
            Ok(cue) => self.events.extend(cue.map(PlayEvent::Sound)),
            Err(refusal) => self.events.push(PlayEvent::Notice(Notice::warning(refusal))),
        }
        if *occasion != Occasion::Showing {
            let kept = attempt.to_kept();
            self.events.extend(kept.is_some().then_some(PlayEvent::Kept));
            self.unfinished.note(*id, kept);
            // Only a move can win afresh. Undoing a restart may return to a win already reported.
            *is_win_untold = attempt.has_just_moved();
        }
        // The user waits for the par, since leaving before it is known would lose the stars.
        if let Some(search) =
            self.walk().filter(|walk| walk.has_won() && !walk.knows_par()).map(Walk::search_for_par)
        {
            self.task.start("Finding par", || {
                search();
                Ok(SoloResult::ParFound)
            });
        }
        self.tell_of_a_win();
    }

    fn tell_of_a_win(&mut self) {
        if self.walk().is_none_or(Walk::knows_par)
            && let Some(current) = &mut self.current
            && std::mem::take(&mut current.is_win_untold)
        {
            self.events.extend(current.attempt.success().map(Box::new).map(PlayEvent::Won));
        }
    }

    /// Collects the results of background work, and returns the events since the last call.
    pub fn update(&mut self) -> Vec<PlayEvent> {
        match (self.task.result(), &mut self.current) {
            (Some(Ok(SoloResult::Begun(new))), _) => {
                self.unfinished.note(new.id, new.attempt.to_kept());
                self.current = Some(*new);
                let search = self.walk().filter(|walk| !walk.knows_par()).map(Walk::search_for_par);
                self.par_search = search.map(|search| {
                    self.jobs.spawn("Finding par", || {
                        search();
                        Ok(())
                    })
                });
                self.events.push(if self.walk().is_some() {
                    PlayEvent::ShowWalk
                } else {
                    PlayEvent::ShowPuzzle
                });
            }
            (Some(Ok(SoloResult::Acted(attempt, result))), Some(current)) => {
                current.attempt = *attempt;
                self.report(result);
            }
            (Some(Ok(SoloResult::Routed(None, Errand::PushCrate { .. }))), _) => {
                self.events
                    .push(PlayEvent::Notice(Notice::warning("That Crate cannot be pushed there")));
            }
            (Some(Ok(SoloResult::Routed(None, Errand::WalkTo(goal)))), Some(current))
                if let SoloPlay::Walk(walk) = &current.attempt.play
                    && walk.level().has_moving_parts()
                    && walk.in_play().grid.is_floor(goal) =>
            {
                self.events.push(PlayEvent::Notice(Notice::warning(
                    "No way leads there that disturbs nothing",
                )));
            }
            (Some(Ok(SoloResult::Routed(steps, errand))), Some(current)) => {
                current.route = steps.unwrap_or_default().into();
                current.route_end = Some(errand.goal());
            }
            (Some(Ok(SoloResult::ParFound)), _) => self.tell_of_a_win(),
            (Some(Err(error)), _) => self.events.push(PlayEvent::Notice(Notice::error(error))),
            _ => {}
        }
        if Job::collect(&mut self.par_search).is_some() {
            self.tell_of_a_win();
        }
        self.events
            .drain(..)
            .chain(self.unfinished.update().into_iter().map(PlayEvent::Notice))
            .collect()
    }
}
