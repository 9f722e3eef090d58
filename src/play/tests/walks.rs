use std::collections::BTreeMap;

use crate::model::Colour;
use crate::model::Direction::{East, North, West};
use crate::model::testing::{grid, live};
use crate::model::{Barrier, Board, Direction, Pos, TileFlags};
use crate::play::attempt::{Attempt, AttemptLabel, KeptAttempt, SoloPlay};
use crate::play::{Errand, Hint, Walk};
use crate::storage::{Recoverable, built_in_boards};

fn walk(picture: &str, sight: usize) -> Walk {
    let mut board = live(picture);
    board.set_sight(sight);
    Walk::new(&board).unwrap()
}

pub fn follow_the_hint(walk: &mut Walk) {
    while let Some(Hint::Go(ways)) = walk.hint() {
        walk.walk(ways[0]);
    }
}

#[test]
fn items_are_picked_up_and_an_exit_wins() {
    let mut walk = walk("Pka2X", 3);
    for way in [North, East, West, East, East, East, East, West] {
        walk.walk(way);
    }
    assert!(walk.has_won());
    assert_eq!((walk.steps_taken(), walk.par()), (6, Some((4, true))));
    assert_eq!(walk.inventory(), BTreeMap::from([(&"Key".into(), 1)]));
    for _ in 0..6 {
        walk.step_back();
    }
    assert_eq!((&walk.in_play().grid, walk.player()), (&grid(".k..X"), Pos::ORIGIN));
}

fn walked(picture: &str, sight: usize, ways: &[Direction]) -> Walk {
    let mut walk = walk(picture, sight);
    for &way in ways {
        walk.walk(way);
    }
    walk
}

#[test]
fn a_door_is_a_wall_until_its_key_is_taken_and_again_after_stepping_back() {
    let mut walk = walked("rPR~X", 3, &[East]);
    assert_eq!(
        (walk.bump(), &walk.in_play().grid),
        (Some(Barrier::Door(Colour::Red)), &grid("r.R~X"))
    );
    walk.walk(West);
    assert_eq!(walk.in_play().grid, grid("..R.X"), "an open door lets sight through");
    walk.step_back();
    walk.walk(East);
    assert_eq!((walk.steps_taken(), walk.inventory().len()), (0, 0));
    let won = walked("rPR~X", 3, &[West, East, East, East, East]);
    assert!(won.has_won() && won.inventory().keys().map(|name| &***name).eq(["Red key"]));
}

#[test]
fn an_exit_is_floor_until_the_last_gem() {
    assert!(!walked("PX*", 3, &[East]).has_won());
    let walk = walked("PX*", 3, &[East, East, West]);
    assert!(walk.has_won() && walk.gems() == (1, 1) && walk.par() == Some((3, true)));
}

#[test]
fn a_torch_a_map_and_a_wrapping_edge_show_more() {
    assert_eq!(walked("Pt~~~~~", 1, &[East]).in_play().grid, grid(".....~~"));
    let mut put_back = walked("~~~~.Pt", 1, &[East]);
    put_back.step_back();
    put_back.walk(West);
    assert_eq!(put_back.in_play().grid, grid("~~~...t"));
    assert_eq!(walked("Pm#~%", 0, &[East]).in_play().grid, grid("..#.#"));
    let mut board = live("P#~~~");
    board.details.wrap = true;
    board.details.sight = 2;
    assert_eq!(Walk::new(&board).unwrap().in_play().grid, grid(".#~.."));
}

#[test]
fn a_click_goes_through_portals_and_respects_arrows() {
    for (picture, goal, end) in
        [("P.@#@..", 6, 6), ("P.@#@..", 2, 5), ("P.<.", 3, 0), ("P.R.", 3, 0)]
    {
        let mut walk = walk(picture, 3);
        click(&mut walk, Pos::new(goal, 0));
        assert_eq!(walk.player(), Pos::new(end, 0), "{picture}");
    }
}

#[test]
fn hints_win_every_built_in_level_at_par() {
    let levels = built_in_boards().iter().filter(|board| board.grid.has_any(TileFlags::EXIT));
    for mut walk in levels.map(|board| Walk::new(board).unwrap()) {
        while !walk.has_won() {
            walk.ask_for_hint().unwrap();
            follow_the_hint(&mut walk);
        }
        assert_eq!(Some((walk.steps_taken(), true)), walk.par());
    }
}

#[test]
fn without_a_player_it_starts_near_the_bottom_left() {
    assert_eq!(walk("... ##. ##.", 3).player(), Pos::new(0, 0));
    assert_eq!(walk("... #.. #..", 3).player(), Pos::new(1, 2));
    assert!(Walk::new(&Board::new(grid("##"))).is_err());
}

#[test]
fn a_click_never_walks_through_the_unknown() {
    let mut walk = walk("P~. .#. ...", 0);
    assert_eq!(Errand::WalkTo(Pos::new(1, 0)).route(&walk), None);
    click(&mut walk, Pos::new(2, 0));
    assert_eq!((walk.steps_taken(), walk.player()), (6, Pos::new(2, 0)));
}

#[test]
fn at_sight_zero_a_tile_opens_when_entered_or_bumped_and_stays_open() {
    let mut walk = walk("P~%~", 0);
    walk.walk(East);
    assert_eq!(walk.in_play().grid, grid("..%~"));
    walk.walk(East);
    walk.step_back();
    assert_eq!(walk.in_play().grid, grid("..#~"));
    walk.restart();
    assert_eq!(walk.in_play().grid, grid(".~%~"));
}

#[test]
fn hints_lead_out_by_the_shortest_way() {
    let mut walk = walk(".P#X .##. ....", 1);
    while !walk.has_won() {
        walk.ask_for_hint().unwrap();
        follow_the_hint(&mut walk);
    }
    assert_eq!(Some((walk.steps_taken(), true)), walk.par());
}

fn click(walk: &mut Walk, goal: Pos) {
    for way in Errand::WalkTo(goal).route(walk).unwrap_or_default() {
        walk.walk(way);
    }
}

#[test]
fn step_back_takes_a_restart_back_but_not_a_hint() {
    let mut walk = walked("Pr~R~X", 0, &[East, East]);
    let before = walk.in_play().clone();
    walk.restart();
    walk.restart();
    walk.ask_for_hint().unwrap();
    walk.walk(East);
    walk.step_back();
    walk.step_back();
    assert_eq!((walk.steps_taken(), walk.in_play(), walk.was_helped()), (2, &before, true));
    assert!(walk.walk(East).is_some() && walk.bump().is_none(), "the key is still held");
}

#[test]
fn an_unfinished_walk_of_version_1_opens_whole() {
    let file = include_bytes!("../../../tests/frozen/unfinished-walk-v1.ron");
    let kept = KeptAttempt::from_bytes(file).unwrap();
    assert_eq!(kept.describe(), "First steps  ·  a walk, at step 2");
    let AttemptLabel { goal, start, actions, is_level, .. } = kept.label.clone();
    let attempt = Attempt::new(kept.chosen(), goal, start, &actions).unwrap();
    let SoloPlay::Walk(walk) = &attempt.play else { panic!("it is no walk") };
    assert_eq!((walk.player(), is_level), (Pos::new(3, 1), true));
}
