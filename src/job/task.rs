use std::time::{Duration, Instant};

use super::jobs::{Job, JobOutcome, Jobs};
use crate::error::Result;

/// Work that is done this soon is collected in the frame that started it.
const MOMENT: Duration = Duration::from_millis(10);

/// Holds one job that the user is waiting for, and can cancel.
pub struct Task<T> {
    jobs: Jobs,
    job: Option<Job<T>>,
    started: Instant,
    done_at_once: Option<JobOutcome<T>>,
}

impl<T: Send + 'static> Task<T> {
    pub fn new(jobs: &Jobs) -> Self {
        Self { jobs: jobs.clone(), job: None, started: Instant::now(), done_at_once: None }
    }

    pub fn start(
        &mut self,
        title: impl Into<String>,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) {
        let job = self.jobs.spawn(title, work);
        self.jobs.await_job(&job);
        self.job = Some(job);
        self.started = Instant::now();
    }

    /// Starts a job if `is_slow`, and otherwise does `work` at once on this thread.
    pub fn start_if_slow(
        &mut self,
        is_slow: bool,
        title: impl Into<String>,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) {
        if is_slow { self.start(title, work) } else { self.done_at_once = Some(work().into()) }
    }

    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }

    /// Takes the result if it is ready. Cancelled work has none.
    pub fn result(&mut self) -> Option<Result<T>> {
        self.collect()?.into_result()
    }

    /// Takes the outcome if the work has ended.
    pub fn collect(&mut self) -> Option<JobOutcome<T>> {
        self.done_at_once.take().or_else(|| Job::collect_by(&mut self.job, self.started + MOMENT))
    }
}
