//! "Make it harder", as it runs in the background.

use std::cmp::Reverse;
use std::sync::mpsc::Receiver;

use crate::analysis::{Suggestion, suggest};
use crate::error::invalid;
use crate::job::{Job, JobOutcome, Jobs};
use crate::model::{Area, Board};

const MOST_OFFERED: usize = 5;

/// A search for edits that make a board harder. It runs until it is finished or dropped.
pub struct HarderSearch {
    /// The hardest suggestions so far. They are sorted only at the end, so the list does not jump.
    pub offered: Vec<Suggestion>,
    pub is_confined: bool,
    pub failure: Option<String>,
    found: Receiver<Suggestion>,
    job: Option<Job<()>>,
}

impl HarderSearch {
    /// Whether `board` is judged at all: it can be won, and is not large.
    pub fn suits(board: &Board) -> bool {
        board.has_a_finish() && !board.grid.size().is_large()
    }

    pub fn start(board: Board, within: Area, jobs: &Jobs) -> Self {
        let is_confined = within != board.grid.size().area();
        let (tell, found) = jobs.channel();
        let search = move || suggest(&board, within, tell).map_err(|cause| invalid!("{cause}"));
        Self {
            offered: Vec::new(),
            is_confined,
            failure: None,
            found,
            job: Some(jobs.spawn("Making it harder", search)),
        }
    }

    /// How far the search has come, or `None` once it has ended.
    pub fn fraction(&self) -> Option<f32> {
        self.job.as_ref().map(Job::fraction)
    }

    pub fn update(&mut self) {
        if let Some(Err(failure)) = Job::collect(&mut self.job).and_then(JobOutcome::into_result) {
            self.failure = Some(failure.to_string());
        }
        let rating = |suggestion: &Suggestion| suggestion.difficulty.tenths;
        for new in self.found.try_iter() {
            if self.offered.len() < MOST_OFFERED {
                self.offered.push(new);
            } else if let Some(easiest) = self.offered.iter_mut().min_by_key(|it| rating(it))
                && rating(easiest) < rating(&new)
            {
                *easiest = new;
            }
        }
        if self.job.is_none() {
            self.offered.sort_by_key(|it| Reverse(rating(it)));
        }
    }
}
