//! Work on another thread, so that the window never waits for it.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

/// Tells the window that there is something new to show.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

/// A result that is being worked out. Dropping the job drops the result when it comes.
pub struct Job<T>(Receiver<T>);

impl<T: Send + 'static> Job<T> {
    pub fn spawn(wake: &Wake, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, receiver) = channel();
        let wake = wake.clone();
        std::thread::spawn(move || {
            if sender.send(work()).is_ok() {
                wake();
            }
        });
        Self(receiver)
    }

    /// The result, once.
    pub fn poll(&self) -> Option<T> {
        self.0.try_recv().ok()
    }

    /// Like [`Self::poll`], but gives quick work the time to finish, so that it costs no frame.
    pub fn wait_briefly(&self) -> Option<T> {
        self.0.recv_timeout(Duration::from_millis(10)).ok()
    }
}

/// The result of a slow function of a changing input. It runs one job at a time, always on the
/// newest input, and keeps the last result meanwhile.
pub struct Derived<Input, Output> {
    done: Option<(Input, Output)>,
    running: Option<Job<(Input, Output)>>,
}

impl<Input, Output> Default for Derived<Input, Output> {
    fn default() -> Self {
        Self { done: None, running: None }
    }
}

impl<Input: Clone + PartialEq + Send + 'static, Output: Send + 'static> Derived<Input, Output> {
    pub fn update(
        &mut self,
        input: &Input,
        wake: &Wake,
        work: impl FnOnce(&Input) -> Output + Send + 'static,
    ) {
        self.collect();
        if self.running.is_none() && self.current(input).is_none() {
            let input = input.clone();
            self.running = Some(Job::spawn(wake, move || {
                let output = work(&input);
                (input, output)
            }));
        }
    }

    /// Takes the result of the running job if it is ready, and starts no other.
    pub fn collect(&mut self) {
        if let Some(done) = self.running.as_ref().and_then(Job::poll) {
            (self.done, self.running) = (Some(done), None);
        }
    }

    /// The last result, which may be for an earlier input.
    pub fn latest(&self) -> Option<&Output> {
        self.done.as_ref().map(|(_, output)| output)
    }

    pub fn current(&self, input: &Input) -> Option<&Output> {
        self.done.as_ref().filter(|(done, _)| done == input).map(|(_, output)| output)
    }
}
