use egui::{Context, Grid};

use super::frame::{Dialog, Flow, confirm, modal, text_rows};
use crate::documents::{DocumentRequest, OpenPack, PackChange, PackEdit};
use crate::pack::Pack;
use crate::storage::Source;

/// The name, author and notes of the open pack, or of one that is about to be made.
pub struct PackDetails {
    title: &'static str,
    pack: Pack,
    /// The boards to add to a new pack. `None` when the open pack is being edited.
    boards: Option<Vec<Source>>,
}

impl PackDetails {
    pub fn of_new(boards: Vec<Source>) -> Self {
        Self {
            title: "A new pack",
            pack: Pack { name: "My pack".into(), ..Pack::default() },
            boards: Some(boards),
        }
    }

    /// For a pack that has no file to save changes in.
    pub fn of_copy(open: &OpenPack) -> Self {
        let pack = Pack { name: format!("{} copy", open.title), ..open.pack.clone() };
        Self { title: "Edit a copy of this pack", pack, boards: Some(Vec::new()) }
    }

    pub fn of_open(open: &OpenPack) -> Self {
        Self { title: "Pack details", pack: open.pack.clone(), boards: None }
    }
}

impl Dialog for PackDetails {
    fn show(&mut self, ctx: &Context) -> Flow {
        modal(ctx, self.title, 440.0, |ui| {
            let Pack { name, author, notes, .. } = &mut self.pack;
            Grid::new("details")
                .num_columns(2)
                .spacing([12.0, 8.0])
                .show(ui, |ui| text_rows(ui, "Pack name", [name, author, notes]));
            confirm(ui, if self.boards.is_some() { "Create" } else { "Apply" }, true, || {
                let pack = self.pack.clone();
                let request = match self.boards.clone() {
                    Some(boards) => DocumentRequest::NewPack(pack, boards),
                    None => {
                        let Pack { name, author, notes, .. } = pack;
                        PackEdit::Change(PackChange::Describe { name, author, notes }).into()
                    }
                };
                request.into()
            })
        })
    }
}
