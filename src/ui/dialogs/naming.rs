use std::path::PathBuf;

use egui::Context;

use super::frame::{Dialog, Flow, confirm, modal};
use crate::documents::DocumentRequest;
use crate::model::{Area, Grid};
use crate::storage::{LogChange, RiderName};
use crate::ui::request::Request;
use crate::ui::widgets;

/// Asks for one name.
pub struct Naming {
    /// The dialog's title, the name of its field and the label of its button.
    labels: [&'static str; 3],
    note: &'static str,
    name: String,
    request: Box<dyn Fn(String) -> Request>,
}

impl Naming {
    /// For a file in the library.
    pub fn of_file(path: PathBuf, name: String) -> Self {
        let request = Box::new(move |name| {
            DocumentRequest::Rename { path: path.clone(), name, drops_comments: false }.into()
        });
        Self { labels: ["A new name", "Board name", "Rename"], note: "", name, request }
    }

    pub fn of_stamp(grid: Grid, area: Area) -> Self {
        let request = Box::new(move |name| Request::KeepStamp { name, grid: grid.clone(), area });
        let labels = ["Keep as a stamp", "Stamp name", "Keep"];
        Self { labels, note: "", name: String::new(), request }
    }

    pub fn of_rider(old: RiderName) -> Self {
        Self {
            labels: ["A new name", "Rider's name", "Rename"],
            note: "If the standings have that name already, the two become one rider.",
            name: old.to_string(),
            request: Box::new(move |new| {
                LogChange::Rename { old: old.clone(), new: RiderName::new(&new) }.into()
            }),
        }
    }
}

impl Dialog for Naming {
    fn show(&mut self, ctx: &Context) -> Flow {
        let [title, field, button] = self.labels;
        modal(ctx, title, 360.0, |ui| {
            widgets::main_field(ui, &mut self.name, field);
            if !self.note.is_empty() {
                widgets::hint(ui, self.note);
            }
            let name = self.name.trim();
            confirm(ui, button, !name.is_empty(), || (self.request)(name.into()))
        })
    }
}
