//! Work on other threads: progress, stopping, and a result that is done, cancelled or failed.

mod autosave;
mod background_cache;
mod jobs;
mod progress;
mod task;
#[cfg(test)]
mod tests;

pub use autosave::Autosave;
pub use background_cache::BackgroundCache;
pub use jobs::{Job, JobOutcome, Jobs};
pub use progress::{JobProgress, apart, checkpoint, forbid_cancelling, join, part, report};
pub use task::Task;
