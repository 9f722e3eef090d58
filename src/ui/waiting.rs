//! Work that the user waits for, while the window stays alive.

use std::time::Duration;

use egui::{Context, Ui};

use super::action::Action;
use super::dialogs::{self, Flow};
use crate::job::Job;

/// Work that is done sooner shows nothing, so that no dialog flashes.
const QUIET_SECONDS: f64 = 0.25;

/// Stands for a job until its action comes. Cancelling drops that action, and a job changes
/// nothing but through its action.
pub struct Waiting {
    title: String,
    pub job: Job<Action>,
    /// In egui's seconds, from its first frame.
    shows_at: Option<f64>,
    is_shown: bool,
}

impl Waiting {
    pub fn new(title: String, job: Job<Action>) -> Self {
        Self { title, job, shows_at: None, is_shown: false }
    }

    pub fn is_shown(&self) -> bool {
        self.is_shown
    }

    /// [`Flow::Close`] means that it is cancelled.
    pub fn show(&mut self, ctx: &Context) -> Flow {
        let now = ctx.input(|input| input.time);
        let quiet_left = *self.shows_at.get_or_insert(now + QUIET_SECONDS) - now;
        if quiet_left > 0.0 {
            ctx.request_repaint_after(Duration::from_secs_f64(quiet_left));
            return Flow::Stay;
        }
        self.is_shown = true;
        dialogs::modal(ctx, &self.title, 320.0, |ui| {
            ui.vertical_centered(Ui::spinner);
            dialogs::dismiss(ui, "Cancel")
        })
    }
}
