use egui::epaint::RectShape;
use egui::{Event, Key, Shape, Stroke};

use super::window::{Window, press};
use crate::model::Direction::{East, North, South, West};
use crate::model::{BotLevel, Direction, Pace, Seat, TileFlags};
use crate::palette::Palette;
use crate::play::Phase;
use crate::rules::Move;
use crate::storage::Setup;

pub const FIELD: &str =
    "............ .P.......... ............ ............ ..........2. ............";

impl Window {
    pub fn riding(pace: Pace) -> Self {
        let mut window = Self::editing(FIELD);
        window.settings().setup.pace = pace;
        window
            .keys("F5")
            .click("2 players")
            .until(|window| window.app().owners.matches.is_under_way());
        window
    }

    pub fn tick(&self) -> usize {
        self.live().game().round.position().tick()
    }

    #[track_caller]
    pub fn has_ridden(&mut self, seat: Seat, ways: &[Direction]) -> &mut Self {
        let moves: Vec<Move> = ways.iter().copied().map(Move::Ride).collect();
        assert_eq!(self.live().game().round.moves(seat), moves);
        self
    }
}

#[test]
fn keys_steer_by_their_place_and_two_in_one_frame_both_count() {
    let mut window = Window::riding(Pace::TilesPerSecond(2));
    window.until(|window| window.tick() == 1);
    // On a French keyboard, the key in the place of A is labelled Q.
    window.frame(vec![
        press(Key::S, Key::S),
        press(Key::Q, Key::A),
        press(Key::ArrowUp, Key::ArrowUp),
    ]);
    window.until(|window| window.tick() == 3);
    window
        .has_ridden(Seat::FIRST, &[East, South, West])
        .has_ridden(Seat::SECOND, &[West, North, North]);
}

#[test]
fn losing_the_focus_or_leaving_the_view_pauses_and_resuming_counts_down() {
    let mut window = Window::riding(Pace::TilesPerSecond(2));
    window.until(|window| window.tick() == 1).send(Event::WindowFocused(false)).wait(2.0);
    assert_eq!((window.live().phase(), window.tick()), (Phase::Paused, 1));
    window.send(Event::WindowFocused(true)).keys("Space");
    assert!(matches!(window.live().phase(), Phase::Countdown(_)));
    window.keys("F3").wait(4.0).keys("F5");
    assert_eq!((window.live().phase(), window.tick()), (Phase::Paused, 1));
}

#[test]
fn after_an_edit_the_match_resumes_or_restarts_with_its_score() {
    let mut window = Window::riding(Pace::TurnByTurn);
    window.keys("W Left W Left Enter D Left Escape F4").click_tile((5, 3)).keys("F5");
    window.click("Go on with the old board").keys("Escape");
    assert!(window.says("Resume") && window.tick() == 1);
    window.keys("F4 F5").until_it_says("Ride the edited board");
    window.keys("Enter").until(|window| window.tick() == 0);
    let game = window.live().game();
    assert_eq!((game.score().as_str(), game.round.board()), ("0 : 1", window.tab().board()));
}

#[test]
fn a_replay_is_stepped_tried_again_and_edited() {
    let mut window = Window::riding(Pace::TurnByTurn);
    window
        .keys("D Left W Left W Left Ctrl+R End Left Left")
        .click("More")
        .wait(0.3)
        .click("Edit this position");
    window.shows("............ .aP......... ............ ............ .........2b. ............");
    window
        .click("Close board at tick 1")
        .click("Don't save")
        .keys("F5 Ctrl+R Home Right Enter S Up");
    window.has_ridden(Seat::FIRST, &[East, South]);
    assert_eq!(window.live().game().score(), "0 : 0");
}

#[test]
fn the_match_is_saved_whole_from_its_replay_and_analysed_with_its_moves_as_the_main_line() {
    let mut window = Window::riding(Pace::TurnByTurn);
    window.keys("D Left S Up");
    let ridden = window.live().game().clone();
    window.keys("Ctrl+L");
    let analysis = window.app().owners.analysis.as_ref().unwrap();
    assert_eq!(analysis.study().main_line(), &ridden.round);

    window.keys("Escape Ctrl+R Home Ctrl+S Enter").until_it_says("Saved board-game");
    let mut window = Window::start(window.home.clone(), crate::ui::Launch::Open(Vec::new()));
    window.until_it_says("Resume board-game").click("Resume board-game").until_it_says("Paused");
    assert_eq!(window.live().game(), &ridden);
}

#[test]
fn a_saved_game_shows_in_the_library_and_resumes_exactly() {
    let mut window = Window::riding(Pace::TurnByTurn);
    window.keys("D Left S Up Ctrl+S Enter");
    let saved = window.live().game().clone();
    let mut window = Window::start(window.home.clone(), crate::ui::Launch::Open(Vec::new()));
    window.until_it_says("Resume board-game").click("Resume board-game").until_it_says("Paused");
    assert_eq!(window.live().game(), &saved);
}

#[test]
fn keys_are_rebound_and_a_clash_is_refused() {
    let mut window = Window::editing(FIELD);
    window.keys("F5").harness.set_size(egui::vec2(900.0, 900.0));
    window.settle().click("Keys");
    window.click("North key of set 1").keys("Up").until_it_says("already in key set 2");
    window.click("North key of set 1").keys("Enter").until_it_says("is a shortcut");
    window.click("North key of set 1").frame(vec![press(Key::ControlLeft, Key::ControlLeft)]);
    window.until_it_says("make shortcuts of other keys");
    for key in ["H", "Backspace"] {
        window
            .click("North key of set 1")
            .keys(key)
            .until_it_says(&format!("{key} is a shortcut in Explore"));
    }
    window.click("North key of set 1").keys("E");
    assert_eq!(window.settings().keys[0], ["E", "D", "S", "A"]);
}

#[test]
fn another_board_of_the_same_name_does_not_go_back_to_the_match() {
    let mut window = Window::library();
    window.keys("Ctrl+N Enter F5 Enter").until(|window| window.app().owners.matches.is_under_way());
    window.keys("Ctrl+E Enter F5 Ctrl+E");
    assert_eq!(
        window.app().owners.documents.tabs.all().len(),
        1,
        "Ctrl+E goes to the board's own tab"
    );
    window.keys("Ctrl+N Enter F5");
    assert!(window.says("2 players") && window.says("Back to the match"));
}

#[test]
fn the_library_offers_to_continue_the_last_runs_match() {
    let mut window = Window::riding(Pace::TurnByTurn);
    let left = window.keys("D Left S Up").live().game().clone();
    let mut window = window.restarted();
    window.until_it_says("Unfinished matches").click("Continue").until_it_says("Paused");
    assert_eq!(window.live().game(), &left);
    window.keys("Enter S Up").has_ridden(Seat::FIRST, &[East, South, South]);
    window.keys("F3").click("Unfinished matches").click("Give up the match on board").keys("F5");
    assert!(window.says("2 players") && !window.says("Back to the match"));
}

impl Window {
    /// Two people who take turns, with these switches of the set-up flipped.
    fn taking_turns_on(picture: &str, switches: &[&str]) -> Self {
        let mut window = Self::editing(picture);
        window.settings().setup = Setup { pace: Pace::TurnByTurn, ..Setup::two_players() };
        window.keys("F5");
        for switch in switches {
            window.click(switch);
        }
        window.click("Start").until(|window| window.app().owners.matches.is_under_way());
        window
    }

    /// The rectangles of the last frame.
    fn rectangles(&self) -> impl Iterator<Item = &RectShape> {
        self.harness.output().shapes.iter().filter_map(|clipped| match &clipped.shape {
            Shape::Rect(rectangle) => Some(rectangle),
            _ => None,
        })
    }
}

#[test]
fn fog_covers_the_hidden_tiles_until_a_rider_comes_near_unless_it_is_switched_off() {
    let picture = "P~~~~~~~~~~~ ############ 2...........";
    let covered = |window: &Window| {
        window.live().game().round.position().in_play().grid.count(TileFlags::HIDDEN)
    };
    let mut window = Window::taking_turns_on(picture, &[]);
    assert_eq!(covered(&window), 8);
    assert_eq!(covered(window.keys("D Right D Right")), 6);
    assert_eq!(covered(&Window::taking_turns_on(picture, &["Fog: on"])), 0);
}

#[test]
fn in_a_race_the_first_on_the_exit_wins_and_otherwise_it_is_floor() {
    let picture = "P.X..... ........ 2.......";
    let mut window = Window::taking_turns_on(picture, &["Race: off"]);
    assert_eq!(window.keys("D Right D Right").live().game().score(), "1 : 0");
    assert!(window.says("Player 1 wins"));
    let mut window = Window::taking_turns_on(picture, &[]);
    assert_eq!(window.keys("D Right D Right").live().game().round.position().outcome(), None);
}

#[test]
fn a_match_against_a_bot_is_played_to_its_result_and_counted() {
    let mut window = Window::editing(FIELD);
    window.settings().setup.pace = Pace::TilesPerSecond(40);
    window.keys("F5").click("1 player").ride_until(|window| window.says("Rematch"));
    let game = window.live().game();
    let winner = game.match_winner().unwrap();
    assert!(
        window.says(&format!("{} wins the match", game.title(winner))) && game.points(winner) == 3
    );
    let tallies = window.app().owners.progress.get().tallies();
    let won = u32::from(winner == Seat::FIRST);
    assert!(tallies.map(|(level, tally)| (level, tally.won, tally.lost)).eq([(
        BotLevel::Easy,
        won,
        1 - won
    )]));
}

#[test]
fn on_a_large_board_each_person_has_a_pane_in_their_colour() {
    let frames = |window: &Window| {
        let frame = |seat| {
            let stroke = Stroke::new(2.5, Palette::dark().rider(seat).solid());
            window.rectangles().find(|shape| shape.stroke == stroke).map(|shape| shape.rect)
        };
        frame(Seat::FIRST).zip(frame(Seat::SECOND))
    };
    assert_eq!(frames(&Window::taking_turns_on(FIELD, &[])), None);
    let large = format!("{} ", ".".repeat(200)).repeat(200);
    let (left, right) = frames(&Window::taking_turns_on(&large, &[])).unwrap();
    assert!(left.right() <= right.left() && left.size() == right.size() && left.width() > 250.0);
}
