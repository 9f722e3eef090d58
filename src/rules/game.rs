use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Driver, Handicap, Move, Outcome, Rider, Round, Teams};
use crate::model::{BotLevel, Pace, Seat, listed};

/// What a round is worth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scoring {
    /// A point for the winner.
    #[default]
    Wins,
    /// A point for each rival, or rival team, that is outlived.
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
    /// Whether a rider who is behind on points is given a handicap as help.
    pub is_evened: bool,
    /// Each rider's points before this round. Team-mates have the same points.
    pub earlier_points: [u32; Seat::COUNT],
    /// Counted from 1.
    pub round_number: u32,
    pub round: Round,
    /// The finished rounds that are still kept, oldest first. Their own `earlier` lists are empty.
    pub earlier: Arc<[Game]>,
}

impl Game {
    /// The oldest rounds are dropped beyond this many, or beyond `MOST_EARLIER_TILES` tiles in all.
    pub const MOST_EARLIER: usize = 200;
    const MOST_EARLIER_TILES: usize = 32 << 20;

    /// The first round of a match.
    pub fn new(riders: Vec<Rider>, round: Round) -> Self {
        Self {
            riders,
            pace: Pace::default(),
            scoring: Scoring::Wins,
            first_to: 1,
            is_evened: false,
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

    pub fn teams(&self) -> Teams {
        self.round.position().rules().teams
    }

    /// The first seat of each team.
    pub fn captains(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        self.teams().captains(self.riders.len())
    }

    /// Such as "Ann" or "Ann and Ben".
    pub fn team_title(&self, seat: Seat) -> String {
        listed(&Vec::from_iter(self.teams().members(seat).map(|seat| self.title(seat))))
    }

    /// Such as "Ann wins" or "Ann and Ben win".
    pub fn wins(&self, seat: Seat) -> String {
        let ending = if self.teams().members(seat).count() == 1 { "s" } else { "" };
        format!("{} win{ending}", self.team_title(seat))
    }

    /// Whether any rider has a handicap, or may be given one for falling behind.
    pub fn has_handicaps(&self) -> bool {
        self.is_evened || self.seats().any(|seat| !self.handicap(seat).is_none())
    }

    /// A rider's handicap in this round, without the parts that the rider cannot use.
    pub fn handicap(&self, seat: Seat) -> Handicap {
        let behind = if self.is_evened { self.points_behind(seat) } else { 0 };
        let Handicap { head_start, rescues, boost } = self.rider(seat).handicap.when_behind(behind);
        let has_program = self.riders.iter().any(|rider| rider.driver.is_external());
        Handicap {
            head_start: u32::from(head_start).min(self.head_start(seat)) as u8,
            rescues: if self.rider(seat).driver.is_human() { rescues } else { 0 },
            boost: if has_program { 0 } else { boost },
        }
    }

    /// The largest head start in a rider's team, capped so that it cannot win the match by itself.
    fn head_start(&self, seat: Seat) -> u32 {
        let own = self.teams().members(seat).map(|mate| self.rider(mate).handicap.head_start);
        u32::from(own.max().unwrap_or(0)).min(self.first_to.saturating_sub(1))
    }

    /// How far a rider was behind the leader as this round began. The leader's head start is left
    /// out, or the help for being behind would cancel that head start.
    fn points_behind(&self, seat: Seat) -> u32 {
        let points = |seat: Seat| self.earlier_points[seat.index()];
        let most_won = self.seats().map(|it| points(it).saturating_sub(self.head_start(it))).max();
        most_won.unwrap_or(0).saturating_sub(points(seat))
    }

    pub fn rescues_left(&self, seat: Seat) -> u8 {
        let given = self.handicap(seat).rescues;
        let used = self.round.moves(seat).iter().filter(|made| matches!(made, Move::Rescue(_)));
        given - used.take(given.into()).count() as u8
    }

    /// Applies the head starts and the extra boost to a game in which nothing has been played yet.
    pub fn with_handicaps(mut self) -> Self {
        for seat in self.seats() {
            self.earlier_points[seat.index()] = self.head_start(seat);
        }
        self.with_more_boost()
    }

    fn with_more_boost(mut self) -> Self {
        let old = self.round.position().rules();
        let mut steps = [0; Seat::COUNT];
        self.seats().for_each(|seat| steps[seat.index()] = self.handicap(seat).boost);
        if steps != old.more_boost {
            let rules = old.with_more_boost(steps);
            self.round = Round::new(self.round.board().clone(), &self.round.starts(), rules);
        }
        self
    }

    /// The seat of the only person, and the levels of the rest, if all of those are bots and there
    /// are neither teams nor handicaps. Only such a match earns stars, and moves "A rival for me".
    pub fn alone_among_bots(&self) -> Option<(Seat, Vec<BotLevel>)> {
        let person = self.seats().find(|&seat| self.rider(seat).driver.is_human());
        let person = person.filter(|_| self.teams().is_none() && !self.has_handicaps())?;
        let level = |seat| match self.rider(seat).driver {
            Driver::Bot(level) => Some(level),
            _ => None,
        };
        Some((
            person,
            self.seats().filter(|&seat| seat != person).map(level).collect::<Option<_>>()?,
        ))
    }

    /// The points that a rider has earned in this round. 0 until the round is over.
    pub fn round_points(&self, seat: Seat) -> u32 {
        let position = self.round.position();
        let lasted = |seat| match position.crash(seat) {
            _ if position.has_won(seat) => usize::MAX,
            Some(crash) => crash.tick,
            None => {
                position.tick()
                    + 1
                    + usize::from(position.head(seat).is_some_and(|head| position.is_on_goal(head)))
            }
        };
        match (position.outcome(), self.scoring) {
            (None, _) => 0,
            (Some(_), Scoring::Wins) => position.has_won(seat).into(),
            (Some(_), Scoring::Outlived) => {
                let longest = |seat| self.teams().members(seat).map(lasted).max();
                self.captains().filter(|&other| longest(other) < longest(seat)).count() as u32
            }
        }
    }

    /// A rider's points, this round's included.
    pub fn points(&self, seat: Seat) -> u32 {
        self.earlier_points[seat.index()].saturating_add(self.round_points(seat))
    }

    /// The score, such as "2 : 1".
    pub fn score(&self) -> String {
        self.captains().map(|seat| self.points(seat).to_string()).collect::<Vec<_>>().join(" : ")
    }

    /// The captain of the winning team. If the leaders are level on points, the match goes on.
    pub fn match_winner(&self) -> Option<Seat> {
        let leads = |seat| {
            self.captains().all(|other| other == seat || self.points(other) < self.points(seat))
        };
        self.captains().find(|&seat| self.points(seat) >= self.first_to && leads(seat))
    }

    /// How many of the latest rounds, this one included, were all drawn.
    pub fn draws_in_a_row(&self) -> usize {
        let is_drawn = |game: &&Self| game.round.position().outcome() == Some(Outcome::Draw);
        self.earlier.iter().chain([self]).rev().take_while(is_drawn).count()
    }

    /// The game that goes on with `round`, keeping the score unless the match is won.
    pub fn followed_by(&self, round: Round) -> Self {
        let Self { pace, scoring, first_to, is_evened, .. } = *self;
        let mut next =
            Self { pace, scoring, first_to, is_evened, ..Self::new(self.riders.clone(), round) };
        if self.match_winner().is_some() {
            return next.with_handicaps();
        }
        let ended = self.round.position().outcome().map(|_| self.alone());
        next.earlier_points = Seat::ALL.map(|seat| self.points(seat));
        next.round_number = self.round_number.saturating_add(ended.is_some().into());
        let mut earlier = Vec::from_iter(self.earlier.iter().cloned().chain(ended));
        let mut tiles = 0;
        let fits = |game: &&Self| {
            tiles += game.round.position().size().tiles();
            tiles <= Self::MOST_EARLIER_TILES
        };
        let kept = earlier.iter().rev().take(Self::MOST_EARLIER).take_while(fits).count();
        next.earlier = earlier.split_off(earlier.len() - kept).into();
        next.with_more_boost()
    }

    /// This round without the earlier ones.
    pub fn alone(&self) -> Self {
        Self { earlier: Arc::default(), ..self.clone() }
    }
}
