//! The progress bar of a job that the user waits for.

use std::sync::Arc;
use std::time::Duration;

use egui::{Context, ProgressBar};

use super::frame::{Dialog, Flow, dismiss, modal};
use crate::job::JobProgress;

/// Work that is done sooner shows nothing, so that no dialog flashes.
const QUIET_SECONDS: f64 = 0.25;
const REFRESH: Duration = Duration::from_millis(50);

pub struct ProgressDialog {
    pub job: Arc<JobProgress>,
    /// When the dialog appears, in egui's time. It is set in the dialog's first frame.
    shows_at: Option<f64>,
    pub is_shown: bool,
}

impl ProgressDialog {
    pub fn new(job: Arc<JobProgress>) -> Self {
        Self { job, shows_at: None, is_shown: false }
    }
}

impl Dialog for ProgressDialog {
    fn show(&mut self, ctx: &Context) -> Flow {
        ctx.request_repaint_after(REFRESH);
        let now = ctx.input(|input| input.time);
        self.is_shown = now >= *self.shows_at.get_or_insert(now + QUIET_SECONDS);
        if !self.is_shown {
            return Flow::Stay;
        }
        modal(ctx, &self.job.title, 320.0, |ui| {
            ui.add(ProgressBar::new(self.job.fraction()).show_percentage());
            dismiss(ui, "Cancel")
        })
    }
}
