//! Teams, handicaps, names, a cup and the standings, without a mouse.

use super::riding::FIELD;
use super::window::Window;
use crate::model::Direction::{East, North, South, West};
use crate::model::{Pace, Seat};
use crate::rules::{Handicap, Teams};

impl Window {
    /// Moves the menu's focus down to the row that is described so.
    #[track_caller]
    fn row(&mut self, start: &str) -> &mut Self {
        for _ in 0..40 {
            if self.says(&format!(". {start}")) {
                return self;
            }
            self.keys("Down");
        }
        panic!("there is no row {start:?}");
    }

    fn name(&mut self, row: &str, name: &str) -> &mut Self {
        self.row(row).keys("Enter").type_text(name).keys("Enter")
    }

    fn start_the_match(&mut self) -> &mut Self {
        self.row("Start").keys("Enter").until(|window| window.app().owners.matches.is_under_way())
    }
}

#[test]
fn teams_and_a_handicap_are_set_up_shown_and_dropped_by_a_quick_match() {
    let mut window = Window::editing(FIELD);
    window.keys("F5 / I T").row("Teams, handicaps").keys("Enter").row("Teams: none").keys("Right");
    window.row("Head start").keys("Right").row("Rescues").keys("Right Right").start_the_match();
    let game = window.live().game();
    assert_eq!((game.teams(), game.score()), (Teams::new(&[1, 1, 2, 2]), "1 : 0".into()));
    assert_eq!(game.rider(Seat::FIRST).handicap, Handicap { head_start: 1, rescues: 2, boost: 0 });
    assert!(window.says("1 point head start, 2 rescues"));

    assert!(window.keys("Ctrl+U").says("Teams: 1 + 2 against 3 + 4"));
    window.command("2 players").until(|window| window.live().game().riders.len() == 2);
    assert!(!window.live().game().has_handicaps());
}

#[test]
fn a_name_takes_its_keys_and_its_colour_to_another_seat_in_another_run() {
    let mut window = Window::editing(FIELD);
    window.settings().setup.pace = Pace::TurnByTurn;
    window.keys("F5 I").row("Teams, handicaps").keys("Enter").row("Just for").keys("Right");
    window.name("Name", "Ben").row("Colour").keys("Left Left").start_the_match();
    window.keys("S I").has_ridden(Seat::FIRST, &[South]).has_ridden(Seat::SECOND, &[North]);

    let mut window = window.restarted();
    window.until(|window| window.app().owners.documents.tabs.active().is_some());
    window.keys("F5").row("Rider 2").keys("Right Left").row("Teams, handicaps").keys("Enter");
    window.row("Name").keys("Right").start_the_match();
    window.keys("L A").has_ridden(Seat::FIRST, &[East]).has_ridden(Seat::SECOND, &[West]);
    let riders = window.live().game().riders.clone();
    assert_eq!((riders[0].name.as_str(), window.settings().colours(&riders)[0]), ("Ben", 3));
}

#[test]
fn a_cup_of_five_is_played_through_a_restart_and_ends_in_the_standings() {
    let mut window = Window::library();
    window.settings().setup.pace = Pace::TurnByTurn;
    window.settings().setup.extras = Default::default();
    window.settle().keys("Enter").row("Cup").keys("Enter").row("Kind").keys("Right");
    for (number, name) in (1..).zip(["Ann", "Ben", "Cy", "Di", "Ed"]) {
        window.name(&format!("Rider {number}"), name);
    }
    window.row("First to").keys("Left").row("Start the cup").keys("Enter");
    for number in 1..=4 {
        if number == 3 {
            window = window.restarted();
            window.until_it_says("The cup: ").keys("Left Enter");
        }
        window.until_it_says(&format!("match {number} of 4, on Open grid")).comes_to_rest();
        let sets = window.app().owners.matches.next_in_cup().unwrap().key_sets();
        let owners = [0, 1].map(|set| sets.owner(set));
        assert!(
            owners[0] != owners[1] && window.says("WASD") && window.says("arrows"),
            "{owners:?}"
        );
        window.keys("Enter").until(|window| window.app().owners.matches.is_under_way());
        while !window.live().has_ended() {
            window.keys("W Up");
        }
        window.until_it_says("Back to the cup").keys("Enter");
    }
    assert!(window.says("wins the cup") && window.says("Final"));
    window
        .wait(6.0)
        .comes_to_rest()
        .row("Standings")
        .keys("Enter F2")
        .type_text("Champ")
        .keys("Enter");
    assert!(window.comes_to_rest().says("Champ beat") && window.says("Name: Champ"));
    window.row("Take back this match").keys("Enter Enter Escape").until_it_says("Next: Final");
}
