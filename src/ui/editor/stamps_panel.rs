//! The stamps (kept selections), each a button that starts pasting it.

use egui::{Button, Sense, Sides, Ui, vec2};
use egui_phosphor::regular as icons;

use crate::editor::TabId;
use crate::storage::{Entry, Listing};
use crate::ui::canvas::{BoardArt, Canvas, DrawOptions};
use crate::ui::command::EditorCommand;
use crate::ui::controls::Controls;
use crate::ui::request::Request;
use crate::ui::widgets;

pub fn show(
    ui: &mut Ui,
    controls: &mut Controls,
    stamps: &Listing,
    tab: TabId,
    art: &mut BoardArt,
) {
    controls.button(ui, EditorCommand::KeepStamp);
    if stamps.entries().next().is_none() {
        widgets::hint(ui, "Select some tiles and keep them, to paste them into any board.");
    }
    for entry in stamps.entries() {
        let stamp = |ui: &mut Ui| {
            let button =
                ui.add_enabled(entry.summary.is_ok(), Button::new(&entry.title).truncate());
            widgets::named(button, &format!("Stamp {}", entry.title))
                .on_hover_ui(|ui| picture(ui, entry, art))
                .on_disabled_hover_ui(|ui| picture(ui, entry, art))
                .clicked()
        };
        let trash = |ui: &mut Ui| {
            let name = format!("Move {} to the trash", entry.title);
            let button = ui.add(Button::new(icons::TRASH).frame_when_inactive(false));
            widgets::named(button, &name).on_hover_text(name).clicked()
        };
        match Sides::new().shrink_left().show(ui, stamp, trash) {
            (true, _) => controls.request(Request::UseStamp(entry.clone(), tab)),
            (_, true) => controls.request(Request::MoveToTrash(vec![entry.clone()])),
            _ => {}
        }
    }
}

fn picture(ui: &mut Ui, entry: &Entry, art: &mut BoardArt) {
    match &entry.summary {
        Ok(summary) => {
            let (rect, _) = ui.allocate_exact_size(vec2(140.0, 110.0), Sense::hover());
            let canvas = Canvas::fitted(ui, rect, summary.preview.grid.size());
            art.paint(&canvas, &summary.preview.grid, DrawOptions::sample());
            widgets::hint(ui, summary.size.to_string());
        }
        Err(error) => {
            ui.colored_label(ui.visuals().error_fg_color, error.to_string());
        }
    }
}
