//! How far a job has come, and how it is stopped.
//!
//! Long loops call [`report`] or [`checkpoint`]. In a job that has been cancelled these unwind its
//! thread, so no function needs a parameter or an error for stopping. Outside a job they do
//! nothing.

use std::cell::{Cell, OnceCell};
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicU8, AtomicU32};

const RUNNING: u8 = 0;
const CANCELLED: u8 = 1;
const UNSTOPPABLE: u8 = 2;

/// What a job shares with those who wait for it.
#[derive(Debug, Default)]
pub struct JobProgress {
    pub title: String,
    state: AtomicU8,
    millionths: AtomicU32,
}

thread_local! {
    static THIS_JOB: OnceCell<Arc<JobProgress>> = const { OnceCell::new() };
    /// Where the running part of the job starts within the whole, and its length.
    static THIS_PART: Cell<(f32, f32)> = const { Cell::new((0.0, 1.0)) };
}

impl JobProgress {
    pub(super) fn new(title: String) -> Self {
        Self { title, ..Self::default() }
    }

    /// From 0 to 1. It never falls.
    pub fn fraction(&self) -> f32 {
        self.millionths.load(Relaxed) as f32 / 1e6
    }

    /// Does nothing once the job has [begun its last step](forbid_cancelling).
    pub fn cancel(&self) {
        let _ = self.state.compare_exchange(RUNNING, CANCELLED, SeqCst, SeqCst);
    }

    pub fn is_cancelled(&self) -> bool {
        self.state.load(Relaxed) == CANCELLED
    }

    /// Runs `work` on this thread as the job. If it panics, the error is the panic's message.
    pub(super) fn run<T>(self: Arc<Self>, work: impl FnOnce() -> T) -> Result<T, String> {
        let _ = THIS_JOB.with(|job| job.set(self));
        catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
            let literal = panic.downcast_ref::<&str>().map(|&text| text.to_owned());
            literal.or_else(|| panic.downcast_ref::<String>().cloned()).unwrap_or_default()
        })
    }
}

fn with_this_job(action: impl FnOnce(&JobProgress)) {
    THIS_JOB.with(|job| job.get().map(|progress| action(progress)));
}

/// Ends the job here if it has been cancelled.
#[inline]
pub fn checkpoint() {
    with_this_job(|progress| {
        if progress.is_cancelled() && !std::thread::panicking() {
            // Unlike `panic!`, this prints nothing.
            resume_unwind(Box::new(()));
        }
    });
}

/// A [`checkpoint`] that also says how much of the running part is done.
pub fn report(done: usize, total: usize) {
    checkpoint();
    with_this_job(|progress| {
        let (start, length) = THIS_PART.get();
        let fraction = start + length * (done as f32 / total.max(1) as f32).min(1.0);
        progress.millionths.fetch_max((fraction * 1e6) as u32, Relaxed);
    });
}

/// Runs `work`, whose progress fills the range `share` of the running part's progress.
pub fn part<T>(share: Range<f32>, work: impl FnOnce() -> T) -> T {
    let (start, length) = THIS_PART.get();
    THIS_PART.set((start + length * share.start, length * (share.end - share.start)));
    let result = work();
    report(1, 1);
    THIS_PART.set((start, length));
    result
}

/// Runs both at once. `second` gets a thread of its own, which is cancelled with the job.
pub fn join<A, B: Send>(first: impl FnOnce() -> A, second: impl FnOnce() -> B + Send) -> (A, B) {
    let job = THIS_JOB.with(|job| job.get().cloned());
    std::thread::scope(|scope| {
        let other = scope.spawn(|| {
            let _ = job.map(|job| THIS_JOB.with(|ours| ours.set(job)));
            // An empty share, so that only `first` reports progress.
            part(0.0..0.0, second)
        });
        (first(), other.join().unwrap_or_else(|panic| resume_unwind(panic)))
    })
}

/// Runs `work` outside the job, so that it can neither be cancelled nor forbid cancelling.
pub fn apart<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        scope.spawn(work).join().unwrap_or_else(|panic| resume_unwind(panic))
    })
}

/// The last [`checkpoint`], before a step that cannot be taken back. The job then runs to its end,
/// and its owner gets its result.
pub fn forbid_cancelling() {
    with_this_job(|progress| {
        let _ = progress.state.compare_exchange(RUNNING, UNSTOPPABLE, SeqCst, SeqCst);
    });
    checkpoint();
}
