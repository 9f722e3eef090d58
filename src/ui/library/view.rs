use std::collections::HashMap;
use std::sync::Arc;

use egui::{Frame, Margin, RichText, ScrollArea, Sides, Ui, vec2};
use egui_phosphor::regular as icons;

use super::card;
use crate::play::Matches;
use crate::storage::{Entry, Listing, Source};
use crate::ui::canvas::BoardArt;
use crate::ui::command::{AppCommand, Command};
use crate::ui::controls::Controls;
use crate::ui::{unfinished, widgets};

const NARROWEST_CARD: f32 = 196.0;
const GAP: f32 = 14.0;

#[derive(Default)]
pub struct LibraryView {
    search: String,
    /// For the cards that are on the screen.
    thumbnails: HashMap<Source, BoardArt>,
}

impl LibraryView {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        controls: &mut Controls,
        listing: &Listing,
        matches: &Matches,
    ) {
        widgets::ground(ui, |ui| {
            Frame::new().inner_margin(Margin { left: 22, right: 22, top: 16, bottom: 6 }).show(
                ui,
                |ui| {
                    unfinished::banner(ui, controls, matches);
                    self.header(ui, controls);
                },
            );
            let search = self.search.trim().to_lowercase();
            let is_found = |entry: &&Arc<Entry>| {
                search.is_empty() || entry.title.to_lowercase().contains(&search)
            };
            let found: Vec<Arc<Entry>> = listing.entries().filter(is_found).cloned().collect();
            if found.is_empty() {
                return widgets::empty_state(
                    ui,
                    "No board has that name",
                    "Try fewer letters.",
                    |ui| {
                        if ui.button("Show all boards").clicked() {
                            self.search.clear();
                        }
                    },
                );
            }
            self.cards(ui, controls, &found);
        });
    }

    fn header(&mut self, ui: &mut Ui, controls: &mut Controls) {
        let heading = |ui: &mut Ui| {
            ui.heading("Boards");
            ui.label(RichText::new("Play one, or draw your own.").weak());
        };
        Sides::new().height(30.0).shrink_left().truncate().show(ui, heading, |ui| {
            let ride = controls.button(ui, AppCommand::QuickMatch);
            // From here the arrows reach every card, and Enter alone leads to a match.
            if !controls.is_covered
                && ui.memory(|memory| memory.focused().is_none())
                && !ui.input(|input| input.pointer.any_down())
            {
                ride.request_focus();
            }
            let new = widgets::primary(ui, Command::App(AppCommand::New).spec().caption());
            controls.custom(ui, AppCommand::New, new);
            controls.button(ui, AppCommand::Open);
            let hint = format!("{}  Search", icons::MAGNIFYING_GLASS);
            widgets::named(
                ui.add(widgets::text_field(&mut self.search, &hint).desired_width(170.0)),
                "Search",
            );
        });
    }

    fn cards(&mut self, ui: &mut Ui, controls: &mut Controls, entries: &[Arc<Entry>]) {
        const MARGIN: f32 = 22.0;
        let room = ui.available_width() - 2.0 * MARGIN + GAP;
        let columns = (room / (NARROWEST_CARD + GAP)).max(1.0) as usize;
        let width = (room / columns as f32 - GAP).floor();
        let mut off_screen = std::mem::take(&mut self.thumbnails);
        ui.spacing_mut().item_spacing = vec2(GAP, GAP);
        let rows = entries.len().div_ceil(columns);
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, card::HEIGHT, rows, |ui, rows| {
            for row in entries.chunks(columns).skip(rows.start).take(rows.len()) {
                ui.horizontal(|ui| {
                    ui.add_space(MARGIN);
                    for entry in row {
                        let mut art = off_screen.remove(&entry.source).unwrap_or_default();
                        card::show(ui, controls, entry, &mut art, width);
                        self.thumbnails.insert(entry.source.clone(), art);
                    }
                });
            }
        });
    }
}
