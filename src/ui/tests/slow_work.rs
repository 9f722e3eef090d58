//! Work that takes more than a moment runs in the background, and can be cancelled.

use egui::Event;

use super::window::Window;
use crate::model::{Board, TileFlags};
use crate::ui::command::parse_shortcut;

impl Window {
    /// Sends `event` while no job can run. The window must go on drawing and show `title`, with
    /// `is_done` false until the job is let go.
    #[track_caller]
    fn waits_for(
        &mut self,
        event: Event,
        title: &str,
        is_done: impl Fn(&Self) -> bool,
    ) -> &mut Self {
        let hold = self.starts(event, title);
        assert!(!is_done(self), "{title} did not wait for its job");
        drop(hold);
        self.until(is_done)
    }

    #[track_caller]
    fn starts(&mut self, event: Event, title: &str) -> impl Drop + use<> {
        let hold = self.app().owners.jobs.hold();
        // egui takes a second press without a release for a held key.
        let mut release = event.clone();
        self.harness.event(event);
        if let Event::Key { pressed, .. } = &mut release {
            *pressed = false;
            self.harness.event(release);
        }
        assert!(self.wait(0.5).says(title), "{title} is not in the background");
        hold
    }

    fn count(&self, marks: TileFlags) -> usize {
        self.tab().grid().count(marks)
    }
}

fn key(shortcut: &str) -> Event {
    let egui::KeyboardShortcut { modifiers, logical_key: key } = parse_shortcut(shortcut);
    Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }
}

fn large(letter: &str) -> Vec<String> {
    vec![letter.repeat(300); 300]
}

#[test]
fn cancelling_leaves_no_trace_and_forgets_what_was_typed_meanwhile() {
    let mut window = Window::editing(&large(".").join(" "));
    let _hold = window.keys("F").starts(key("Enter"), "Changing the board");
    window.frame(vec![key("B"), key("Enter")]);
    window.keys("Escape").wait(0.5);
    assert!(!window.says("Changing the board") && !window.tab().document.is_modified());
}

#[test]
fn a_large_board_is_filled_saved_and_undone_in_the_background() {
    let mut window = Window::editing(&large(".").join(" "));
    window.keys("F").waits_for(key("Enter"), "Changing the board", |window| {
        window.count(TileFlags::OBSTACLE) == 300 * 300
    });
    window.waits_for(key("Ctrl+S"), "Saving board.ron", |window| {
        !window.tab().document.is_modified()
    });
    assert_eq!(&Board::load(window.path("board.ron")).unwrap(), window.tab().board());
    window.waits_for(key("Ctrl+Z"), "Changing the board", |window| {
        window.count(TileFlags::OBSTACLE) == 0
    });
}

#[test]
fn a_large_selection_is_cut_and_pasted_in_the_background() {
    let mut window = Window::editing(&large("#").join(" "));
    window
        .keys("Ctrl+A")
        .waits_for(Event::Cut, "Copying", |window| window.count(TileFlags::OBSTACLE) == 0);
    let paste = Event::Paste(large("X").join("\n"));
    window.waits_for(paste, "Reading the clipboard", |window| window.tab().is_pasting());
    assert!(window.click_tile((150, 150)).count(TileFlags::EXIT) > 290 * 290);
}

#[test]
fn a_large_board_gives_hints_and_rematches_in_the_background() {
    let mut rows = large("#");
    rows[0].replace_range(..5, "P.2.X");
    let mut window = Window::editing(&rows.join(" "));
    let has_hint = |window: &Window| window.app().owners.solo.walk().unwrap().hint().is_some();
    window.keys("F6").waits_for(key("H"), "Looking for a way to win", has_hint);

    window.keys("Escape F5").click("2 players").until_it_says("Watch the replay").keys("Escape");
    window.waits_for(key("Enter"), "Preparing the round", |window| {
        window.live().game().round_number == 2
    });
}
