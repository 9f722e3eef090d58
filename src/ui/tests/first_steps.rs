//! The tutorial and the manual.

use super::window::Window;
use crate::model::Direction::East;

#[test]
fn the_tutorial_waits_for_each_thing_from_the_player_to_a_ride() {
    let mut window = Window::library();
    window.keys("Ctrl+N Enter").until_it_says("New here?").click("Tutorial");
    assert!(window.keys("2").wait(1.0).says("1 of 7"));
    window
        .click_tile((1, 1))
        .until_it_says("2 of 7")
        .keys("3")
        .click_tile((4, 1))
        .until_it_says("3 of 7");
    window.keys("1").drag((1, 3), (6, 3)).until_it_says("4 of 7").keys("4").drag((3, 0), (5, 0));
    assert!(
        window.until_it_says("5 of 7").keys("F6").steps([East; 2]).says("5 of 7. Walk to the Exit")
    );
    window
        .steps([East])
        .until_it_says("6 of 7. You have found")
        .keys("Escape Ctrl+S Enter")
        .until_it_says("7 of 7");
    assert!(window.path("saves").read_dir().unwrap().count() == 1);
    window.keys("F5 Enter").until_it_says("That is all it takes").click("Leave the tutorial");
    assert!(!window.says("That is all"));
}

#[test]
fn the_tutorial_is_offered_once_and_ends_with_its_board() {
    let mut window = Window::library();
    window.keys("Ctrl+N Enter").until_it_says("New here?").click("Leave the tutorial");
    let mut window = window.restarted();
    assert!(!window.keys("Ctrl+N Enter").wait(1.0).says("New here?"));
    assert!(!window.command("tutorial").until_it_says("1 of 7").keys("Ctrl+W").says("1 of 7"));
}

#[test]
fn the_manual_is_searched_and_read_without_a_mouse_and_then_rests() {
    let mut window = Window::library();
    assert!(window.keys("Shift+F1").type_text("cup play").says("who ride two at a time"));
    assert!(!window.says("Seat three or four riders"));
    assert!(window.keys("Down").comes_to_rest().says("Seat three or four riders"));
    assert!(window.type_text(" xylophone").says("No section has"));
    assert!(!window.keys("Escape").says("Search the manual"));
}

#[test]
fn a_link_in_the_manual_has_a_way_back() {
    let mut window = Window::library();
    window
        .keys("Shift+F1")
        .type_text("child handicap")
        .click("boost")
        .until_it_says("Wrecks vanish");
    window.click("Back to: Give somebody a handicap").until_it_says("Even the match");
    assert!(!window.says("Back to: "));
}
