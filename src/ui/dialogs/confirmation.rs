use egui::Context;

use super::frame::{Dialog, Flow, confirm, modal};
use crate::ui::request::Request;

/// Asks before something that cannot be undone.
pub struct Confirmation {
    question: String,
    consequence: String,
    yes: &'static str,
    request: Box<dyn Fn() -> Request>,
}

impl Confirmation {
    pub fn new(
        question: impl Into<String>,
        consequence: impl Into<String>,
        yes: &'static str,
        request: impl Fn() -> Request + 'static,
    ) -> Self {
        let (question, consequence) = (question.into(), consequence.into());
        Self { question, consequence, yes, request: Box::new(request) }
    }
}

impl Dialog for Confirmation {
    fn show(&mut self, ctx: &Context) -> Flow {
        modal(ctx, &self.question, 400.0, |ui| {
            ui.label(&self.consequence);
            confirm(ui, self.yes, true, &self.request)
        })
    }
}
