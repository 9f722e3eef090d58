//! The choices that start a match.

use serde::{Deserialize, Serialize};

use super::people::{People, RiderName, next_free, share_out};
use super::shared_file::take_changed;
use crate::model::{Board, BotLevel, Extras, Goal, Pace, Preset, Rank, Seat, TileFlags};
use crate::rules::{Driver, Game, Rider, Scoring, Teams};

/// The set-up offers no longer match.
const MOST_WINS: u32 = 99;

/// Where the rounds after the first are ridden.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rotation {
    SameBoard,
    /// The library's boards that have two starts or more.
    ArenasInTurn,
    FreshArenas,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Setup {
    pub riders: Vec<Rider>,
    /// By seat, the key set with which its person joined. The others get the free ones in order.
    pub joined_with: [Option<usize>; Seat::COUNT],
    /// Everyone who has ridden under a name. They have first claim on their own key sets.
    pub people: People,
    /// The teams as chosen. [`Self::teams`] fits them to the number of riders.
    pub teams: Teams,
    /// Whether a rider who is behind is given a handicap to even the match.
    pub is_evened: bool,
    pub pace: Pace,
    /// The match's length, as the number of outright wins that it takes under any scoring.
    pub first_to: u32,
    pub scoring: Scoring,
    pub rotation: Rotation,
    /// `extras`, `fog` and `race` apply only where the board and the riders allow them.
    pub extras: Extras,
    pub fog: bool,
    pub race: bool,
    /// The clock stops for a program that needs longer than a tick.
    pub waits_for_programs: bool,
}

impl Setup {
    pub fn with_drivers(drivers: impl IntoIterator<Item = Driver>) -> Self {
        Self {
            riders: drivers.into_iter().map(Rider::new).collect(),
            joined_with: [None; Seat::COUNT],
            people: People::default(),
            teams: Teams::NONE,
            is_evened: false,
            pace: Pace::default(),
            first_to: 3,
            scoring: Scoring::Wins,
            rotation: Rotation::SameBoard,
            extras: Preset::Quick.into(),
            fog: true,
            race: false,
            waits_for_programs: false,
        }
    }

    pub fn one_player() -> Self {
        Self::with_drivers([Driver::Human, Driver::Bot(BotLevel::Easy)])
    }

    pub fn against(rival: Rank) -> Self {
        Self::with_drivers([Driver::Human, Driver::Bot(BotLevel::Rank(rival))])
    }

    pub fn two_players() -> Self {
        Self::with_drivers([Driver::Human, Driver::Human])
    }

    /// The match that `goal` asks for on `board`, if it asks for one.
    pub fn for_goal(goal: &Goal, board: &Board) -> Option<Self> {
        let Goal::Beat { rivals, first_to, speed } = goal else { return None };
        let drivers = [Driver::Human].into_iter().chain(rivals.iter().copied().map(Driver::Bot));
        let pace = Pace::TilesPerSecond(*speed);
        let first_to = *first_to;
        Some(Self { pace, first_to, ..Self::with_drivers(drivers) }.with_rules_of(board))
    }

    /// The set-up of a saved game, as far as its file records it.
    pub fn of_game(game: &Game, rotation: Rotation) -> Self {
        let rules = game.round.position().rules();
        let fog = rules.fog || !game.round.board().grid.has_any(TileFlags::HIDDEN);
        let riders = game.riders.clone();
        let extras = rules.extras();
        let race = rules.race;
        let (teams, is_evened) = (rules.teams, game.is_evened);
        Self { riders, teams, is_evened, rotation, extras, fog, race, ..Self::default() }
    }

    /// Replaces the riders. People keep their keys only if the same seats have people in them.
    pub fn seat(&mut self, riders: Vec<Rider>) {
        let people =
            |riders: &[Rider]| Vec::from_iter(riders.iter().map(|rider| rider.driver.is_human()));
        if people(&riders) != people(&self.riders) {
            self.joined_with = [None; Seat::COUNT];
        }
        self.riders = riders;
    }

    /// Takes the riders, keys, teams and evening out of `other`. A seat that had a person keeps
    /// that name, and a new person gets the name that goes with the seat's keys.
    pub fn take_riders(&mut self, other: Self) {
        let old = std::mem::replace(&mut self.riders, other.riders);
        self.joined_with = other.joined_with;
        self.teams = other.teams;
        self.is_evened = other.is_evened;
        for seat in Seat::first(self.riders.len()) {
            match old.get(seat.index()).filter(|old| old.driver.is_human()) {
                _ if !self.riders[seat.index()].driver.is_human() => {}
                Some(old) => self.riders[seat.index()].name.clone_from(&old.name),
                None => self.name_by_keys(seat),
            }
        }
    }

    /// Names a seat after whoever rode last with its keys and is not in another seat.
    fn name_by_keys(&mut self, seat: Seat) {
        let set = self.key_sets().of(seat).next();
        let free = self.names_for(seat.index());
        let last = self.people.all().find(|it| Some(it.key_set) == set && free.contains(&it.name));
        self.riders[seat.index()].name = last.map(|it| it.name.to_string()).unwrap_or_default();
    }

    /// The names that the rider at `index` can take: the known ones not in use, then an empty one.
    pub fn names_for(&self, index: usize) -> Vec<RiderName> {
        let others = || self.riders.iter().enumerate().filter(|&(other, _)| other != index);
        let is_free = |name: &RiderName| !others().any(|(_, rider)| name.is(&rider.name));
        let known = self.people.all().map(|person| person.name.clone()).filter(is_free);
        known.chain([RiderName::new("")]).collect()
    }

    pub fn rename(&mut self, old: &RiderName, new: Option<&RiderName>) {
        old.replace_in(&mut self.riders, new);
        match new {
            Some(new) => self.people.rename(old, new),
            None => self.people.forget(old),
        }
    }

    /// This set-up with the rules that `board` is meant for, if it names any.
    pub fn with_rules_of(&self, board: &Board) -> Self {
        match board.details.rules {
            Some(own) => Self { extras: own.extras, race: own.race, ..self.clone() },
            None => self.clone(),
        }
    }

    /// Adds a bot for each start of `board` that has no rider.
    pub fn fill_starts(&mut self, board: &Board) {
        while self.riders.len() < board.grid.seats() && !self.has_program() {
            self.riders.push(Rider::new(Driver::Bot(BotLevel::Medium)));
        }
    }

    /// How the match is scored, and the points that win it.
    pub fn goal(&self) -> (Scoring, u32) {
        match (self.scoring, self.teams().captains(self.riders.len()).count() as u32 - 1) {
            (Scoring::Outlived, rivals @ 2..) => {
                (Scoring::Outlived, self.first_to.saturating_mul(rivals))
            }
            _ => (Scoring::Wins, self.first_to),
        }
    }

    /// The largest head start, in points. It always leaves at least one point to be won.
    pub fn most_head_start(&self) -> u8 {
        const EVER: u32 = 20;
        self.goal().1.saturating_sub(1).min(EVER) as u8
    }

    pub fn step_first_to(&mut self, step: isize) {
        self.first_to = self.first_to.saturating_add_signed(step as i32).clamp(1, MOST_WINS);
    }

    /// Whether `rider` may come to have boost, by the rules or by a handicap.
    pub fn may_boost(&self, rider: &Rider) -> bool {
        self.extras.boost || self.is_evened || rider.handicap.boost > 0
    }

    /// The key sets with which somebody can still join.
    pub fn free_key_sets(&self) -> impl Iterator<Item = usize> {
        let KeySets(owners) = self.key_sets();
        (0..Seat::COUNT).filter(move |&set| owners[set].is_none())
    }

    /// Moves `seat` on to the next key set that nobody else has. If all are in use, two swap.
    pub fn step_keys(&mut self, seat: Seat, step: isize) {
        let sets = self.key_sets();
        if let Some(set) = sets.of(seat).next() {
            let is_taken = |set| sets.owner(set).is_some_and(|owner| owner != seat);
            self.set_keys(seat, next_free(set, step, is_taken));
        }
    }

    pub fn teams(&self) -> Teams {
        self.teams.for_riders(self.riders.len())
    }

    pub fn has_program(&self) -> bool {
        self.riders.iter().any(|rider| rider.driver.is_external())
    }

    /// The key set of each person. Gamepads are counted in the same way.
    pub fn key_sets(&self) -> KeySets {
        let people = Seat::first(self.riders.len())
            .filter(|seat| self.riders[seat.index()].driver.is_human());
        let own = |seat: Seat| Some(self.people.find(&self.riders[seat.index()])?.key_set);
        KeySets(share_out(&Vec::from_iter(people), own, |seat| self.joined_with[seat.index()]))
    }

    /// Gives `seat` that key set, and its old one to whoever had it.
    pub fn set_keys(&mut self, seat: Seat, set: usize) {
        let sets = self.key_sets();
        let (old, other) = (sets.of(seat).next(), sets.0[set]);
        for (seat, set) in [(Some(seat), Some(set)), (other, old)] {
            if let Some((seat, set)) = seat.zip(set) {
                self.joined_with[seat.index()] = Some(set);
                self.people.change(&self.riders[seat.index()], |person| person.key_set = set);
            }
        }
    }

    /// Seats whoever has pressed a key of `set`: in place of the first bot, or else beside the
    /// rest.
    pub fn join(&mut self, set: usize) {
        let KeySets(owners) = self.key_sets();
        let bot = self.riders.iter().position(|rider| matches!(rider.driver, Driver::Bot(_)));
        let new =
            Some(self.riders.len()).filter(|&count| count < Seat::COUNT && !self.has_program());
        if let (Some(None), Some(seat)) = (owners.get(set), bot.or(new).and_then(Seat::new)) {
            self.set_driver(seat, Some(Driver::Human));
            self.joined_with[seat.index()] = Some(set);
            if self.riders[seat.index()].name.is_empty() {
                self.name_by_keys(seat);
            }
            self.people.change(&self.riders[seat.index()], |person| person.key_set = set);
        }
    }

    /// Who can take `seat`, in the order in which the set-up offers them. `None` is nobody. Only
    /// one ranked bot is offered: that of the seat's present rank, or else of `rank`.
    pub fn choices_for(&self, seat: Seat, rank: Rank) -> Vec<Option<Driver>> {
        let own = self.riders.get(seat.index()).and_then(|rider| rider.driver.rank());
        let levels = BotLevel::NAMED.into_iter().chain([BotLevel::Rank(own.unwrap_or(rank))]);
        let (count, drivers) = (self.riders.len(), levels.map(Driver::Bot));
        let mut choices = Vec::from_iter([Driver::Human].into_iter().chain(drivers).map(Some));
        // The contest protocol knows only two riders.
        if let Some(Rider { driver, .. }) = self.riders.get(seat.index()).filter(|_| count == 2) {
            let own = driver.is_external().then(|| driver.clone());
            choices.push(own.or(Some(Driver::External(String::new()))));
        }
        // Only the last seat can be emptied, or cycling through the choices would move riders up.
        choices.extend((seat.index() >= 2 && seat.number() >= count).then_some(None));
        choices
    }

    /// `None` empties the seat, and those behind it move up. Everybody else keeps their keys.
    pub fn set_driver(&mut self, seat: Seat, driver: Option<Driver>) {
        let (sets, index) = (self.key_sets(), seat.index());
        self.joined_with = Seat::ALL.map(|other| sets.of(other).next().filter(|_| other != seat));
        match (driver, self.riders.get_mut(index)) {
            (Some(driver), Some(rider)) => {
                // A bot must not ride under a person's name, and into their standings.
                if self.people.find(rider).is_some() && !driver.is_human() {
                    rider.name.clear();
                }
                if !driver.is_human() {
                    rider.handicap.rescues = 0;
                }
                rider.driver = driver
            }
            (Some(driver), None) => self.riders.push(Rider::new(driver)),
            (None, Some(_)) => {
                self.riders.remove(index);
                self.joined_with[index..].rotate_left(1);
            }
            (None, None) => {}
        }
    }

    /// Applies the changes from `old` to `new` to this set-up.
    pub fn take_changes(&mut self, old: &Self, new: &Self) {
        if (&old.riders, old.joined_with) != (&new.riders, new.joined_with) {
            self.riders = new.riders.clone();
            self.joined_with = new.joined_with;
        }
        self.people.take_changes(&old.people, &new.people);
        take_changed!(self, old, new: teams, is_evened, pace, first_to, scoring, rotation, extras, fog, race, waits_for_programs);
    }
}

impl Default for Setup {
    fn default() -> Self {
        Self::one_player()
    }
}

/// For each key set, the seat that it steers.
#[derive(Clone, Copy, Debug)]
pub struct KeySets([Option<Seat>; Seat::COUNT]);

impl KeySets {
    /// The seat that `set` steers. A lone person on the first set can use the second too.
    pub fn owner(self, set: usize) -> Option<Seat> {
        match (self.0, set) {
            ([alone, None, None, None], 1) => alone,
            (owners, _) => *owners.get(set)?,
        }
    }

    pub fn of(self, seat: Seat) -> impl Iterator<Item = usize> {
        (0..Seat::COUNT).filter(move |&set| self.owner(set) == Some(seat))
    }
}
