use std::ops::RangeInclusive;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Cause, Crash, Outcome, Rider, Round};
use crate::model::{Barrier, LiveItem, Seat};

/// When the riders move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pace {
    TilesPerSecond(u32),
    /// Each step waits for every person.
    TurnByTurn,
}

impl Pace {
    pub const SPEEDS: RangeInclusive<u32> = 2..=40;

    pub fn is_possible(self) -> bool {
        !matches!(self, Self::TilesPerSecond(speed) if !Self::SPEEDS.contains(&speed))
    }

    /// The time from one step to the next, where a clock decides it.
    pub fn interval(self) -> Option<Duration> {
        match self {
            Self::TilesPerSecond(speed) => Some(
                Duration::from_secs(1) / speed.clamp(*Self::SPEEDS.start(), *Self::SPEEDS.end()),
            ),
            Self::TurnByTurn => None,
        }
    }
}

impl Default for Pace {
    fn default() -> Self {
        Self::TilesPerSecond(8)
    }
}

/// A match at one moment: all that a saved game holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// One for each seat of the round.
    pub riders: Vec<Rider>,
    pub pace: Pace,
    /// How many rounds win the match.
    pub first_to: u32,
    /// Each rider's wins before this round.
    pub earlier_wins: [u32; Seat::COUNT],
    /// From 1.
    pub round_number: u32,
    pub round: Round,
}

impl Game {
    /// The first round of a match.
    pub fn new(riders: Vec<Rider>, round: Round) -> Self {
        Self {
            riders,
            pace: Pace::default(),
            first_to: 1,
            earlier_wins: [0; Seat::COUNT],
            round_number: 1,
            round,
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

    /// A rider's wins, this round's included.
    pub fn wins(&self, seat: Seat) -> u32 {
        let won_now = self.round.position().outcome() == Some(Outcome::Win(seat));
        self.earlier_wins[seat.index()].saturating_add(won_now.into())
    }

    /// The score, such as "2 : 1".
    pub fn score(&self) -> String {
        self.seats().map(|seat| self.wins(seat).to_string()).collect::<Vec<_>>().join(" : ")
    }

    pub fn match_winner(&self) -> Option<Seat> {
        self.seats().find(|&seat| self.wins(seat) >= self.first_to)
    }

    /// The game that goes on with `round`, keeping the score unless the match is won.
    pub fn followed_by(&self, round: Round) -> Self {
        let (earlier_wins, round_number) = if self.match_winner().is_some() {
            ([0; Seat::COUNT], 1)
        } else {
            let is_over = self.round.position().outcome().is_some();
            (
                Seat::ALL.map(|seat| self.wins(seat)),
                self.round_number.saturating_add(is_over.into()),
            )
        };
        Self { riders: self.riders.clone(), earlier_wins, round_number, round, ..*self }
    }

    /// Who hit what, in the order in which it happened.
    pub fn story(&self) -> Vec<String> {
        let position = self.round.position();
        let mut crashes: Vec<_> =
            self.seats().filter_map(|seat| Some((seat, position.crash(seat)?))).collect();
        crashes.sort_by_key(|(_, crash)| crash.tick);
        let arrivals = position
            .riding()
            .filter(|&(_, head)| position.tick() > 0 && position.looks_like_goal(head));
        let arrivals = arrivals.map(|(seat, _)| format!("{} reached the Exit", self.title(seat)));
        crashes.into_iter().map(|(seat, crash)| self.tell(seat, crash)).chain(arrivals).collect()
    }

    fn tell(&self, seat: Seat, crash: Crash) -> String {
        let what = match crash.cause {
            Cause::Barrier(Barrier::Edge) => "hit the edge".into(),
            Cause::Barrier(Barrier::Obstacle) => "hit an obstacle".into(),
            Cause::Barrier(Barrier::Door(colour)) => format!("hit a {}", LiveItem::Door(colour)),
            Cause::Barrier(Barrier::Arrow) => "rode against an arrow".into(),
            Cause::Barrier(Barrier::Portal) => "rode from one portal into another".into(),
            Cause::Trail(owner) | Cause::Rider(owner) if owner == seat => {
                "hit their own trail".into()
            }
            Cause::Trail(owner) if owner.index() >= self.riders.len() => "hit an old trail".into(),
            Cause::Trail(owner) => format!("hit the trail of {}", self.title(owner)),
            Cause::Rider(other) => format!("ran into {}", self.title(other)),
            Cause::HeadOn(other) => format!("met {} head on", self.title(other)),
            Cause::Forfeit => "gave no move".into(),
        };
        format!("{} {what}", self.title(seat))
    }
}
