//! Testing a board by letting equal bots play it.

use std::sync::mpsc::Receiver;
use std::time::Duration;

use super::Arena;
use super::bot_round::{BotRound, Timing};
use crate::bots::wander;
use crate::dice::Dice;
use crate::error::Result;
use crate::job::{self, Job, Jobs};
use crate::model::{Board, BotLevel, Seat};
use crate::rules::{Driver, Game, Move, Outcome};
use crate::storage::Setup;

const THOUGHT: Duration = Duration::from_micros(500);

/// The critical values of χ² at the 5% level, for two, three and four starts.
const BEYOND_CHANCE: [f64; 3] = [3.841, 5.991, 7.815];
/// With fewer wins a start on average, the χ² test is not valid.
const LEAST_WINS_EXPECTED: f64 = 5.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The wins differ by no more than chance makes them.
    Fair,
    /// The start with the most wins, and the one with the fewest.
    Unfair {
        best: Seat,
        worst: Seat,
    },
    TooManyDraws,
}

impl Verdict {
    /// `wins` has the number of wins from each of two to four starts.
    pub fn of(wins: &[usize]) -> Self {
        let expected = wins.iter().sum::<usize>() as f64 / wins.len() as f64;
        let chi_squared: f64 =
            wins.iter().map(|&won| (won as f64 - expected).powi(2) / expected).sum();
        let mut seats = Seat::ALL[..wins.len()].to_vec();
        seats.sort_by_key(|seat| wins[seat.index()]);
        if expected < LEAST_WINS_EXPECTED {
            Self::TooManyDraws
        } else if chi_squared > BEYOND_CHANCE[wins.len() - 2] {
            Self::Unfair { best: seats[wins.len() - 1], worst: seats[0] }
        } else {
            Self::Fair
        }
    }
}

/// Runs in the background until it is finished or dropped.
pub struct FairnessTest {
    pub board: Board,
    /// The number of wins from each start.
    pub wins: Vec<usize>,
    pub draws: usize,
    pub failure: Option<String>,
    outcomes: Receiver<Outcome>,
    job: Option<Job<()>>,
}

impl FairnessTest {
    pub const GAMES: usize = 100;

    pub fn start(board: Board, jobs: &Jobs) -> Self {
        let riders = board.grid.seats().max(2);
        let (played, (tell, outcomes)) = (board.clone(), jobs.channel());
        let job = Some(jobs.spawn("Testing fairness", move || play(played, riders, tell)));
        Self { board, wins: vec![0; riders], draws: 0, failure: None, outcomes, job }
    }

    /// Counts the games that have ended since the last call.
    pub fn update(&mut self) {
        if let Some(job::JobOutcome::Failed(error)) = Job::collect(&mut self.job) {
            self.failure = Some(error.to_string());
        }
        for outcome in self.outcomes.try_iter() {
            match outcome {
                Outcome::Win(seat) => self.wins[seat.index()] += 1,
                Outcome::Draw => self.draws += 1,
            }
        }
    }

    /// `None` until all games are played.
    pub fn verdict(&self) -> Option<Verdict> {
        (self.played() == Self::GAMES).then(|| Verdict::of(&self.wins))
    }

    pub fn played(&self) -> usize {
        self.draws + self.wins.iter().sum::<usize>()
    }
}

fn play(board: Board, riders: usize, tell: impl Fn(Outcome)) -> Result<()> {
    let setup =
        Setup::with_drivers(vec![Driver::Bot(BotLevel::Hard); riders]).with_rules_of(&board);
    let game = Arena::new(board, riders)?.game(&setup);
    let timing = Timing { each_move: THOUGHT, first_move: THOUGHT };
    for seed in 0..FairnessTest::GAMES as u64 {
        let round = BotRound::play(opened(game.clone(), seed), timing, seed)?.game.round;
        if let Some(outcome) = round.position().outcome() {
            tell(outcome);
        }
    }
    Ok(())
}

/// `game` after two random safe steps. Without them, equal bots repeat a handful of games.
fn opened(mut game: Game, seed: u64) -> Game {
    let mut dice = Dice::new(seed);
    for _ in 0..2 {
        let moves =
            Seat::ALL.map(|seat| Move::Ride(wander(game.round.position(), seat, &mut dice)));
        game.round.step(|seat| moves[seat.index()]);
    }
    game
}
