//! Trying a round again from some tick. It counts for nothing.

use super::coach::name_of;
use super::{Phase, Session};
use crate::bots::{Judgement, MarkKind};
use crate::error::Result;
use crate::model::Seat;
use crate::rules::{Driver, Game, Round};
use crate::storage::Setup;

pub struct Practice {
    pub session: Session,
    /// The round that it branches from, to its end.
    pub original: Round,
    opening: Game,
    setup: Setup,
}

impl Practice {
    /// `from` is a moment of `original`. Where only bots still ride, the person takes `seat`.
    pub(super) fn new(from: &Game, original: Round, seat: Seat, mut setup: Setup) -> Result<Self> {
        let mut opening =
            Game { pace: from.pace, ..Game::new(from.riders.clone(), from.round.clone()) };
        let is_person = |(seat, _): (Seat, _)| from.rider(seat).driver.is_human();
        if !from.round.position().riding().any(is_person) {
            // Whoever has crashed gives up the keys.
            let bot = from.rider(seat).driver.clone();
            let people = opening.riders.iter_mut().filter(|rider| rider.driver.is_human());
            people.for_each(|rider| rider.driver = bot.clone());
            opening.riders[seat.index()].driver = Driver::Human;
        }
        setup.seat(opening.riders.clone());
        let session = Session::new(opening.clone(), setup.key_sets(), setup.waits_for_programs)?;
        Ok(Self { session, original, opening, setup })
    }

    /// How many ticks had been played where it branches.
    pub fn tick(&self) -> usize {
        self.opening.round.position().tick()
    }

    /// The rest after a pause, a skip, or another try.
    pub(super) fn go_on(&mut self) -> Result<()> {
        match self.session.phase() {
            Phase::Over => {
                self.session = Session::new(
                    self.opening.clone(),
                    self.setup.key_sets(),
                    self.setup.waits_for_programs,
                )?
            }
            Phase::Paused => self.session.resume(),
            _ => self.session.skip(),
        }
        Ok(())
    }

    /// For each person's first move, whether it holds and what to say. `judgement` is of that tick.
    pub fn verdicts(&self, judgement: &Judgement) -> Vec<(bool, String)> {
        let game = self.session.game();
        let verdict = |seat: Seat| {
            let way = game.round.moves(seat).get(self.tick())?.first()?;
            let values = judgement.values[seat.index()]?;
            let (kept, best) =
                (100.0 * values[way as usize], 100.0 * values.into_iter().fold(0.0, f32::max));
            let (who, way, holds) =
                (game.title(seat), name_of(way), MarkKind::of((best - kept) / 100.0).is_none());
            Some(match holds {
                true if best < 5.0 => {
                    (false, format!("{who}: by now no move holds. Try from earlier"))
                }
                true => (true, format!("{who}: {way} holds, at {kept:.0}%")),
                false => (
                    false,
                    format!(
                        "{who}: {way} does not hold. It keeps {kept:.0}% of a possible {best:.0}%"
                    ),
                ),
            })
        };
        game.seats()
            .filter(|&seat| game.rider(seat).driver.is_human())
            .filter_map(verdict)
            .collect()
    }
}
