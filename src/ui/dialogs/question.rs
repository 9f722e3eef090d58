//! Shows a question from the documents as a dialog, with a button for each choice.

use egui::{Button, Context, Ui};

use super::frame::{Answer, Dialog, Flow, footer, is_entered, modal};
use crate::documents::Question;
use crate::ui::widgets;

/// Stacks the choices as wide buttons, for when they do not fit side by side.
fn list(ui: &mut Ui, labels: &[&str], decline: &str) -> Answer {
    let mut chosen = is_entered(ui).then_some(0);
    for (index, &label) in labels.iter().enumerate() {
        let button = if index == 0 { widgets::primary(ui, label) } else { Button::new(label) };
        if ui.add(button.truncate().min_size(widgets::full_width(ui, 28.0))).clicked() {
            chosen = Some(index);
        }
    }
    let cancel = footer(ui, &[], true, decline);
    chosen.map_or(cancel, Answer::Choice)
}

impl Dialog for Question {
    fn show(&mut self, ctx: &Context) -> Flow {
        modal(ctx, self.title, 400.0, |ui| {
            ui.label(&self.text);
            let labels: Vec<&str> = self.choices.iter().map(|(label, _)| label.as_str()).collect();
            let fits_a_row = labels.len() <= 2 && labels.concat().len() <= 32;
            let answer = if fits_a_row {
                footer(ui, &labels, true, self.decline)
            } else {
                list(ui, &labels, self.decline)
            };
            match answer {
                Answer::Pending => Flow::Stay,
                Answer::Cancel => Flow::Close,
                Answer::Choice(index) => Flow::Submit(self.choices.swap_remove(index).1.into()),
            }
        })
    }
}
