//! The bar above a generated puzzle: its rule and difficulty, and buttons to give up or go on.

use egui::{Panel, RichText, Sides, Ui};

use crate::play::endless::rating;
use crate::storage::{LoggedPuzzle, PuzzleLog};
use crate::ui::command::AppCommand;
use crate::ui::controls::Controls;
use crate::ui::theme::palette;
use crate::ui::widgets;

pub fn show(ui: &mut Ui, controls: &mut Controls, puzzle: &LoggedPuzzle, log: &PuzzleLog) {
    let is_back =
        log.all().any(|other| other.board == puzzle.board && other.number < puzzle.number);
    let standing = match (is_back, puzzle.was_helped, puzzle.was_retried) {
        (true, ..) => "  ·  back for another try",
        (_, true, _) => "  ·  with help",
        (.., true) => "  ·  a second try",
        _ => "",
    };
    let figures = format!(
        "Difficulty {:.1}  ·  your rating {}{}",
        f64::from(puzzle.tenths) / 10.0,
        rating::now(log, puzzle.kind),
        standing
    );
    let words = |ui: &mut Ui| {
        widgets::one_line(ui, RichText::new(figures).weak());
        widgets::one_line(ui, RichText::new(puzzle.kind.rule()).color(palette(ui).accent.solid()));
    };
    widgets::bar(ui, Panel::top("generated puzzle"), |ui| {
        ui.horizontal(|ui| {
            controls.icon_button(ui, AppCommand::Puzzles);
            Sides::new().height(30.0).shrink_left().truncate().show(ui, words, |ui| {
                for command in [AppCommand::GiveUpPuzzle, AppCommand::NextPuzzle] {
                    if controls.state(command).is_enabled {
                        controls.button(ui, command);
                    }
                }
                controls.icon_button(ui, AppCommand::CopyShareCode);
            });
        });
    });
}
