//! Generated puzzles: the next one, the day's, and what is kept of them.

use egui_kittest::kittest::{NodeT, Queryable};
use jiff::civil::date;

use super::window::Window;
use crate::model::{Board, Direction};
use crate::play::check_board;
use crate::play::endless::rating;
use crate::puzzles::{PuzzleKind, PuzzleRecipe};
use crate::storage::{LocalDay, PuzzleLog};

fn on_day<const DAY: i8>(window: &mut Window) -> &mut Window {
    window.harness.state_mut().owners.today =
        || LocalDay { date: date(2026, 12, DAY), minutes_east: 0 };
    window
}

fn board(window: &Window) -> Board {
    window.app().owners.solo.attempt().unwrap().board.board.clone()
}

fn solution(window: &Window) -> Vec<Direction> {
    check_board(&board(window)).solution.steps.unwrap()
}

fn log(window: &Window) -> &PuzzleLog {
    &window.app().owners.progress.get().puzzles
}

#[test]
fn a_solved_puzzle_raises_its_rating_and_one_given_up_lowers_it() {
    let mut window = Window::library();
    window.click("Puzzles").click("Next puzzle: Ice").until_it_says("your rating 1000");
    let (first, win) = (board(&window), solution(&window));
    window
        .steps(win)
        .until_it_says("Solved at the first try")
        .keys("Enter")
        .until_it_says("0 steps");
    let raised = rating::now(log(&window), PuzzleKind::Ice);
    assert!(raised > 1000 && board(&window) != first);
    assert_eq!(
        Board::from_bytes(window.copied_by_click("Copy share code").as_bytes()).unwrap(),
        board(&window)
    );
    window
        .click("Give up")
        .click("Yes, give up")
        .until(|window| log(window).all().len() == 3)
        .until_it_says("Give up");
    let lowered = rating::now(log(&window), PuzzleKind::Ice);
    let third = board(&window);
    assert!(lowered < raised);

    let mut window = window.restarted();
    window.click("Puzzles").until_it_says(&format!("Your rating at Ice is {lowered}, after 2"));
    window
        .click("Continue: Ice")
        .until_it_says("0 steps")
        .keys("Ctrl+E")
        .until_it_says("Difficulty");
    assert_eq!(*window.tab().board(), third);
    assert!(log(&window).all().last().unwrap().was_helped, "the editor shows the solution");
}

#[test]
fn the_day_turns_but_not_under_a_puzzle_in_play() {
    let mut window = Window::library();
    on_day::<28>(&mut window)
        .click("Puzzles")
        .click("Play today's puzzle")
        .until_it_says("your rating");
    let monday = board(&window);
    assert_eq!(monday.grid, PuzzleRecipe::daily(date(2026, 12, 28)).generate().board.grid);
    on_day::<29>(&mut window).wait(30.0);
    assert_eq!(board(&window), monday);
    let win = solution(&window);
    window.steps(win).until_it_says("Your streak is 1 day");
    assert!(window.copied_by_click("Copy the result").starts_with("Gridlight 2026-12-28, "));
    window.keys("Escape").until_it_says("A streak of 1 day");
    assert!(window.says("28 December: solved") && window.says("Play today's puzzle"));
}

#[test]
fn a_wrong_move_is_answered_by_its_refutation_and_counts_as_a_second_try() {
    let mut window = Window::library();
    window.click("Puzzles").click("Next puzzle: Tron").until_it_says("0 moves");
    let right = check_board(&board(&window)).winning_moves.unwrap()[0];
    let puzzle = window.app().owners.solo.puzzle().unwrap();
    let wrong = Direction::ALL.into_iter().find(|&way| way != right && puzzle.allows(way));
    window.steps(wrong).until(|window| log(window).all().any(|puzzle| puzzle.was_retried));
    assert!(window.app().owners.solo.puzzle().unwrap().refutation().is_some());
}

#[test]
fn a_solution_that_is_looked_up_by_way_of_the_tron_set_up_counts_as_a_hint() {
    for keys in ["Ctrl+E", "Ctrl+L"] {
        let mut window = Window::library();
        window.click("Puzzles").click("Next puzzle: Tron").until_it_says("0 moves").keys("F5");
        assert!(log(&window).all().all(|puzzle| !puzzle.was_helped));
        window.keys(keys).until_it_says("counts as a hint");
        assert!(log(&window).all().all(|puzzle| puzzle.was_helped));
    }
}

#[test]
fn the_editor_generates_a_puzzle() {
    let mut window = Window::library();
    window.keys("Ctrl+N").click("Puzzle").click("Trail");
    window.until(|window| !window.harness.get_by_label("Create").accesskit_node().is_disabled());
    window.click("Create");
    assert!(window.tab().board().details.trail && window.tab().document.is_modified());
}
