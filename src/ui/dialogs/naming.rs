use std::path::PathBuf;

use egui::{Context, DragValue};

use super::frame::{Dialog, Flow, confirm, modal};
use crate::documents::Request;
use crate::editor::{Operation, TabId};
use crate::limits::MAX_SIDE;
use crate::model::{Area, Grid};
use crate::ui::{request, widgets};

/// The name and the sight radius of an open board.
pub struct Properties {
    pub tab: TabId,
    pub name: String,
    pub sight: usize,
}

impl Dialog for Properties {
    fn show(&mut self, ctx: &Context) -> Flow {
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
            confirm(ui, "Apply", true, || Request::Edit(self.tab, edit.into()).into())
        })
    }
}

/// The name of a file in the library.
pub struct Rename {
    pub path: PathBuf,
    pub name: String,
}

impl Dialog for Rename {
    fn show(&mut self, ctx: &Context) -> Flow {
        modal(ctx, "A new name", 360.0, |ui| {
            widgets::main_field(ui, &mut self.name, "Board name");
            let (path, name) = (self.path.clone(), self.name.trim().to_owned());
            confirm(ui, "Rename", !name.is_empty(), || {
                Request::Rename { path, name, drops_comments: false }.into()
            })
        })
    }
}

/// The name under which `area` of `grid` is kept.
pub struct NewStamp {
    pub name: String,
    pub grid: Grid,
    pub area: Area,
}

impl Dialog for NewStamp {
    fn show(&mut self, ctx: &Context) -> Flow {
        modal(ctx, "Keep as a stamp", 360.0, |ui| {
            widgets::main_field(ui, &mut self.name, "Stamp name");
            let name = self.name.trim().to_owned();
            confirm(ui, "Keep", !name.is_empty(), || request::Request::KeepStamp {
                name,
                grid: self.grid.clone(),
                area: self.area,
            })
        })
    }
}
