use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::jobs::Jobs;
use crate::signals::{self, Registration};

/// The wait after a failed write. It doubles each time, so a lasting fault rarely wakes the window.
const RETRY_DELAY: Duration = Duration::from_secs(4);
const LONGEST_DELAY: Duration = Duration::from_secs(600);

enum Message<T> {
    Write { value: T, due: Instant },
    Flush(Sender<()>),
    Stop,
}

/// Writes the newest version of a value a moment after it changes. When this is dropped, or a
/// signal ends the process, the writer is called once more to write whatever is still missing.
pub struct Autosave<T> {
    messages: Sender<Message<T>>,
    failures: Receiver<String>,
    writer: Option<JoinHandle<()>>,
    _flush_on_signal: Registration,
}

impl<T: Send + 'static> Autosave<T> {
    /// `write` returns a message for each thing that it could not write, and is then retried later.
    pub fn start(jobs: &Jobs, write: impl FnMut(&T) -> Vec<String> + Send + 'static) -> Self {
        let ((messages, inbox), (report, failures)) = (channel(), jobs.channel());
        let writer = std::thread::spawn(move || serve(&inbox, write, report));
        let from_signal = messages.clone();
        let _flush_on_signal = signals::save_first(move || flush(&from_signal));
        Self { messages, failures, writer: Some(writer), _flush_on_signal }
    }

    pub fn write_within(&self, delay: Duration, value: T) {
        // Sending cannot fail, since the writer's thread runs until the `Autosave` is dropped.
        let _ = self.messages.send(Message::Write { value, due: Instant::now() + delay });
    }

    /// Writes at once, and returns when the write is done.
    pub fn flush(&self) {
        flush(&self.messages);
    }

    /// The failures since the last call. One that keeps recurring is reported only once.
    pub fn failures(&self) -> impl Iterator<Item = String> {
        self.failures.try_iter()
    }
}

impl<T> Drop for Autosave<T> {
    fn drop(&mut self) {
        let _ = self.messages.send(Message::Stop);
        let _ = self.writer.take().map(JoinHandle::join);
    }
}

fn flush<T>(messages: &Sender<Message<T>>) {
    let (reply, done) = channel();
    let _ = messages.send(Message::Flush(reply));
    let _ = done.recv();
}

fn serve<T>(
    inbox: &Receiver<Message<T>>,
    mut write: impl FnMut(&T) -> Vec<String>,
    report: impl Fn(String),
) {
    let (mut latest, mut due): (Option<T>, Option<Instant>) = (None, None);
    let (mut known_failures, mut delay) = (Vec::new(), RETRY_DELAY);
    loop {
        let left = due.map_or(Duration::MAX, |due| due.saturating_duration_since(Instant::now()));
        let message = inbox.recv_timeout(left);
        if let Ok(Message::Write { value, due: wanted }) = message {
            latest = Some(value);
            due = Some(due.map_or(wanted, |earlier| earlier.min(wanted)));
            continue;
        }
        if let Some(value) = &latest {
            let failures = write(value);
            for failure in failures.iter().filter(|failure| !known_failures.contains(*failure)) {
                report(failure.clone());
            }
            due = (!failures.is_empty()).then(|| Instant::now() + delay);
            delay = if failures.is_empty() { RETRY_DELAY } else { LONGEST_DELAY.min(2 * delay) };
            known_failures = failures;
        }
        match message {
            Ok(Message::Flush(reply)) => _ = reply.send(()),
            Ok(Message::Stop) | Err(RecvTimeoutError::Disconnected) => return,
            _ => {}
        }
    }
}
