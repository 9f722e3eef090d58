use std::cell::RefCell;

use super::*;
use crate::analysis::Report;
use crate::model::testing::{live, moving};
use crate::model::{Area, Board, Direction, Item, LiveItem, Pos};

const TANGLE: &str = "o#.... .$.#$. .P$..o .#o...";

fn rating(board: &Board) -> f64 {
    Report::new(board).difficulty.unwrap().rating()
}

#[test]
fn length_is_not_difficulty() {
    let corridor = moving(&format!("P${}o", ".".repeat(199)));
    let winding = format!("P{0} {1}. .{0} .{1} {0}X", ".".repeat(60), "#".repeat(60));
    assert_eq!([rating(&corridor), rating(&live(&winding))], [1.0; 2]);
    assert!(rating(&moving(TANGLE)) > 2.5);
    assert_eq!(Report::new(&live("P#X")).difficulty, None);
}

fn with_intended(mut board: Board, walk: &str) -> Report {
    board.details.intended = walk.chars().filter_map(Direction::of_letter).collect();
    Report::new(&board)
}

fn about_the_intended(report: &Report) -> Option<&str> {
    report.problems.iter().map(|problem| &*problem.message).find(|text| text.contains("intended"))
}

#[test]
fn a_broken_walk_and_a_shortcut_are_told_but_a_mere_detour_is_not() {
    let said =
        |picture, walk| about_the_intended(&with_intended(moving(picture), walk)).map(String::from);
    assert_eq!(said("P..X ....", "SEEEN"), None);
    assert_eq!(
        said("P#.X ....", "EEE").unwrap(),
        "The intended walk does not win: it stops at (0, 0)"
    );
    let shortcut =
        "A shortcut skips the Red key at (0, 1): it wins in 3, and the intended walk in 5 steps";
    assert_eq!(said("P..X r.R.", "SEEEN").unwrap(), shortcut);
}

#[test]
fn a_shortcut_is_found_though_the_shortest_walk_skips_nothing() {
    let report = with_intended(moving("P/.X .... ...."), "ESSEENN");
    assert!(about_the_intended(&report).unwrap().contains("skips the Switch"));
    assert_eq!((report.steps(), report.shortcut.unwrap().len()), (Some(3), 5));
}

#[test]
fn many_gems_hide_no_shortcut() {
    let (gems, walls) = ("*".repeat(20), "#".repeat(20));
    let board = moving(&format!("P{gems}./.X #{walls}.... #{walls}...."));
    let report = with_intended(board, &("E".repeat(22) + "SSEENN"));
    assert!(about_the_intended(&report).unwrap().contains("skips the Switch"));
}

fn has_problem(board: &Board, words: &str) -> bool {
    Report::new(board).problems.iter().any(|problem| problem.message.contains(words))
}

#[test]
fn a_buried_item_a_door_on_a_portal_and_a_key_behind_a_crate_mislead_no_check() {
    let mut buried = moving("#.<P.X");
    buried.grid.set(Pos::ORIGIN, &LiveItem::Ice.into(), true);
    assert!(has_problem(&buried, "stuck for good"));

    let mut gate = live("P.@#@.. r..#..X");
    gate.grid.set(Pos::new(2, 0), &Item::new("Red door"), true);
    assert!(!has_problem(&gate, "walked round"));

    assert!(!Report::new(&moving("r.$PR2..")).territory.starts_meet);
    assert!(Report::new(&moving("r..PR2..")).territory.starts_meet);
}

#[test]
fn portals_do_not_lead_back_onto_the_tile_that_falls_in() {
    let mut board = moving(".@P@. ##|## ##X##");
    board.grid.set(Pos::new(2, 0), &LiveItem::Switch.into(), true);
    assert_eq!(Report::new(&board).steps(), Some(3));
    board.details.trail = true;
    assert_eq!(Report::new(&board).steps(), None);
}

fn idle(picture: &str) -> Vec<String> {
    let board = moving(picture);
    idle_parts(&board, &Report::new(&board)).into_iter().map(|part| part.name).collect()
}

#[test]
fn what_could_go_is_idle_and_what_shapes_the_solution_is_not() {
    assert_eq!(idle("rP.RX"), [""; 0]);
    assert_eq!(idle("P$.o 0###"), ["The Crate at (0, 1)"]);
    assert_eq!(idle("P.X __# @#@"), ["The Ice at (0, 1)", "The Portal 1 at (0, 2)"]);
    assert_eq!(idle("P..X #.## #..# #..#"), ["The room at (1, 2)"]);
    assert_eq!(idle("P|X ..."), [""; 0]);
    assert!(!idle("P.@.X#.@ .###.#.. .......#").contains(&"The room at (6, 0)".into()));
}

#[test]
fn each_suggestion_is_harder_as_it_says_and_keeps_inside_the_selection() {
    let board = moving("P..... .$.... ....$. ..o... ...o..");
    let found = RefCell::new(Vec::new());
    let within = Area::between(Pos::new(1, 0), Pos::new(4, 4));
    suggest(&board, within, |suggestion| found.borrow_mut().push(suggestion)).unwrap();
    assert!(found.borrow().len() >= 3);
    for Suggestion { grid, difficulty, .. } in found.take() {
        assert!(
            board
                .grid
                .differences(&grid)
                .into_iter()
                .flat_map(|span| span.positions())
                .all(|pos| within.contains(pos))
        );
        assert!(
            rating(&board.with_grid(grid)) == difficulty.rating()
                && difficulty.rating() > rating(&board)
        );
    }
    assert!(suggest(&live("P#X"), within, drop).is_err());
}
