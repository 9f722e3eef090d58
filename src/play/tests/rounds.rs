use std::time::Duration;

use crate::formats::{self, Content, Hints};
use crate::job::Jobs;
use crate::model::Direction::{self, East, North, South, West};
use crate::model::testing::grid;
use crate::model::{Board, BotLevel, Grid, Pace, Pos, Preset, Seat};
use crate::play::arena::rematch;
use crate::play::practice::Practice;
use crate::play::*;
use crate::rules::{Driver, Game, Move, Outcome, Rider, Round, Rules};
use crate::storage::Setup;

const TICK: Duration = Duration::from_millis(125);

fn live(grid: Grid, setup: &Setup) -> LiveRound {
    LiveRound::new(
        Study::new(Arena::new(Board::new(grid), setup.riders.len()).unwrap().game(setup)),
        setup.key_sets(),
        setup.waits_for_programs,
    )
    .unwrap()
}

fn resumed(game: Game) -> LiveRound {
    LiveRound::new(Study::new(game), Setup::two_players().key_sets(), false).unwrap()
}

/// Two people on a wide board, after their first step, which the first made eastwards.
fn under_way() -> LiveRound {
    under_way_by(Preset::Quick)
}

fn under_way_by(preset: Preset) -> LiveRound {
    let mut grid = Grid::new(60, 40).unwrap();
    grid.move_start(Seat::FIRST, Some(Pos::new(10, 10)));
    grid.move_start(Seat::SECOND, Some(Pos::new(58, 38)));
    let mut live = live(grid, &Setup { extras: preset.into(), ..Setup::two_players() });
    ticks(&mut live, 24);
    assert_eq!(moves(&live), [East]);
    live
}

fn ticks(live: &mut LiveRound, count: usize) {
    for _ in 0..count {
        live.advance(TICK);
    }
}

fn press(live: &mut LiveRound, keys: &[Direction]) {
    for &key in keys {
        live.steer(Seat::FIRST, key);
    }
}

fn moves(live: &LiveRound) -> Vec<Direction> {
    let made = live.game().round.moves(Seat::FIRST).iter();
    made.flat_map(|made| [made.first(), made.extra()]).flatten().collect()
}

fn play_out(live: &mut LiveRound) {
    while !live.has_ended() {
        live.advance(TICK);
    }
}

#[test]
fn a_rider_sets_off_along_its_longest_run_unless_steered_in_the_countdown() {
    for (keys, first_move) in [(&[][..], East), (&[West], West), (&[North, South], South)] {
        let mut live = live(grid("...... .P.... ...... .....2"), &Setup::two_players());
        press(&mut live, keys);
        ticks(&mut live, 23);
        assert_eq!(moves(&live), []);
        ticks(&mut live, 1);
        assert_eq!(moves(&live), [first_move]);
    }
}

#[test]
fn two_quick_turns_happen_on_consecutive_ticks() {
    let mut live = under_way();
    press(&mut live, &[South, West]);
    ticks(&mut live, 3);
    assert_eq!(moves(&live), [East, South, West, West]);
}

#[test]
fn a_burst_of_keys_keeps_three_turns() {
    let mut live = under_way();
    press(&mut live, &[South, East, South, East, North, East, South]);
    ticks(&mut live, 5);
    assert_eq!(moves(&live), [East, South, East, South, South, South]);
}

#[test]
fn a_held_key_and_a_key_for_straight_back_do_nothing() {
    let mut live = under_way();
    press(&mut live, &[East, East, East, East, West, South, South, North]);
    ticks(&mut live, 2);
    assert_eq!(moves(&live), [East, South, South]);
}

#[test]
fn a_tap_boosts_once_and_a_held_key_until_the_charge_is_dry() {
    let mut live = under_way_by(Preset::Arcade);
    for is_held in [true, false] {
        live.control(0, Control::Boost(is_held));
    }
    ticks(&mut live, 2);
    assert_eq!(moves(&live).len(), 1 + 2 + 1);
    live.control(0, Control::Boost(true));
    ticks(&mut live, 20);
    assert_eq!(moves(&live).len(), 4 + 20 + 7);
}

#[test]
fn two_keys_turn_a_rider_as_it_sees_it() {
    let mut live = under_way();
    for side in [East, East, West] {
        live.control(0, Control::Turn(side));
    }
    ticks(&mut live, 3);
    assert_eq!(moves(&live), [East, South, West, South]);
}

#[test]
fn a_close_race_is_ridden_at_a_rising_pace() {
    let lane = ".".repeat(199);
    let ticks_in_ten_seconds = |preset: Preset| {
        let setup = Setup { extras: preset.into(), ..Setup::two_players() };
        let mut live = live(grid(&format!("P{lane} {} 2{lane}", "#".repeat(200))), &setup);
        ticks(&mut live, 23 + 80);
        live.game().round.position().tick()
    };
    assert_eq!(ticks_in_ten_seconds(Preset::Classic), 80);
    assert!((140..160).contains(&ticks_in_ten_seconds(Preset::Quick)));
}

#[test]
fn the_frame_rate_does_not_change_the_game() {
    let keys = [(300, South), (560, East), (570, North), (1050, East)];
    let games = [30, 60, 144].map(|rate| {
        let mut live = under_way();
        let time = |frame: u32| Duration::from_secs(1) * frame / rate;
        for frame in 0..2 * rate {
            let (start, end) = (time(frame), time(frame + 1));
            for (_, key) in
                keys.iter().filter(|(at, _)| (start..end).contains(&Duration::from_millis(*at)))
            {
                live.steer(Seat::FIRST, *key);
            }
            live.advance(end - start);
        }
        live.game().clone()
    });
    assert_eq!(games[0].round.position().tick(), 17);
    assert_eq!(games[0].round.line(Seat::FIRST).pieces().flatten().count(), 6);
    assert!(games[0] == games[1] && games[1] == games[2]);
}

#[test]
fn a_stall_does_not_jump_ahead_and_a_pause_ends_in_a_countdown() {
    let mut live = under_way();
    live.advance(Duration::from_secs(5));
    live.pause();
    press(&mut live, &[South]);
    ticks(&mut live, 50);
    live.resume();
    ticks(&mut live, 23);
    assert_eq!(moves(&live), [East]);
    ticks(&mut live, 1);
    assert_eq!(moves(&live), [East, East]);
}

#[test]
fn turn_by_turn_waits_for_every_person() {
    let mut live =
        live(grid("P.... ....2"), &Setup { pace: Pace::TurnByTurn, ..Setup::two_players() });
    press(&mut live, &[East, East]);
    ticks(&mut live, 50);
    assert_eq!((moves(&live), live.awaited()), (vec![], vec![Seat::SECOND]));
    live.steer(Seat::SECOND, West);
    ticks(&mut live, 50);
    assert_eq!(moves(&live), [East]);
}

#[test]
fn starts_rotate_on_an_unfair_board_and_the_match_ends_at_its_score() {
    let mut live = live(grid("P...#2."), &Setup { first_to: 2, ..Setup::two_players() });
    for score in ["1 : 0", "1 : 1", "2 : 1", "0 : 1"] {
        play_out(&mut live);
        assert_eq!(live.game().score(), score);
        assert_eq!(live.game().match_winner().is_some(), score == "2 : 1");
        live = resumed(rematch(live.game(), true));
    }
    let fair = self::live(grid("P..2"), &Setup::two_players());
    assert_eq!(rematch(fair.game(), true).round.starts(), fair.game().round.starts());
}

#[test]
fn bots_ride_on_after_the_people_and_can_be_skipped() {
    let drivers = [Driver::Human, Driver::Bot(BotLevel::Hard), Driver::Bot(BotLevel::Easy)];
    let mut live = live(
        grid("P#......... ##.2.....3. ........... ..........."),
        &Setup::with_drivers(drivers),
    );
    assert!(!live.can_skip());
    ticks(&mut live, 24);
    live.skip();
    while live.phase() == Phase::Skipping {
        live.advance(Duration::ZERO);
    }
    assert!(live.has_ended());
    assert!(live.game().round.position().tick() > 2);
}

#[test]
fn a_game_saved_in_mid_round_resumes_exactly() {
    let mut original = under_way_by(Preset::Arcade);
    original.control(0, Control::Boost(true));
    press(&mut original, &[South, West]);
    ticks(&mut original, 2);
    original.control(0, Control::Boost(false));
    let bytes = formats::write_game(original.game()).unwrap();
    let Content::Game(game) = formats::read(&bytes, &Hints::default()).unwrap().content else {
        panic!("not a game")
    };
    assert_eq!(&*game, original.game());
    let text = String::from_utf8(bytes).unwrap();
    assert!(text.contains("version: 2") && text.contains(r#""ES+WW+W""#), "{text}");
    let without_charge = text.replace("steps: 8", "steps: 1");
    let refusal = formats::read(without_charge.as_bytes(), &Hints::default()).err().unwrap();
    assert!(refusal.to_string().contains("tick 3: rider 1 has an extra step"), "{refusal}");

    let mut resumed = resumed(*game);
    play_out(&mut original);
    play_out(&mut resumed);
    assert_eq!(resumed.game(), original.game());
}

#[test]
fn a_replay_scrubs_both_ways_and_can_be_taken_over() {
    let mut live = under_way();
    play_out(&mut live);
    let mut replay = Replay::new(live.game().clone());
    replay.speed = 2.0;
    for _ in 0..3 {
        replay.advance(TICK);
    }
    assert_eq!(replay.tick(), 6);
    replay.seek(usize::MAX);
    assert_eq!(replay.game(), live.game());
    replay.seek(1);
    assert_eq!(replay.game(), under_way().game());

    let mut taken_over = resumed(replay.game().clone());
    press(&mut taken_over, &[North]);
    play_out(&mut taken_over);
    assert_eq!(taken_over.game().round.position().outcome(), Some(Outcome::Win(Seat::SECOND)));
}

#[test]
fn a_fairness_test_finds_the_better_start() {
    let mut test = FairnessTest::start(Board::new(grid("P....#2. .....#..")), &Jobs::default());
    while test.played() < FairnessTest::GAMES && test.failure.is_none() {
        std::thread::yield_now();
        test.update();
    }
    assert_eq!(test.wins, [FairnessTest::GAMES, 0]);
    assert_eq!(test.verdict(), Some(Verdict::Unfair { best: Seat::ALL[0], worst: Seat::ALL[1] }));
}

#[test]
fn a_verdict_on_fairness_allows_for_chance() {
    let unfair = |best: usize, worst: usize| Verdict::Unfair {
        best: Seat::ALL[best],
        worst: Seat::ALL[worst],
    };
    assert_eq!(Verdict::of(&[21, 22, 25, 28]), Verdict::Fair);
    assert_eq!(Verdict::of(&[59, 41]), Verdict::Fair);
    assert_eq!(Verdict::of(&[40, 60]), unfair(1, 0));
    assert_eq!(Verdict::of(&[29, 30, 10, 31]), unfair(3, 2));
    assert_eq!(Verdict::of(&[6, 0]), Verdict::TooManyDraws);
    assert_eq!(Verdict::of(&[0, 0, 0]), Verdict::TooManyDraws);
}

/// A program that rides east, and takes `seconds` for each answer.
#[cfg(unix)]
fn with_program(seconds: f32, setup: Setup) -> LiveRound {
    let script =
        format!("while read line; do case $line in *1*[!0-9]) sleep {seconds}; echo 2; esac; done");
    let riders =
        Setup::with_drivers([Driver::External(format!("sh -c \"IFS=; {script}\"")), Driver::Human]);
    live(grid("P....... 2......."), &Setup { riders: riders.riders, ..setup })
}

#[cfg(unix)]
#[test]
fn a_slow_frame_does_not_shorten_a_programs_time() {
    const SLOW_FRAME: Duration = Duration::from_millis(250);
    let mut live = with_program(0.02, Setup { pace: Pace::TilesPerSecond(2), ..Setup::default() });
    // The frames claim half a second a tick, and really take next to nothing.
    while moves(&live).len() < 4 && !live.has_ended() {
        live.advance(SLOW_FRAME);
    }
    assert_eq!((moves(&live), live.failures()), (vec![East; 4], &[][..]));
}

#[cfg(unix)]
#[test]
fn a_program_that_needs_more_than_a_tick_loses_unless_it_is_waited_for() {
    for waits_for_programs in [false, true] {
        let setup =
            Setup { pace: Pace::TilesPerSecond(40), waits_for_programs, ..Setup::default() };
        let mut live = with_program(0.3, setup);
        while moves(&live).len() < 2 && !live.has_ended() {
            live.advance(TICK);
        }
        assert_eq!(live.failures().is_empty(), waits_for_programs, "{:?}", live.failures());
    }
}

#[test]
fn a_person_who_has_crashed_practises_in_a_bots_seat() {
    let mut setup = Setup::one_player();
    setup.riders.push(Rider::new(Driver::Bot(BotLevel::Hard)));
    let mut game = Arena::new(Board::new(grid("P#... 2.... 3....")), 3).unwrap().game(&setup);
    game.round.step(|_| Move::Ride(East));
    let practice =
        Practice::new(&Study::new(game), Seat::ALL[2], setup, &crate::job::Jobs::default())
            .unwrap();
    let people = practice.live.game().riders.iter().map(|rider| rider.driver.is_human());
    assert_eq!(Vec::from_iter(people), [false, false, true]);
    assert_eq!(practice.live.key_sets().owner(0), Some(Seat::ALL[2]));
}

#[test]
fn a_replay_shows_the_same_position_however_it_got_there() {
    let board = Board::new(Grid::new(700, 2).unwrap());
    let starts = [0, 1].map(|y| Pos::new(0, y));
    let mut round = Round::new(board, &starts, Rules::CLASSIC);
    let mut positions = vec![round.position().clone()];
    while round.position().outcome().is_none() {
        round.step(|_| Move::Ride(East));
        positions.push(round.position().clone());
    }
    let mut replay = Replay::new(Game::new(Setup::two_players().riders, round));
    for tick in [700, 699, 3, 400, 401].into_iter().chain((300..400).rev()).chain([650, 0]) {
        replay.seek(tick);
        assert_eq!(replay.game().round.position(), &positions[tick]);
    }
}
