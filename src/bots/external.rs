//! Another program in a seat, speaking the contest protocol.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::Command;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use super::process::{Pipes, Process};
use crate::error::{Error, Result, invalid};
use crate::formats::{contest_map, printable};
use crate::model::{Direction, Seat};
use crate::rules::Position;

const LONGEST_ANSWER: u64 = 64;
const STDERR_KEPT: usize = 400;
const TOO_MUCH: &str = "wrote more than one answer for a move";

/// 1 north, 2 east, 3 south, 4 west.
pub fn protocol_digit(direction: Direction) -> usize {
    direction as usize + 1
}

struct Line {
    text: String,
    /// More came with it than an answer should have.
    has_sequel: bool,
}

/// Each of its pipes has a thread, so a program that stops reading or never stops writing can
/// hold up nothing here.
pub struct Program {
    maps: Sender<String>,
    answers: Receiver<Line>,
    stderr_tail: Arc<Mutex<Vec<u8>>>,
    has_answered: bool,
}

impl Program {
    /// Runs `command_line`, split as a shell would split it, but without a shell.
    pub fn start(command_line: &str) -> Result<(Self, Process)> {
        let words = shlex::split(command_line)
            .ok_or_else(|| invalid!("a quote is not closed in {command_line:?}"))?;
        let (program, arguments) =
            words.split_first().ok_or_else(|| invalid!("cmd: needs a program to run"))?;
        let mut command = Command::new(program);
        command.args(arguments);
        let (process, Pipes { mut stdin, stdout, stderr }) = Process::spawn(command)
            .map_err(|cause| invalid!("cannot start {program:?}: {cause}"))?;

        let (maps, unsent) = channel::<String>();
        thread::spawn(move || unsent.iter().try_for_each(|map| stdin.write_all(map.as_bytes())));
        Ok((
            Self {
                maps,
                answers: lines_of(stdout),
                stderr_tail: tail_of(stderr),
                has_answered: false,
            },
            process,
        ))
    }

    pub fn choose(&mut self, position: &Position, seat: Seat, time: Duration) -> Result<Direction> {
        if self.has_answered && self.answers.try_recv().is_ok() {
            return Err(self.failure(TOO_MUCH));
        }
        // If the program has gone, its closed output says so below.
        let _ = self.maps.send(contest_map(position.state(), seat));
        let Line { text: answer, has_sequel } =
            self.answers.recv_timeout(time).map_err(|error| match error {
                RecvTimeoutError::Timeout => {
                    self.failure(&format!("gave no answer in {} ms", time.as_millis()))
                }
                RecvTimeoutError::Disconnected => self.failure("stopped without an answer"),
            })?;
        self.has_answered = true;
        let meant = Direction::ALL
            .into_iter()
            .find(|&direction| answer.trim() == protocol_digit(direction).to_string());
        match meant {
            None => Err(self.failure(&format!("answered {:?}, not 1, 2, 3 or 4", answer.trim()))),
            Some(_) if has_sequel => Err(self.failure(TOO_MUCH)),
            Some(direction) => Ok(direction),
        }
    }

    fn failure(&self, what: &str) -> Error {
        // A dying program's last words may still be in the pipe.
        thread::sleep(Duration::from_millis(15));
        let tail = self.stderr_tail.lock().unwrap_or_else(PoisonError::into_inner);
        match String::from_utf8_lossy(&tail).trim() {
            "" => invalid!("the program {what}"),
            tail => invalid!("the program {what}; its standard error ends: {}", printable(tail)),
        }
    }
}

fn lines_of(stdout: impl Read + Send + 'static) -> Receiver<Line> {
    // With no room to queue, a flood backs up into the program's own pipe.
    let (sender, lines) = sync_channel(1);
    thread::spawn(move || {
        let mut stdout = BufReader::new(stdout);
        let mut line = Vec::new();
        while let Ok(1..) = stdout.by_ref().take(LONGEST_ANSWER).read_until(b'\n', &mut line)
            && let text = String::from_utf8_lossy(&line).into_owned()
            && sender.send(Line { text, has_sequel: !stdout.buffer().is_empty() }).is_ok()
        {
            line.clear();
        }
    });
    lines
}

fn tail_of(mut stderr: impl Read + Send + 'static) -> Arc<Mutex<Vec<u8>>> {
    let tail = Arc::new(Mutex::new(Vec::new()));
    let shared = Arc::clone(&tail);
    thread::spawn(move || {
        let mut block = [0; 8192];
        while let Ok(length @ 1..) = stderr.read(&mut block) {
            let mut tail = shared.lock().unwrap_or_else(PoisonError::into_inner);
            tail.extend(&block[..length]);
            let excess = tail.len().saturating_sub(STDERR_KEPT);
            tail.drain(..excess);
        }
    });
    tail
}
