//! The steering keys, and changing them.

use egui::{Button, Event, Key, Ui, vec2};

use crate::model::Seat;
use crate::notice::Notice;
use crate::storage::{KeySets, Settings};
use crate::ui::controls::Controls;
use crate::ui::key_sets::{self, KeyPurpose};
use crate::ui::widgets;

#[derive(Default)]
pub struct KeyTable {
    /// The key that the next press replaces.
    rebinding: Option<(usize, KeyPurpose)>,
}

impl KeyTable {
    /// Returns whether `event` was taken as the new key, or as the Escape that keeps the old one.
    pub fn take_key(
        &mut self,
        event: &Event,
        controls: &mut Controls,
        uses: KeySets,
        settings: &mut Settings,
    ) -> bool {
        let Some(key) = key_sets::physical_press(event) else { return false };
        let Some((set, purpose)) = self.rebinding.take() else { return false };
        if key != Key::Escape
            && let Err(clash) = key_sets::rebind(settings, uses, set, purpose, key)
        {
            controls.request(Notice::warning(clash));
        }
        true
    }

    pub fn stop_rebinding(&mut self) {
        self.rebinding = None;
    }

    pub fn show(&mut self, ui: &mut Ui, settings: &mut Settings) {
        ui.spacing_mut().button_padding.x = 2.0;
        egui::Grid::new("keys").min_col_width(0.0).show(ui, |ui| {
            for heading in ["", "up", "left", "down", "right", "boost"] {
                ui.weak(heading);
            }
            ui.end_row();
            for set in 0..Seat::COUNT {
                ui.label((set + 1).to_string());
                for purpose in KeyPurpose::ALL {
                    let is_waiting = self.rebinding == Some((set, purpose));
                    let name =
                        if is_waiting { "…" } else { key_sets::name(settings, set, purpose) };
                    let button = ui.add(
                        Button::new(name)
                            .selected(is_waiting)
                            .truncate()
                            .min_size(vec2(46.0, 24.0)),
                    );
                    let label = match purpose {
                        KeyPurpose::Go(way) => format!("{way:?} key of set {}", set + 1),
                        KeyPurpose::Boost => format!("Boost key of set {}", set + 1),
                    };
                    if widgets::named(button, &label).on_hover_text(label).clicked() {
                        self.rebinding = (!is_waiting).then_some((set, purpose));
                    }
                }
                ui.end_row();
            }
        });
        widgets::hint(
            ui,
            match self.rebinding {
                Some(_) => "Press the new key, or Escape to keep the old one.",
                None => "Click a key to change it.",
            },
        );
        if ui.button("Reset the keys").clicked() {
            let Settings { keys, boost_keys, .. } = Settings::default();
            settings.keys = keys;
            settings.boost_keys = boost_keys;
        }
    }
}
