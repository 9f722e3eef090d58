//! Reviews rounds in the background, and puts what it finds into words.

use std::sync::mpsc::Receiver;

use super::{PlayEvent, puzzle};
use crate::bots::{Judgement, Mark, Review, judge_round};
use crate::job::{Job, JobOutcome, Jobs, Task};
use crate::model::Board;
use crate::notice::Notice;
use crate::rules::{Game, Move, Round};

/// The reviews of so many rounds are kept.
const MOST_KEPT: usize = 24;

pub struct Coach {
    jobs: Jobs,
    /// The one that was asked for last is the last, and only that is worked on.
    reviews: Vec<RoundReview>,
    proof: Task<Board>,
}

pub struct RoundReview {
    round: Round,
    pub so_far: Review,
    pub failure: Option<String>,
    judgements: Receiver<Judgement>,
    job: Option<Job<()>>,
}

impl RoundReview {
    pub fn is_complete(&self) -> bool {
        self.so_far.0.len() > self.round.position().tick()
    }
}

impl Coach {
    pub fn new(jobs: &Jobs) -> Self {
        Self { jobs: jobs.clone(), reviews: Vec::new(), proof: Task::new(jobs) }
    }

    pub fn review_of(&self, round: &Round) -> Option<&RoundReview> {
        self.reviews.iter().rfind(|review| review.round == *round)
    }

    /// Begins on `round`, unless it has already.
    pub fn begin_review(&mut self, round: &Round) {
        if self.review_of(round).is_some() {
            return;
        }
        self.reviews.retain(RoundReview::is_complete);
        self.reviews.drain(..self.reviews.len().saturating_sub(MOST_KEPT - 1));
        let ((tell, judgements), judged) = (self.jobs.channel(), round.clone());
        let job = Some(self.jobs.spawn("Reviewing the round", move || judge_round(&judged, tell)));
        self.reviews.push(RoundReview {
            round: round.clone(),
            so_far: Review::default(),
            failure: None,
            judgements,
            job,
        });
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

    /// Takes in what has been judged since the last call, and returns what has come of a proof.
    pub(super) fn update(&mut self) -> Option<PlayEvent> {
        if let Some(review) = self.reviews.last_mut() {
            if let Some(JobOutcome::Failed(error)) = Job::collect(&mut review.job) {
                review.failure = Some(error.to_string());
            }
            review.so_far.0.extend(review.judgements.try_iter());
        }
        Some(match self.proof.result()? {
            Ok(board) => PlayEvent::PuzzleMade(Box::new(board)),
            Err(refusal) => PlayEvent::Notice(Notice::warning(refusal)),
        })
    }
}

/// `None` until the round is over, and where no single move lost it.
pub fn turning_point<'a>(game: &Game, review: &'a Review) -> Option<&'a Mark> {
    review
        .turning_point(game.round.position().outcome()?, |seat| game.rider(seat).driver.is_human())
}

/// `None` until the round is over.
pub fn turning_point_line(game: &Game, review: &Review) -> Option<String> {
    game.round.position().outcome()?;
    Some(turning_point(game, review).map_or("No single move decided this round".into(), |mark| {
        format!(
            "The turning point was tick {}, where {} {}",
            mark.tick,
            game.title(mark.seat),
            what_was_done(mark.played)
        )
    }))
}

pub fn describe_mark(game: &Game, mark: &Mark) -> String {
    let (who, what, kind) = (game.title(mark.seat), what_was_done(mark.played), mark.kind.name());
    let article = if kind.starts_with('i') { "an" } else { "a" };
    let better = if mark.played.first() == Some(mark.better) {
        "One step".into()
    } else {
        format!("{:?}", mark.better)
    };
    format!(
        "{who} {what}, {article} {kind} that cost {:.0}% of the win. {better} was better",
        100.0 * mark.loss
    )
}

fn what_was_done(made: Move) -> String {
    match made {
        Move::Ride(way) => format!("went {}", way.name()),
        Move::Boost(first, extra) if first == extra => format!("boosted {}", first.name()),
        Move::Boost(first, extra) => format!("boosted {} and {}", first.name(), extra.name()),
        Move::Forfeit => "gave no move".into(),
    }
}
