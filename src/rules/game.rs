use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Driver, Outcome, Rider, Round};
use crate::model::{BotLevel, Pace, Seat};

/// What a round is worth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scoring {
    /// A point for the winner.
    #[default]
    Wins,
    /// A point for each rival that a rider outlives.
    Outlived,
}

/// A match at one moment: all that a saved game holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// One for each seat of the round.
    pub riders: Vec<Rider>,
    pub pace: Pace,
    pub scoring: Scoring,
    /// How many points win the match.
    pub first_to: u32,
    /// Each rider's points before this round.
    pub earlier_points: [u32; Seat::COUNT],
    /// From 1.
    pub round_number: u32,
    pub round: Round,
    /// The rounds that have ended before this one, as far as they are kept. None has any of its own.
    pub earlier: Arc<[Game]>,
}

impl Game {
    /// Past this many earlier rounds, or this many tiles in all their boards, the first are let go.
    pub const MOST_EARLIER: usize = 200;
    const MOST_EARLIER_TILES: usize = 32 << 20;

    /// The first round of a match.
    pub fn new(riders: Vec<Rider>, round: Round) -> Self {
        Self {
            riders,
            pace: Pace::default(),
            scoring: Scoring::Wins,
            first_to: 1,
            earlier_points: [0; Seat::COUNT],
            round_number: 1,
            round,
            earlier: Arc::default(),
        }
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        Seat::first(self.riders.len())
    }

    pub fn rider(&self, seat: Seat) -> &Rider {
        &self.riders[seat.index()]
    }

    pub fn title(&self, seat: Seat) -> String {
        self.rider(seat).title(seat)
    }

    /// The seat of the only person, and the levels of the rest, if all of those are bots.
    pub fn alone_among_bots(&self) -> Option<(Seat, Vec<BotLevel>)> {
        let person = self.seats().find(|&seat| self.rider(seat).driver.is_human())?;
        let level = |seat| match self.rider(seat).driver {
            Driver::Bot(level) => Some(level),
            _ => None,
        };
        Some((
            person,
            self.seats().filter(|&seat| seat != person).map(level).collect::<Option<_>>()?,
        ))
    }

    /// What this round has given a rider, once it is over.
    pub fn round_points(&self, seat: Seat) -> u32 {
        let position = self.round.position();
        let lasted = |seat| match position.crash(seat) {
            Some(crash) => crash.tick,
            None if position.outcome() == Some(Outcome::Win(seat)) => usize::MAX,
            None => {
                position.tick()
                    + 1
                    + usize::from(position.head(seat).is_some_and(|head| position.is_on_goal(head)))
            }
        };
        match (position.outcome(), self.scoring) {
            (None, _) => 0,
            (Some(outcome), Scoring::Wins) => (outcome == Outcome::Win(seat)).into(),
            (Some(_), Scoring::Outlived) => {
                self.seats().filter(|&other| lasted(other) < lasted(seat)).count() as u32
            }
        }
    }

    /// A rider's points, this round's included.
    pub fn points(&self, seat: Seat) -> u32 {
        self.earlier_points[seat.index()].saturating_add(self.round_points(seat))
    }

    /// The score, such as "2 : 1".
    pub fn score(&self) -> String {
        self.seats().map(|seat| self.points(seat).to_string()).collect::<Vec<_>>().join(" : ")
    }

    /// Where several reach the goal level on points, the match goes on.
    pub fn match_winner(&self) -> Option<Seat> {
        let leads = |seat| {
            self.seats().all(|other| other == seat || self.points(other) < self.points(seat))
        };
        self.seats().find(|&seat| self.points(seat) >= self.first_to && leads(seat))
    }

    /// The game that goes on with `round`, keeping the score unless the match is won.
    pub fn followed_by(&self, round: Round) -> Self {
        let Self { pace, scoring, first_to, .. } = *self;
        let mut next = Self { pace, scoring, first_to, ..Self::new(self.riders.clone(), round) };
        if self.match_winner().is_none() {
            let ended = self.round.position().outcome().map(|_| self.alone());
            next.earlier_points = Seat::ALL.map(|seat| self.points(seat));
            next.round_number = self.round_number.saturating_add(ended.is_some().into());
            let (mut earlier, mut tiles) =
                (Vec::from_iter(self.earlier.iter().cloned().chain(ended)), 0);
            let fits = |game: &&Self| {
                tiles += game.round.position().size().tiles();
                tiles <= Self::MOST_EARLIER_TILES
            };
            let kept = earlier.iter().rev().take(Self::MOST_EARLIER).take_while(fits).count();
            next.earlier = earlier.split_off(earlier.len() - kept).into();
        }
        next
    }

    /// This round without the earlier ones.
    pub fn alone(&self) -> Self {
        Self { earlier: Arc::default(), ..self.clone() }
    }
}
