//! Trying a round again from some tick, on a branch of its `Study`. The result is not scored.

use super::study::Bookmark;
use super::{Advice, LiveRound, Study};
use crate::bots::{Judgement, ReviewEffort, check_reviewable};
use crate::error::Result;
use crate::job::{Job, JobOutcome, Jobs};
use crate::model::Seat;
use crate::rules::Driver;
use crate::storage::Setup;

pub struct Practice {
    pub live: LiveRound,
    branch: Bookmark,
    setup: Setup,
    /// The judgement of the position where the practice begins, once it has been worked out.
    judgement: Option<Judgement>,
    judging: Option<Job<Judgement>>,
}

impl Practice {
    /// Begins at the cursor of `study`. If only bots still ride there, the person takes `seat`.
    pub(super) fn new(study: &Study, seat: Seat, mut setup: Setup, jobs: &Jobs) -> Result<Self> {
        let game = study.game();
        let mut riders = study.game().riders.clone();
        if !game.round.position().riding().any(|(seat, _)| game.rider(seat).driver.is_human()) {
            // People who have crashed become bots, so that their keys are free for `seat`.
            for rider in riders.iter_mut().filter(|rider| rider.driver.is_human()) {
                rider.driver = game.rider(seat).driver.clone();
            }
            riders[seat.index()].driver = Driver::Human;
        }
        setup.seat(riders.clone());
        let live =
            LiveRound::new(study.for_practice(riders), setup.key_sets(), setup.waits_for_programs)?;
        let position = game.round.position().clone();
        let effort = ReviewEffort::for_review(study.main_line().position());
        let judging = Some(jobs.spawn("Judging the moves", move || {
            check_reviewable(position.size()).map(|()| Judgement::of(&position, effort))
        }));
        Ok(Self { live, branch: study.bookmark(), setup, judgement: None, judging })
    }

    pub(super) fn update(&mut self) {
        if let Some(Ok(judgement)) =
            Job::collect(&mut self.judging).and_then(JobOutcome::into_result)
        {
            self.judgement = Some(judgement);
        }
    }

    /// How many ticks had been played where the practice begins.
    pub fn tick(&self) -> usize {
        self.branch.tick
    }

    pub(super) fn try_again(&mut self) -> Result<()> {
        let mut study = self.live.study().clone();
        study.go_to(self.branch);
        self.live = LiveRound::new(study, self.setup.key_sets(), self.setup.waits_for_programs)?;
        Ok(())
    }

    /// The coach's advice on each person's first move.
    pub fn advice(&self) -> Vec<Advice> {
        let game = self.live.game();
        let advise = |seat: Seat| {
            let way = game.round.moves(seat).get(self.tick())?.first()?;
            let advice = Advice::on(way, self.judgement.as_ref()?.values[seat.index()]?);
            Some(Advice { text: format!("{}: {}", game.title(seat), advice.text), ..advice })
        };
        game.seats().filter(|&seat| game.rider(seat).driver.is_human()).filter_map(advise).collect()
    }
}
