//! From keys and gamepads to the riders.

use std::time::Duration;

use egui::{Button, Context, Event, Key, Ui, vec2};

use super::{Screen, TronView};
use crate::model::{Direction, Seat};
use crate::play::{Gamepads, PadAction};
use crate::ui::command::TronCommand;
use crate::ui::key_sets::{self, READING_ORDER};
use crate::ui::shell::Shell;
use crate::ui::widgets;

const GAMEPAD_POLL: Duration = Duration::from_millis(30);

#[derive(Default)]
pub struct Controls {
    /// The key that the next press replaces.
    rebinding: Option<(usize, Direction)>,
    /// Opened when the view is first shown.
    gamepads: Option<Gamepads>,
}

impl TronView {
    /// Returns whether `event` was a key for steering, or for rebinding.
    pub fn take_key(&mut self, event: &Event, shell: &mut Shell) -> bool {
        if let (Screen::SetUp, Some(key)) = (&self.screen, key_sets::physical_press(event))
            && let Some((set, direction)) = self.controls.rebinding.take()
        {
            if key != Key::Escape
                && let Err(clash) = key_sets::rebind(&mut shell.settings, set, direction, key)
            {
                shell.notices.warn(clash);
            }
            return true;
        }
        let Some(steer) = key_sets::steer(&shell.settings, event).filter(|_| self.is_under_way())
        else {
            return false;
        };
        if !steer.is_repeat {
            self.steer(steer.set, steer.direction);
        }
        true
    }

    /// The people have the key sets in the order of their seats. Someone alone has two.
    fn steer(&mut self, set: usize, direction: Direction) {
        let Some(session) = &mut self.session else { return };
        let people = session.people();
        if let Some(&seat) = people.get(if people.len() == 1 && set == 1 { 0 } else { set }) {
            session.steer(seat, direction);
        }
    }

    pub(super) fn poll_gamepads(&mut self, ctx: &Context, shell: &mut Shell) {
        let gamepads = self.controls.gamepads.get_or_insert_with(Gamepads::open);
        if gamepads.needs_polling() {
            ctx.request_repaint_after(GAMEPAD_POLL);
        }
        for action in gamepads.poll() {
            match action {
                PadAction::Joined(person) => {
                    shell.notices.done(format!("A gamepad has joined for person {}", person + 1))
                }
                PadAction::Steer(person, direction) => self.steer(person, direction),
                PadAction::Start if self.is_under_way() => self.pause(),
                PadAction::Start => shell.emit(TronCommand::Go),
                PadAction::Left(person) => {
                    self.pause();
                    shell
                        .notices
                        .warn(format!("The gamepad of person {} is unplugged", person + 1));
                }
            }
        }
    }
}

impl Controls {
    pub fn stop_rebinding(&mut self) {
        self.rebinding = None;
    }

    pub fn key_table(&mut self, ui: &mut Ui, shell: &mut Shell) {
        egui::Grid::new("keys").min_col_width(0.0).show(ui, |ui| {
            for heading in ["", "up", "left", "down", "right"] {
                ui.weak(heading);
            }
            ui.end_row();
            for set in 0..Seat::COUNT {
                ui.label(format!("Set {}", set + 1));
                for direction in READING_ORDER {
                    let is_waiting = self.rebinding == Some((set, direction));
                    let name = if is_waiting {
                        "…"
                    } else {
                        &shell.settings.keys[set][direction as usize]
                    };
                    let button = ui.add(
                        Button::new(name)
                            .selected(is_waiting)
                            .truncate()
                            .min_size(vec2(54.0, 24.0)),
                    );
                    let purpose = format!("{direction:?} key of set {}", set + 1);
                    if widgets::named(button, &purpose).on_hover_text(purpose).clicked() {
                        self.rebinding = (!is_waiting).then_some((set, direction));
                    }
                }
                ui.end_row();
            }
        });
        widgets::hint(
            ui,
            match self.rebinding {
                Some(_) => "Press the new key, or Escape to keep the old one.",
                None => "Click a key to change it. People get the sets in order.",
            },
        );
        if ui.button("Reset the keys").clicked() {
            shell.settings.keys = crate::storage::Settings::default().keys;
        }
    }
}
