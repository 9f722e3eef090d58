//! Another program in a seat, speaking the contest protocol.

use std::collections::VecDeque;
use std::fmt;
use std::io::{self, Read, Write};
use std::process::Command;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::process::{Pipes, Process};
use crate::error::{Error, Result, invalid};
use crate::formats::contest_map;
use crate::model::{Direction, Seat};
use crate::rules::Position;

/// A program that writes more bytes than this without answering forfeits.
const MOST_BYTES_A_MOVE: usize = 4096;
/// How long each further piece of an answer's line is waited for.
const REST_OF_A_LINE: Duration = Duration::from_millis(100);
/// Of standard error, this many bytes are kept from the start, and as many from the end.
const STDERR_KEPT: usize = 600;

/// 1 north, 2 east, 3 south, 4 west.
pub fn protocol_digit(direction: Direction) -> usize {
    direction as usize + 1
}

fn direction_of(byte: u8) -> Option<Direction> {
    Direction::ALL.get(usize::from(byte.checked_sub(b'1')?)).copied()
}

/// Why a program gave no move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Forfeit {
    pub cause: String,
    pub is_late: bool,
    /// The first and the last lines of its standard error.
    pub stderr: Vec<String>,
}

impl fmt::Display for Forfeit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause)?;
        self.stderr.iter().try_for_each(|line| write!(f, "\n{line}"))
    }
}

/// A running external program. Each of its pipes has a thread, so a program that stops reading or
/// never stops writing cannot block Gridlight.
pub struct Program {
    maps: Sender<String>,
    output: Receiver<Vec<u8>>,
    /// What the program has written since its last answer. `None` before its first answer.
    after_answer: Option<Vec<u8>>,
    /// True until an answer has come without a newline.
    ends_its_lines: bool,
    stderr: Arc<Mutex<Ends>>,
    stderr_closed: Receiver<()>,
}

impl Program {
    /// Runs `command_line`, split as a shell would split it, but without a shell.
    pub fn start(command_line: &str) -> Result<(Self, Process)> {
        let words = split(command_line, cfg!(windows))
            .ok_or_else(|| invalid!("a quote is not closed in {command_line:?}"))?;
        let (program, arguments) =
            words.split_first().ok_or_else(|| invalid!("cmd: needs a program to run"))?;
        let mut command = Command::new(program);
        command.args(arguments);
        let (process, Pipes { mut stdin, stdout, stderr }) =
            Process::spawn(command).map_err(|cause| cannot_start(program, &cause))?;

        let (maps, unsent) = channel::<String>();
        thread::spawn(move || unsent.iter().try_for_each(|map| stdin.write_all(map.as_bytes())));
        // The channel holds one block, so endless output blocks the program and fills no memory.
        let (blocks, output) = sync_channel(1);
        thread::spawn(move || each_block(stdout, |block| blocks.send(block.to_vec()).is_ok()));
        let ends = Arc::<Mutex<Ends>>::default();
        let (open, stderr_closed) = channel();
        let kept = Arc::clone(&ends);
        thread::spawn(move || {
            let _open = open;
            each_block(stderr, |block| kept.lock().map(|mut ends| ends.add(block)).is_ok());
        });
        Ok((
            Self {
                maps,
                output,
                after_answer: None,
                ends_its_lines: true,
                stderr: ends,
                stderr_closed,
            },
            process,
        ))
    }

    /// As in the contest's own engine, the answer is the first byte from `1` to `4`.
    pub fn choose(
        &mut self,
        position: &Position,
        seat: Seat,
        time: Duration,
    ) -> Result<Direction, Forfeit> {
        if let Some(mut rest) = self.after_answer.take() {
            self.finish_the_line(&mut rest);
            rest.extend(self.output.try_iter().take(2).flatten());
            self.check_rest(&rest)?;
        }
        // If the program has exited, that is reported below, when its output is found closed.
        let _ = self.maps.send(contest_map(position.state(), seat));
        let (deadline, mut written) = (Instant::now() + time, Vec::new());
        while written.len() <= MOST_BYTES_A_MOVE {
            let block =
                self.output.recv_timeout(deadline.saturating_duration_since(Instant::now()));
            let block = block.map_err(|error| self.silence(error, time, &written))?;
            if let Some((at, direction)) =
                block.iter().enumerate().find_map(|(at, &byte)| Some((at, direction_of(byte)?)))
            {
                self.check_rest(&block[at + 1..])?;
                self.after_answer = Some(block[at + 1..].to_vec());
                return Ok(direction);
            }
            written.extend(block);
        }
        Err(self.forfeit(format!("wrote a flood with no 1, 2, 3 or 4 in it{}", quoted(&written))))
    }

    /// An unbuffered program writes a line in pieces, and a digit in a late one is no new answer.
    fn finish_the_line(&mut self, rest: &mut Vec<u8>) {
        while self.ends_its_lines && !rest.contains(&b'\n') && rest.len() <= MOST_BYTES_A_MOVE {
            match self.output.recv_timeout(REST_OF_A_LINE) {
                Ok(block) => rest.extend(block),
                Err(_) => self.ends_its_lines = false,
            }
        }
    }

    /// The rest of the answer's line may say anything, but no later line may answer again.
    fn check_rest(&self, rest: &[u8]) -> Result<(), Forfeit> {
        let mut later_lines = rest.iter().skip_while(|&&byte| byte != b'\n');
        if rest.len() > MOST_BYTES_A_MOVE / 8
            || later_lines.any(|&byte| direction_of(byte).is_some())
        {
            return Err(self.forfeit("wrote more than one answer for a move".into()));
        }
        Ok(())
    }

    fn silence(&self, error: RecvTimeoutError, time: Duration, written: &[u8]) -> Forfeit {
        match error {
            RecvTimeoutError::Timeout => {
                let late = format!("gave no answer in {} ms{}", time.as_millis(), quoted(written));
                Forfeit { is_late: true, ..self.forfeit(late) }
            }
            RecvTimeoutError::Disconnected => {
                // The program's last error messages may still be in the pipe.
                let _ = self.stderr_closed.recv_timeout(Duration::from_millis(200));
                self.forfeit(format!("stopped without an answer{}", quoted(written)))
            }
        }
    }

    fn forfeit(&self, what: String) -> Forfeit {
        let _ = self.stderr_closed.recv_timeout(Duration::from_millis(15));
        let stderr = self.stderr.lock().unwrap_or_else(PoisonError::into_inner).lines();
        Forfeit { cause: format!("the program {what}"), is_late: false, stderr }
    }
}

fn quoted(written: &[u8]) -> String {
    match String::from_utf8_lossy(&written[..written.len().min(60)]).trim() {
        "" => String::new(),
        text => format!(", after writing {text:?}"),
    }
}

/// On Windows a backslash is part of a path, and escapes nothing.
fn split(command_line: &str, keeps_backslashes: bool) -> Option<Vec<String>> {
    const STAND_IN: &str = "\u{e000}";
    if !keeps_backslashes {
        return shlex::split(command_line);
    }
    let words = shlex::split(&command_line.replace('\\', STAND_IN))?;
    Some(words.iter().map(|word| word.replace(STAND_IN, "\\")).collect())
}

/// For a script whose interpreter is missing, the system reports the script itself as not found.
fn cannot_start(program: &str, cause: &io::Error) -> Error {
    let mut start = Vec::new();
    if cause.kind() == io::ErrorKind::NotFound
        && let Ok(script) = std::fs::File::open(program)
    {
        let _ = script.take(256).read_to_end(&mut start);
    }
    let first_line =
        String::from_utf8_lossy(start.split(|&byte| byte == b'\n').next().unwrap_or_default());
    match first_line.strip_prefix("#!").and_then(|line| line.trim_start().split(' ').next()) {
        Some(_) if !program.contains('/') => {
            invalid!("cannot start {program:?}: a script in this folder is named as ./{program}")
        }
        Some(interpreter) => {
            invalid!("cannot start {program:?}: its interpreter {interpreter:?} is missing")
        }
        None => invalid!("cannot start {program:?}: {cause}"),
    }
}

/// Passes each block read from `pipe` to `take`, until the pipe closes or `take` returns false.
fn each_block(mut pipe: impl Read, mut take: impl FnMut(&[u8]) -> bool) {
    let mut block = [0; 8192];
    while let Ok(length @ 1..) = pipe.read(&mut block)
        && take(&block[..length])
    {}
}

/// The start and the end of a program's standard error. Both are kept, since some languages put the
/// cause at the start of a stack trace and others at the end.
#[derive(Default)]
struct Ends {
    start: Vec<u8>,
    end: VecDeque<u8>,
    has_gap: bool,
}

impl Ends {
    fn add(&mut self, bytes: &[u8]) {
        let (early, late) = bytes.split_at(bytes.len().min(STDERR_KEPT - self.start.len()));
        self.start.extend(early);
        self.end.extend(late);
        self.has_gap |= self.end.drain(..self.end.len().saturating_sub(STDERR_KEPT)).count() > 0;
    }

    fn lines(&self) -> Vec<String> {
        let gap: &[u8] = if self.has_gap { "…\n…".as_bytes() } else { b"" };
        let bytes: Vec<u8> = self.start.iter().chain(gap).chain(&self.end).copied().collect();
        let text = String::from_utf8_lossy(&bytes);
        text.trim().lines().map(|line| line.replace('\t', "    ")).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_path_keeps_its_backslashes() {
        let words = split(r#"C:\bots\my.exe "C:\my maps\" -v"#, true).unwrap();
        assert_eq!(words, [r"C:\bots\my.exe", r"C:\my maps\", "-v"]);
        assert_eq!(split(r"my\ bot", false).unwrap(), ["my bot"]);
    }
}
