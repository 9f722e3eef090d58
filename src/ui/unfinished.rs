//! The offer to continue a match.

use egui::{Button, Ui};
use egui_phosphor::regular as icons;

use super::controls::Controls;
use super::request::Request;
use super::widgets;
use crate::play::{KeptMatch, MatchId};

pub fn menu<'a>(
    ui: &mut Ui,
    controls: &mut Controls,
    label: &str,
    matches: impl Iterator<Item = (MatchId, &'a KeptMatch)>,
) {
    let mut matches = matches.peekable();
    if matches.peek().is_none() {
        return;
    }
    ui.menu_button(label, |ui| {
        ui.set_max_width(480.0);
        for (id, kept) in matches {
            ui.horizontal(|ui| {
                forget_button(ui, controls, id, kept);
                if ui
                    .add(Button::new(format!("{}  ·  {}", kept.title, standing(kept))).truncate())
                    .clicked()
                {
                    controls.request(Request::ContinueMatch(id));
                }
            });
        }
    });
}

fn forget_button(ui: &mut Ui, controls: &mut Controls, id: MatchId, kept: &KeptMatch) {
    let button = ui.add(Button::new(icons::TRASH).frame_when_inactive(false));
    let name = format!("Give up the match on {}", kept.title);
    if widgets::named(button, &name).on_hover_text(name).clicked() {
        controls.request(Request::ForgetMatch(id));
    }
}

pub fn standing(KeptMatch { game, .. }: &KeptMatch) -> String {
    let riders: Vec<String> = game.seats().map(|seat| game.title(seat)).collect();
    format!("{}  ·  round {}  ·  {}", game.score(), game.round_number, riders.join(", "))
}
