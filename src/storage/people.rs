//! The people who ride at this keyboard, by their names.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::shared_file::merge;
use crate::model::{Seat, short_title};
use crate::rules::{Driver, Rider};

/// Names are compared without regard to case, or to spaces around them.
#[derive(Clone, Debug, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct RiderName(String);

impl RiderName {
    pub fn new(text: &str) -> Self {
        Self(short_title(text.trim()))
    }

    /// A name for each rider, with no two alike. A bot without a name goes by its level.
    pub fn of_all(riders: &[Rider]) -> Vec<Self> {
        let mut names = Vec::new();
        for (number, rider) in (1..).zip(riders) {
            let own = match &rider.driver {
                _ if !rider.name.trim().is_empty() => rider.name.trim().into(),
                Driver::Human => format!("Player {number}"),
                Driver::Bot(level) => level.name().into(),
                Driver::External(_) => "Program".into(),
            };
            let numbered = (2..=riders.len()).map(|count| Self(format!("{own} {count}")));
            let mut options = [Self::new(&own)].into_iter().chain(numbered);
            names.extend(options.find(|name| !names.contains(name)));
        }
        names
    }

    pub fn is(&self, text: &str) -> bool {
        let [ours, theirs] =
            [&self.0, text].map(|it| it.trim().chars().flat_map(char::to_lowercase));
        ours.eq(theirs)
    }

    /// Gives each of `riders` that has this name the `new` one, or none.
    pub fn replace_in(&self, riders: &mut [Rider], new: Option<&Self>) {
        for rider in riders.iter_mut().filter(|rider| self.is(&rider.name)) {
            rider.name = new.map(Self::to_string).unwrap_or_default();
        }
    }

    /// A form of the name that is identical for all names that compare equal.
    pub fn key(&self) -> String {
        self.0.trim().chars().flat_map(char::to_lowercase).collect()
    }
}

impl PartialEq for RiderName {
    fn eq(&self, other: &Self) -> bool {
        self.is(&other.0)
    }
}

impl fmt::Display for RiderName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The preferences that go with a name, in whichever seat that person rides.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Person {
    pub name: RiderName,
    pub key_set: usize,
    /// The person's colour, as the index of the seat that has it by default.
    pub colour: usize,
    pub steers_by_two_keys: bool,
}

impl Person {
    fn is(&self, rider: &Rider) -> bool {
        rider.driver.is_human() && self.name.is(&rider.name)
    }
}

/// The known people, with the most recent rider first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct People(Vec<Person>);

impl People {
    pub fn all(&self) -> impl Iterator<Item = &Person> {
        self.0.iter()
    }

    /// `None` for a bot, and for somebody who has no name or is new.
    pub fn find(&self, rider: &Rider) -> Option<&Person> {
        self.all().find(|person| person.is(rider))
    }

    /// Applies `change` to the person who is `rider`, and returns whether there is one.
    pub fn change(&mut self, rider: &Rider, change: impl FnOnce(&mut Person)) -> bool {
        self.0.iter_mut().find(|person| person.is(rider)).map(change).is_some()
    }

    pub fn note(&mut self, person: Person) {
        self.forget(&person.name);
        self.0.insert(0, person);
    }

    pub fn forget(&mut self, name: &RiderName) {
        self.0.retain(|known| known.name != *name);
    }

    /// If somebody has the new name already, their keys and colour are kept and the old name's go.
    pub fn rename(&mut self, old: &RiderName, new: &RiderName) {
        let is_taken = old != new && self.all().any(|person| person.name == *new);
        self.0.retain(|person| !(is_taken && person.name == *old));
        for person in self.0.iter_mut().filter(|person| person.name == *old) {
            person.name = new.clone();
        }
    }

    pub(super) fn take_changes(&mut self, old: &Self, new: &Self) {
        merge(&mut self.0, &old.0, &new.0);
    }
}

/// Shares out four key sets or colours, and returns the owner of each. In order, each seat gets its
/// `first` wish if that is free, then its `second`, and then whatever is left.
pub(super) fn share_out(
    seats: &[Seat],
    first: impl Fn(Seat) -> Option<usize>,
    second: impl Fn(Seat) -> Option<usize>,
) -> [Option<Seat>; Seat::COUNT] {
    let wishes = seats.iter().map(|&seat| (seat, first(seat)));
    let wishes = wishes.chain(seats.iter().map(|&seat| (seat, second(seat))));
    let any = seats.iter().flat_map(|&seat| (0..Seat::COUNT).map(move |it| (seat, Some(it))));
    let mut owners = [None; Seat::COUNT];
    for (seat, wish) in wishes.chain(any) {
        if !owners.contains(&Some(seat))
            && let Some(free @ None) = wish.and_then(|wish| owners.get_mut(wish))
        {
            *free = Some(seat);
        }
    }
    owners
}

/// The next of four key sets or colours that is not taken, so that stepping past one takes nothing
/// from its owner. If all are taken, it is simply the next.
pub(super) fn next_free(here: usize, step: isize, is_taken: impl Fn(usize) -> bool) -> usize {
    let after =
        |count: isize| (here as isize + count * step).rem_euclid(Seat::COUNT as isize) as usize;
    (1..Seat::COUNT as isize).map(after).find(|&next| !is_taken(next)).unwrap_or(after(1))
}
