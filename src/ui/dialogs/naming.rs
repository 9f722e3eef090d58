use std::path::PathBuf;

use egui::Context;

use super::frame::{Dialog, Flow, confirm, modal};
use crate::documents::DocumentRequest;
use crate::model::{Area, Grid};
use crate::ui::{request, widgets};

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
                DocumentRequest::Rename { path, name, drops_comments: false }.into()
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
