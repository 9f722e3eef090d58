//! Endless puzzles: the day's puzzle, and a row for each kind.

pub mod bar;
mod calendar;

use std::time::Duration;

use egui::{
    Button, Id, Pos2, Rect, Response, RichText, ScrollArea, Sense, Sides, Ui, WidgetInfo,
    WidgetType, pos2, vec2,
};
use egui_phosphor::regular as icons;

use self::calendar::Calendar;
use super::cards::Face;
use super::command::AppCommand;
use super::controls::Controls;
use super::request::Request;
use super::theme::palette;
use super::type_scale::{GAP, HEADING, SCORE, TITLE, display, display_font};
use super::widgets;
use crate::play::endless::{PuzzleWish, rating, streak};
use crate::puzzles::{PuzzleKind, PuzzleRecipe};
use crate::storage::{Ending, LocalDay, PuzzleLog};

/// How often the date is looked at while nothing happens.
const CLOCK_TICK: Duration = Duration::from_secs(20);
const DAILY_WIDTH: f32 = 300.0;
const ROOM_FOR_TWO_COLUMNS: f32 = 800.0;
const MOST_WIDTH: f32 = 1040.0;
const RATINGS_IN_A_GRAPH: usize = 40;

#[derive(Default)]
pub struct EndlessView {
    calendar: Calendar,
}

impl EndlessView {
    pub fn show(&mut self, ui: &mut Ui, controls: &mut Controls, log: &PuzzleLog, today: LocalDay) {
        ui.ctx().request_repaint_after(CLOCK_TICK);
        widgets::backdrop(ui, |ui| {
            widgets::header(ui, |ui| {
                ui.horizontal(|ui| {
                    controls.icon_button(ui, AppCommand::LeavePuzzles);
                    ui.label(display("Puzzles", TITLE));
                });
            });
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                widgets::header(ui, |ui| {
                    ui.set_max_width(ui.available_width().min(MOST_WIDTH));
                    ui.spacing_mut().item_spacing.x = GAP;
                    let has_columns = ui.available_width() >= ROOM_FOR_TWO_COLUMNS;
                    let both = |ui: &mut Ui| {
                        widgets::card(ui)
                            .show(ui, |ui| ui.vertical(|ui| self.daily(ui, controls, log, today)));
                        ui.vertical(|ui| {
                            for kind in PuzzleKind::ALL {
                                widgets::card(ui).show(ui, |ui| kind_row(ui, controls, log, kind));
                            }
                        });
                    };
                    if has_columns {
                        ui.horizontal_top(both)
                    } else {
                        ui.vertical(both)
                    };
                });
            });
        });
    }

    fn daily(&mut self, ui: &mut Ui, controls: &mut Controls, log: &PuzzleLog, today: LocalDay) {
        ui.set_width(DAILY_WIDTH.min(ui.available_width()));
        let (logged, recipe) = (log.daily(today.date), PuzzleRecipe::daily(today.date));
        let boast = logged.and_then(|puzzle| streak::boast(log, puzzle, today));
        ui.label(display("Today's puzzle", HEADING));
        let kind = logged.map_or(recipe.kind, |puzzle| puzzle.kind);
        ui.weak(match logged.filter(|puzzle| puzzle.ending == Ending::Solved) {
            Some(puzzle) => format!("{kind}, solved {}", streak::manner(puzzle)),
            None => format!("{kind}, the same for everyone"),
        });
        let (label, request) = match boast {
            Some(line) => ("Copy the result", Request::CopyText(line)),
            None => ("Play today's puzzle", Request::Puzzle(PuzzleWish::Daily(today.date))),
        };
        let button = ui.add(widgets::primary(ui, label).min_size(widgets::full_width(ui, 36.0)));
        if !controls.is_covered {
            widgets::focus_by_default(&button);
        }
        if button.clicked() {
            controls.request(request);
        }
        ui.label(streak_line(log, today));
        ui.separator();
        let day = self.calendar.show(ui, log, today.date);
        controls.requests.extend(day.map(PuzzleWish::Daily).map(Request::Puzzle));
    }
}

fn streak_line(log: &PuzzleLog, today: LocalDay) -> String {
    match streak::length(log, today) {
        0 => "Solve it to begin a streak".into(),
        days => format!("A streak of {}", widgets::counted(days, "day")),
    }
}

fn kind_row(ui: &mut Ui, controls: &mut Controls, log: &PuzzleLog, kind: PuzzleKind) {
    let words = |ui: &mut Ui| {
        ui.vertical(|ui| {
            ui.label(display(kind.to_string(), HEADING));
            widgets::one_line(ui, RichText::new(kind.rule()).small().weak());
        });
    };
    let last = log.of_kind(kind).rfind(|puzzle| puzzle.daily.is_none());
    let label = if last.is_some_and(|puzzle| puzzle.ending == Ending::Open) {
        "Continue"
    } else {
        "Next puzzle"
    };
    Sides::new().height(46.0).shrink_left().truncate().show(ui, words, |ui| {
        let button = ui.add(Button::new(label).min_size(vec2(104.0, 34.0)));
        if widgets::named(button, &format!("{label}: {kind}")).clicked() {
            controls.request(Request::Puzzle(PuzzleWish::Next(kind)));
        }
        rating_graph(ui, kind, &rating::history(log.of_kind(kind)));
    });
}

fn rating_graph(ui: &mut Ui, kind: PuzzleKind, history: &[i32]) {
    let shown = &history[history.len().saturating_sub(RATINGS_IN_A_GRAPH)..];
    let (Some(now), Some(&least), Some(&most)) =
        (shown.last(), shown.iter().min(), shown.iter().max())
    else {
        return;
    };
    let (rect, response) = ui.allocate_exact_size(vec2(150.0, 40.0), Sense::hover());
    let name = format!(
        "Your rating at {kind} is {now}, after {}",
        widgets::counted(history.len() - 1, "puzzle")
    );
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, &name));
    response.on_hover_text(&name);
    let (palette, graph) = (palette(ui), rect.with_max_x(rect.right() - 66.0).shrink(4.0));
    // A scale of at least 100 keeps a few points from looking like a cliff.
    let (middle, scale) = ((least + most) as f32 / 2.0, (most - least).max(100) as f32);
    let point = |(index, &rating): (usize, &i32)| {
        let along = 1.0 - (shown.len() - 1 - index) as f32 / (shown.len() - 1).max(1) as f32;
        pos2(
            graph.left() + along * graph.width(),
            graph.center().y - (rating as f32 - middle) / scale * graph.height(),
        )
    };
    let points: Vec<Pos2> = shown.iter().enumerate().map(point).collect();
    ui.painter().hline(graph.x_range(), points[0].y, (1.0, palette.border.solid()));
    ui.painter().circle_filled(points[points.len() - 1], 3.0, palette.accent.solid());
    ui.painter().line(points, (1.5, palette.accent.solid()));
    ui.painter().text(
        rect.right_center(),
        egui::Align2::RIGHT_CENTER,
        now,
        display_font(HEADING),
        palette.text.solid(),
    );
}

/// The library's card that leads here.
pub fn card(ui: &mut Ui, rect: Rect, log: &PuzzleLog, today: LocalDay) -> Response {
    ui.ctx().request_repaint_after(CLOCK_TICK);
    let card = widgets::area_button(ui, rect, Id::new("puzzles"), "Puzzles");
    let (face, font) = (Face::new(ui, &card, false), egui::FontId::proportional(SCORE));
    let is_solved = log.daily(today.date).is_some_and(|puzzle| puzzle.ending == Ending::Solved);
    ui.painter().text(
        face.picture.center(),
        egui::Align2::CENTER_CENTER,
        icons::PUZZLE_PIECE,
        font,
        palette(ui).accent.solid(),
    );
    face.title(ui, "Puzzles", |_| {});
    face.note(ui, 0, if is_solved { "Today's is solved" } else { "Today's puzzle is waiting" });
    let has_a_streak = streak::length(log, today) > 0;
    face.note(
        ui,
        1,
        if has_a_streak { streak_line(log, today) } else { "Endless, in five kinds".into() },
    );
    card
}
