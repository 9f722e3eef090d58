use egui::{ComboBox, Panel, RichText, Slider, Ui, vec2};
use egui_phosphor::regular as icons;

use super::match_screen::{PANEL_WIDTH, position_buttons};
use super::round_art::{RoundArt, Scene, territory};
use super::scoreboard;
use crate::job::{Derived, Jobs};
use crate::model::Plane;
use crate::play::Replay;
use crate::rules::{Game, Position};
use crate::storage::Settings;
use crate::ui::canvas::{self, Tint};
use crate::ui::command::{State, TronCommand};
use crate::ui::controls::Controls;
use crate::ui::widgets;

const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];

pub struct ReplayScreen {
    pub replay: Replay,
    round_art: RoundArt,
    shows_territory: bool,
    /// The tints, and their ratio.
    territory: Derived<Position, (Plane<Tint>, String)>,
}

impl ReplayScreen {
    pub fn new(game: Game, jobs: &Jobs) -> Self {
        Self {
            replay: Replay::new(game),
            round_art: RoundArt::default(),
            shows_territory: false,
            territory: Derived::new(jobs, "Counting the territory"),
        }
    }

    pub fn state(&self, command: TronCommand) -> State {
        match command {
            TronCommand::StepBack | TronCommand::ToStart => {
                State::enabled(self.replay.tick() > 0 || self.replay.is_playing())
            }
            TronCommand::StepOn | TronCommand::ToEnd => {
                State::enabled(self.replay.tick() < self.replay.last_tick())
            }
            TronCommand::Territory => State::on(self.shows_territory),
            TronCommand::TakeOver => {
                State::enabled(self.replay.game().round.position().outcome().is_none())
            }
            _ => State::ENABLED,
        }
    }

    pub fn run(&mut self, command: TronCommand) {
        let replay = &mut self.replay;
        match command {
            TronCommand::PlayOrStop => replay.toggle(),
            TronCommand::StepBack => replay.seek(replay.tick().saturating_sub(1)),
            TronCommand::StepOn => replay.seek(replay.tick() + 1),
            TronCommand::ToStart => replay.seek(0),
            TronCommand::ToEnd => replay.seek(replay.last_tick()),
            TronCommand::Territory => self.shows_territory ^= true,
            _ => {}
        }
    }

    pub fn show(&mut self, ui: &mut Ui, controls: &mut Controls, title: &str, settings: &Settings) {
        widgets::bar(ui, Panel::bottom("transport"), |ui| {
            ui.horizontal(|ui| self.transport(ui, controls));
        });
        if self.replay.is_playing() {
            ui.ctx().request_repaint();
        }
        let game = self.replay.game();
        if self.shows_territory {
            self.territory.update(game.round.position(), |position| Ok(territory(position)));
        }
        let territory =
            self.territory.latest().into_iter().flatten().find(|_| self.shows_territory);
        widgets::side_panel(ui, Panel::right("match"), PANEL_WIDTH, |ui| {
            scoreboard::show(ui, title, game);
            ui.add_space(4.0);
            ui.vertical_centered_justified(|ui| {
                let button =
                    widgets::primary(ui, RichText::new("Play from here  (Enter)").size(15.0));
                controls.custom(ui, TronCommand::TakeOver, button.min_size(vec2(0.0, 34.0)));
            });
            position_buttons(ui, controls);
            controls.wide_button(ui, TronCommand::CloseReplay);
            if let Some((_, ratio)) = territory {
                ui.label(format!("Territory {ratio}"));
            }
        });
        widgets::ground(ui, |ui| {
            let rect = canvas::surface(ui, controls, "The replay").rect;
            let scene = Scene {
                game,
                glide: self.replay.glide(),
                tints: territory.map(|(tints, _)| tints),
            };
            self.round_art.paint(ui, rect, &scene, settings);
        });
    }

    fn transport(&mut self, ui: &mut Ui, controls: &mut Controls) {
        controls.icon_button(ui, TronCommand::ToStart);
        controls.icon_button(ui, TronCommand::StepBack);
        controls.custom(
            ui,
            TronCommand::PlayOrStop,
            widgets::icon(if self.replay.is_playing() { icons::PAUSE } else { icons::PLAY }),
        );
        controls.icon_button(ui, TronCommand::StepOn);
        controls.icon_button(ui, TronCommand::ToEnd);

        let (mut tick, last) = (self.replay.tick(), self.replay.last_tick());
        ui.spacing_mut().slider_width = (ui.available_width() - 230.0).max(60.0);
        if widgets::named(
            ui.add(Slider::new(&mut tick, 0..=last).show_value(false).smart_aim(false)),
            "Tick",
        )
        .changed()
        {
            self.replay.seek(tick);
        }
        ui.add_sized([96.0, 24.0], egui::Label::new(format!("{tick} of {last}")));
        let speed = &mut self.replay.speed;
        let list = ComboBox::from_id_salt("replay speed")
            .width(70.0)
            .selected_text(format!("{speed} ×"))
            .show_ui(ui, |ui| {
                for choice in SPEEDS {
                    ui.selectable_value(speed, choice, format!("{choice} ×"));
                }
            });
        widgets::named(list.response, "Replay speed").on_hover_text("Replay speed");
        controls.icon_button(ui, TronCommand::Territory);
    }
}
