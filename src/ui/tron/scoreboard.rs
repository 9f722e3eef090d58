//! Who rides, and how the match stands.

use egui::{Align2, FontId, RichText, Sense, Sides, Ui, vec2};

use crate::model::Seat;
use crate::rules::{Driver, Game};
use crate::ui::theme::palette;
use crate::ui::widgets;

pub fn driver_name(driver: &Driver) -> String {
    match driver {
        Driver::Human => "Person".into(),
        Driver::Bot(level) => format!("Bot: {}", level.name()),
        Driver::External(_) => "Program".into(),
    }
}

pub fn seat_badge(ui: &mut Ui, seat: Seat) {
    let centre = ui.allocate_exact_size(vec2(22.0, 22.0), Sense::hover()).0.center();
    ui.painter().circle_filled(centre, 10.0, palette(ui).rider(seat).solid());
    ui.painter().text(
        centre,
        Align2::CENTER_CENTER,
        seat,
        FontId::monospace(13.0),
        palette(ui).on_accent.solid(),
    );
}

pub fn show(ui: &mut Ui, title: &str, game: &Game) {
    widgets::one_line(ui, RichText::new(title).heading());
    let rules = game.round.position().rules();
    let fog = if rules.fog { "  ·  Fog" } else { "" };
    let race = if rules.race { "  ·  Race" } else { "" };
    ui.weak(format!("Round {}  ·  first to {}{fog}{race}", game.round_number, game.first_to));
    for seat in game.seats() {
        let colour = palette(ui).rider(seat);
        let is_riding = game.round.position().crash(seat).is_none();
        let card = widgets::card(ui).inner_margin(egui::Margin::symmetric(8, 4));
        card.fill(colour.faded(if is_riding { 0.09 } else { 0.0 })).show(ui, |ui| {
            let who = |ui: &mut Ui| {
                seat_badge(ui, seat);
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 0.0;
                    widgets::one_line(ui, game.title(seat));
                    let crashed = if is_riding { "" } else { ", crashed" };
                    ui.label(
                        RichText::new(driver_name(&game.rider(seat).driver) + crashed)
                            .small()
                            .weak(),
                    );
                });
            };
            let wins = |ui: &mut Ui| {
                ui.label(
                    RichText::new(game.wins(seat).to_string()).size(26.0).color(colour.solid()),
                )
            };
            Sides::new().height(32.0).shrink_left().truncate().show(ui, who, wins);
        });
    }
    for line in game.story() {
        ui.label(line);
    }
}
