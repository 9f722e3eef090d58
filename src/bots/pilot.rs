//! Any computer player behind one interface, and a thread for it to think on.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use super::external::Program;
use super::process::Process;
use super::{Bot, Budget};
use crate::error::Result;
use crate::model::{Direction, Seat};
use crate::rules::{Driver, Position};

/// A move, or why an external program gave none.
pub type Answer = Result<Direction>;

enum Mind {
    Bot(Box<Bot>),
    Program(Program),
}

pub struct Pilot {
    mind: Mind,
    process: Option<Process>,
}

impl Pilot {
    /// `None` for a person.
    pub fn new(driver: &Driver, seed: u64) -> Result<Option<Self>> {
        Ok(match driver {
            Driver::Human => None,
            Driver::Bot(level) => {
                Some(Self { mind: Mind::Bot(Box::new(Bot::new(*level, seed))), process: None })
            }
            Driver::External(command) => {
                let (program, process) = Program::start(command)?;
                Some(Self { mind: Mind::Program(program), process: Some(process) })
            }
        })
    }

    /// A bot thinks within `budget`; a program is waited for as long as `patience`.
    pub fn choose(
        &mut self,
        position: &Position,
        seat: Seat,
        budget: &mut Budget,
        patience: Duration,
    ) -> Answer {
        match &mut self.mind {
            Mind::Bot(bot) => Ok(bot.choose(position, seat, budget)),
            Mind::Program(program) => program.choose(position, seat, patience),
        }
    }
}

struct Question {
    position: Position,
    budget: Budget,
    patience: Duration,
}

/// A pilot on a thread of its own. An answer that comes after its tick is dropped.
pub struct Worker {
    questions: Sender<Question>,
    answers: Receiver<(usize, Answer)>,
    /// Held here and not on the thread, so that it ends at once, even as the window closes.
    _process: Option<Process>,
}

impl Worker {
    pub fn spawn(mut pilot: Pilot, seat: Seat) -> Self {
        let process = pilot.process.take();
        let (questions, inbox) = channel::<Question>();
        let (outbox, answers) = channel();
        std::thread::spawn(move || {
            while let Ok(oldest) = inbox.recv() {
                let Question { position, mut budget, patience } =
                    inbox.try_iter().last().unwrap_or(oldest);
                if outbox
                    .send((position.tick(), pilot.choose(&position, seat, &mut budget, patience)))
                    .is_err()
                {
                    break;
                }
            }
        });
        Self { questions, answers, _process: process }
    }

    pub fn ask(&self, position: &Position, budget: Budget, patience: Duration) {
        // If the thread has gone, the answer is just never on time.
        let _ = self.questions.send(Question { position: position.clone(), budget, patience });
    }

    /// The answer to the position after `tick` steps, if it comes by `deadline`.
    pub fn answer(&self, tick: usize, deadline: Instant) -> Option<Answer> {
        let next =
            || self.answers.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok();
        std::iter::from_fn(next).find(|(answered, _)| *answered == tick).map(|(_, answer)| answer)
    }
}
