//! Who rides with whom. A team is known by its captain, who is the first of its riders, and a rider
//! without a mate is a team of one.

use serde::{Deserialize, Serialize};

use crate::error::{Result, invalid};
use crate::model::Seat;

/// The captain of each seat's team. Files store each seat's team number instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "[usize; Seat::COUNT]", into = "[usize; Seat::COUNT]")]
pub struct Teams([Seat; Seat::COUNT]);

impl Teams {
    pub const NONE: Self = Self(Seat::ALL);

    /// Seats with the same label are a team, and each seat past the last label is alone.
    pub fn new(labels: &[impl PartialEq]) -> Self {
        Self(Seat::ALL.map(|seat| {
            let own = labels.get(seat.index());
            labels.iter().position(|label| Some(label) == own).and_then(Seat::new).unwrap_or(seat)
        }))
    }

    /// Every way to split the riders into teams: no teams first, then by the number of teams, with
    /// the most even split first.
    pub fn all_for(riders: usize) -> Vec<Self> {
        // The four digits of a number to the base 4 are the labels of the four seats.
        let labellings = (0..4_usize.pow(4)).map(|code| [64, 16, 4, 1].map(|unit| code / unit % 4));
        let mut all = Vec::new();
        for teams in labellings.map(|labels| Self::from(labels).for_riders(riders)) {
            if !all.contains(&teams) {
                all.push(teams);
            }
        }
        all.sort_by_key(|teams| {
            let largest = teams.captains(riders).map(|it| teams.members(it).count()).max();
            (!teams.is_none(), teams.captains(riders).count(), largest)
        });
        all
    }

    pub fn is_none(&self) -> bool {
        *self == Self::NONE
    }

    /// These teams cut down to the first `riders` seats, or `NONE` if only one team would be left.
    pub fn for_riders(self, riders: usize) -> Self {
        let kept = Self::new(&self.0[..riders.min(Seat::COUNT)]);
        if kept.captains(riders).count() > 1 { kept } else { Self::NONE }
    }

    pub fn check(self, riders: usize) -> Result<()> {
        if self.for_riders(riders) == self {
            Ok(())
        } else {
            Err(invalid!("the {riders} riders must make two teams or more, by themselves"))
        }
    }

    pub fn captain(self, seat: Seat) -> Seat {
        self.0[seat.index()]
    }

    /// The captain of each team among the first `riders` seats.
    pub fn captains(self, riders: usize) -> impl Iterator<Item = Seat> + Clone {
        Seat::first(riders).filter(move |&seat| self.captain(seat) == seat)
    }

    /// The team of `seat`, itself included.
    pub fn members(self, seat: Seat) -> impl Iterator<Item = Seat> {
        Seat::ALL.into_iter().filter(move |&other| !self.are_rivals(seat, other))
    }

    pub fn are_rivals(self, a: Seat, b: Seat) -> bool {
        self.captain(a) != self.captain(b)
    }

    pub fn are_mates(self, a: Seat, b: Seat) -> bool {
        a != b && !self.are_rivals(a, b)
    }

    /// The number of the team of `seat`, counted from 0.
    pub fn index(self, seat: Seat) -> usize {
        self.captains(self.captain(seat).index()).count()
    }

    /// Such as "1 + 2 against 3 + 4".
    pub fn describe(self, riders: usize) -> String {
        let team = |captain| Vec::from_iter(self.members(captain).map(|seat| seat.to_string()));
        let teams = Vec::from_iter(self.captains(riders).map(|captain| team(captain).join(" + ")));
        teams.join(if teams.len() == 2 { " against " } else { ", " })
    }
}

impl Default for Teams {
    fn default() -> Self {
        Self::NONE
    }
}

impl From<[usize; Seat::COUNT]> for Teams {
    fn from(numbers: [usize; Seat::COUNT]) -> Self {
        Self::new(&numbers)
    }
}

impl From<Teams> for [usize; Seat::COUNT] {
    fn from(teams: Teams) -> Self {
        Seat::ALL.map(|seat| teams.index(seat) + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_split_is_offered_once_and_two_against_two_comes_first() {
        assert_eq!([2, 3, 4].map(|riders| Teams::all_for(riders).len()), [1, 4, 14]);
        let first = Vec::from_iter(Teams::all_for(4)[..3].iter().map(|it| it.describe(4)));
        assert_eq!(first, ["1, 2, 3, 4", "1 + 2 against 3 + 4", "1 + 3 against 2 + 4"]);
    }

    #[test]
    fn teams_shrink_with_the_riders_and_never_to_one() {
        let teams = Teams::new(&[7, 7, 3, 3]);
        assert_eq!(<[usize; 4]>::from(teams), [1, 1, 2, 2]);
        assert_eq!([3, 2].map(|it| teams.for_riders(it)), [Teams::new(&[1, 1, 2]), Teams::NONE]);
        assert!(teams.check(4).is_ok() && teams.check(3).is_err());
        assert!(Teams::new(&[1, 1, 1]).check(3).is_err());
    }
}
