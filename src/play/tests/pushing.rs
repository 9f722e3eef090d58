//! Walks on which things move.

use super::walks::follow_the_hint;
use crate::model::Direction::{East, South, West};
use crate::model::testing::moving;
use crate::model::{Direction, LiveItem, Pos};
use crate::play::{Errand, Hint, SoundCue, Walk, lurd};
use crate::rules::{Position, Rules};

fn walk(picture: &str) -> Walk {
    Walk::new(&moving(picture)).unwrap()
}

fn route(picture: &str, errand: Errand) -> Option<String> {
    errand.route(&walk(picture)).map(Direction::spell)
}

#[test]
fn each_kind_of_step_has_its_sound_and_all_can_be_taken_back() {
    let mut walk = walk("P$.o#. ../_*. ._.,.X");
    let before = walk.in_play().clone();
    let sounds =
        [East, East, South, East, South, West, West, West].map(|way| walk.walk(way).unwrap());
    use SoundCue::{Fill, Push, Slide, Step, Switch, Take};
    assert_eq!(sounds, [Push, Fill, Switch, Take(LiveItem::Gem), Step, Step, Step, Slide]);
    assert_eq!(walk.walk(East), Some(Slide));
    assert_eq!(walk.walk(East), Some(SoundCue::Bump));
    (0..walk.steps_taken()).for_each(|_| walk.step_back());
    assert_eq!((walk.in_play(), walk.state()), (&before, &walk.level().opening()));
}

#[test]
fn par_comes_later_and_reaches_every_clone() {
    let walk = walk("P$.o");
    let clone = walk.clone();
    assert_eq!(clone.par(), None);
    walk.search_for_par()();
    assert_eq!(clone.par(), Some((2, true)));
}

#[test]
fn a_hint_leads_to_the_next_push_and_a_lost_walk_to_its_last_chance() {
    let mut walk = walk("P.$.o. ......");
    walk.ask_for_hint().unwrap();
    assert_eq!(walk.hint(), Some(&Hint::Go(vec![East, East])));
    follow_the_hint(&mut walk);
    assert_eq!(lurd::write(&walk), "rR");

    let mut lost = self::walk("P$.. .... .o..");
    for way in [East, South, West] {
        lost.walk(way);
    }
    assert_eq!(lost.ask_for_hint(), Err("This board cannot be won"));
    let mut lost = self::walk(".... P$.. .o.. ....");
    for way in [East, East, South, West] {
        lost.walk(way);
    }
    lost.ask_for_hint().unwrap();
    assert_eq!(lost.hint(), Some(&Hint::GoBack(3)));
}

#[test]
fn a_click_disturbs_nothing_on_its_way() {
    let to_the_right = Errand::WalkTo(Pos::new(2, 0));
    for obstacle in ['$', '/', ','] {
        assert_eq!(
            route(&format!("P{obstacle}.. ...X"), to_the_right).unwrap().len(),
            4,
            "{obstacle}"
        );
        assert_eq!(route(&format!("P{obstacle}.X"), to_the_right), None);
    }
    assert_eq!(route("P$.X", Errand::WalkTo(Pos::new(1, 0))).unwrap(), "E");
}

#[test]
fn a_drag_pushes_that_crate_and_no_other() {
    let drag = Errand::PushCrate { from: Pos::new(1, 1), to: Pos::new(2, 2) };
    assert_eq!(route(".... P$.. ...o", drag).unwrap(), "ENES");
    assert_eq!(route("#$$. P$.. ...o", drag), None);
}

#[test]
fn lurd_is_read_as_people_write_it() {
    assert_eq!(lurd::read("2r D\n2(lU)").map(Direction::spell).unwrap(), "EESWNWN");
    assert_eq!([lurd::read("hello"), lurd::read("")], [None, None]);
}

#[test]
fn a_signpost_speaks_to_whoever_stands_on_it_and_stays() {
    let mut board = moving("P..X");
    board.grid.set(Pos::new(1, 0), &LiveItem::signpost_saying("Go on"), true);
    let mut walk = Walk::new(&board).unwrap();
    let said = [East, East, West].map(|way| walk.walk(way).and(walk.signpost().map(String::from)));
    assert_eq!(said, [Some("Go on".into()), None, Some("Go on".into())]);
}

#[test]
fn in_tron_crates_and_gates_are_obstacles_and_a_plate_is_a_key() {
    let board = moving("$|:_,/o=R");
    let position = Position::new(&board, &[Pos::new(2, 0), Pos::new(7, 0)], Rules::CLASSIC);
    assert_eq!(position.state().dump(), "xx*....*.");
    assert!(position.in_play().step_rules().can_stand_on(Pos::new(8, 0)));
}
