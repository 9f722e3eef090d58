use std::sync::Arc;

use egui::Context;

use super::frame::{Dialog, Flow};
use super::progress::ProgressDialog;
use crate::job::JobProgress;
use crate::ui::input_queue::{InputMode, InputQueue};
use crate::ui::request::Request;

/// The open dialogs. Only the last is shown, and none while there is work to wait for.
#[derive(Default)]
pub struct Dialogs {
    stack: Vec<Box<dyn Dialog>>,
    progress: Option<ProgressDialog>,
    /// Whether the top dialog has not been shown since it came to the top.
    is_top_new: bool,
}

impl Dialogs {
    pub fn open(&mut self, dialog: impl Dialog + 'static) {
        self.stack.push(Box::new(dialog));
        self.is_top_new = true;
    }

    pub fn is_asking(&self) -> bool {
        !self.stack.is_empty()
    }

    pub fn is_any_open(&self) -> bool {
        self.is_asking() || self.progress.is_some()
    }

    pub fn wait_for(&mut self, job: Option<Arc<JobProgress>>) {
        if self.progress.as_ref().map(|dialog| Arc::as_ptr(&dialog.job))
            != job.as_ref().map(Arc::as_ptr)
        {
            self.progress = job.map(ProgressDialog::new);
        }
    }

    /// `None` unless input has to wait, for work or for a dialog that is not up yet.
    pub fn input_mode(&self) -> Option<InputMode> {
        match &self.progress {
            Some(progress) if progress.is_shown => Some(InputMode::HoldTyping),
            Some(_) => Some(InputMode::HoldAll),
            None => self.is_top_new.then_some(InputMode::HoldAll),
        }
    }

    pub fn show(&mut self, ctx: &Context, input: &mut InputQueue) -> Option<Request> {
        if let Some(progress) = &mut self.progress {
            if let Flow::Close = progress.show(ctx) {
                progress.job.cancel();
                input.forget_what_was_typed();
                ctx.request_repaint();
            }
            return None;
        }
        if std::mem::take(&mut self.is_top_new) {
            ctx.memory_mut(|memory| memory.stop_text_input());
            input.wait_for_dialog();
            ctx.request_repaint();
        }
        let request = match self.stack.last_mut()?.show(ctx) {
            Flow::Stay => return None,
            Flow::Close => None,
            Flow::Submit(request) => Some(request),
        };
        self.stack.pop();
        self.is_top_new = self.is_asking();
        ctx.request_repaint();
        request
    }
}
