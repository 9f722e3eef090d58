//! Work on other threads: progress, stopping, and a result that is done, cancelled or failed.

mod autosave;
mod derived;
mod jobs;
mod progress;
mod task;
#[cfg(test)]
mod tests;

pub use autosave::Autosave;
pub use derived::Derived;
pub use jobs::{Job, Jobs, Outcome};
pub use progress::{Progress, checkpoint, forbid_cancelling, join, part, report};
pub use task::Task;
