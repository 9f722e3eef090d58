//! The end of a match: its winner, its rounds and the evening's tally.

use egui::{Context, Event, Frame, Grid, Panel, RichText, ScrollArea, Ui};

use super::match_screen::{coaching, rows_after_riding};
use super::menu::Menu;
use super::scoreboard::seat_badge;
use super::setup_form;
use crate::play::{Matches, PlayedRound};
use crate::rules::{Game, Outcome, ending};
use crate::ui::command::{AppCommand, TronCommand};
use crate::ui::controls::Controls;
use crate::ui::theme::palette;
use crate::ui::type_scale::{GAP, HEADLINE, LARGE, SCORE, display};
use crate::ui::{canvas, widgets};

/// Its text is sized for a window this high, and grows with a higher one.
const USUAL_HEIGHT: f32 = 600.0;

#[derive(Default)]
pub struct ResultScreen {
    menu: Menu,
}

impl ResultScreen {
    /// Returns whether `event` was for the menu.
    pub fn take_key(&mut self, ctx: &Context, event: &Event) -> bool {
        self.menu.take_key(ctx, event)
    }

    pub fn show(&mut self, ui: &mut Ui, controls: &mut Controls, game: &Game, matches: &Matches) {
        let Some(winner) = game.match_winner() else { return };
        let scale =
            ((ui.ctx().content_rect().height() / USUAL_HEIGHT).max(0.75) * 8.0).round() / 8.0;
        widgets::side_panel(ui, Panel::right("result"), 250.0 * scale.max(1.0), |ui| {
            ui.add_space(GAP);
            self.menu.show(ui, controls, |ui, rows| {
                rows.main(ui, TronCommand::Go, "Rematch");
                setup_form::rival(ui, rows, matches.draft.rival);
                rows_after_riding(ui, rows);
                // These come a moment later, so they stand below the rows and move none.
                for habit in matches.coach.habits() {
                    ui.colored_label(palette(ui).accent.solid(), &habit.sentence);
                }
                rows.command(ui, AppCommand::Drill);
            });
            ui.add_space(GAP);
            coaching(ui, matches);
            widgets::section(ui, "Matches won so far");
            for (name, wins) in &matches.standings.0 {
                let size = 18.0 * scale;
                egui::Sides::new().shrink_left().truncate().show(
                    ui,
                    |ui| ui.label(RichText::new(name).size(size)),
                    |ui| ui.label(RichText::new(wins.to_string()).size(size)),
                );
            }
        });
        widgets::backdrop(ui, |ui| {
            let headline = format!("{} wins the match", game.title(winner));
            canvas::surface(ui, controls, &format!("{headline}. {}", self.menu.description));
            Frame::new().inner_margin(24).show(ui, |ui| {
                ui.vertical_centered(|ui| {
                    let colour = palette(ui).rider(winner).solid();
                    widgets::one_line(ui, display(headline, HEADLINE * scale).color(colour));
                });
                ui.add_space(GAP * scale);
                points(ui, game, scale);
                ui.add_space(GAP * scale);
                ui.separator();
                ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
                    Grid::new("rounds")
                        .num_columns(5)
                        .min_col_width(0.0)
                        .spacing([14.0 * scale, 8.0 * scale])
                        .show(ui, |ui| {
                            matches.rounds().iter().for_each(|round| round_row(ui, round, scale));
                        });
                });
            });
        });
    }
}

fn points(ui: &mut Ui, game: &Game, scale: f32) {
    ui.columns(game.riders.len(), |columns| {
        for (ui, seat) in columns.iter_mut().zip(game.seats()) {
            let colour = palette(ui).rider(seat).solid();
            ui.vertical_centered(|ui| {
                ui.label(display(game.points(seat).to_string(), SCORE * scale).color(colour));
                widgets::one_line(ui, RichText::new(game.title(seat)).size(LARGE * scale));
            });
        }
    });
}

fn round_row(ui: &mut Ui, PlayedRound { board_title, game }: &PlayedRound, scale: f32) {
    let text = |text: String| RichText::new(text).size(LARGE * scale);
    ui.label(text(format!("Round {}", game.round_number)).weak());
    match game.round.position().outcome() {
        Some(Outcome::Win(seat)) => seat_badge(ui, seat),
        _ => drop(ui.label(text("draw".into()).weak())),
    }
    ui.label(text(game.score()));
    ui.label(text(board_title.chars().take(14).collect()).weak());
    widgets::one_line(ui, text(ending(game).unwrap_or_default()));
    ui.end_row();
}
