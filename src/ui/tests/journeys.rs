//! What a newcomer does first.

use egui::PointerButton::Secondary;

use super::window::Window;
use crate::model::testing::grid;
use crate::model::{Board, Pace, Pos, Seat};
use crate::play::Phase;
use crate::rules::Outcome;
use crate::ui::command::View;
use crate::ui::window;

#[test]
fn draw_a_board_save_it_and_load_it() {
    let mut window = Window::library();
    window.click("New board").type_text("My hall");
    window.click("Width").type_text("5").click("Height").type_text("3").click("Create");
    window.drag((0, 1), (4, 1)).drag_with(Secondary, (2, 1), (2, 1));
    window.click("Place Player").click_tile((0, 0)).click("Place Exit").click_tile((4, 1));
    window.keys("4").drag((3, 2), (4, 2)).shows("P.... ##.#X ...~~");
    assert_eq!(window::title(&window.harness.ctx), "My hall • - Gridlight");

    window.keys("Ctrl+S Enter");
    let saved = Board::load(window.path("saves/my-hall.ron")).unwrap();
    assert_eq!((saved.name(), saved.grid()), (Some("My hall"), &grid("P.... ##.#X ...~~")));
    assert_eq!(window::title(&window.harness.ctx), "My hall - Gridlight");

    window.keys("Ctrl+W").until_it_says("No board is open").click("Library");
    window.until_it_says("Edit My hall").click("Edit My hall").until_it_says("Tab My hall");
    window.shows("P.... ##.#X ...~~");
}

#[test]
fn play_a_round_to_its_end_on_a_board_that_is_not_saved() {
    let mut window = Window::editing("........ ........ ........");
    window.keys("2").click_tile((1, 0)).click("Tron").click("2 players");
    window.until(|window| window.app().owners.matches.is_under_way()).keys("W");
    window.until_it_says("Player 1 hit the edge").until_it_says("Player 2 wins the round");
    assert_eq!(window.live().game().round.position().outcome(), Some(Outcome::Win(Seat::SECOND)));

    window.keys("Enter");
    assert!(matches!(window.live().phase(), Phase::Countdown(_)));
    assert_eq!(window.live().game().score(), "0 : 1");
    window.click("Editor").shows(".P...... ........ ........");
}

#[test]
fn a_board_with_no_room_to_ride_says_so() {
    let mut window = Window::editing("#P#");
    window.keys("F5").until_it_says("no room").keys("Enter");
    assert!(window.app().owners.matches.live().is_none());
}

#[test]
fn walk_to_the_exit_and_come_back_to_the_same_view() {
    let mut window = Window::editing("Pk#X .~~~");
    window.keys("Ctrl+Plus Ctrl+A");
    let before = (window.point((0, 0)), window.tab().selection());
    window.keys("F6").until_it_says("0 steps").keys("Right Right S Backspace Down D D W");
    assert!(window.says("The fewest possible!") && window.says("5 steps") && window.says("Key"));
    assert_eq!(window.app().owners.solo.walk().unwrap().player(), Pos::new(3, 0));

    window.keys("Escape").shows("Pk#X .~~~");
    assert_eq!(window.app().views.shown(), View::Editor);
    assert_eq!((window.point((0, 0)), window.tab().selection()), before);
}

#[test]
fn generate_a_maze_and_be_refused_one_that_is_too_small() {
    let mut window = Window::library();
    window.keys("Ctrl+N").click("Maze").click("Width").type_text("3").until_it_says("5 × 5");
    window.keys("Ctrl+A").type_text("12").until(|window| !window.says("5 × 5")).click("Create");
    window.until_it_says("steps to the Exit");
    assert_eq!((window.tab().grid().width(), window.tab().document.is_modified()), (12, true));
}

#[test]
fn an_idle_window_asks_for_no_frames() {
    let mut window = Window::editing("P..X");
    window.until_it_says("3 steps to the Exit");
    let screens = [
        "F4",
        "Ctrl+N",
        "Escape F1",
        "Escape F2",
        "Escape F10",
        "Escape F5",
        "F6",
        "F3",
        "Ctrl+F",
        "Escape Down Enter",
        "Enter",
        "F3 Down Right Right Enter",
        "Enter",
    ];
    for keys in screens {
        window.keys(keys).comes_to_rest();
    }
    window.keys("F10").harness.input_mut().focused = false;
    window.comes_to_rest();

    let mut window = Window::riding(Pace::TurnByTurn);
    for keys in ["D Left", "Escape", "Ctrl+R End"] {
        window.keys(keys).comes_to_rest();
    }
}

#[test]
fn every_dialog_fits_the_smallest_window_at_its_largest_scale() {
    for command in
        ["new board", "save as", "shortcuts", "find a command", "board details", "resize"]
    {
        let mut window = Window::editing("P.X");
        window.settings().scale = 2.0;
        window.settle().command(command).wait(0.2);
        let ctx = &window.harness.ctx;
        let dialog = ctx.memory(|memory| memory.area_rect(memory.top_modal_layer()?.id)).unwrap();
        assert!(ctx.content_rect().contains_rect(dialog), "{command} takes {dialog}");
    }
}

#[test]
fn a_half_done_walk_is_offered_again_with_all_that_it_could_take_back() {
    let mut window = Window::editing("Pr.R.. #####X");
    window.keys("F6 Right Right R Right");
    let mut window = window.restarted();
    window.until_it_says("a walk, at step 1").command("continue");
    let steps = |window: &Window| window.app().owners.solo.walk().unwrap().steps_taken();
    assert_eq!(steps(&window), 1);
    assert_eq!(steps(window.keys("Backspace Backspace")), 2);
    window.keys("Right Right Right Down");
    assert!(window.app().owners.solo.walk().unwrap().has_won());
    assert_eq!(window.app().owners.resumables().count(), 0);
}
