//! Levels on which things move: playing them, judging them, and handing them on.

use egui::{Event, OutputCommand};
use egui_kittest::kittest::Queryable;

use super::window::Window;
use crate::formats::{Format, to_text};
use crate::model::Board;
use crate::model::Direction::{East, North, South};
use crate::model::testing::{grid, live, moving};

const COLLECTION: &str =
    "; Tiny\n\n; One\n######\n#@$ .#\n######\n\n#####\n#@$ #\n#####\n\n#####\n#.$@#\n#####\n";

fn editing(board: &Board) -> Window {
    let mut window = Window::with_files(&[("a.ron", &to_text(board, Format::Ron).unwrap())]);
    window.click("Explore a").until_it_says("0 steps").keys("Ctrl+E").until_it_says("Difficulty");
    window
}

fn saved_files(window: &Window) -> Vec<String> {
    let entries = window.path("saves").read_dir().unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn a_collection_opens_as_a_pack_and_a_win_waits_for_its_par() {
    let mut window = Window::library();
    window.send(Event::Paste(COLLECTION.into())).until_it_says("0 of 2 solved");
    assert!(window.says("Left out: level 2, line 8"));
    window.click("Start").until_it_says("0 steps").send(Event::Paste("2R".into()));
    window.until_it_says("Solved: One").until_it_says("In the fewest steps: 2");
    assert!(window.says("No star: Without a hint"));
    window.restarted().until_it_says("Open Tiny").click("Open Tiny").until_it_says("1 of 2 solved");
}

#[test]
fn a_lost_walk_goes_back_to_its_last_chance_and_is_copied_as_lurd() {
    let mut window = editing(&moving(".... P$.. .o.. ...."));
    window.keys("F6").until_it_says("0 steps").steps([East, East, South]);
    window.keys("H").until_it_says("was 2 steps ago").click("Back to the last chance");
    assert!(window.says("1 step") && !window.says("no longer be won"));
    window.send(Event::Paste("lluurrrrrr".into())).until_it_says("does not fit");
    window.keys("R").steps([North, East, South]).until_it_says("The fewest possible!");
    window.frame(vec![Event::Copy]);
    assert_eq!(
        window.harness.output().platform_output.commands,
        [OutputCommand::CopyText("urD".into())]
    );
}

#[test]
fn a_kept_walk_tells_of_a_shortcut_and_of_an_edit_that_breaks_it() {
    let mut window = editing(&live("P#X r.R"));
    window.keys("F6").until_it_says("0 steps").steps([South, East, East, North]);
    window.click("Keep as the intended walk").keys("Escape").until_it_says("No problems");
    window.keys("E").click_tile((1, 0)).until_it_says("A shortcut skips the Red key");
    window.keys("B").click_tile((1, 1)).until_it_says("The intended walk does not win");
    assert_eq!(window.click("Forget the intended walk").tab().board().details.intended.len(), 0);
}

#[test]
fn the_judge_names_an_idle_part_and_a_suggestion_is_one_undo_step() {
    let picture = "P..... .$.... ....$. ..o... ...o.=";
    let mut window = editing(&moving(picture));
    window.until_it_says("The Red plate at (5, 4) could go").click("One step on");
    window.click_tile((5, 0)).shows(picture);
    window.click("Make it harder").until_it_says("click to take it");
    let offered =
        window.harness.query_all_by_label_contains("From ").next().map(|node| node.click());
    assert!(offered.is_some() && window.settle().tab().grid() != &grid(picture));
    window.keys("Ctrl+Z").shows(picture);
}

#[test]
fn a_nameless_code_opens_for_play_and_is_kept_once() {
    let mut window = Window::library();
    let code = to_text(&moving("P$.o"), Format::Code).unwrap();
    for _ in 0..2 {
        window.keys("F3").send(Event::Paste(format!("Try this ({})!", code.trim())));
        assert!(window.until_it_says("0 of 1 Target").says("Shared puzzle 4 × 1"));
    }
    assert_eq!(saved_files(&window).len(), 1);
    window.keys("Ctrl+E").until_it_says("Difficulty").shows("P$.o");
}
