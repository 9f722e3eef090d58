use std::time::Duration;

use crate::formats::{self, Content, Hints};
use crate::job::Jobs;
use crate::model::Direction::{self, East, North, South, West};
use crate::model::testing::grid;
use crate::model::{Board, Grid, Pos, Preset, Seat};
use crate::play::arena::rematch;
use crate::play::practice::Practice;
use crate::play::*;
use crate::rules::{Driver, Game, Level, Move, Outcome, Pace, Rider, Round, Rules};
use crate::storage::Setup;

const TICK: Duration = Duration::from_millis(125);

fn session(grid: Grid, setup: &Setup) -> Session {
    Session::new(
        Study::new(Arena::new(Board::new(grid), setup.riders.len()).unwrap().game(setup)),
        setup.key_sets(),
        setup.waits_for_programs,
    )
    .unwrap()
}

fn resumed(game: Game) -> Session {
    Session::new(Study::new(game), Setup::two_players().key_sets(), false).unwrap()
}

/// Two people on a wide board, after their first step, which the first made eastwards.
fn under_way() -> Session {
    under_way_by(Preset::Quick)
}

fn under_way_by(preset: Preset) -> Session {
    let mut grid = Grid::new(60, 40).unwrap();
    grid.move_start(Seat::FIRST, Some(Pos::new(10, 10)));
    grid.move_start(Seat::SECOND, Some(Pos::new(58, 38)));
    let mut session = session(grid, &Setup { extras: preset.into(), ..Setup::two_players() });
    ticks(&mut session, 24);
    assert_eq!(moves(&session), [East]);
    session
}

fn ticks(session: &mut Session, count: usize) {
    for _ in 0..count {
        session.advance(TICK);
    }
}

fn press(session: &mut Session, keys: &[Direction]) {
    for &key in keys {
        session.steer(Seat::FIRST, key);
    }
}

fn moves(session: &Session) -> Vec<Direction> {
    let made = session.game().round.moves(Seat::FIRST).iter();
    made.flat_map(|made| [made.first(), made.extra()]).flatten().collect()
}

fn play_out(session: &mut Session) {
    while !session.has_ended() {
        session.advance(TICK);
    }
}

#[test]
fn a_rider_sets_off_along_its_longest_run_unless_steered_in_the_countdown() {
    for (keys, first_move) in [(&[][..], East), (&[West], West), (&[North, South], South)] {
        let mut session = session(grid("...... .P.... ...... .....2"), &Setup::two_players());
        press(&mut session, keys);
        ticks(&mut session, 23);
        assert_eq!(moves(&session), []);
        ticks(&mut session, 1);
        assert_eq!(moves(&session), [first_move]);
    }
}

#[test]
fn two_quick_turns_happen_on_consecutive_ticks() {
    let mut session = under_way();
    press(&mut session, &[South, West]);
    ticks(&mut session, 3);
    assert_eq!(moves(&session), [East, South, West, West]);
}

#[test]
fn a_burst_of_keys_keeps_three_turns() {
    let mut session = under_way();
    press(&mut session, &[South, East, South, East, North, East, South]);
    ticks(&mut session, 5);
    assert_eq!(moves(&session), [East, South, East, South, South, South]);
}

#[test]
fn a_held_key_and_a_key_for_straight_back_do_nothing() {
    let mut session = under_way();
    press(&mut session, &[East, East, East, East, West, South, South, North]);
    ticks(&mut session, 2);
    assert_eq!(moves(&session), [East, South, South]);
}

#[test]
fn a_tap_boosts_once_and_a_held_key_until_the_charge_is_dry() {
    let mut session = under_way_by(Preset::Arcade);
    [true, false].into_iter().for_each(|is_held| session.control(0, Control::Boost(is_held)));
    ticks(&mut session, 2);
    assert_eq!(moves(&session).len(), 1 + 2 + 1);
    session.control(0, Control::Boost(true));
    ticks(&mut session, 20);
    assert_eq!(moves(&session).len(), 4 + 20 + 7);
}

#[test]
fn two_keys_turn_a_rider_as_it_sees_it() {
    let mut session = under_way();
    [East, East, West].into_iter().for_each(|side| session.control(0, Control::Turn(side)));
    ticks(&mut session, 3);
    assert_eq!(moves(&session), [East, South, West, South]);
}

#[test]
fn a_close_race_is_ridden_at_a_rising_pace() {
    let lane = ".".repeat(199);
    let ticks_in_ten_seconds = |preset: Preset| {
        let setup = Setup { extras: preset.into(), ..Setup::two_players() };
        let mut session = session(grid(&format!("P{lane} {} 2{lane}", "#".repeat(200))), &setup);
        ticks(&mut session, 23 + 80);
        session.game().round.position().tick()
    };
    assert_eq!(ticks_in_ten_seconds(Preset::Classic), 80);
    assert!((140..160).contains(&ticks_in_ten_seconds(Preset::Quick)));
}

#[test]
fn the_frame_rate_does_not_change_the_game() {
    let keys = [(300, South), (560, East), (570, North), (1050, East)];
    let games = [30, 60, 144].map(|rate| {
        let mut session = under_way();
        let time = |frame: u32| Duration::from_secs(1) * frame / rate;
        for frame in 0..2 * rate {
            let (start, end) = (time(frame), time(frame + 1));
            for (_, key) in
                keys.iter().filter(|(at, _)| (start..end).contains(&Duration::from_millis(*at)))
            {
                session.steer(Seat::FIRST, *key);
            }
            session.advance(end - start);
        }
        session.game().clone()
    });
    assert_eq!(games[0].round.position().tick(), 17);
    assert_eq!(games[0].round.line(Seat::FIRST).pieces().flatten().count(), 6);
    assert!(games[0] == games[1] && games[1] == games[2]);
}

#[test]
fn a_stall_does_not_jump_ahead_and_a_pause_ends_in_a_countdown() {
    let mut session = under_way();
    session.advance(Duration::from_secs(5));
    session.pause();
    press(&mut session, &[South]);
    ticks(&mut session, 50);
    session.resume();
    ticks(&mut session, 23);
    assert_eq!(moves(&session), [East]);
    ticks(&mut session, 1);
    assert_eq!(moves(&session), [East, East]);
}

#[test]
fn turn_by_turn_waits_for_every_person() {
    let mut session =
        session(grid("P.... ....2"), &Setup { pace: Pace::TurnByTurn, ..Setup::two_players() });
    press(&mut session, &[East, East]);
    ticks(&mut session, 50);
    assert_eq!((moves(&session), session.awaited()), (vec![], vec![Seat::SECOND]));
    session.steer(Seat::SECOND, West);
    ticks(&mut session, 50);
    assert_eq!(moves(&session), [East]);
}

#[test]
fn starts_rotate_on_an_unfair_board_and_the_match_ends_at_its_score() {
    let mut session = session(grid("P...#2."), &Setup { first_to: 2, ..Setup::two_players() });
    for score in ["1 : 0", "1 : 1", "2 : 1", "0 : 1"] {
        play_out(&mut session);
        assert_eq!(session.game().score(), score);
        assert_eq!(session.game().match_winner().is_some(), score == "2 : 1");
        session = resumed(rematch(session.game(), true));
    }
    let fair = self::session(grid("P..2"), &Setup::two_players());
    assert_eq!(rematch(fair.game(), true).round.starts(), fair.game().round.starts());
}

#[test]
fn bots_ride_on_after_the_people_and_can_be_skipped() {
    let drivers = [Driver::Human, Driver::Bot(Level::Hard), Driver::Bot(Level::Easy)];
    let mut session = session(
        grid("P#......... ##.2.....3. ........... ..........."),
        &Setup::with_drivers(drivers),
    );
    assert!(!session.can_skip());
    ticks(&mut session, 24);
    session.skip();
    while session.phase() == Phase::Skipping {
        session.advance(Duration::ZERO);
    }
    assert!(session.has_ended());
    assert!(session.game().round.position().tick() > 2);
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
    let mut session = under_way();
    play_out(&mut session);
    let mut replay = Replay::new(session.game().clone());
    replay.speed = 2.0;
    for _ in 0..3 {
        replay.advance(TICK);
    }
    assert_eq!(replay.tick(), 6);
    replay.seek(usize::MAX);
    assert_eq!(replay.game(), session.game());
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
fn with_program(seconds: f32, setup: Setup) -> Session {
    let script =
        format!("while read line; do case $line in *1*[!0-9]) sleep {seconds}; echo 2; esac; done");
    let riders =
        Setup::with_drivers([Driver::External(format!("sh -c \"IFS=; {script}\"")), Driver::Human]);
    session(grid("P....... 2......."), &Setup { riders: riders.riders, ..setup })
}

#[cfg(unix)]
#[test]
fn a_slow_frame_does_not_shorten_a_programs_time() {
    const SLOW_FRAME: Duration = Duration::from_millis(250);
    let mut session =
        with_program(0.02, Setup { pace: Pace::TilesPerSecond(2), ..Setup::default() });
    // The frames claim half a second a tick, and really take next to nothing.
    while moves(&session).len() < 4 && !session.has_ended() {
        session.advance(SLOW_FRAME);
    }
    assert_eq!((moves(&session), session.failures()), (vec![East; 4], &[][..]));
}

#[cfg(unix)]
#[test]
fn a_program_that_needs_more_than_a_tick_loses_unless_it_is_waited_for() {
    for waits_for_programs in [false, true] {
        let setup =
            Setup { pace: Pace::TilesPerSecond(40), waits_for_programs, ..Setup::default() };
        let mut session = with_program(0.3, setup);
        while moves(&session).len() < 2 && !session.has_ended() {
            session.advance(TICK);
        }
        assert_eq!(session.failures().is_empty(), waits_for_programs, "{:?}", session.failures());
    }
}

#[test]
fn a_person_who_has_crashed_practises_in_a_bots_seat() {
    let mut setup = Setup::one_player();
    setup.riders.push(Rider::new(Driver::Bot(Level::Hard)));
    let mut game = Arena::new(Board::new(grid("P#... 2.... 3....")), 3).unwrap().game(&setup);
    game.round.step(|_| Move::Ride(East));
    let practice = Practice::new(&Study::new(game), Seat::ALL[2], setup).unwrap();
    let people = practice.session.game().riders.iter().map(|rider| rider.driver.is_human());
    assert_eq!(Vec::from_iter(people), [false, false, true]);
    assert_eq!(practice.session.key_sets().owner(0), Some(Seat::ALL[2]));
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
