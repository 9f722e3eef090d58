//! Reviews rounds in the background, and puts what it finds into words.

use std::sync::mpsc::{Receiver, channel};

use crate::bots::{Judgement, Mark, Review, judge_round};
use crate::job::{Job, Jobs, Outcome};
use crate::model::Direction;
use crate::rules::{Game, Move, Round};

/// The reviews of so many rounds are kept.
const MOST_KEPT: usize = 24;

pub struct Coach {
    jobs: Jobs,
    /// The one that was asked for last is the last, and only that is worked on.
    lessons: Vec<Lesson>,
}

pub struct Lesson {
    round: Round,
    /// As far as it has got.
    pub review: Review,
    pub failure: Option<String>,
    judgements: Receiver<Judgement>,
    job: Option<Job<()>>,
}

impl Lesson {
    pub fn is_complete(&self) -> bool {
        self.review.0.len() > self.round.position().tick()
    }
}

impl Coach {
    pub fn new(jobs: &Jobs) -> Self {
        Self { jobs: jobs.clone(), lessons: Vec::new() }
    }

    pub fn lesson(&self, round: &Round) -> Option<&Lesson> {
        self.lessons.iter().rfind(|lesson| lesson.round == *round)
    }

    /// Begins on `round`, unless it has already.
    pub fn go_over(&mut self, round: &Round) {
        if self.lesson(round).is_some() {
            return;
        }
        self.lessons.retain(Lesson::is_complete);
        self.lessons.drain(..self.lessons.len().saturating_sub(MOST_KEPT - 1));
        let ((sender, judgements), waker, judged) = (channel(), self.jobs.clone(), round.clone());
        let tell = move |judgement| {
            if sender.send(judgement).is_ok() {
                waker.wake();
            }
        };
        let job = Some(self.jobs.spawn("Reviewing the round", move || judge_round(&judged, tell)));
        self.lessons.push(Lesson {
            round: round.clone(),
            review: Review::default(),
            failure: None,
            judgements,
            job,
        });
    }

    /// Takes in what has been judged since the last call.
    pub(super) fn update(&mut self) {
        if let Some(lesson) = self.lessons.last_mut() {
            if let Some(Outcome::Failed(error)) = Job::collect(&mut lesson.job) {
                lesson.failure = Some(error.to_string());
            }
            lesson.review.0.extend(lesson.judgements.try_iter());
        }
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
            "It turned at tick {}, where {} {}",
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
        Move::Ride(way) => format!("went {}", name_of(way)),
        Move::Boost(first, extra) if first == extra => format!("boosted {}", name_of(first)),
        Move::Boost(first, extra) => format!("boosted {} and {}", name_of(first), name_of(extra)),
        Move::Forfeit => "gave no move".into(),
    }
}

pub(super) fn name_of(way: Direction) -> String {
    format!("{way:?}").to_lowercase()
}
