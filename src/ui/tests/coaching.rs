use super::window::Window;
use crate::model::{BotLevel, Pace, Seat};
use crate::play::{Analysis, Phase};
use crate::rules::Outcome;
use crate::ui::command::View;

const TWO_ROOMS: &str = "...P............ ################ 2.........###### ################";

/// The first of two people turns into the smaller room, and so loses the first round. The second
/// waits for its first moves.
fn lost_round() -> Window {
    let mut window = Window::editing(TWO_ROOMS);
    window.settings().setup.pace = Pace::TurnByTurn;
    window.keys("F5").click("2 players").until(|window| window.app().owners.matches.is_under_way());
    window.keys("A Right").until(|window| window.live().phase() == Phase::Over);
    window.until_it_says("The turning point was tick 1, where Player 1 went west");
    assert_eq!(window.wait(10.0).live().game().round_number, 1);
    window.keys("Enter").until(|window| window.live().phase() == Phase::Running);
    window
}

#[test]
fn one_key_goes_to_where_the_round_turned_and_trying_again_leaves_the_score() {
    let mut window = lost_round();
    window.keys("C").until_it_says("a blunder that cost 100% of the win");
    assert!(window.says("West shuts you into 3 tiles; East keeps 12") && window.says("inaccuracy"));
    window.keys("Enter A Right").until_it_says("West does not hold");
    window.keys("Enter D Right").until_it_says("East holds, at 100%");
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

fn analysis(window: &Window) -> &Analysis {
    window.app().owners.analysis.as_ref().unwrap()
}

fn place(window: &Window) -> (usize, usize) {
    let here = analysis(window).study().bookmark();
    (here.line, here.tick)
}

#[test]
fn the_analysis_board_branches_comes_back_and_leaves_the_match_alone() {
    let mut window = lost_round();
    let game = window.live().game().clone();
    window.keys("C").until_it_says("a blunder").keys("Ctrl+L").until_it_says("E 100%  ·  W 0%");
    assert!(window.keys("Up Right").says("Tick 1: Player 2 to move"));
    assert_eq!(place(window.keys("Right")), (1, 1));
    assert_eq!(place(window.keys("M")), (0, 0));
    // The moves that were played make no line of their own.
    assert_eq!(place(window.keys("Left Right")), (0, 1));
    assert_eq!(place(window.keys("PageDown Backspace Period")), (1, 1));
    window.keys("Escape").until_it_says("a blunder");
    assert_eq!(*window.live().game(), game);
}

#[test]
fn a_board_is_analysed_from_the_editor_with_a_bot_in_a_seat() {
    let mut window = Window::editing("P....... ........ ........ .......2");
    window.keys("Ctrl+L 2 B Right").until(|window| place(window).1 == 1);
    assert_eq!(analysis(&window).bot(Seat::SECOND), Some(BotLevel::Champion));
    window.keys("Space").until(|window| place(window).1 == 2);
    window.until_it_says("The dots are the best line");
    assert_eq!(window.keys("Escape").app().views.shown(), View::Editor);
}

#[test]
fn after_a_match_the_commonest_mistake_leads_to_its_positions() {
    let mut window = Window::editing(TWO_ROOMS);
    let setup = &mut window.settings().setup;
    setup.pace = Pace::TurnByTurn;
    setup.first_to = 1;
    window.keys("F5 Enter").until(|window| window.app().owners.matches.is_under_way());
    window
        .keys("A")
        .until_it_says("The commonest mistake of Player 1: choosing the smaller room, 1 time");
    window.click("Those moves as puzzles").until_it_says("Find the best move");
    assert!(analysis(window.wait(1.0)).thought().is_none());
    window.keys("A").until_it_says("West does not hold").until(|window| place(window).1 == 1);
    window.keys("Backspace D").until_it_says("East holds");
}

#[test]
fn a_rival_for_me_goes_down_a_rank_after_a_loss() {
    let mut window = Window::editing("P......# ........ ........ #......2");
    window.settings().setup.pace = Pace::TilesPerSecond(40);
    window.settings().rival = Some(8.into());
    let rival = |window: &Window| window.live().game().rider(Seat::SECOND).driver.to_string();
    window
        .keys("F5")
        .click("A rival for me")
        .until(|window| window.app().owners.matches.is_under_way());
    assert_eq!(rival(&window), "rank-8");
    window
        .ride_until(|window| window.says("Bot 2 wins the match. Rematch"))
        .click("A rival for me");
    window.until(|window| rival(window) == "rank-7");
}
