//! Dialogs that are only a few words and buttons.

use egui::{Button, Context, Ui};

use super::{Answer, Dialog, Flow, footer, is_entered, modal};
use crate::editor::Document;
use crate::storage::Orphans;
use crate::ui::action::Action;
use crate::ui::shell::Shell;
use crate::ui::widgets;

pub struct Question {
    title: &'static str,
    text: String,
    choices: Vec<(String, Action)>,
}

impl Question {
    pub fn new(title: &'static str, text: String) -> Self {
        Self { title, text, choices: Vec::new() }
    }

    /// Adds a choice. Enter takes the first, so that one must lose nothing.
    pub fn or(mut self, label: &str, action: Action) -> Self {
        self.choices.push((label.into(), action));
        self
    }
}

/// Choices that do not fit side by side.
fn list(ui: &mut Ui, labels: &[&str]) -> Answer {
    let mut chosen = is_entered(ui).then_some(0);
    for (index, &label) in labels.iter().enumerate() {
        let button = if index == 0 { widgets::primary(ui, label) } else { Button::new(label) };
        if ui.add(button.truncate().min_size(widgets::full_width(ui, 28.0))).clicked() {
            chosen = Some(index);
        }
    }
    let cancel = footer(ui, &[], true, "Cancel");
    chosen.map_or(cancel, Answer::Choice)
}

impl Dialog for Question {
    fn show(&mut self, ctx: &Context, shell: &mut Shell) -> Flow {
        modal(ctx, self.title, 400.0, |ui| {
            ui.label(&self.text);
            let labels: Vec<&str> = self.choices.iter().map(|(label, _)| label.as_str()).collect();
            let fits_a_row = labels.len() <= 2 && labels.concat().len() <= 32;
            match if fits_a_row { footer(ui, &labels, true, "Cancel") } else { list(ui, &labels) } {
                Answer::Pending => return Flow::Stay,
                Answer::Cancel => {}
                Answer::Choice(index) => shell.emit(self.choices.swap_remove(index).1),
            }
            Flow::Close
        })
    }
}

/// Work that a crash left behind. If it is neither taken nor discarded, it is offered again.
pub struct RecoveryOffer(pub Orphans);

impl Dialog for RecoveryOffer {
    fn show(&mut self, ctx: &Context, shell: &mut Shell) -> Flow {
        modal(ctx, "Recover unsaved work?", 400.0, |ui| {
            ui.label("Gridlight ended before these boards were saved:");
            for work in &self.0.work {
                let title = Document::unsaved(work.clone()).title();
                widgets::one_line(ui, format!("•  {title}, {}", work.board.grid.size()));
            }
            match footer(ui, &["Recover", "Discard"], true, "Later") {
                Answer::Pending => return Flow::Stay,
                Answer::Cancel => {}
                Answer::Choice(0) => shell.emit(Action::Recover(std::mem::take(&mut self.0))),
                Answer::Choice(_) => {
                    shell.emit(Action::DiscardRecovered(std::mem::take(&mut self.0)))
                }
            }
            Flow::Close
        })
    }
}
