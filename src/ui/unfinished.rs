//! The offer to continue a match.

use egui::{Button, RichText, Sides, Ui};
use egui_phosphor::regular as icons;

use super::controls::Controls;
use super::request::Request;
use super::widgets;
use crate::play::{KeptMatch, MatchId, Matches};

/// The last match, with the earlier ones a click away. Nothing where there is none.
pub fn banner(ui: &mut Ui, controls: &mut Controls, matches: &Matches) {
    let mut unfinished = matches.unfinished();
    let Some((id, last)) = unfinished.next() else { return };
    let words = |ui: &mut Ui| {
        ui.label(RichText::new(&last.title).size(16.0));
        widgets::one_line(ui, RichText::new(standing(last)).weak());
    };
    let buttons = |ui: &mut Ui| {
        forget_button(ui, controls, id, last);
        let button = widgets::primary(ui, format!("{}  Continue", icons::PLAY));
        if widgets::named(ui.add(button), "Continue")
            .on_hover_text("Go back to this match")
            .clicked()
        {
            controls.request(Request::ContinueMatch(id));
        }
        menu(ui, controls, "Earlier matches", unfinished);
    };
    widgets::card(ui)
        .show(ui, |ui| Sides::new().height(26.0).shrink_left().truncate().show(ui, words, buttons));
    ui.add_space(6.0);
}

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

fn standing(KeptMatch { game, .. }: &KeptMatch) -> String {
    let riders: Vec<String> = game.seats().map(|seat| game.title(seat)).collect();
    format!("{}  ·  round {}  ·  {}", game.score(), game.round_number, riders.join(", "))
}
