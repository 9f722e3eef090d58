use egui::{Context, RichText, Sides, Ui};

use super::frame::{Dialog, Flow, dismiss, modal};
use crate::storage::Settings;
use crate::ui::command::shortcut_sheet;
use crate::ui::{key_sets, widgets};

const POINTER: [(&str, &str); 5] = [
    ("Erase", "Right button"),
    ("Line from the last tile", "Shift+click"),
    ("Pan", "Wheel, middle button or Space+drag"),
    ("Zoom at the pointer", "Ctrl+wheel"),
    ("Walk to a tile in Explore", "Click"),
];

/// The list of all shortcuts. It needs the settings to name the steering keys.
pub struct ShortcutSheet(pub Settings);

fn row(ui: &mut Ui, what: &str, keys: &str) {
    let keys = RichText::new(keys).color(ui.visuals().selection.stroke.color);
    Sides::new().height(17.0).shrink_right().wrap().show(
        ui,
        |ui| ui.label(what),
        |ui| ui.label(keys),
    );
}

impl Dialog for ShortcutSheet {
    fn show(&mut self, ctx: &Context) -> Flow {
        let list = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing = egui::vec2(28.0, 3.0);
            ui.columns_const(|[left, right]| {
                for (title, specs) in shortcut_sheet() {
                    let ui = if title == "Editor" { &mut *right } else { &mut *left };
                    widgets::section(ui, title);
                    for spec in &specs {
                        row(ui, spec.name(), &spec.shortcuts(ctx.os().is_mac()));
                    }
                }
                widgets::section(right, "Menus");
                row(right, "Open a menu", "F10, or Alt and its initial");
                widgets::section(left, "Steering");
                for set in 0..self.0.keys.len() {
                    let [keys, boost] = [key_sets::describe, key_sets::describe_boost]
                        .map(|describe| describe(&self.0, set..set + 1));
                    row(left, &format!("Key set {}", set + 1), &format!("{keys}, boost {boost}"));
                }
                widgets::section(right, "Pointer");
                for (what, how) in &POINTER {
                    row(right, what, how);
                }
            });
        };
        modal(ctx, "Keyboard and pointer", 780.0, |ui| {
            let height = (ctx.content_rect().height() - 180.0).max(100.0);
            widgets::reading_pane(ui, height, list);
            dismiss(ui, "Close")
        })
    }
}
