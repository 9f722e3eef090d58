use egui::{Context, Event, Key, RichText, Sense, Ui, WidgetInfo, WidgetType};

use super::frame::{Answer, Dialog, Flow, footer, modal};
use crate::documents::{self, ChosenLevel};
use crate::play::Success;
use crate::play::endless::{PuzzleWish, rating, streak};
use crate::puzzles::PuzzleKind;
use crate::storage::{LocalDay, LoggedPuzzle, Progress, PuzzleLog, Settings};
use crate::ui::cards::stars;
use crate::ui::command::{AppCommand, ExploreCommand};
use crate::ui::request::Request;
use crate::ui::theme::palette;
use crate::ui::type_scale::{HEADING, SMALL, display};
use crate::ui::widgets;

/// How long the board is left in sight first, and how long each star takes to light.
const PAUSE_SECONDS: f64 = 0.6;
const STAR_SECONDS: f64 = 0.18;

/// The stars of a level or a generated puzzle that has just been solved, and the way on.
pub struct LevelResult {
    solved: Solved,
    success: Success,
    best_before: Option<String>,
    moves: bool,
    /// In egui's seconds, from its first frame.
    shows_at: Option<f64>,
}

pub enum Solved {
    Level(ChosenLevel),
    Puzzle {
        kind: PuzzleKind,
        /// What it has done for the rating.
        verdict: String,
        /// The line to copy, if it is a day's puzzle.
        boast: Option<String>,
    },
}

impl Solved {
    pub fn puzzle(puzzle: &LoggedPuzzle, log: &PuzzleLog, today: LocalDay) -> Self {
        let (kind, manner) = (puzzle.kind, streak::manner(puzzle));
        let (now, gain) = (rating::now(log, kind), rating::gain(log, puzzle));
        let verdict = format!("Solved {manner}. Your rating at {kind} is {now} ({gain:+}).");
        Self::Puzzle { kind, verdict, boast: streak::boast(log, puzzle, today) }
    }

    fn title(&self) -> String {
        match self {
            Self::Level(level) => format!("Solved: {}", level.summary().title),
            Self::Puzzle { boast: Some(_), .. } => "Solved: the day's puzzle".into(),
            Self::Puzzle { kind, .. } => format!("Solved: {kind}"),
        }
    }

    fn way_on(&self) -> (&'static str, Request) {
        match self {
            Self::Level(level) => match level.next() {
                Some(next) => ("Next level", Request::PlayLevel(next)),
                None => (
                    "Back to the pack",
                    documents::DocumentRequest::ShowPack(level.pack.clone()).into(),
                ),
            },
            Self::Puzzle { boast: Some(_), .. } => ("To the calendar", AppCommand::Puzzles.into()),
            &Self::Puzzle { kind, .. } => ("Next puzzle", Request::Puzzle(PuzzleWish::Next(kind))),
        }
    }

    fn again(&self) -> Request {
        match self {
            Self::Level(level) => Request::PlayLevel(level.clone()),
            Self::Puzzle { .. } => ExploreCommand::Restart.into(),
        }
    }
}

impl LevelResult {
    /// `progress` does not hold `success` yet.
    pub fn new(solved: Solved, success: Success, progress: &Progress, settings: &Settings) -> Self {
        let best_before =
            progress.best(success.board, &success.result.goal).map(|best| best.describe());
        Self { solved, success, best_before, moves: !settings.reduced_motion, shows_at: None }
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
        let (label, way_on) = self.solved.way_on();
        if ctx.input(|input| input.events.contains(&Event::Copy)) {
            return Flow::Submit(ExploreCommand::CopyWalk.into());
        }
        if ctx.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::R)) {
            return Flow::Submit(self.solved.again());
        }
        if seconds < 0.0 {
            ctx.request_repaint();
            return match ctx.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Enter))
            {
                true => Flow::Submit(way_on),
                false => Flow::Stay,
            };
        }
        modal(ctx, &self.solved.title(), 440.0, |ui| {
            self.stars(ui, seconds);
            ui.vertical_centered(|ui| {
                let result = self.success.result.describe();
                ui.label(display(&result, HEADING));
                if let Some(best) = self.best_before.as_ref().filter(|&best| *best != result) {
                    ui.weak(format!("Your best before: {best}"));
                }
                if let Solved::Puzzle { verdict, .. } = &self.solved {
                    ui.label(verdict);
                }
            });
            let (other_label, other) = match &self.solved {
                Solved::Puzzle { boast: Some(line), .. } => {
                    ("Copy the result", Request::CopyText(line.clone()))
                }
                solved => ("Try again", solved.again()),
            };
            match footer(ui, &[label, other_label], true, "Close") {
                Answer::Pending => Flow::Stay,
                Answer::Cancel => Flow::Close,
                Answer::Choice(0) => Flow::Submit(way_on),
                Answer::Choice(_) => Flow::Submit(other),
            }
        })
    }
}
