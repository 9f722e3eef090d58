use egui::Context;

use super::frame::{Dialog, Flow, confirm, modal};
use crate::ui::request::Request;

pub struct GiveUp;

impl Dialog for GiveUp {
    fn show(&mut self, ctx: &Context) -> Flow {
        modal(ctx, "Give up this puzzle?", 400.0, |ui| {
            ui.label("Your rating falls, and the puzzle comes round again later. A hint costs less, and leaving it for now costs nothing.");
            confirm(ui, "Yes, give up", true, || Request::GiveUpPuzzle)
        })
    }
}
