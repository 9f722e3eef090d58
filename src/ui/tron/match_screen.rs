use egui::{Context, Event, Panel, Ui};

use super::round_art::{RoundArt, Scene};
use super::{round_banner, scoreboard};
use crate::formats::Format;
use crate::model::Seat;
use crate::play::{Advice, LiveRound, Matches, Phase, turning_point_line};
use crate::storage::Settings;
use crate::ui::canvas::{self, Canvas};
use crate::ui::command::{AppCommand, Command, TronCommand, View};
use crate::ui::controls::Controls;
use crate::ui::row_menu::{Menu, MenuRows};
use crate::ui::theme::palette;
use crate::ui::type_scale::SMALL_GAP;
use crate::ui::{widgets, window};

pub const PANEL_WIDTH: f32 = 250.0;

#[derive(Default)]
pub struct MatchScreen {
    round_art: RoundArt,
    menu: Menu,
}

impl MatchScreen {
    /// Returns whether `event` was for the menu.
    pub fn take_key(&mut self, ctx: &Context, event: &Event, live: &LiveRound) -> bool {
        live.is_still() && self.menu.take_key(ctx, event)
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        controls: &mut Controls,
        title: &str,
        live: &LiveRound,
        matches: &Matches,
        settings: &Settings,
    ) {
        let is_waiting_for_keys = !live.awaited().is_empty() && live.phase() == Phase::Running;
        if !live.is_still() {
            self.menu = Menu::default();
            if !is_waiting_for_keys {
                ui.ctx().request_repaint();
            }
        }
        if window::is_full_screen(ui.ctx()) && !live.is_still() {
            widgets::bar(ui, Panel::top("scores"), |ui| {
                scoreboard::show_large(ui, live.game());
                ui.vertical_centered(|ui| coaching(ui, matches));
            });
        } else {
            widgets::side_panel(ui, Panel::right("match"), PANEL_WIDTH, |ui| {
                match matches.practice() {
                    Some(practice) => {
                        scoreboard::show_practice(ui, title, live.game(), practice.tick())
                    }
                    None => scoreboard::show(ui, title, live.game()),
                }
                coaching(ui, matches);
                for failure in live.failures() {
                    ui.colored_label(ui.visuals().error_fg_color, failure);
                }
                ui.add_space(SMALL_GAP);
                self.buttons(ui, controls, live, matches.is_in_cup());
            });
        }
        widgets::backdrop(ui, |ui| {
            let is_edited = controls.state(TronCommand::KeepOldBoard).is_enabled;
            let banner = round_banner::Banner::of(
                live,
                is_edited,
                matches.practice().is_some(),
                palette(ui),
            );
            let description = banner.as_ref().map_or("The round is under way".into(), |banner| {
                format!("{}. {}", banner.headline, self.menu.description)
            });
            let rect = canvas::surface(ui, controls, &description).rect;
            let is_counting = matches!(live.phase(), Phase::Countdown(_));
            let aims = Seat::ALL.map(|seat| is_counting.then(|| live.intention(seat)).flatten());
            let scene = Scene { glide: live.glide(), aims, ..Scene::still(live.game()) };
            let panes = self.round_art.paint(ui, rect, &scene, settings);
            let tags = Vec::from_iter(
                panes.iter().flat_map(|pane| round_banner::guide_the_riders(pane, live, settings)),
            );
            let whole = Canvas::fitted(ui, rect, live.game().round.position().size());
            if let Phase::Countdown(left) = live.phase() {
                round_banner::paint_countdown(&whole, left, &tags);
            }
            if let Some(banner) = banner.filter(|_| !controls.is_covered) {
                banner.paint(&whole, live.game());
            }
        });
    }

    fn buttons(&mut self, ui: &mut Ui, controls: &mut Controls, live: &LiveRound, is_in_cup: bool) {
        if live.is_still() {
            self.menu.show(ui, controls, |ui, rows| {
                rows_at_rest(ui, rows, live);
                if is_in_cup {
                    rows.command(ui, AppCommand::Show(View::Cup));
                }
            });
            ui.collapsing("More", |ui| {
                controls.wide_button(ui, AppCommand::Analyse);
                controls.wide_button(ui, TronCommand::EditBoard);
                position_buttons(ui, controls);
            });
            return;
        }
        if live.can_skip() {
            self.menu
                .show(ui, controls, |ui, rows| rows.main(ui, TronCommand::Go, "Skip to the end"));
        }
        controls.wide_button(ui, TronCommand::Pause);
        if live.has_ended() {
            controls.wide_button(ui, TronCommand::Watch);
        }
        if controls.state(TronCommand::TurningPoint).is_enabled {
            controls.wide_button(ui, TronCommand::TurningPoint);
        }
    }
}

pub fn advice_label(ui: &mut Ui, Advice { holds, text }: &Advice) {
    ui.colored_label(if *holds { palette(ui).exit } else { palette(ui).warning }.solid(), text);
}

/// Shows the coach's advice on a practised move, or after a round its turning point.
pub fn coaching(ui: &mut Ui, matches: &Matches) {
    if let Some(practice) = matches.practice() {
        for advice in &practice.advice() {
            advice_label(ui, advice);
        }
    } else if let Some(round) = matches.rounds().pop()
        && matches
            .live()
            .is_some_and(|now| now.has_ended() || now.game().round.position().tick() == 0)
        && let Some(review) =
            matches.coach.review_of(&round.game.round).filter(|review| review.is_complete())
    {
        let line = turning_point_line(round.game, &review.so_far).unwrap_or_default();
        let line = format!("Round {}: {line}", round.game.round_number);
        ui.colored_label(palette(ui).accent.solid(), line);
    }
}

fn rows_at_rest(ui: &mut Ui, rows: &mut MenuRows, live: &LiveRound) {
    let is_edited = rows.controls.state(TronCommand::KeepOldBoard).is_enabled;
    let go = match live.phase() {
        _ if is_edited => "Ride the edited board",
        Phase::Over if rows.controls.state(TronCommand::EndPractice).is_enabled => "Try again",
        Phase::Over if live.game().match_winner().is_some() => "The result",
        Phase::Over => "Next round",
        Phase::Ready => "Start",
        _ => "Resume",
    };
    rows.main(ui, TronCommand::Go, go);
    if rows.controls.state(TronCommand::RestartOnBoard).is_enabled {
        rows.command(
            ui,
            if is_edited { TronCommand::KeepOldBoard } else { TronCommand::RestartOnBoard },
        );
        widgets::hint(ui, "The board has changed. The score is kept either way.");
    }
    rows.command(ui, TronCommand::EndPractice);
    rows_after_riding(ui, rows);
}

/// The last rows of every menu between rounds or after a match.
pub fn rows_after_riding(ui: &mut Ui, rows: &mut MenuRows) {
    let is_a_level = rows.controls.state(AppCommand::BackToPack).is_enabled;
    rows.command(
        ui,
        if is_a_level {
            Command::from(AppCommand::BackToPack)
        } else {
            TronCommand::NextBoard.into()
        },
    );
    rows.command(ui, TronCommand::TurningPoint);
    rows.command(ui, TronCommand::Watch);
    rows.command(ui, AppCommand::Save);
    rows.command(ui, TronCommand::SetUp);
    rows.command(ui, AppCommand::Show(View::Library));
}

pub fn position_buttons(ui: &mut Ui, controls: &mut Controls) {
    for command in [
        TronCommand::EditPosition,
        TronCommand::CopyPosition(Format::Dump),
        TronCommand::CopyPosition(Format::Line),
    ] {
        controls.wide_button(ui, command);
    }
}
