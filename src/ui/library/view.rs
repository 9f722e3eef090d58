use std::collections::HashMap;
use std::sync::Arc;

use egui::{FocusDirection, Frame, Key, Margin, RichText, ScrollArea, Sides, Ui, vec2};
use egui_phosphor::regular as icons;

use super::card;
use crate::play::Matches;
use crate::storage::{Entry, Listing, Source};
use crate::ui::canvas::{BoardArt, is_focus_elsewhere};
use crate::ui::command::{AppCommand, Command};
use crate::ui::controls::Controls;
use crate::ui::theme::palette;
use crate::ui::{unfinished, widgets};

const NARROWEST_CARD: f32 = 196.0;
const GAP: f32 = 14.0;
const HEADER_HEIGHT: f32 = 46.0;

#[derive(Default)]
pub struct LibraryView {
    search: String,
    /// The card that the arrows are on. Without one, the header has the keyboard.
    selected: Option<usize>,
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
            // Enter alone leads to a match.
            if !controls.is_covered
                && ui.memory(|memory| memory.focused().is_none())
                && self.selected.is_none()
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

    /// The arrows go from card to card, and Enter presses a card's main button. Returns the card
    /// that they have just come to.
    fn follow_the_keys(
        &mut self,
        ui: &Ui,
        controls: &mut Controls,
        entries: &[Arc<Entry>],
        columns: usize,
    ) -> Option<usize> {
        let is_pressed = |key| !controls.is_covered && ui.input(|input| input.key_pressed(key));
        let focused = ui.memory(|memory| memory.focused());
        let is_in_the_header =
            focused.and_then(|id| ui.ctx().read_response(id)).is_some_and(|control| {
                (ui.cursor().top() - HEADER_HEIGHT..ui.cursor().top())
                    .contains(&control.rect.center().y)
            });
        let (last, before) = (entries.len() - 1, self.selected);
        self.selected = match before.map(|index| index.min(last)) {
            None if is_in_the_header && is_pressed(Key::ArrowDown) => {
                ui.memory_mut(|memory| {
                    focused.into_iter().for_each(|id| memory.surrender_focus(id));
                    memory.move_focus(FocusDirection::None);
                });
                Some(0)
            }
            Some(index)
                if !is_focus_elsewhere(ui.ctx())
                    && !ui.input(|input| input.pointer.any_pressed()) =>
            {
                let keys = [
                    Key::ArrowUp,
                    Key::ArrowDown,
                    Key::ArrowLeft,
                    Key::ArrowRight,
                    Key::Escape,
                    Key::Enter,
                ];
                match keys.into_iter().find(|&key| is_pressed(key)) {
                    Some(Key::ArrowUp) => index.checked_sub(columns),
                    Some(Key::ArrowDown) if index / columns < last / columns => {
                        Some(last.min(index + columns))
                    }
                    Some(Key::ArrowLeft) => Some(index.saturating_sub(1)),
                    Some(Key::ArrowRight) => Some(last.min(index + 1)),
                    Some(Key::Escape) => None,
                    Some(Key::Enter) => {
                        controls.requests.extend(card::main_request(&entries[index]));
                        Some(index)
                    }
                    _ => Some(index),
                }
            }
            _ => None,
        };
        if self.selected != before {
            ui.ctx().request_repaint();
        }
        self.selected.filter(|_| self.selected != before)
    }

    fn cards(&mut self, ui: &mut Ui, controls: &mut Controls, entries: &[Arc<Entry>]) {
        const MARGIN: f32 = 22.0;
        let room = ui.available_width() - 2.0 * MARGIN + GAP;
        let columns = (room / (NARROWEST_CARD + GAP)).max(1.0) as usize;
        let width = (room / columns as f32 - GAP).floor();
        let mut off_screen = std::mem::take(&mut self.thumbnails);
        ui.spacing_mut().item_spacing = vec2(GAP, GAP);
        let rows = entries.len().div_ceil(columns);
        let mut list = ScrollArea::vertical().auto_shrink(false);
        if let Some(index) = self.follow_the_keys(ui, controls, entries, columns) {
            let middle = (index / columns) as f32 * (card::HEIGHT + GAP) + card::HEIGHT / 2.0;
            list = list.vertical_scroll_offset((middle - ui.available_height() / 2.0).max(0.0));
        }
        let selected = self.selected.and_then(|index| entries.get(index));
        list.show_rows(ui, card::HEIGHT, rows, |ui, rows| {
            ui.add_space(3.0);
            for row in entries.chunks(columns).skip(rows.start).take(rows.len()) {
                ui.horizontal(|ui| {
                    ui.add_space(MARGIN);
                    for entry in row {
                        let mut art = off_screen.remove(&entry.source).unwrap_or_default();
                        let rect = card::show(ui, controls, entry, &mut art, width);
                        if selected.is_some_and(|selected| Arc::ptr_eq(selected, entry)) {
                            widgets::focus_ring(ui.painter(), rect, palette(ui));
                        }
                        self.thumbnails.insert(entry.source.clone(), art);
                    }
                });
            }
        });
    }
}
