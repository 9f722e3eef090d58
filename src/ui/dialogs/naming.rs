use std::sync::Arc;

use egui::{Context, DragValue};

use super::{Dialog, Flow, confirm, modal};
use crate::editor::Operation;
use crate::limits::MAX_SIDE;
use crate::storage::Entry;
use crate::ui::action::Action;
use crate::ui::shell::Shell;
use crate::ui::widgets;

/// The name and the sight radius of the board in the editor.
pub struct Properties {
    pub name: String,
    pub sight: usize,
}

impl Dialog for Properties {
    fn show(&mut self, ctx: &Context, shell: &mut Shell) -> Flow {
        modal(ctx, "Name and sight", 360.0, |ui| {
            widgets::main_field(ui, &mut self.name, "Board name");
            ui.horizontal(|ui| {
                let label = ui.label("Sight radius");
                let sight = DragValue::new(&mut self.sight)
                    .range(0..=MAX_SIDE)
                    .clamp_existing_to_range(false);
                ui.add(sight.speed(0.1)).labelled_by(label.id);
            });
            widgets::hint(ui, "How many tiles far one sees in Explore and under Fog.");
            let edit = Operation::Describe { name: self.name.clone(), sight: self.sight };
            confirm(ui, "Apply", true, || shell.emit(edit))
        })
    }
}

/// The name of a file in the library.
pub struct Rename {
    pub entry: Arc<Entry>,
    pub name: String,
}

impl Dialog for Rename {
    fn show(&mut self, ctx: &Context, shell: &mut Shell) -> Flow {
        modal(ctx, "A new name", 360.0, |ui| {
            widgets::main_field(ui, &mut self.name, "Board name");
            let rename = Action::Rename(self.entry.clone(), self.name.trim().into());
            confirm(ui, "Rename", !self.name.trim().is_empty(), || shell.emit(rename))
        })
    }
}
