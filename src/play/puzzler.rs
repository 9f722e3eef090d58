//! Owns the puzzle that is under way, and its searches in the background.

use super::puzzle::{self, Puzzle};
use super::{Cue, Success};
use crate::documents::ChosenBoard;
use crate::error::Result;
use crate::job::{Jobs, Task};
use crate::model::{Board, Direction, Seat};
use crate::notice::Notice;
use crate::rules::{Move, Round};

pub enum PuzzleEvent {
    Won(Box<Success>),
    /// A mistake of a review has been proved to make this puzzle.
    Made(Box<Board>),
    Notice(Notice),
}

enum Finished {
    Played(Box<Puzzle>, Option<&'static str>),
    Made(Result<Board>),
}

pub struct Puzzler {
    current: Option<Puzzle>,
    task: Task<Finished>,
    cue: Option<Cue>,
}

impl Puzzler {
    pub fn new(jobs: &Jobs) -> Self {
        Self { current: None, task: Task::new(jobs), cue: None }
    }

    pub fn puzzle(&self) -> Option<&Puzzle> {
        self.current.as_ref()
    }

    pub fn begin(&mut self, board: ChosenBoard) -> Result<()> {
        self.current = Some(Puzzle::new(board)?);
        Ok(())
    }

    pub fn ride(&mut self, way: Direction) {
        if let Some(mut puzzle) = self.current.clone().filter(|puzzle| puzzle.allows(way)) {
            self.task.start("The rival is thinking", move || {
                puzzle.ride(way);
                Ok(Finished::Played(Box::new(puzzle), None))
            });
        }
    }

    pub fn go_back_to(&mut self, tick: usize) {
        self.current.iter_mut().for_each(|puzzle| puzzle.go_back_to(tick));
    }

    pub fn find_hint(&mut self) {
        if let Some(mut puzzle) = self.current.clone().filter(|puzzle| puzzle.outcome().is_none()) {
            self.task.start("Looking for a win", move || {
                let refusal = puzzle.ask_for_hint().err();
                Ok(Finished::Played(Box::new(puzzle), refusal))
            });
        }
    }

    /// `round` stands just before the move.
    pub fn make_from_mistake(&mut self, title: &str, round: Round, seat: Seat, played: Move) {
        let name = format!("{title}, tick {}", round.position().tick() + 1);
        self.task.start("Proving the puzzle", move || {
            let named = |mut board: Board| {
                board.set_name(&name);
                board
            };
            Ok(Finished::Made(puzzle::from_mistake(&round, seat, played).map(named)))
        });
    }

    pub fn take_cue(&mut self) -> Option<Cue> {
        self.cue.take()
    }

    pub fn update(&mut self) -> Option<PuzzleEvent> {
        match self.task.collect()?.into_result()? {
            Ok(Finished::Played(puzzle, refusal)) => {
                self.cue = self
                    .current
                    .as_ref()
                    .filter(|old| old.tick() < puzzle.tick())
                    .map(|_| puzzle.cue());
                let puzzle = self.current.insert(*puzzle);
                let won = puzzle
                    .has_won()
                    .then(|| PuzzleEvent::Won(Box::new(Success::of_puzzle(puzzle))));
                won.or(refusal.map(Notice::warning).map(PuzzleEvent::Notice))
            }
            Ok(Finished::Made(Ok(board))) => Some(PuzzleEvent::Made(Box::new(board))),
            Ok(Finished::Made(Err(refusal))) => Some(PuzzleEvent::Notice(Notice::warning(refusal))),
            Err(error) => Some(PuzzleEvent::Notice(Notice::error(error))),
        }
    }
}
