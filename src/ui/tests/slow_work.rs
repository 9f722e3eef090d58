//! Work that takes more than a moment runs in the background, and can be cancelled.

use std::fs;
use std::sync::mpsc::{Sender, channel};

use egui::Event;

use super::window::Window;
use crate::model::testing::grid;
use crate::model::{Board, Marks};
use crate::storage;
use crate::ui::action::Action;

impl Window {
    /// Begins to replace `board.ron`, and finishes when the sender is dropped.
    fn starts_a_slow_save(&mut self) -> Sender<()> {
        let (gate, opened) = channel();
        let file = storage::stage_board(&Board::new(grid("###")), &self.path("board.ron")).unwrap();
        self.harness.state_mut().shell.in_background("Saving slowly", move || {
            let _ = opened.recv();
            Ok(Action::Commit(Box::new(file)))
        });
        self.wait(0.5);
        assert!(self.says("Saving slowly"));
        gate
    }

    fn has_temporary_files(&self) -> bool {
        let mut files = fs::read_dir(self.home.path()).unwrap().flatten();
        files.any(|file| file.file_name().to_string_lossy().starts_with(".board"))
    }
}

#[test]
fn slow_work_is_shown_and_cancelling_it_leaves_no_trace() {
    let mut window = Window::editing("P.X");
    let gate = window.starts_a_slow_save();
    assert!(window.has_temporary_files());
    window.keys("Escape");
    drop(gate);
    window.until(|window| !window.has_temporary_files());
    assert_eq!(Board::load(window.path("board.ron")).unwrap().grid, grid("P.X"));

    drop(window.starts_a_slow_save());
    window.until_it_says("Reloaded").shows("###");
}

#[test]
fn a_large_board_is_filled_saved_and_undone_in_the_background() {
    let mut window = Window::editing(&vec![".".repeat(600); 500].join(" "));
    window.keys("F").click_tile((300, 250)).keys("Ctrl+S");
    let saved = Board::load(window.path("board.ron")).unwrap();
    assert_eq!(saved.grid.count(Marks::OBSTACLE), 600 * 500);
    assert!(!window.tab().document.is_modified());

    window.keys("Ctrl+Z");
    assert!(window.tab().document.is_modified() && !window.tab().grid().has_any(Marks::OBSTACLE));
}

#[test]
fn a_large_selection_is_cut_and_pasted_in_the_background() {
    let mut window = Window::editing(&vec!["#".repeat(300); 300].join(" "));
    window.keys("Ctrl+A").send(Event::Cut);
    assert!(!window.tab().grid().has_any(Marks::OBSTACLE));
    let text = window.app().editor.workspace.clip.as_ref().unwrap().text.replace('#', "X");
    window.send(Event::Paste(text)).click_tile((150, 150));
    assert!(window.tab().grid().count(Marks::EXIT) > 290 * 290);
}

#[test]
fn a_large_board_gives_hints_and_rematches() {
    let mut rows = vec!["#".repeat(300); 300];
    rows[0].replace_range(..5, "P.2.X");
    let mut window = Window::editing(&rows.join(" "));
    window.keys("F6 H");
    assert!(window.app().explore.as_ref().unwrap().walk.hint().is_some());

    window.keys("Escape F5").click("2 players").until_it_says("Next round");
    assert_eq!(window.keys("Enter").session().game().round_number, 2);
}
