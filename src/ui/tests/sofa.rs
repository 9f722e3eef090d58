//! A match from launch to its result, without a mouse.

use egui::{Event, Key, Modifiers};

use super::riding::FIELD;
use super::window::{Window, press};
use crate::devices::PadAction;
use crate::model::Direction::{East, North, South, West};
use crate::model::{BotLevel, Pace, Preset, Seat};
use crate::play::Phase;
use crate::rules::{Driver, Move, Rules};

impl Window {
    fn drivers(&self) -> Vec<Driver> {
        self.app()
            .owners
            .matches
            .draft
            .setup
            .riders
            .iter()
            .map(|rider| rider.driver.clone())
            .collect()
    }

    fn rules(&self) -> Rules {
        self.live().game().round.position().rules()
    }

    fn under_way(&mut self) -> &mut Self {
        self.until(|window| window.app().owners.matches.is_under_way())
    }

    fn pad(&mut self, action: PadAction) -> &mut Self {
        for event in self.harness.state_mut().take_pad(action) {
            self.send(event);
        }
        self.settle()
    }
}

#[test]
fn from_launch_to_four_people_takes_ten_arrows_and_enters_or_five_keys_of_their_own() {
    for keys in ["Enter Down Down Down Left Down Right Down Right Enter", "Enter / I T Enter"] {
        let mut window = Window::library();
        window.settle().keys(keys).under_way();
        let riders = &window.live().game().riders;
        assert!(riders.len() == 4 && riders.iter().all(|rider| rider.driver.is_human()), "{keys}");
    }
}

#[test]
fn whoever_joins_steers_with_the_keys_that_they_pressed() {
    let mut window = Window::editing(FIELD);
    window.settings().setup.pace = Pace::TurnByTurn;
    window.keys("F5 G Enter").under_way().keys("S Up I F");
    window.has_ridden(Seat::FIRST, &[South]).has_ridden(Seat::SECOND, &[West]);
}

#[test]
fn the_arrows_choose_the_board_the_kind_of_rider_and_the_rules() {
    let mut window = Window::library();
    window.settle().keys("Enter Down Right").until_it_says("Board: Pillars");
    window.keys("Down Down Right Right Down Down Right Enter").under_way();
    assert_eq!(window.drivers(), [Driver::Human, Driver::Bot(BotLevel::Hard)]);
    assert_eq!(window.rules().extras().preset(), Some(Preset::Arcade));
    assert_eq!(window.live().game().round.board().name(), Some("Pillars"));
}

#[test]
fn the_arrows_reach_every_card_and_escape_leads_back() {
    let mut window = Window::library();
    window
        .settle()
        .keys("Down Down Right Right Right Down Down Down Left Left Enter")
        .until_it_says("Race: on");
    assert_eq!(window.app().owners.matches.draft.board().title, "Photo finish");
    assert!(window.keys("Escape").says("Quick match") && window.says("Play Photo finish"));
    window
        .keys("Down Down Up Up Enter Enter")
        .under_way()
        .keys("Ctrl+U Escape")
        .until_it_says("Paused");
    assert!(window.keys("Up Enter").says("Quick match"));
}

#[test]
fn a_pad_works_the_menus_joins_steers_boosts_and_pauses() {
    let mut window = Window::library();
    window.settle().harness.state_mut().owners.matches.draft.setup.extras = Preset::Arcade.into();
    window.pad(PadAction::Joined(0)).pad(PadAction::Action(0, true)).pad(PadAction::Joined(1));
    window
        .pad(PadAction::Steer(0, South))
        .until_it_says("Board: Open grid")
        .pad(PadAction::Start)
        .under_way();
    window
        .pad(PadAction::Steer(1, North))
        .pad(PadAction::Action(1, true))
        .until(|window| window.tick() > 0);
    assert_eq!(window.live().game().round.moves(Seat::SECOND)[0], Move::Boost(North, North));
    assert_eq!(window.pad(PadAction::Start).live().phase(), Phase::Paused);
}

#[test]
fn the_quick_buttons_play_quick_and_the_set_up_remembers_their_riders() {
    let mut window = Window::editing(FIELD);
    window.settings().setup.extras = Preset::Arcade.into();
    window.keys("F5 Up Enter").under_way();
    assert_eq!(window.rules().extras().preset(), Some(Preset::Quick));
    assert_eq!(window.keys("Ctrl+U").wait(1.0).drivers(), [Driver::Human, Driver::Human]);
    let mut window = window.restarted();
    assert_eq!(window.keys("F5").drivers(), [Driver::Human, Driver::Human]);
    assert_eq!(window.settings().setup.extras, Preset::Arcade.into());
}

#[test]
fn a_board_brings_its_starts_and_its_rules_and_takes_them_away_again() {
    let mut window = Window::editing("P...3 ..... 4...2");
    assert_eq!(window.keys("F5").drivers().len(), 4);
    window
        .keys("F3")
        .click("Search")
        .type_text("photo")
        .click("Play Photo finish")
        .until_it_says("Race: on");
    assert_eq!(window.drivers().len(), 2);
    assert!(window.click("1 player").under_way().rules().race && !window.settings().setup.race);
}

#[test]
fn another_board_in_mid_match_keeps_the_score_unless_a_new_match_is_asked_for() {
    for (keys, score) in [("Enter", "0 : 1"), ("Up Enter", "0 : 0")] {
        let mut window = Window::riding(Pace::TurnByTurn);
        window
            .keys("W Left W Left Ctrl+U Down Right")
            .until_it_says("Go on here at 0 : 1")
            .keys(keys)
            .under_way();
        let game = window.live().game();
        assert_eq!((game.score().as_str(), game.round.board().name().is_some()), (score, true));
    }
}

#[test]
fn lost_rounds_wait_for_enter_and_the_match_ends_on_its_result() {
    let mut window = Window::riding(Pace::TilesPerSecond(40));
    for round in 1..=3 {
        window.ride_until(|window| window.live().game().round_number == round).keys("W");
    }
    window.until_it_says("Rematch");
    assert!(
        ["Player 2 wins the match", "Round 3", "Player 1 hit the edge", "MATCHES WON"]
            .iter()
            .all(|text| window.says(text))
    );
    window.keys("Down Enter").under_way();
    let game = window.live().game();
    assert_eq!((game.score().as_str(), game.round.board().name().is_some()), ("0 : 0", true));
}

#[test]
fn after_a_draw_the_next_round_starts_by_itself() {
    Window::riding(Pace::TurnByTurn)
        .keys("W Down W Down")
        .until(|window| window.live().game().round_number == 2);
}

#[test]
fn escape_holds_the_next_round_back() {
    let mut window = Window::riding(Pace::TurnByTurn);
    window.keys("W Left W Left Escape").wait(5.0);
    assert!(window.live().has_ended());
    assert_eq!(window.keys("Enter").live().game().round_number, 2);
}

#[test]
fn full_screen_has_only_the_board_and_large_scores_until_a_pause() {
    let mut window = Window::riding(Pace::TurnByTurn);
    window
        .harness
        .input_mut()
        .viewports
        .values_mut()
        .for_each(|viewport| viewport.fullscreen = Some(true));
    assert!(!window.settle().says("File") && !window.says("Pause") && window.says("Player 10"));
    assert!(window.keys("Escape").says("Resume"));
}

#[test]
fn two_keys_steer_and_a_boost_lasts_while_its_key_is_held() {
    let mut window = Window::editing(FIELD);
    let settings = window.settings();
    settings.steers_by_two_keys = [true; 4];
    settings.setup.pace = Pace::TurnByTurn;
    settings.setup.extras = Preset::Arcade.into();
    window.keys("F5 / Enter").under_way().frame(vec![press(Key::Q, Key::Q)]);
    window.keys("W Up");
    window.frame(vec![Event::Key {
        key: Key::Q,
        physical_key: None,
        pressed: false,
        repeat: false,
        modifiers: Modifiers::NONE,
    }]);
    window.keys("S D Right").has_ridden(Seat::SECOND, &[West, North]);
    assert_eq!(
        window.live().game().round.moves(Seat::FIRST),
        [Move::Boost(East, East), Move::Ride(South)]
    );
}

#[test]
fn keys_stored_by_an_older_gridlight_shadow_no_shortcut() {
    let mut window = Window::editing("P.. ...");
    window.settings().keys[0] = ["ControlLeft", "R", "S", "A"].map(String::from);
    window
        .keys("F6")
        .until_it_says("0 steps")
        .keys("S")
        .frame(vec![press(Key::ControlLeft, Key::ControlLeft)]);
    assert!(window.settle().says("1 step") && window.keys("R").says("0 steps"));
}
