//! Owns the walk that is under way, and its searches in the background.

use super::{Success, Walk};
use crate::documents::ChosenBoard;
use crate::job::{Jobs, Task};
use crate::model::{Direction, Pos, Seat};
use crate::notice::Notice;

pub enum ExplorerEvent {
    Began,
    Won(Box<Success>),
    Notice(Notice),
}

enum Finished {
    /// With whether a win counts.
    Prepared(Box<ChosenBoard>, Walk, bool),
    /// The same walk, with a hint or a route.
    Advised(Walk),
    Refused(&'static str),
}

pub struct Explorer {
    current: Option<(ChosenBoard, Walk)>,
    /// A walk from another start than the board's does not.
    does_count: bool,
    was_won: bool,
    task: Task<Finished>,
}

impl Explorer {
    pub fn new(jobs: &Jobs) -> Self {
        Self { current: None, does_count: false, was_won: false, task: Task::new(jobs) }
    }

    pub fn board(&self) -> Option<&ChosenBoard> {
        self.current.as_ref().map(|(chosen, _)| chosen)
    }

    pub fn walk(&self) -> Option<&Walk> {
        self.current.as_ref().map(|(_, walk)| walk)
    }

    pub fn walk_mut(&mut self) -> Option<&mut Walk> {
        self.current.as_mut().map(|(_, walk)| walk)
    }

    pub fn begin(&mut self, chosen: ChosenBoard) {
        self.begin_at(chosen, None);
    }

    /// `steps` are letters.
    pub fn replay(&mut self, chosen: ChosenBoard, steps: &str) {
        let steps = steps.chars().map_while(Direction::of_letter).collect();
        self.task.start(format!("Preparing {}", chosen.title), move || {
            let mut walk = Walk::new(chosen.board.clone())?;
            walk.replay(steps);
            Ok(Finished::Prepared(Box::new(chosen), walk, true))
        });
    }

    /// `start` takes the place of the board's own, for this walk only.
    pub fn begin_at(&mut self, chosen: ChosenBoard, start: Option<Pos>) {
        self.task.start(format!("Preparing {}", chosen.title), move || {
            let mut board = chosen.board.clone();
            match start {
                Some(pos) if board.grid.is_floor(pos) => board.grid.move_start(Seat::FIRST, start),
                Some(_) => return Ok(Finished::Refused("A walk cannot start in an Obstacle")),
                None => {}
            }
            Ok(Finished::Prepared(Box::new(chosen), Walk::new(board)?, start.is_none()))
        });
    }

    pub fn leave(&mut self) {
        self.current = None;
    }

    pub fn find_hint(&mut self) {
        self.search("Looking for a way out", Walk::is_slow_to_solve, |mut walk| {
            match (walk.ask_for_hint(), walk.hint()) {
                (_, Some(_)) => Finished::Advised(walk),
                (false, None) => Finished::Refused("No way to win was found from here"),
                _ if walk.par().is_some() => {
                    Finished::Refused("You are stuck: step back, or restart")
                }
                _ => Finished::Refused("This board cannot be won"),
            }
        });
    }

    pub fn walk_to(&mut self, goal: Pos) {
        let is_slow = |walk: &Walk| walk.ground().grid.size().is_large();
        self.search("Looking for a way there", is_slow, move |mut walk| {
            walk.set_route(goal);
            Finished::Advised(walk)
        });
    }

    fn search(
        &mut self,
        title: &str,
        is_slow: fn(&Walk) -> bool,
        search: impl FnOnce(Walk) -> Finished + Send + 'static,
    ) {
        if let Some(walk) = self.walk().cloned() {
            self.task.start_if_slow(is_slow(&walk), title, || Ok(search(walk)));
        }
    }

    pub fn update(&mut self) -> Option<ExplorerEvent> {
        if let Some((chosen, walk)) = self.current.as_ref().filter(|_| self.does_count)
            && !std::mem::replace(&mut self.was_won, walk.has_won())
            && walk.has_won()
            && !walk.is_replay()
        {
            return Some(ExplorerEvent::Won(Box::new(Success::of_walk(chosen, walk))));
        }
        match self.task.collect()?.into_result()? {
            Ok(Finished::Prepared(chosen, walk, does_count)) => {
                (self.current, self.does_count, self.was_won) =
                    (Some((*chosen, walk)), does_count, false);
                Some(ExplorerEvent::Began)
            }
            Ok(Finished::Advised(walk)) => {
                *self.walk_mut()? = walk;
                None
            }
            Ok(Finished::Refused(cause)) => Some(ExplorerEvent::Notice(Notice::warning(cause))),
            Err(error) => Some(ExplorerEvent::Notice(Notice::error(error))),
        }
    }
}
