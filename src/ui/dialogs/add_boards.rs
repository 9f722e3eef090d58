use std::sync::Arc;

use egui::{Context, RichText, ScrollArea, Sense, Ui, vec2};

use super::frame::{Dialog, Flow, confirm, modal, preview_size};
use crate::documents::{DocumentRequest, PackChange, PackEdit};
use crate::storage::{Entry, Listing, Source, file_name};
use crate::ui::cards::Thumbnails;
use crate::ui::widgets;

const PICTURE: egui::Vec2 = vec2(52.0, 34.0);

/// Boards of the library for the open pack. They are added in the order in which they are ticked.
pub struct AddBoards {
    listing: Listing,
    search: String,
    chosen: Vec<Source>,
    thumbnails: Thumbnails<Source>,
}

impl AddBoards {
    pub fn new(listing: &Listing) -> Self {
        Self {
            listing: listing.clone(),
            search: String::new(),
            chosen: Vec::new(),
            thumbnails: Thumbnails::default(),
        }
    }

    fn row(&mut self, ui: &mut Ui, entry: &Entry) {
        let Ok(summary) = &entry.summary else { return };
        let (picture, _) = ui.allocate_exact_size(PICTURE, Sense::hover());
        self.thumbnails.paint(ui, picture, entry.source.clone(), &summary.preview);
        let mut is_chosen = self.chosen.contains(&entry.source);
        if ui.checkbox(&mut is_chosen, entry.title.chars().take(32).collect::<String>()).changed() {
            self.chosen.retain(|source| *source != entry.source);
            self.chosen.extend(is_chosen.then(|| entry.source.clone()));
        }
        let file = entry.source.file().map_or("built in".into(), file_name);
        widgets::one_line(ui, RichText::new(file).small().weak());
    }
}

impl Dialog for AddBoards {
    fn show(&mut self, ctx: &Context) -> Flow {
        modal(ctx, "Add boards", 460.0, |ui| {
            widgets::main_field(ui, &mut self.search, "Search");
            let is_found = |entry: &&Arc<Entry>| entry.is_board() && entry.matches(&self.search);
            let (found, height) = (
                Vec::from_iter(self.listing.entries().filter(is_found).cloned()),
                preview_size(ui).y,
            );
            self.thumbnails.begin_frame();
            let list = ScrollArea::vertical()
                .auto_shrink(false)
                .max_height(height)
                .min_scrolled_height(height);
            list.show_rows(ui, PICTURE.y, found.len(), |ui, shown| {
                for entry in &found[shown] {
                    ui.horizontal(|ui| self.row(ui, entry));
                }
            });
            confirm(
                ui,
                &format!("Add {}", widgets::counted(self.chosen.len(), "board")),
                !self.chosen.is_empty(),
                || {
                    DocumentRequest::from(PackEdit::Change(PackChange::Add(self.chosen.clone())))
                        .into()
                },
            )
        })
    }
}
