use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Instant;

use super::progress::JobProgress;
use crate::error::{Error, Result, invalid};

#[derive(Debug)]
pub enum JobOutcome<T> {
    Done(T),
    Cancelled,
    /// The job returned an error or panicked.
    Failed(Error),
}

/// Starts jobs, and knows which of them the user is waiting for. Clones share that list.
#[derive(Clone)]
pub struct Jobs {
    wake: Arc<dyn Fn() + Send + Sync>,
    awaited: Arc<Mutex<Vec<Weak<CancelOnDrop>>>>,
    /// New jobs wait while a test keeps this alive, so that it can look at work under way.
    #[cfg(test)]
    hold: Arc<Mutex<Weak<()>>>,
}

/// A result that is being worked out. Dropping the job cancels it.
pub struct Job<T> {
    worker: Worker,
    /// The result, which the worker stores just before it reports success.
    value: Arc<Mutex<Option<T>>>,
}

/// The thread of a job. It knows no result type, so threads and channels are compiled only once.
struct Worker {
    progress: Arc<CancelOnDrop>,
    ended: Receiver<Result<()>>,
}

/// Cancels a job when it is dropped. The progress cannot do that itself, as the thread shares it.
struct CancelOnDrop(Arc<JobProgress>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Jobs {
    /// `wake` is called from other threads when there is something new to collect.
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self {
            wake: Arc::new(wake),
            awaited: Arc::default(),
            #[cfg(test)]
            hold: Arc::default(),
        }
    }

    pub fn wake(&self) {
        (self.wake)();
    }

    /// A channel from another thread. Each message that is sent also calls `wake`.
    pub fn channel<T: Send>(&self) -> (impl Fn(T) + Send + use<T>, Receiver<T>) {
        let ((sender, receiver), jobs) = (channel(), self.clone());
        let send = move |news| {
            if sender.send(news).is_ok() {
                jobs.wake();
            }
        };
        (send, receiver)
    }

    pub fn spawn<T: Send + 'static>(
        &self,
        title: impl Into<String>,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Job<T> {
        let value = Arc::new(Mutex::new(None));
        let place = Arc::clone(&value);
        let work = move || work().map(|value| *locked(&place) = Some(value));
        Job { worker: self.start(title.into(), Box::new(work)), value }
    }

    fn start(&self, title: String, work: Box<dyn FnOnce() -> Result<()> + Send>) -> Worker {
        let progress = Arc::new(JobProgress::new(title));
        let (sender, ended) = channel();
        let (jobs, shared) = (self.clone(), Arc::clone(&progress));
        #[cfg(test)]
        let hold = self.hold.lock().unwrap().clone();
        std::thread::spawn(move || {
            let ended = Arc::clone(&shared).run(|| {
                #[cfg(test)]
                while hold.strong_count() > 0 {
                    super::checkpoint();
                    std::thread::yield_now();
                }
                work()
            });
            let panicked =
                |cause| invalid!("{} failed by a fault in Gridlight: {cause}", shared.title);
            if sender.send(ended.unwrap_or_else(|cause| Err(panicked(cause)))).is_ok() {
                jobs.wake();
            }
        });
        Worker { progress: Arc::new(CancelOnDrop(progress)), ended }
    }

    /// Makes `job` one that the user waits for, until it is dropped.
    pub(super) fn await_job<T>(&self, job: &Job<T>) {
        let mut awaited = locked(&self.awaited);
        awaited.retain(|job| job.strong_count() > 0);
        awaited.push(Arc::downgrade(&job.worker.progress));
    }

    /// The oldest job that the user is waiting for.
    pub fn awaited(&self) -> Option<Arc<JobProgress>> {
        let awaited = locked(&self.awaited);
        awaited.iter().find_map(Weak::upgrade).map(|progress| Arc::clone(&progress.0))
    }

    /// Jobs that are started after this call do nothing until the returned value is dropped.
    #[cfg(test)]
    pub fn hold(&self) -> Arc<()> {
        let hold = Arc::new(());
        *self.hold.lock().unwrap() = Arc::downgrade(&hold);
        hold
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Default for Jobs {
    fn default() -> Self {
        Self::new(|| ())
    }
}

impl<T> Job<T> {
    pub fn fraction(&self) -> f32 {
        self.worker.progress.0.fraction()
    }

    /// If the job in `slot` has ended, empties the slot and returns the outcome.
    pub fn collect(slot: &mut Option<Self>) -> Option<JobOutcome<T>> {
        Self::collect_by(slot, Instant::now())
    }

    /// Like [`Self::collect`], but waits until `deadline`.
    pub fn collect_by(slot: &mut Option<Self>, deadline: Instant) -> Option<JobOutcome<T>> {
        let Self { worker, value } = slot.as_ref()?;
        let ended = worker.ended.recv_timeout(deadline.saturating_duration_since(Instant::now()));
        let outcome = match ended {
            _ if worker.progress.0.is_cancelled() => JobOutcome::Cancelled,
            Ok(Ok(())) => JobOutcome::Done(locked(value).take()?),
            Ok(Err(error)) => JobOutcome::Failed(error),
            Err(_) => return None,
        };
        *slot = None;
        Some(outcome)
    }
}

impl<T> From<Result<T>> for JobOutcome<T> {
    fn from(result: Result<T>) -> Self {
        result.map_or_else(Self::Failed, Self::Done)
    }
}

impl<T> JobOutcome<T> {
    /// The result, or `None` if the job was cancelled.
    pub fn into_result(self) -> Option<Result<T>> {
        match self {
            Self::Done(value) => Some(Ok(value)),
            Self::Cancelled => None,
            Self::Failed(error) => Some(Err(error)),
        }
    }
}
