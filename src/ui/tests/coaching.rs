use super::window::Window;
use crate::model::{Pace, Seat};
use crate::play::Phase;
use crate::rules::Outcome;

/// The first of two people turns into the smaller room, and so loses the first round. The second
/// waits for its first moves.
fn lost_round() -> Window {
    let mut window =
        Window::editing("...P............ ################ 2.........###### ################");
    window.settings().setup.pace = Pace::TurnByTurn;
    window.keys("F5").click("2 players").until(|window| window.app().owners.matches.is_under_way());
    window.keys("A Right").until(|window| {
        window.live().game().round_number == 2 && window.live().phase() == Phase::Running
    });
    window.until_it_says("The turning point was tick 1, where Player 1 went west");
    window
}

#[test]
fn one_key_goes_to_where_the_round_turned_and_trying_again_leaves_the_score() {
    let mut window = lost_round();
    window.keys("C").until_it_says("a blunder that cost 100% of the win. East was better");
    window.keys("Enter A Right").until_it_says("west does not hold");
    window.keys("Enter D Right").until_it_says("east holds, at 100%");
    for _ in 0..12 {
        window.keys("D Right");
    }
    assert_eq!(window.live().game().round.position().outcome(), Some(Outcome::Win(Seat::FIRST)));
    let live = window.wait(5.0).keys("Escape").live();
    assert_eq!((live.game().score().as_str(), live.phase()), ("0 : 1", Phase::Paused));
    assert_eq!(
        window.app().owners.matches.unfinished.all().next().unwrap().play.game.score(),
        "0 : 1"
    );
}

#[test]
fn an_earlier_round_can_be_reviewed_mark_by_mark() {
    let mut window = lost_round();
    window.keys("W Up Ctrl+R PageUp End").until_it_says("The turning point was tick 1");
    assert!(window.keys("Up").says("Player 1 went west, a blunder") && window.says("0 of 1"));
    assert!(window.keys("PageDown").says("Round 2"));
}
