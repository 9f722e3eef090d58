//! Any computer player behind one interface, and a thread for it to think on.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use super::external::{Forfeit, Program};
use super::process::Process;
use super::{Bot, Budget};
use crate::error::Result;
use crate::model::Seat;
use crate::rules::{Driver, Move, Position};

/// A move, or why an external program gave none.
pub type MoveOrForfeit = Result<Move, Forfeit>;

enum Player {
    Bot(Box<Bot>),
    Program(Program),
}

pub struct Computer {
    player: Player,
    process: Option<Process>,
}

impl Computer {
    /// `None` for a person.
    pub fn new(driver: &Driver, seed: u64) -> Result<Option<Self>> {
        Ok(match driver {
            Driver::Human => None,
            Driver::Bot(level) => {
                Some(Self { player: Player::Bot(Box::new(Bot::new(*level, seed))), process: None })
            }
            Driver::External(command) => {
                let (program, process) = Program::start(command)?;
                Some(Self { player: Player::Program(program), process: Some(process) })
            }
        })
    }

    /// A bot thinks within `budget`; a program is waited for as long as `time_limit`.
    pub fn choose(
        &mut self,
        position: &Position,
        seat: Seat,
        budget: &mut Budget,
        time_limit: Duration,
    ) -> MoveOrForfeit {
        match &mut self.player {
            Player::Bot(bot) => Ok(bot.choose(position, seat, budget)),
            Player::Program(program) => program.choose(position, seat, time_limit).map(Move::Ride),
        }
    }
}

struct MoveRequest {
    position: Position,
    budget: Budget,
    time_limit: Duration,
}

/// A bot with time to spare waits this long before thinking, so that the window can finish its
/// frame first. On a machine with few cores, thinking would slow that frame down.
const FRAME_WORK: Duration = Duration::from_millis(1);

/// A computer on a thread of its own. An answer that comes after its tick is dropped.
pub struct ComputerThread {
    requests: Sender<MoveRequest>,
    answers: Receiver<(usize, MoveOrForfeit)>,
    /// Held here and not on the thread, so that dropping this ends the program at once.
    _process: Option<Process>,
}

impl ComputerThread {
    pub fn spawn(mut computer: Computer, seat: Seat) -> Self {
        let process = computer.process.take();
        let (requests, inbox) = channel::<MoveRequest>();
        let (outbox, answers) = channel();
        std::thread::spawn(move || {
            while let Ok(oldest) = inbox.recv() {
                let MoveRequest { position, mut budget, time_limit } =
                    inbox.try_iter().last().unwrap_or(oldest);
                if budget.time_left().is_some_and(|left| left > 10 * FRAME_WORK) {
                    std::thread::sleep(FRAME_WORK);
                }
                if outbox
                    .send((
                        position.tick(),
                        computer.choose(&position, seat, &mut budget, time_limit),
                    ))
                    .is_err()
                {
                    break;
                }
            }
        });
        Self { requests, answers, _process: process }
    }

    pub fn ask(&self, position: &Position, budget: Budget, time_limit: Duration) {
        // If the thread has gone, `answer` says so.
        let _ = self.requests.send(MoveRequest { position: position.clone(), budget, time_limit });
    }

    /// The answer to the position after `tick` steps, if it comes by `deadline`.
    pub fn answer(&self, tick: usize, deadline: Instant) -> Option<MoveOrForfeit> {
        loop {
            match self.answers.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok((answered, answer)) if answered == tick => return Some(answer),
                Ok(_) => {}
                Err(RecvTimeoutError::Timeout) => return None,
                Err(RecvTimeoutError::Disconnected) => {
                    let cause = "the bot has stopped by a fault in Gridlight".into();
                    return Some(Err(Forfeit { cause, ..Forfeit::default() }));
                }
            }
        }
    }
}
