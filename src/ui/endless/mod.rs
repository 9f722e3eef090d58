//! Endless puzzles: the day's puzzle, and a row for each kind.

pub mod bar;
mod calendar;

use egui::{
    Align2, Button, FontId, Id, Pos2, Rect, Response, RichText, ScrollArea, Sense, Sides, Ui, Vec2,
    WidgetInfo, WidgetType, pos2, vec2,
};
use egui_phosphor::regular as icons;

use self::calendar::Calendar;
use super::cards::Face;
use super::command::AppCommand;
use super::controls::Controls;
use super::request::Request;
use super::theme::palette;
use super::type_scale::{GAP, HEADING, SCORE, SMALL, TITLE, display, display_font};
use super::widgets;
use crate::model::counted;
use crate::play::endless::{PuzzleWish, rating, streak};
use crate::puzzles::{PuzzleKind, PuzzleRecipe};
use crate::storage::{Ending, LocalDay, PuzzleLog};

const CALENDAR_WIDTH: f32 = 290.0;
const LEAST_ROW_WIDTH: f32 = 460.0;
const BUTTON: Vec2 = vec2(104.0, 34.0);
const MOST_WIDTH: f32 = 1400.0;
const RATINGS_IN_A_GRAPH: usize = 40;

#[derive(Default)]
pub struct EndlessView {
    calendar: Calendar,
}

impl EndlessView {
    pub fn show(&mut self, ui: &mut Ui, controls: &mut Controls, log: &PuzzleLog, today: LocalDay) {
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
                    widgets::card(ui).show(ui, |ui| daily_row(ui, controls, log, today));
                    let beside = Some(ui.available_width() - CALENDAR_WIDTH - 3.0 * GAP)
                        .filter(|&width| width >= LEAST_ROW_WIDTH);
                    let both = |ui: &mut Ui| {
                        ui.vertical(|ui| {
                            ui.set_max_width(beside.unwrap_or(ui.available_width()));
                            for kind in PuzzleKind::ALL {
                                widgets::card(ui).show(ui, |ui| kind_row(ui, controls, log, kind));
                            }
                        });
                        let calendar = |ui: &mut Ui| {
                            ui.set_width(CALENDAR_WIDTH.min(ui.available_width()));
                            let day = self.calendar.show(ui, log, today.date);
                            controls
                                .requests
                                .extend(day.map(PuzzleWish::Daily).map(Request::Puzzle));
                        };
                        widgets::card(ui).show(ui, |ui| ui.vertical(calendar));
                    };
                    if beside.is_some() {
                        ui.horizontal_top(both)
                    } else {
                        ui.vertical(both)
                    };
                });
            });
        });
    }
}

fn daily_row(ui: &mut Ui, controls: &mut Controls, log: &PuzzleLog, today: LocalDay) {
    let logged = log.daily(today.date);
    let kind = logged.map_or(PuzzleRecipe::daily(today.date).kind, |puzzle| puzzle.kind);
    let state = match logged.filter(|puzzle| puzzle.ending == Ending::Solved) {
        Some(puzzle) => format!("solved {}", streak::manner(puzzle)),
        None => "the same for everyone".into(),
    };
    let (label, request) = match logged.and_then(|puzzle| streak::boast(log, puzzle, today)) {
        Some(line) => ("Copy the result", Request::CopyText(line)),
        None => ("Play today's puzzle", Request::Puzzle(PuzzleWish::Daily(today.date))),
    };
    row(ui, "Today's puzzle", &format!("{}  ·  {kind}, {state}", streak_line(log, today)), |ui| {
        let button = ui.add(widgets::primary(ui, label).min_size(BUTTON));
        if !controls.is_covered {
            widgets::focus_by_default(&button);
        }
        if is_pressed(&button) {
            controls.request(request);
        }
    });
}

/// `controls` are added from the right.
fn row(ui: &mut Ui, title: &str, note: &str, controls: impl FnOnce(&mut Ui)) {
    let words = |ui: &mut Ui| {
        ui.vertical(|ui| {
            widgets::one_line(ui, display(title, HEADING));
            widgets::one_line(ui, RichText::new(note).small().weak());
        });
    };
    Sides::new().height(46.0).shrink_left().truncate().show(ui, words, controls);
}

/// Whether `button` was clicked. It is also scrolled into view when it gains the focus.
fn is_pressed(button: &Response) -> bool {
    if button.gained_focus() {
        button.scroll_to_me(None);
    }
    button.clicked()
}

fn streak_line(log: &PuzzleLog, today: LocalDay) -> String {
    match streak::length(log, today) {
        0 => "Solve it to begin a streak".into(),
        days => format!("A streak of {}", counted(days, "day")),
    }
}

fn kind_row(ui: &mut Ui, controls: &mut Controls, log: &PuzzleLog, kind: PuzzleKind) {
    let last = log.of_kind(kind).rfind(|puzzle| puzzle.daily.is_none());
    let label = if last.is_some_and(|puzzle| puzzle.ending == Ending::Open) {
        "Continue"
    } else {
        "Next puzzle"
    };
    row(ui, &kind.to_string(), kind.rule(), |ui| {
        let button = ui.add(Button::new(label).min_size(BUTTON));
        if is_pressed(&widgets::named(button, &format!("{label}: {kind}"))) {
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
    let name =
        format!("Your rating at {kind} is {now}, after {}", counted(history.len() - 1, "puzzle"));
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, &name));
    response.on_hover_text(&name);
    let palette = palette(ui);
    let graph = rect.with_max_x(rect.right() - 66.0).shrink(4.0);
    // The graph spans at least 100 rating points, so that a small change does not look steep.
    let middle = (least + most) as f32 / 2.0;
    let scale = (most - least).max(100) as f32;
    let point = |(index, &rating): (usize, &i32)| {
        let along = 1.0 - (shown.len() - 1 - index) as f32 / (shown.len() - 1).max(1) as f32;
        pos2(
            graph.left() + along * graph.width(),
            graph.center().y - (rating as f32 - middle) / scale * graph.height(),
        )
    };
    let points: Vec<Pos2> = shown.iter().enumerate().map(point).collect();
    let painter = ui.painter();
    if let [first, .., last] = points[..] {
        painter.hline(graph.x_range(), first.y, (1.0, palette.border.solid()));
        painter.circle_filled(last, 3.0, palette.accent.solid());
        painter.line(points, (1.5, palette.accent.solid()));
    }
    painter.text(
        rect.right_top(),
        Align2::RIGHT_TOP,
        "rating",
        FontId::proportional(SMALL),
        palette.faint_text.solid(),
    );
    painter.text(
        rect.right_bottom(),
        Align2::RIGHT_BOTTOM,
        now,
        display_font(HEADING),
        palette.text.solid(),
    );
}

/// The card in the library that opens this view.
pub fn card(ui: &mut Ui, rect: Rect, log: &PuzzleLog, today: LocalDay) -> Response {
    let card = widgets::area_button(ui, rect, Id::new("puzzles"), "Puzzles");
    let face = Face::new(ui, &card, false);
    let font = FontId::proportional(SCORE);
    let is_solved = log.daily(today.date).is_some_and(|puzzle| puzzle.ending == Ending::Solved);
    ui.painter().text(
        face.picture.center(),
        Align2::CENTER_CENTER,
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
