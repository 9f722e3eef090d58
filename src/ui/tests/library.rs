use egui::{Event, PointerButton};
use egui_kittest::kittest::Queryable;

use super::window::Window;
use crate::formats::Format;
use crate::model::Board;
use crate::model::Direction::East;
use crate::model::testing::grid;

const HALL: &str = r#"(name: "Hall", author: "Kim", tiles: ["P..X"])"#;

#[test]
fn a_card_says_what_it_is_and_its_best_result() {
    let mut window = Window::with_files(&[("a.ron", HALL)]);
    assert!(window.says("Maze · 4 × 1") && !window.says("3 steps"));
    window.click("Explore Hall").steps([East; 3]).keys("Escape").until_it_says("3 of 3 stars");
    assert!(window.says("3 steps") && window.says("Open The way out"));
}

#[test]
fn subfolders_open_and_a_search_tells_namesakes_apart() {
    let mut window = Window::with_files(&[("a.ron", HALL), ("old/b.ron", HALL)]);
    assert!(window.says("Explore Hall (saves") && !window.says("b.ron"));
    assert!(window.click("Folder old").says("b.ron") && !window.says("a.ron"));
    window.keys("Escape F5 Ctrl+F").type_text("kim");
    assert!(window.says("a.ron") && window.says("b.ron") && !window.says("Open The way out"));
    window.keys("Enter Right Enter").until_it_says("0 steps");
    assert_eq!(
        window.app().owners.solo.attempt().unwrap().board.file,
        Some(window.path("saves/old/b.ron"))
    );
}

#[test]
fn a_share_code_from_the_right_click_menu_opens_by_pasting() {
    let mut window = Window::with_files(&[("a.ron", HALL)]);
    let card = window.harness.get_by_label("Explore Hall").rect().center();
    window.button(card, PointerButton::Secondary, true).button(
        card,
        PointerButton::Secondary,
        false,
    );
    let code = window.copied_by_click("Copy share code");
    window.wait(0.2).send(Event::Paste(format!("Try this:\n{code}"))).until_it_says("by Kim");
    assert!(window.says("0 steps") && window.app().owners.documents.tabs.active().is_none());
}

#[test]
#[ignore = "it uses the system's trash"]
fn several_cards_go_to_the_trash_and_come_back() {
    let mut window =
        Window::with_files(&[("a.ron", HALL), ("b.ron", HALL), ("c.ron", r#"(tiles: ["P"])"#)]);
    window
        .keys("Ctrl+F")
        .type_text("kim")
        .keys("Enter Ctrl+A")
        .until_it_says("2 selected")
        .keys("Delete");
    let files = |window: &Window| {
        ["a", "b", "c"].map(|name| window.path(&format!("saves/{name}.ron")).exists())
    };
    assert_eq!(files(window.until_it_says("Nothing was found")), [false, false, true]);
    assert_eq!(files(window.keys("Ctrl+Z").until_it_says("Explore Hall")), [true; 3]);
}

#[test]
fn a_share_code_that_is_pasted_into_the_search_opens_too() {
    let code = crate::formats::to_text(&Board::new(grid("P#X")), Format::Code).unwrap();
    Window::library().keys("Ctrl+F").send(Event::Paste(code)).until_it_says("Shared maze 3 × 1");
}

#[test]
fn a_match_in_between_leaves_continue_in_the_last_pack() {
    let mut window = Window::library();
    window
        .click("Open One good move")
        .keys("Enter F3")
        .click("Quick match")
        .keys("Enter")
        .until(|window| window.app().owners.matches.is_under_way());
    assert!(window.keys("F3").says("Begin with One good move"));
}

#[test]
fn a_board_that_the_command_line_has_replaced_is_offered_back() {
    let mut window = Window::with_files(&[("a.ron", HALL)]);
    crate::storage::write_keeping(&window.path("saves/a.ron"), b"P.X", &window.path("replaced"))
        .unwrap();
    window.until_it_says("Replaced files").click("Replaced files").click("a.ron");
    window.until(|window| window.app().owners.replaced_files.all().is_empty());
    assert_eq!(window.tab().document.title(), "Hall");
    let text = |name| std::fs::read_to_string(window.path(name)).unwrap();
    assert_eq!((text("saves/a-earlier.ron"), text("saves/a.ron")), (HALL.into(), "P.X".into()));
}
