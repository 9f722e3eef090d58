//! Who meets whom in a cup, and who has won it. Entrants are counted from 0, and each match is a
//! duel.

use std::cmp::Reverse;
use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CupKind {
    /// Everybody meets everybody. Those who share the most wins then play off, as in a knockout.
    League,
    Knockout,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    League,
    PlayOff,
    QuarterFinal,
    SemiFinal,
    Final,
}

impl Stage {
    pub fn name(self) -> &'static str {
        match self {
            Self::League => "League",
            Self::PlayOff => "Play-off",
            Self::QuarterFinal => "Quarter-final",
            Self::SemiFinal => "Semi-final",
            Self::Final => "Final",
        }
    }
}

/// One match of a cup.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixture {
    pub stage: Stage,
    /// `None` for the winner of a match that has yet to be played.
    pub entrants: [Option<usize>; 2],
    pub score: Option<[u32; 2]>,
}

impl Fixture {
    pub fn winner(&self) -> Option<usize> {
        self.score.and_then(|[first, second]| self.entrants[usize::from(second > first)])
    }
}

/// The matches of a cup in their order, as far as they are known.
pub struct Schedule {
    pub fixtures: Vec<Fixture>,
    pub winner: Option<usize>,
}

impl Schedule {
    /// `scores` holds the results of the matches played so far, in order.
    pub fn new(kind: CupKind, entrants: usize, scores: &[[u32; 2]]) -> Self {
        let mut schedule = Self { fixtures: Vec::new(), winner: None };
        let mut contenders = Vec::from_iter(0..entrants);
        if kind == CupKind::League {
            for pair in league_pairs(entrants) {
                schedule.add(Stage::League, pair.map(Some), scores);
            }
            let most = contenders.iter().map(|&entrant| schedule.wins(entrant)).max();
            let is_over = schedule.next().is_none();
            contenders.retain(|&entrant| is_over && Some(schedule.wins(entrant)) == most);
        }
        // Winners queue up behind those who have yet to ride, which gives the byes.
        let mut queue = VecDeque::from_iter(contenders.into_iter().map(Some));
        while queue.len() > 1 {
            let stage = match (kind, queue.len()) {
                (CupKind::League, _) => Stage::PlayOff,
                (_, 2) => Stage::Final,
                (_, 3 | 4) => Stage::SemiFinal,
                _ => Stage::QuarterFinal,
            };
            let pair = [(); 2].map(|()| queue.pop_front().flatten());
            queue.push_back(schedule.add(stage, pair, scores));
        }
        Self { winner: queue.pop_front().flatten(), ..schedule }
    }

    /// Adds a fixture, and returns its winner if the match has been played.
    fn add(
        &mut self,
        stage: Stage,
        entrants: [Option<usize>; 2],
        scores: &[[u32; 2]],
    ) -> Option<usize> {
        let fixture = Fixture { stage, entrants, score: scores.get(self.fixtures.len()).copied() };
        self.fixtures.push(fixture);
        fixture.winner()
    }

    /// The stage and the entrants of the next match. `None` once the cup is won.
    pub fn next(&self) -> Option<(Stage, [usize; 2])> {
        let next = self.fixtures.iter().find(|fixture| fixture.score.is_none())?;
        Some((next.stage, [next.entrants[0]?, next.entrants[1]?]))
    }

    /// The league matches that an entrant has played, not counting play-offs.
    pub fn played(&self, entrant: usize) -> impl Iterator<Item = &Fixture> {
        let is_played = |it: &&Fixture| it.stage == Stage::League && it.score.is_some();
        self.fixtures
            .iter()
            .filter(is_played)
            .filter(move |it| it.entrants.contains(&Some(entrant)))
    }

    /// The entrants by rank: the cup's winner first, then by most wins, then by fewest matches.
    pub fn table(&self, entrants: usize) -> Vec<usize> {
        let mut order = Vec::from_iter(0..entrants);
        order.sort_by_key(|&it| {
            (Some(it) != self.winner, Reverse(self.wins(it)), self.played(it).count())
        });
        order
    }

    /// How many league matches an entrant has won, not counting play-offs.
    pub fn wins(&self, entrant: usize) -> usize {
        self.played(entrant).filter(|fixture| fixture.winner() == Some(entrant)).count()
    }
}

/// Every pair of entrants once. The pair that has waited longest rides next, so that nobody sits
/// out for long. A stored cup holds only its scores, so this order must never change.
fn league_pairs(entrants: usize) -> Vec<[usize; 2]> {
    let mut open =
        Vec::from_iter((0..entrants).flat_map(|a| (a + 1..entrants).map(move |b| [a, b])));
    let (mut pairs, mut last_rode) = (Vec::new(), vec![0; entrants]);
    let waited = |[a, b]: [usize; 2], last_rode: &[usize]| last_rode[a] + last_rode[b];
    while let Some(next) = (0..open.len()).min_by_key(|&index| waited(open[index], &last_rode)) {
        let pair = open.remove(next);
        // Swapping some pairs gives each entrant the first seat about as often as the second.
        pairs.push(if (pair[0] + pair[1]) % 2 == 0 { [pair[1], pair[0]] } else { pair });
        for entrant in pair {
            last_rode[entrant] = pairs.len();
        }
    }
    pairs
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `beats` says whether the first of two wins.
    fn played_out(
        kind: CupKind,
        entrants: usize,
        beats: impl Fn(usize, usize) -> bool,
    ) -> Schedule {
        let mut scores = Vec::new();
        while let Some((_, [a, b])) = Schedule::new(kind, entrants, &scores).next() {
            assert_eq!(Schedule::new(kind, entrants, &scores).winner, None);
            scores.push(if beats(a, b) { [2, 1] } else { [0, 2] });
        }
        Schedule::new(kind, entrants, &scores)
    }

    #[test]
    fn whoever_beats_everybody_wins_a_cup_of_any_size() {
        for (entrants, best) in (3..=8).flat_map(|all| (0..all).map(move |best| (all, best))) {
            let [league, knockout] = [CupKind::League, CupKind::Knockout]
                .map(|kind| played_out(kind, entrants, |_, second| second != best));
            assert_eq!([league.winner, knockout.winner], [Some(best); 2]);
            assert_eq!(knockout.fixtures.len(), entrants - 1);
            assert!((0..entrants).all(|entrant| league.played(entrant).count() == entrants - 1));
            assert_eq!(league.fixtures.len(), entrants * (entrants - 1) / 2);
        }
    }

    #[test]
    fn a_knockout_of_five_has_three_byes() {
        let fixtures = played_out(CupKind::Knockout, 5, |a, b| a > b).fixtures;
        let shown =
            Vec::from_iter(fixtures.iter().map(|it| (it.stage, it.entrants.map(Option::unwrap))));
        use Stage::*;
        assert_eq!(
            shown,
            [(QuarterFinal, [0, 1]), (SemiFinal, [2, 3]), (SemiFinal, [4, 1]), (Final, [3, 4])]
        );
    }

    #[test]
    fn those_who_share_the_lead_of_a_league_play_off() {
        let schedule = played_out(CupKind::League, 3, |a, b| (a + 1) % 3 == b);
        let stages = Vec::from_iter(schedule.fixtures.iter().map(|fixture| fixture.stage));
        assert_eq!(
            (&stages[2..], schedule.winner),
            (&[Stage::League, Stage::PlayOff, Stage::PlayOff][..], Some(2))
        );
    }

    #[test]
    fn in_a_league_of_five_or_more_nobody_rides_three_times_running() {
        for pairs in (5..=8).map(league_pairs) {
            let is_in_all = |run: &[[usize; 2]]| {
                run[0].iter().any(|it| run.iter().all(|pair| pair.contains(it)))
            };
            assert!(!pairs.windows(3).any(is_in_all), "{pairs:?}");
        }
    }
}
