//! A bar above the view with the tutorial's current lesson, or an offer to start the tutorial.

use egui::{Label, Panel, RichText, Sides, Ui};

use super::command::{AppCommand, View};
use super::controls::Controls;
use super::owners::Owners;
use super::theme::palette;
use super::type_scale::LARGE;
use super::widgets;
use crate::editor::{Origin, TabId};
use crate::play::{Lesson, Tutorial};

/// `tab` is the editor tab of the board that `view` shows.
pub fn show(ui: &mut Ui, controls: &mut Controls, owners: &Owners, view: View, tab: Option<TabId>) {
    let active = owners.documents.tabs.active().filter(|_| view == View::Editor);
    let is_on_a_new_board = active.is_some_and(|tab| *tab.document.origin() == Origin::Nowhere);
    let (text, leave) = match &owners.tutorial {
        Some(tutorial) => (
            lesson(tutorial, view, tab == Some(tutorial.tab)),
            if tutorial.lesson().is_some() { "Leave" } else { "Finish" },
        ),
        None if is_on_a_new_board && !owners.settings.was_offered_the_tutorial => (
            "New here? A short tutorial shows how to draw a board, try it and ride on it.".into(),
            "No, thanks",
        ),
        None => return,
    };
    widgets::bar(ui, Panel::top("tutorial"), |ui| {
        let words = |ui: &mut Ui| {
            let label = ui.add(
                Label::new(RichText::new(text).size(LARGE).color(palette(ui).accent.solid()))
                    .wrap(),
            );
            ui.ctx().accesskit_node_builder(label.id, |node| {
                node.set_live(egui::accesskit::Live::Polite)
            });
        };
        // A bar of one height keeps the board from moving under the pointer as a lesson ends.
        Sides::new().height(40.0).shrink_left().wrap().show(ui, words, |ui| {
            controls.custom(ui, AppCommand::LeaveTutorial, egui::Button::new(leave));
            if owners.tutorial.is_none() {
                controls.custom(ui, AppCommand::Tutorial, widgets::primary(ui, "Show me"));
            }
        });
    });
}

fn lesson(tutorial: &Tutorial, view: View, is_on_its_board: bool) -> String {
    let Some(lesson) = tutorial.lesson() else {
        return "That is all it takes. Your board is in the library, and Help has the manual."
            .into();
    };
    const BACK: &str = "Press F4 to go back to the editor.";
    let task = match (lesson, view) {
        (_, View::Editor) if !is_on_its_board => "Go back to the tab \"My first board\".",
        _ if !is_on_its_board => BACK,
        (Lesson::Walk, View::Explore) => {
            "Walk to the Exit with the arrow keys. If there is no way, Escape takes you back to \
             draw one."
        }
        (Lesson::Save, View::Explore) => {
            "You have found the Exit. Press Escape to go back to the editor."
        }
        (Lesson::Ride, View::Tron) => {
            "Press Enter, or click Start a new match if you see that. Steer with the arrow keys. \
             Whoever crashes first loses the round."
        }
        _ if view != View::Editor => BACK,
        (Lesson::Player, _) => {
            "Click Player on the left, or press 2. Then click a tile to put the Player there."
        }
        (Lesson::Exit, _) => "Click Exit, or press 3, and put it on a tile far from the Player.",
        (Lesson::Obstacles, _) => {
            "Click Obstacle, or press 1, and drag over the board to draw a wall. The right button \
             erases."
        }
        (Lesson::Hide, _) => {
            "Press 4, and drag over some tiles to hide them. In play they stay covered until they \
             are seen."
        }
        (Lesson::Walk, _) => "Try your board: click Explore at the top, or press F6.",
        (Lesson::Save, _) => "Save your board with Ctrl+S, and Enter.",
        (Lesson::Ride, _) => "Now ride on it: click Tron at the top, or press F5.",
    };
    format!("{} of {}. {task}", tutorial.done + 1, Lesson::ALL.len())
}
