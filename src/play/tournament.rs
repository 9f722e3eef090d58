//! A round robin of duels, on every board from both sides.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use rayon::ThreadPoolBuilder;
use rayon::iter::{ParallelBridge, ParallelIterator};

use super::Arena;
use super::bot_round::{BotRound, Timing};
use crate::error::{Result, invalid};
use crate::generate::Recipe;
use crate::model::{Preset, Seat};
use crate::rules::{Driver, Game, Outcome, Rider, Round, Rules};

pub struct Tournament {
    pub bots: Vec<Driver>,
    /// The arenas that the user gave, each with two starts.
    pub given: Vec<Arena>,
    /// How many more arenas are generated, from `first_seed` on, each when it is needed.
    pub generated: usize,
    pub first_seed: u64,
    /// How often each game is played.
    pub repeats: usize,
    pub timing: Timing,
    /// The rules of the games between built-in bots. An external program plays only `classic`.
    pub preset: Preset,
}

/// How one bot fared against one other.
#[derive(Clone, Debug, Default)]
pub struct Record {
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
    /// The losses in which it gave no proper answer.
    pub forfeits: usize,
    /// How many replies took each time. Times are cut to three digits, to keep the map small.
    reply_times: BTreeMap<Duration, usize>,
}

impl Tournament {
    pub fn arenas(&self) -> usize {
        self.given.len() + self.generated
    }

    fn arena(&self, index: usize) -> Result<Arena> {
        match index.checked_sub(self.given.len()) {
            None => Ok(self.given[index].clone()),
            Some(offset) => {
                let seed = self.first_seed.wrapping_add(offset as u64);
                Arena::new(Recipe::random_arena(seed, 2).generate()?, 2)
            }
        }
    }

    /// Each game as the index of its arena and the bots in its two seats.
    fn schedule(&self) -> impl Iterator<Item = (usize, [usize; 2])> {
        let bots = self.bots.len();
        let seatings = move || (0..bots * bots).map(move |pair| [pair / bots, pair % bots]);
        let arenas = (0..self.repeats).flat_map(|_| 0..self.arenas());
        arenas.flat_map(move |arena| {
            seatings().filter(|[a, b]| a != b).map(move |seats| (arena, seats))
        })
    }

    pub fn games(&self) -> usize {
        self.repeats * self.arenas() * self.bots.len() * (self.bots.len() - 1)
    }

    /// Plays `jobs` games at a time, and calls `finished` with each game and its number. The result
    /// is indexed by a bot and then by its opponent.
    pub fn run(
        &self,
        jobs: usize,
        finished: impl Fn(usize, &BotRound) -> Result<()> + Sync,
    ) -> Result<Vec<Vec<Record>>> {
        let records = Mutex::new(vec![vec![Record::default(); self.bots.len()]; self.bots.len()]);
        let play = |(number, (arena, [a, b])): (usize, (usize, [usize; 2]))| {
            let round = self.play(&self.arena(arena)?, [a, b], number)?;
            finished(number + 1, &round)?;
            let mut records = records.lock().unwrap_or_else(PoisonError::into_inner);
            records[a][b].add(&round, Seat::FIRST);
            records[b][a].add(&round, Seat::SECOND);
            Result::<()>::Ok(())
        };
        let pool = ThreadPoolBuilder::new().num_threads(jobs).build();
        let pool = pool.map_err(|cause| invalid!("cannot play {jobs} games at a time: {cause}"))?;
        pool.install(|| self.schedule().enumerate().par_bridge().try_for_each(play))?;
        Ok(records.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    fn play(&self, arena: &Arena, seating: [usize; 2], number: usize) -> Result<BotRound> {
        let riders = seating.map(|bot| Rider::new(self.bots[bot].clone())).to_vec();
        let has_program = seating.iter().any(|&bot| self.bots[bot].is_external());
        let preset = if has_program { Preset::Classic } else { self.preset };
        let round = Round::new(
            arena.board.clone(),
            &arena.starts,
            Rules::new(preset, arena.board.grid.size()),
        );
        BotRound::play(Game::new(riders, round), self.timing, number as u64)
    }
}

impl Record {
    fn add(&mut self, round: &BotRound, seat: Seat) {
        match round.game.round.position().outcome() {
            Some(Outcome::Win(winner)) if winner == seat => self.wins += 1,
            Some(Outcome::Win(_)) => self.losses += 1,
            _ => self.draws += 1,
        }
        self.forfeits += round.failures.iter().filter(|(culprit, _)| *culprit == seat).count();
        for micros in round.reply_times[seat.index()].iter().map(|time| time.as_micros() as u64) {
            let unit = 10_u64.pow(micros.max(100).ilog10() - 2);
            *self.reply_times.entry(Duration::from_micros(micros / unit * unit)).or_default() += 1;
        }
    }

    pub fn total(records: &[Self]) -> Self {
        records.iter().fold(Self::default(), |mut total, record| {
            total.wins += record.wins;
            total.draws += record.draws;
            total.losses += record.losses;
            total.forfeits += record.forfeits;
            for (&time, count) in &record.reply_times {
                *total.reply_times.entry(time).or_default() += count;
            }
            total
        })
    }

    pub fn games(&self) -> usize {
        self.wins + self.draws + self.losses
    }

    /// The share of the points, a draw counting half.
    pub fn score(&self) -> f64 {
        (self.wins as f64 + self.draws as f64 / 2.0) / self.games().max(1) as f64
    }

    /// Wilson's 95% interval for the score. It stays valid for few games or a score of 0 or 1, and
    /// is a little too wide where many games are drawn.
    pub fn interval(&self) -> [f64; 2] {
        const Z: f64 = 1.96;
        let games = self.games().max(1) as f64;
        let score = self.score();
        let centre = score + Z * Z / (2.0 * games);
        let radius = Z * (score * (1.0 - score) / games + Z * Z / (4.0 * games * games)).sqrt();
        [centre - radius, centre + radius]
            .map(|bound| (bound / (1.0 + Z * Z / games)).clamp(0.0, 1.0))
    }

    /// The time within which 95% of its replies came.
    pub fn slow_reply(&self) -> Duration {
        let mut times =
            self.reply_times.iter().flat_map(|(&time, &count)| std::iter::repeat_n(time, count));
        times.nth(self.reply_times.values().sum::<usize>() * 95 / 100).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_wilsons() {
        let record = Record { wins: 50, draws: 20, losses: 30, ..Record::default() };
        let [low, high] = record.interval();
        assert_eq!(record.score(), 0.6);
        assert!((low - 0.5020).abs() < 1e-4 && (high - 0.6906).abs() < 1e-4, "{low} {high}");
    }
}
