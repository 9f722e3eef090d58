//! A Tron puzzle: one round, a move at a time.

use egui::{Panel, RichText, Ui};

use super::canvas::{self, Canvas, banner, middle, trails};
use super::command::{AppCommand, ExploreCommand};
use super::controls::Controls;
use super::key_sets;
use super::request::Request;
use super::tron::{RoundArt, Scene};
use super::type_scale::{SMALL_GAP, TITLE, display};
use super::widgets;
use crate::model::{Direction, Seat, counted};
use crate::play::{Action, Puzzle, Solo};
use crate::rules::{Outcome, VisiblePosition};
use crate::storage::Settings;

#[derive(Default)]
pub struct PuzzleView {
    art: RoundArt,
}

impl PuzzleView {
    pub fn show(&mut self, ui: &mut Ui, controls: &mut Controls, solo: &Solo, settings: &Settings) {
        let (Some(attempt), Some(puzzle)) = (solo.attempt(), solo.puzzle()) else { return };
        widgets::side_panel(ui, Panel::right("puzzle"), 236.0, |ui| {
            widgets::one_line(ui, RichText::new(&attempt.board.title).heading());
            ui.label(display(counted(puzzle.tick(), "move"), TITLE));
            let keys = key_sets::describe(settings, 0..2);
            widgets::hint(
                ui,
                format!(
                    "Move with {keys}, or click a dot. Both riders step at once, and whoever \
                     crashes first loses. Take your time."
                ),
            );
            if let Some(line) = puzzle.refutation().filter(|_| puzzle.outcome().is_none()) {
                let end =
                    if line.position().outcome() == Some(Outcome::Draw) { "draws" } else { "wins" };
                let moves = counted(line.position().tick() - puzzle.tick(), "move");
                let warning = format!(
                    "The win is gone. Along the dotted lines your rival {end} in {moves}. Step \
                     back, and try another way."
                );
                ui.colored_label(ui.visuals().warn_fg_color, warning);
            }
            ui.add_space(SMALL_GAP);
            for command in ExploreCommand::BUTTONS {
                controls.wide_button(ui, command);
            }
            controls.wide_button(ui, AppCommand::Analyse);
        });
        widgets::backdrop(ui, |ui| {
            let ending = ending(puzzle);
            let head = puzzle.game().round.position().head(Seat::FIRST).unwrap_or_default();
            let description = ending
                .map_or(format!("Puzzle. You are at {head}"), |(headline, _)| headline.into());
            let response = canvas::surface(ui, controls, &description);
            let scene = Scene::still(puzzle.game());
            for pane in self.art.paint(ui, response.rect, &scene, settings) {
                if let Some(line) = puzzle.foregone() {
                    trails::paint_ghost(&pane, line, puzzle.tick());
                }
                let clicked = response
                    .interact_pointer_pos()
                    .filter(|_| response.clicked() && !controls.is_covered);
                controls
                    .requests
                    .extend(offer_moves(&pane, puzzle, clicked).map(Action::Go).map(Request::Act));
                if let Some((headline, advice)) = ending.filter(|_| !controls.is_covered) {
                    banner::paint_banner(
                        &pane,
                        headline,
                        advice,
                        pane.palette.text,
                        &[pane.point(middle(head))],
                    );
                }
            }
        });
    }
}

fn ending(puzzle: &Puzzle) -> Option<(&'static str, &'static str)> {
    const AGAIN: &str = "Backspace takes a move back, and R starts again";
    Some(match puzzle.outcome()? {
        Outcome::Win(Seat::FIRST) => ("You win", "R plays it again, and Escape leaves"),
        Outcome::Win(_) => ("Your rival wins", AGAIN),
        Outcome::Draw => ("A draw is not enough", AGAIN),
    })
}

/// Marks the moves that can be made, and returns the one that was clicked.
fn offer_moves(canvas: &Canvas, puzzle: &Puzzle, clicked: Option<egui::Pos2>) -> Option<Direction> {
    let position = puzzle.game().round.position();
    let head = position.head(Seat::FIRST)?;
    let colour = canvas.palette.rider(Seat::FIRST);
    let place = |way| VisiblePosition::on(position).ahead(head, way).unwrap_or(head.step(way));
    let ways = || Direction::ALL.into_iter().filter(|&way| puzzle.allows(way));
    for way in ways() {
        canvas.painter.circle_filled(
            canvas.point(middle(place(way))),
            0.08 * canvas.tile,
            colour.faded(0.6),
        );
    }
    if let Some(way) = puzzle.hint() {
        trails::paint_arrow(canvas, middle(head), way, canvas.palette.warning.solid());
    }
    if puzzle.tick() == 0 {
        banner::paint_tag(
            canvas,
            canvas.point(middle(head)) - egui::Vec2::Y * 0.55 * canvas.tile,
            "You",
            colour,
        );
    }
    ways().find(|&way| clicked.is_some_and(|point| canvas.tile_at(point) == place(way)))
}
