//! A Tron puzzle: one round, a move at a time.

use egui::{Event, Panel, RichText, Ui};

use super::canvas::{self, Canvas, banner, middle, trails};
use super::command::{ExploreCommand, Scope, State, command_for};
use super::controls::Controls;
use super::key_sets::{self, KeyAction};
use super::request::Request;
use super::tron::{RoundArt, Scene};
use super::type_scale::{SMALL_GAP, TITLE, display};
use super::widgets;
use crate::model::{Direction, Seat};
use crate::play::{Control, Puzzle, Puzzler};
use crate::rules::{Outcome, Outlook};
use crate::storage::Settings;

#[derive(Default)]
pub struct PuzzleView {
    art: RoundArt,
}

pub fn state(command: ExploreCommand, puzzle: &Puzzle) -> State {
    State::enabled(match command {
        ExploreCommand::StepBack | ExploreCommand::Restart => puzzle.tick() > 0,
        ExploreCommand::Hint => puzzle.outcome().is_none(),
        ExploreCommand::Leave => true,
    })
}

pub fn run(command: ExploreCommand, puzzler: &mut Puzzler) {
    match (command, puzzler.puzzle().map(Puzzle::tick)) {
        (ExploreCommand::StepBack, Some(tick @ 1..)) => puzzler.go_back_to(tick - 1),
        (ExploreCommand::Restart, _) => puzzler.go_back_to(0),
        (ExploreCommand::Hint, _) => puzzler.find_hint(),
        _ => {}
    }
}

/// A key that is held makes one move only. Returns whether `event` was used.
pub fn take_key(event: &Event, controls: &mut Controls, settings: &Settings) -> bool {
    match key_sets::action(settings, event).filter(|_| command_for(event, Scope::Explore).is_none())
    {
        Some(KeyAction { is_repeat: true, .. }) => {}
        Some(KeyAction { set: 0 | 1, control: Control::Go(way), .. }) => {
            controls.request(Request::PuzzleStep(way))
        }
        _ => return false,
    }
    true
}

impl PuzzleView {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        controls: &mut Controls,
        puzzler: &Puzzler,
        settings: &Settings,
    ) {
        let Some(puzzle) = puzzler.puzzle() else { return };
        widgets::side_panel(ui, Panel::right("puzzle"), 236.0, |ui| {
            widgets::one_line(ui, RichText::new(&puzzle.board.title).heading());
            ui.label(display(widgets::counted(puzzle.tick(), "move"), TITLE));
            let keys = key_sets::describe(settings, 0..2);
            widgets::hint(
                ui,
                format!(
                    "Move with {keys}, or click a dot. Both riders step at once, and whoever crashes first loses. Take your time."
                ),
            );
            ui.add_space(SMALL_GAP);
            for command in ExploreCommand::ALL {
                controls.wide_button(ui, command);
            }
        });
        widgets::ground(ui, |ui| {
            let ending = ending(puzzle);
            let head = puzzle.game().round.position().head(Seat::FIRST).unwrap_or_default();
            let description = ending
                .map_or(format!("Puzzle. You are at {head}"), |(headline, _)| headline.into());
            let response = canvas::surface(ui, controls, &description);
            let scene = Scene::still(puzzle.game());
            for pane in self.art.paint(ui, response.rect, &scene, settings) {
                let clicked = response
                    .interact_pointer_pos()
                    .filter(|_| response.clicked() && !controls.is_covered);
                controls
                    .requests
                    .extend(offer_moves(&pane, puzzle, clicked).map(Request::PuzzleStep));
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
    let (head, colour) = (position.head(Seat::FIRST)?, canvas.palette.rider(Seat::FIRST));
    let place = |way| Outlook::on(position).ahead(head, way).unwrap_or(head.step(way));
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
