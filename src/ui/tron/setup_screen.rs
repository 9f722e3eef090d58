use std::sync::Arc;

use egui::{Button, Frame, Panel, RichText, ScrollArea, Ui, vec2};
use egui_phosphor::regular as icons;

use super::key_table::KeyTable;
use super::setup_form;
use crate::documents::{Purpose, Request};
use crate::model::{Keys, Seat};
use crate::play::{Matches, NextMatch};
use crate::storage::{Entry, Listing, Settings};
use crate::ui::canvas::{self, BoardArt, Canvas, DrawOptions, markers, middle};
use crate::ui::command::{Command, TronCommand};
use crate::ui::controls::Controls;
use crate::ui::theme::palette;
use crate::ui::{unfinished, widgets};

#[derive(Default)]
pub struct SetupScreen {
    pub key_table: KeyTable,
    art: BoardArt,
}

impl SetupScreen {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        controls: &mut Controls,
        matches: &Matches,
        listing: &Listing,
        settings: &mut Settings,
    ) {
        widgets::side_panel(ui, Panel::left("set-up"), 330.0, |ui| {
            unfinished_matches(ui, controls, matches);
            self.choices(ui, controls, &matches.next, settings);
        });
        widgets::ground(ui, |ui| {
            Frame::new().inner_margin(14).show(ui, |ui| {
                widgets::one_line(ui, RichText::new(&matches.next.board().title).heading());
                widgets::notes(ui, &matches.next.board().board.details);
                board_choice(ui, controls, listing);
                self.board_preview(ui, controls, &matches.next, settings);
            });
        });
    }

    fn choices(
        &mut self,
        ui: &mut Ui,
        controls: &mut Controls,
        next: &NextMatch,
        settings: &mut Settings,
    ) {
        widgets::section(ui, "Start at once");
        ui.columns_const(|[left, right]| {
            for (ui, command, note) in [
                (left, TronCommand::OnePlayer, "against easy, first to 3"),
                (right, TronCommand::TwoPlayers, "one keyboard, first to 3"),
            ] {
                ui.vertical_centered_justified(|ui| {
                    let caption = RichText::new(Command::from(command).spec().caption()).size(18.0);
                    controls.custom(ui, command, Button::new(caption).min_size(vec2(0.0, 48.0)));
                    widgets::hint(ui, note);
                });
            }
        });
        setup_form::show(ui, &mut settings.setup, &next.board().board);
        ui.add_space(8.0);
        ui.vertical_centered_justified(|ui| {
            let label = format!("{}  Start  (Enter)", icons::PLAY);
            let start =
                widgets::primary(ui, RichText::new(label).size(16.0)).min_size(vec2(0.0, 38.0));
            controls.custom(ui, TronCommand::Go, start);
        });
        ui.collapsing("Keys", |ui| self.key_table.show(ui, settings));
    }

    fn board_preview(
        &mut self,
        ui: &mut Ui,
        controls: &Controls,
        next: &NextMatch,
        settings: &Settings,
    ) {
        let size = next.board().board.grid.size();
        let arena = next.arena(settings.setup.riders.len());
        match arena {
            None => ui.weak("Placing the riders…"),
            Some(Err(cause)) => ui.colored_label(ui.visuals().error_fg_color, cause.to_string()),
            Some(Ok(arena)) if arena.territory.balance() == 1.0 => {
                ui.weak(format!("{size}  ·  even starts"))
            }
            Some(Ok(arena)) => ui.weak(format!(
                "{size}  ·  uneven starts ({}), so they rotate between rounds",
                arena.territory.ratio()
            )),
        };
        let mut ground = next.board().board.grid.clone();
        for seat in Seat::ALL {
            ground.move_start(seat, None);
        }
        let rect = canvas::surface(ui, controls, &format!("The board {}", next.board().title)).rect;
        let canvas = Canvas::fitted(ui, rect, size);
        self.art.paint(
            &canvas,
            &ground,
            DrawOptions::playing(&next.board().board.details, settings.grid_lines, Keys::NONE),
        );
        for (&start, seat) in
            arena.into_iter().flatten().flat_map(|arena| &arena.starts).zip(Seat::ALL)
        {
            markers::paint_head(&canvas, middle(start), seat);
        }
    }
}

fn board_choice(ui: &mut Ui, controls: &mut Controls, listing: &Listing) {
    ui.horizontal_wrapped(|ui| {
        let menu = ui.menu_button(format!("{}  Another board", icons::SQUARES_FOUR), |ui| {
            let is_board = |entry: &&Arc<Entry>| {
                entry.summary.as_ref().is_ok_and(|summary| summary.score.is_none())
            };
            ScrollArea::vertical().max_height(360.0).show(ui, |ui| {
                for entry in listing.entries().filter(is_board) {
                    if ui.button(&entry.title).clicked() {
                        controls.request(Request::Use(entry.source.clone(), Purpose::Ride));
                    }
                }
            });
        });
        widgets::named(menu.response, "Another board");
        controls.button(ui, TronCommand::RandomArena);
        controls.button(ui, TronCommand::EditBoard);
    });
}

fn unfinished_matches(ui: &mut Ui, controls: &mut Controls, matches: &Matches) {
    let current = matches.undecided().map(|session| session.game());
    if let (Some(game), Some(chosen)) = (current, matches.board()) {
        widgets::card(ui).fill(palette(ui).raised.faded(0.5)).show(ui, |ui| {
            widgets::one_line(ui, format!("{} on {}", game.score(), chosen.title));
            controls.wide_button(ui, TronCommand::BackToMatch);
            if controls.state(TronCommand::RestartOnBoard).is_enabled {
                controls.wide_button(ui, TronCommand::RestartOnBoard);
            }
        });
    }
    let others = matches.unfinished().filter(|(_, kept)| Some(&kept.game) != current);
    unfinished::menu(ui, controls, "Continue an earlier match", others);
}
