use super::jobs::{Job, Jobs};
use crate::error::Result;

/// The result of a slow function of a changing input. It runs one job at a time, and keeps the last
/// result meanwhile.
pub struct BackgroundCache<Input, Output> {
    jobs: Jobs,
    title: &'static str,
    done: Option<(Input, Result<Output>)>,
    running: Option<Job<Output>>,
    running_on: Option<Input>,
}

impl<Input: Clone + PartialEq + Send + 'static, Output: Send + 'static>
    BackgroundCache<Input, Output>
{
    pub fn new(jobs: &Jobs, title: &'static str) -> Self {
        Self { jobs: jobs.clone(), title, done: None, running: None, running_on: None }
    }

    /// Starts `work` on `input`, unless the result is known. A job on an older input runs to its
    /// end first, so that results keep coming while the input keeps changing.
    pub fn update(
        &mut self,
        input: &Input,
        work: impl FnOnce(&Input) -> Result<Output> + Send + 'static,
    ) {
        self.collect();
        if self.running.is_none() && self.current(input).is_none() {
            let own = input.clone();
            self.running = Some(self.jobs.spawn(self.title, move || work(&own)));
            self.running_on = Some(input.clone());
        }
    }

    /// Cancels the running job, unless it is working on `input`.
    pub fn cancel_unless_on(&mut self, input: &Input) {
        if self.running_on.take_if(|running_on| running_on != input).is_some() {
            self.running = None;
        }
    }

    /// Takes the result of the running job if it is ready, and starts no other.
    pub fn collect(&mut self) {
        if let Some(outcome) = Job::collect(&mut self.running) {
            self.done = self.running_on.take().zip(outcome.into_result());
        }
    }

    /// How far the running job has come.
    pub fn fraction(&self) -> Option<f32> {
        self.running.as_ref().map(Job::fraction)
    }

    /// The last result, which may be for an earlier input.
    pub fn latest(&self) -> Option<&Result<Output>> {
        self.done.as_ref().map(|(_, output)| output)
    }

    pub fn current(&self, input: &Input) -> Option<&Result<Output>> {
        self.done.as_ref().filter(|(done, _)| done == input).map(|(_, output)| output)
    }
}
