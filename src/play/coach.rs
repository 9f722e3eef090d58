//! Reviews rounds and matches in the background.

use std::sync::mpsc::Receiver;

use super::habit::Habit;
use super::{PlayEvent, puzzle};
use crate::bots::{Mark, Review, WinShares};
use crate::job::{Job, JobOutcome, Jobs, Task};
use crate::model::Board;
use crate::notice::Notice;
use crate::rules::{Game, Round};

/// How many reviews of rounds are kept.
const MOST_KEPT: usize = 24;
/// How many of a match's last rounds are searched for a habit.
const MOST_OF_A_MATCH: usize = 16;

pub struct Coach {
    jobs: Jobs,
    /// In the order in which they were asked for. Only the last can still be running.
    reviews: Vec<RoundReview>,
    /// The rounds of a match that has ended, until all of them are reviewed.
    match_rounds: Vec<Game>,
    /// Once those rounds are reviewed, a habit for each person who made a mistake in them.
    habits: Vec<Habit>,
    proof: Task<Board>,
}

pub struct RoundReview {
    round: Round,
    pub so_far: Review,
    pub failure: Option<String>,
    estimates: Receiver<WinShares>,
    job: Option<Job<Review>>,
}

impl RoundReview {
    pub fn is_complete(&self) -> bool {
        self.job.is_none() && self.failure.is_none()
    }

    fn update(&mut self) {
        self.so_far.odds.extend(self.estimates.try_iter().filter(|_| self.job.is_some()));
        match Job::collect(&mut self.job).and_then(JobOutcome::into_result) {
            Some(Ok(review)) => self.so_far = review,
            Some(Err(error)) => self.failure = Some(error.to_string()),
            None => {}
        }
    }
}

impl Coach {
    pub fn new(jobs: &Jobs) -> Self {
        Self {
            jobs: jobs.clone(),
            reviews: Vec::new(),
            match_rounds: Vec::new(),
            habits: Vec::new(),
            proof: Task::new(jobs),
        }
    }

    pub fn review_of(&self, round: &Round) -> Option<&RoundReview> {
        self.reviews.iter().rfind(|review| review.round == *round)
    }

    /// Begins to review `round`, unless it has a review already.
    pub fn begin_review(&mut self, round: &Round) {
        if self.review_of(round).is_some() {
            return;
        }
        self.reviews.retain(|review| review.job.is_none());
        if self.match_rounds.is_empty() {
            self.reviews.drain(..self.reviews.len().saturating_sub(MOST_KEPT - 1));
        }
        let ((tell, estimates), judged) = (self.jobs.channel(), round.clone());
        let job = Some(self.jobs.spawn("Reviewing the round", move || Review::of(&judged, tell)));
        self.reviews.push(RoundReview {
            round: round.clone(),
            so_far: Review::default(),
            failure: None,
            estimates,
            job,
        });
    }

    /// Looks for habits in the match whose final round is `last`. `None` stops and forgets them.
    pub(super) fn look_for_habits(&mut self, last: Option<&Game>) {
        let rounds = last.into_iter().flat_map(|last| last.earlier.iter().chain([last]));
        self.match_rounds = rounds.rev().take(MOST_OF_A_MATCH).cloned().collect();
        self.match_rounds.reverse();
        self.habits.clear();
    }

    pub fn habits(&self) -> &[Habit] {
        &self.habits
    }

    /// Reviews the match's next round if no review is running. After the last, finds the habits.
    fn go_on_with_the_match(&mut self) {
        let is_busy = self.reviews.last().is_some_and(|review| review.job.is_some());
        let Some(last) = self.match_rounds.last().filter(|_| !is_busy) else { return };
        let mut reviewed = Vec::new();
        for game in &self.match_rounds {
            match self.review_of(&game.round) {
                Some(review) => reviewed.push((game, &review.so_far)),
                None => return self.begin_review(&game.round.clone()),
            }
        }
        let people = last.seats().filter(|&seat| last.rider(seat).driver.is_human());
        self.habits = people.filter_map(|seat| Habit::of(seat, &reviewed)).collect();
        self.match_rounds.clear();
    }

    /// Tries to prove that `mark` threw away a win. `before` is the round just before that move.
    pub fn make_puzzle(&mut self, title: &str, before: Round, mark: Mark) {
        let name = format!("{title}, tick {}", mark.tick);
        self.proof.start("Proving the puzzle", move || {
            let mut board = puzzle::from_mistake(&before, mark.seat, mark.played)?;
            board.set_name(&name);
            Ok(board)
        });
    }

    /// Collects the reviews' progress, and returns a finished puzzle or why none could be made.
    pub(super) fn update(&mut self) -> Option<PlayEvent> {
        if let Some(review) = self.reviews.last_mut() {
            review.update();
        }
        self.go_on_with_the_match();
        Some(match self.proof.result()? {
            Ok(board) => PlayEvent::PuzzleMade(Box::new(board)),
            Err(refusal) => PlayEvent::Notice(Notice::warning(refusal)),
        })
    }
}
