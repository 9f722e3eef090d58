use egui::{Context, Event, Key, RichText, Sense, Ui, WidgetInfo, WidgetType};

use super::frame::{Answer, Dialog, Flow, footer, modal};
use crate::documents::{self, ChosenLevel};
use crate::model::Goal;
use crate::play::Success;
use crate::storage::{Progress, Settings};
use crate::ui::cards::stars;
use crate::ui::command::ExploreCommand;
use crate::ui::request::Request;
use crate::ui::theme::palette;
use crate::ui::type_scale::{HEADING, SMALL, display};
use crate::ui::widgets;

/// How long the solved board stays in sight before the dialog, and each star takes to light.
pub(super) const PAUSE_SECONDS: f64 = 0.6;
const STAR_SECONDS: f64 = 0.18;

/// The stars of a level that has just been solved, with buttons to go on or to try again.
pub struct LevelResult {
    level: ChosenLevel,
    success: Success,
    best_before: Option<String>,
    moves: bool,
    /// When the dialog appears, in egui's time. It is set in the dialog's first frame.
    shows_at: Option<f64>,
}

impl LevelResult {
    /// `None` unless `success` is on a level of a pack. `progress` must not include `success` yet.
    pub fn new(success: Success, progress: &Progress, settings: &Settings) -> Option<Self> {
        let best_before =
            progress.best(success.board, &success.result.goal).map(|best| best.describe());
        Some(Self {
            level: success.level.clone()?,
            success,
            best_before,
            moves: !settings.reduced_motion,
            shows_at: None,
        })
    }

    fn way_on(&self) -> (&'static str, Request) {
        match self.level.next() {
            Some(next) => ("Next level", Request::PlayLevel(next)),
            None => (
                "Back to the pack",
                documents::DocumentRequest::ShowPack(self.level.pack.clone()).into(),
            ),
        }
    }

    fn stars(&self, ui: &mut Ui, seconds: f64) {
        ui.columns(self.success.stars.len(), |columns| {
            for (index, (ui, star)) in columns.iter_mut().zip(&self.success.stars).enumerate() {
                let (rect, picture) =
                    ui.allocate_exact_size(widgets::full_width(ui, 70.0), Sense::hover());
                let name =
                    format!("{}: {}", if star.is_earned { "A star" } else { "No star" }, star.deed);
                picture.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, &name));
                let grown = if self.moves {
                    (seconds / STAR_SECONDS - index as f64).clamp(0.0, 1.0) as f32
                } else {
                    1.0
                };
                stars::paint(ui.painter(), rect.center(), 30.0, false, palette(ui));
                if star.is_earned && grown > 0.0 {
                    stars::paint(
                        ui.painter(),
                        rect.center(),
                        30.0 * egui::emath::easing::back_out(grown),
                        true,
                        palette(ui),
                    );
                }
                if grown < 1.0 {
                    ui.ctx().request_repaint();
                }
                let deed = RichText::new(&star.deed).size(SMALL);
                ui.vertical_centered(|ui| {
                    ui.label(if star.is_earned { deed } else { deed.weak() })
                });
            }
        });
    }
}

impl Dialog for LevelResult {
    fn show(&mut self, ctx: &Context) -> Flow {
        let now = ctx.input(|input| input.time);
        let seconds = now - *self.shows_at.get_or_insert(now + PAUSE_SECONDS);
        let (label, way_on) = self.way_on();
        let is_a_walk = self.level.level().goal == Goal::Explore;
        if is_a_walk && ctx.input(|input| input.events.contains(&Event::Copy)) {
            return Flow::Submit(ExploreCommand::CopyWalk.into());
        }
        if ctx.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::R)) {
            return Flow::Submit(Request::PlayLevel(self.level.clone()));
        }
        if seconds < 0.0 {
            ctx.request_repaint();
            return if ctx.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Enter)) {
                Flow::Submit(way_on)
            } else {
                Flow::Stay
            };
        }
        modal(ctx, &format!("Solved: {}", self.level.summary().title), 440.0, |ui| {
            self.stars(ui, seconds);
            ui.vertical_centered(|ui| {
                let result = self.success.result.describe();
                ui.label(display(&result, HEADING));
                if let Some(best) = self.best_before.as_ref().filter(|&best| *best != result) {
                    ui.weak(format!("Your best before: {best}"));
                }
            });
            match footer(ui, &[label, "Try again"], true, "Close") {
                Answer::Pending => Flow::Stay,
                Answer::Cancel => Flow::Close,
                Answer::Choice(0) => Flow::Submit(way_on),
                Answer::Choice(_) => Flow::Submit(Request::PlayLevel(self.level.clone())),
            }
        })
    }
}
