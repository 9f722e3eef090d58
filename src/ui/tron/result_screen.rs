//! The end of a match: its winner, its rounds and how its riders stand.

use egui::{Context, Event, Frame, Grid, Panel, RichText, ScrollArea, Ui};

use super::match_screen::{coaching, rows_after_riding};
use super::scoreboard::seat_badge;
use super::setup_form;
use crate::play::{Matches, PlayedRound, Standings};
use crate::rules::{Game, Outcome, ending};
use crate::storage::RiderName;
use crate::ui::command::{AppCommand, TronCommand, View};
use crate::ui::controls::Controls;
use crate::ui::row_menu::Menu;
use crate::ui::theme::palette;
use crate::ui::type_scale::{GAP, HEADLINE, LARGE, SCORE, display};
use crate::ui::{canvas, widgets};

/// The text is sized for a window this high, and scales with the window's height.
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
                rows.main(
                    ui,
                    TronCommand::Go,
                    if matches.is_in_cup() { "Back to the cup" } else { "Rematch" },
                );
                setup_form::rival(ui, rows, matches.draft.rival);
                rows_after_riding(ui, rows);
                rows.command(ui, AppCommand::Show(View::Standings));
                // The habits are found a moment later, so they go last, and move no other row.
                for habit in matches.coach.habits() {
                    ui.colored_label(palette(ui).accent.solid(), &habit.sentence);
                }
                rows.command(ui, AppCommand::Drill);
            });
            ui.add_space(GAP);
            coaching(ui, matches);
            if matches.plan().is_some_and(|plan| !plan.is_level) {
                standings(ui, game, matches.friends.standings(), scale);
            }
        });
        widgets::backdrop(ui, |ui| {
            let headline = format!("{} the match", game.wins(winner));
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
                            for round in &matches.rounds() {
                                round_row(ui, round, scale);
                            }
                        });
                });
            });
        });
    }
}

fn standings(ui: &mut Ui, game: &Game, standings: &Standings, scale: f32) {
    let rows = Vec::from_iter(
        RiderName::of_all(&game.riders).iter().filter_map(|name| standings.row(name)),
    );
    if !rows.is_empty() {
        widgets::section(ui, "Matches won so far");
    }
    for row in &rows {
        let text = |text: String| RichText::new(text).size(18.0 * scale);
        egui::Sides::new().shrink_left().truncate().show(
            ui,
            |ui| ui.label(text(row.name.to_string())),
            |ui| ui.label(text(format!("{} of {}", row.wins, row.matches))),
        );
    }
    if let [first, second] = rows[..] {
        let [ours, theirs] = first.score_against(second);
        widgets::hint(ui, format!("Against each other {ours} : {theirs}"));
    }
}

fn points(ui: &mut Ui, game: &Game, scale: f32) {
    ui.columns(game.captains().count(), |columns| {
        for (ui, seat) in columns.iter_mut().zip(game.captains()) {
            let colour = palette(ui).rider(seat).solid();
            ui.vertical_centered(|ui| {
                ui.label(display(game.points(seat).to_string(), SCORE * scale).color(colour));
                widgets::one_line(ui, RichText::new(game.team_title(seat)).size(LARGE * scale));
                for mate in
                    game.teams().members(seat).filter(|&it| !game.rider(it).handicap.is_none())
                {
                    widgets::hint(
                        ui,
                        format!("{}: {}", game.title(mate), game.rider(mate).handicap.describe()),
                    );
                }
            });
        }
    });
}

fn round_row(ui: &mut Ui, PlayedRound { board_title, game }: &PlayedRound, scale: f32) {
    let text = |text: String| RichText::new(text).size(LARGE * scale);
    ui.label(text(format!("Round {}", game.round_number)).weak());
    match game.round.position().outcome() {
        Some(Outcome::Win(captain)) => {
            ui.horizontal(|ui| game.teams().members(captain).for_each(|seat| seat_badge(ui, seat)));
        }
        _ => {
            ui.label(text("draw".into()).weak());
        }
    }
    ui.label(text(game.score()));
    ui.label(text(board_title.chars().take(14).collect()).weak());
    widgets::one_line(ui, text(ending(game).unwrap_or_default()));
    ui.end_row();
}
