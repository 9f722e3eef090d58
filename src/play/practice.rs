//! Trying a round again from some tick, on a branch of its study board. It counts for nothing.

use super::study::Bookmark;
use super::{LiveRound, Study};
use crate::bots::{Judgement, MarkKind};
use crate::error::Result;
use crate::model::Seat;
use crate::rules::Driver;
use crate::storage::Setup;

/// Below this share of the win, in percent, no move is said to hold.
const HOPELESS: f32 = 5.0;

pub struct Practice {
    pub live: LiveRound,
    branch: Bookmark,
    setup: Setup,
}

/// What the coach says of a person's first move in a practice.
pub struct Advice {
    pub holds: bool,
    pub text: String,
}

impl Practice {
    /// It branches at the cursor of `study`. Where only bots still ride, the person takes `seat`.
    pub(super) fn new(study: &Study, seat: Seat, mut setup: Setup) -> Result<Self> {
        let (game, mut riders) = (study.game(), study.game().riders.clone());
        if !game.round.position().riding().any(|(seat, _)| game.rider(seat).driver.is_human()) {
            // Whoever has crashed gives up the keys.
            for rider in riders.iter_mut().filter(|rider| rider.driver.is_human()) {
                rider.driver = game.rider(seat).driver.clone();
            }
            riders[seat.index()].driver = Driver::Human;
        }
        setup.seat(riders.clone());
        let live =
            LiveRound::new(study.for_practice(riders), setup.key_sets(), setup.waits_for_programs)?;
        Ok(Self { live, branch: study.bookmark(), setup })
    }

    /// How many ticks had been played where it branches.
    pub fn tick(&self) -> usize {
        self.branch.tick
    }

    pub(super) fn try_again(&mut self) -> Result<()> {
        let mut study = self.live.study().clone();
        study.go_to(self.branch);
        self.live = LiveRound::new(study, self.setup.key_sets(), self.setup.waits_for_programs)?;
        Ok(())
    }

    /// `judgement` is of the tick at which it branches.
    pub fn advice(&self, judgement: &Judgement) -> Vec<Advice> {
        let game = self.live.game();
        let advise = |seat: Seat| {
            let way = game.round.moves(seat).get(self.tick())?.first()?;
            let values = judgement.values[seat.index()]?;
            let (kept, best) =
                (100.0 * values[way as usize], 100.0 * values.into_iter().fold(0.0, f32::max));
            let (who, way) = (game.title(seat), way.name());
            let (holds, text) = if MarkKind::of((best - kept) / 100.0).is_some() {
                (
                    false,
                    format!(
                        "{who}: {way} does not hold. It keeps {kept:.0}% of a possible {best:.0}%"
                    ),
                )
            } else if best < HOPELESS {
                (false, format!("{who}: by now no move holds. Try from earlier"))
            } else {
                (true, format!("{who}: {way} holds, at {kept:.0}%"))
            };
            Some(Advice { holds, text })
        };
        game.seats().filter(|&seat| game.rider(seat).driver.is_human()).filter_map(advise).collect()
    }
}
