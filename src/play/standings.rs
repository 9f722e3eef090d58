//! Each rider's matches, wins and rating, worked out from the log of matches.

use std::collections::HashMap;

use skillratings::MultiTeamOutcome;
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team};

use crate::storage::{LoggedMatch, MatchLog, RiderName};

/// Scales ratings for display, so that a newcomer's 25 is shown as 1000.
const RATING_SCALE: f64 = 40.0;

/// A row for each rider, with the best rating first.
#[derive(Default)]
pub struct Standings(pub Vec<StandingsRow>);

pub struct StandingsRow {
    pub name: RiderName,
    pub matches: usize,
    pub wins: usize,
    rating: WengLinRating,
    /// In how many matches this rider had more points than each other, by the key of their name.
    ahead_of: HashMap<String, usize>,
}

impl StandingsRow {
    fn new(name: &RiderName) -> Self {
        let (name, rating) = (name.clone(), WengLinRating::new());
        Self { name, matches: 0, wins: 0, rating, ahead_of: HashMap::new() }
    }

    pub fn rating(&self) -> i32 {
        (RATING_SCALE * self.rating.rating).round() as i32
    }

    /// How often each of the two has finished ahead of the other.
    pub fn score_against(&self, other: &Self) -> [usize; 2] {
        [(self, other), (other, self)]
            .map(|(a, b)| a.ahead_of.get(&b.name.key()).copied().unwrap_or(0))
    }
}

impl Standings {
    pub fn of(log: &MatchLog) -> Self {
        let mut rows = HashMap::new();
        for logged in &log.matches {
            count(&mut rows, logged);
            if !logged.had_handicaps {
                rate(&mut rows, logged);
            }
        }
        for name in &log.removed {
            rows.remove(&name.key());
        }
        let mut rows = Vec::from_iter(rows.into_values());
        rows.sort_by_cached_key(|row| {
            (std::cmp::Reverse((row.rating(), row.wins)), row.name.key())
        });
        Self(rows)
    }

    pub fn row(&self, name: &RiderName) -> Option<&StandingsRow> {
        self.0.iter().find(|row| row.name == *name)
    }
}

type RowsByKey = HashMap<String, StandingsRow>;

fn count(rows: &mut RowsByKey, logged: &LoggedMatch) {
    for team in &logged.teams {
        let behind = logged.teams.iter().filter(|other| other.points < team.points);
        for name in &team.names {
            let row = rows.entry(name.key()).or_insert_with(|| StandingsRow::new(name));
            row.matches += 1;
            row.wins += usize::from(behind.clone().count() + 1 == logged.teams.len());
            for other in behind.clone().flat_map(|other| &other.names) {
                *row.ahead_of.entry(other.key()).or_default() += 1;
            }
        }
    }
}

/// Updates the ratings by Weng and Lin's method, which takes any number of teams of any size.
fn rate(rows: &mut RowsByKey, logged: &LoggedMatch) {
    let ratings =
        |names: &[RiderName]| Vec::from_iter(names.iter().map(|name| rows[&name.key()].rating));
    let before = Vec::from_iter(logged.teams.iter().map(|team| ratings(&team.names)));
    let place = |points| logged.teams.iter().filter(|other| other.points > points).count();
    let places = logged.teams.iter().map(|team| MultiTeamOutcome::new(place(team.points)));
    let results = Vec::from_iter(before.iter().map(Vec::as_slice).zip(places));
    let after = weng_lin_multi_team(&results, &WengLinConfig::new());
    for (name, rating) in logged.names().zip(after.concat()) {
        rows.entry(name.key()).and_modify(|row| row.rating = rating);
    }
}
