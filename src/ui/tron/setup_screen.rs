use std::sync::Arc;

use egui::{Button, Frame, Panel, RichText, ScrollArea, Ui, vec2};
use egui_phosphor::regular as icons;

use super::{TronView, setup_form};
use crate::model::Seat;
use crate::storage::{Entry, Library};
use crate::ui::action::{Action, View};
use crate::ui::canvas::{self, Canvas, Look, middle};
use crate::ui::command::{Command, TronCommand};
use crate::ui::shell::Shell;
use crate::ui::theme::palette;
use crate::ui::widgets;

impl TronView {
    pub(super) fn setup_screen(&mut self, ui: &mut Ui, shell: &mut Shell, library: &Library) {
        widgets::side_panel(ui, Panel::left("set-up"), 330.0, |ui| self.choices(ui, shell));
        widgets::ground(ui, |ui| {
            Frame::new().inner_margin(14).show(ui, |ui| {
                self.board_choice(ui, shell, library);
                self.board_preview(ui, shell);
            });
        });
    }

    fn choices(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if let Some(session) = self.unfinished_match() {
            widgets::card(ui).fill(palette(ui).raised.faded(0.5)).show(ui, |ui| {
                widgets::one_line(
                    ui,
                    format!("{} on {}", session.game().score(), self.current.title),
                );
                shell.wide_button(ui, TronCommand::BackToMatch);
                if shell.state(TronCommand::RestartOnBoard).is_enabled {
                    shell.wide_button(ui, TronCommand::RestartOnBoard);
                }
            });
        }
        widgets::section(ui, "Start at once");
        ui.columns_const(|[left, right]| {
            for (ui, command, note) in [
                (left, TronCommand::OnePlayer, "against easy, first to 3"),
                (right, TronCommand::TwoPlayers, "one keyboard, first to 3"),
            ] {
                ui.vertical_centered_justified(|ui| {
                    let caption = RichText::new(Command::from(command).spec().caption()).size(18.0);
                    shell.control(ui, command, Button::new(caption).min_size(vec2(0.0, 48.0)));
                    widgets::hint(ui, note);
                });
            }
        });
        setup_form::show(ui, &mut shell.settings.setup, &self.next.board);
        ui.add_space(8.0);
        ui.vertical_centered_justified(|ui| {
            let label = if self.start.is_some() {
                "Starting…".into()
            } else {
                format!("{}  Start  (Enter)", icons::PLAY)
            };
            let start =
                widgets::primary(ui, RichText::new(label).size(16.0)).min_size(vec2(0.0, 38.0));
            shell.control(ui, TronCommand::Go, start);
        });
        ui.collapsing("Keys", |ui| self.controls.key_table(ui, shell));
    }

    fn board_choice(&self, ui: &mut Ui, shell: &mut Shell, library: &Library) {
        widgets::one_line(ui, RichText::new(&self.next.title).heading());
        ui.horizontal_wrapped(|ui| {
            let menu = ui.menu_button(format!("{}  Another board", icons::SQUARES_FOUR), |ui| {
                let is_board = |entry: &&Arc<Entry>| {
                    entry.summary.as_ref().is_ok_and(|summary| summary.score.is_none())
                };
                ScrollArea::vertical().max_height(360.0).show(ui, |ui| {
                    for entry in library.entries().filter(is_board) {
                        if ui.button(&entry.title).clicked() {
                            shell.emit(Action::Use(entry.clone(), View::Tron));
                        }
                    }
                });
            });
            widgets::named(menu.response, "Another board");
            shell.button(ui, TronCommand::RandomArena);
            shell.button(ui, TronCommand::EditBoard);
        });
    }

    fn board_preview(&mut self, ui: &mut Ui, shell: &Shell) {
        let size = self.next.board.grid.size();
        let arena =
            self.arena.current(&(self.next.board.clone(), shell.settings.setup.riders.len()));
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
        let mut ground = self.next.board.grid.clone();
        for seat in Seat::ALL {
            ground.move_start(seat, None);
        }
        let rect = canvas::surface(ui, shell, &format!("The board {}", self.next.title)).rect;
        let canvas = Canvas::fitted(ui, rect, size);
        self.stage.art.paint(
            &canvas,
            &ground,
            Look { covers_hidden: true, grid_lines: shell.settings.grid_lines },
        );
        for (&start, seat) in
            arena.into_iter().flatten().flat_map(|arena| &arena.starts).zip(Seat::ALL)
        {
            canvas.paint_head(middle(start), seat);
        }
    }
}
