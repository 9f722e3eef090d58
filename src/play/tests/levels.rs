use std::cmp::Ordering;

use crate::analysis::idle_parts;
use crate::bots::{Exhaustive, winning_steps};
use crate::documents::ChosenBoard;
use crate::model::Direction::{East, West};
use crate::model::testing::{anywhere, grid, live, playground};
use crate::model::{Board, BotLevel, Direction, Goal, Seat};
use crate::pack::{Pack, PackLevel};
use crate::play::match_plan::MatchPlan;
use crate::play::puzzle::{from_mistake, opening};
use crate::play::{Action, Arena, Attempt, Puzzle, Success, check_level};
use crate::rules::{Game, Handicap, Move, Outcome, Round, Rules};
use crate::storage::{Setup, built_in_packs};

fn built_in_levels() -> impl Iterator<Item = &'static PackLevel> {
    built_in_packs().iter().flat_map(|pack| &pack.levels)
}

fn chosen(board: &Board) -> ChosenBoard {
    ChosenBoard::new("Level".into(), board.clone())
}

fn against_easy(first_to: u32) -> Goal {
    Goal::Beat { rivals: vec![BotLevel::Easy], first_to, speed: 8 }
}

#[test]
fn the_built_in_packs_have_a_dozen_sound_levels_with_notes_for_each_goal() {
    for goal in ["Explore", "Beat", "Puzzle"] {
        assert!(built_in_levels().filter(|level| level.goal.name() == goal).count() >= 12);
    }
    for level in built_in_levels() {
        assert!(
            !check_level(level).has_errors() && !level.board.details.notes.is_empty(),
            "{}",
            level.title(0)
        );
    }
}

#[test]
fn the_packs_of_moving_items_rise_to_7_with_no_shortcut_and_no_idle_part() {
    let moves = |pack: &&Pack| pack.levels.iter().all(|level| level.board.may_move());
    let mut levels = 0;
    for pack in built_in_packs().iter().filter(moves) {
        let mut tenths = 0;
        for level in &pack.levels {
            let (report, title) = (check_level(level), level.title(0));
            assert!(
                report.problems.is_empty() && !level.board.details.intended.is_empty(),
                "{title}"
            );
            assert_eq!(idle_parts(&level.board, &report), [], "{title}");
            let before = std::mem::replace(&mut tenths, report.difficulty.unwrap().tenths);
            assert!(tenths > before, "{title}");
            levels += 1;
        }
        assert!(tenths >= 70, "{}", pack.name);
    }
    assert_eq!(levels, 30);
}

#[test]
fn a_puzzle_ends_once_the_win_is_plain_and_a_wrong_move_is_played_out() {
    let start = Puzzle::new(&live("..P...... ######### 2...#####")).unwrap();
    let [right, wrong] = [East, West].map(|way| {
        let mut puzzle = start.clone();
        puzzle.ride(way);
        puzzle
    });
    assert_eq!((right.tick(), right.has_won(), right.refutation()), (1, true, None));
    assert_eq!(right.played_out().round.position().outcome(), Some(Outcome::Win(Seat::FIRST)));
    let end = wrong.refutation().unwrap().position();
    assert_eq!(
        (wrong.outcome(), end.tick(), end.outcome()),
        (None, 3, Some(Outcome::Win(Seat::SECOND)))
    );
}

#[test]
fn each_built_in_puzzle_has_one_winning_first_move_and_any_other_is_punished() {
    for level in built_in_levels().filter(|level| level.goal == Goal::Puzzle) {
        let start = Puzzle::new(&level.board).unwrap();
        let winners = winning_steps(start.game().round.position()).unwrap();
        let others = Vec::from_iter(
            Direction::ALL.into_iter().filter(|&way| start.allows(way) && !winners.contains(&way)),
        );
        assert!(winners.len() == 1 && !others.is_empty(), "{}", level.title(0));
        for way in others {
            let mut puzzle = start.clone();
            puzzle.ride(way);
            assert!(!puzzle.has_won() && puzzle.ask_for_hint().is_err(), "{}", level.title(0));
        }
    }
}

#[test]
fn the_proof_agrees_with_a_search_that_knows_only_the_rules() {
    let mut rng = fastrand::Rng::with_seed(16);
    let mut wins = 0;
    for _ in 0..150 {
        let mut board = playground(&mut rng, 5);
        for seat in Seat::first(2) {
            let place = anywhere(&mut rng, board.grid.size());
            board.grid.move_start(seat, Some(place).filter(|&pos| board.grid.is_floor(pos)));
        }
        let Ok(round) = opening(&board) else { continue };
        let Some(results) = Exhaustive::results(round.position(), Seat::FIRST, 3000) else {
            continue;
        };
        let expected = Vec::from_iter(
            Direction::ALL.into_iter().filter(|&way| results[way as usize] == Ordering::Greater),
        );
        wins += expected.len().min(1);
        assert_eq!(winning_steps(round.position()), Some(expected), "\n{}", board.grid);
    }
    assert!(wins >= 10, "only {wins} boards had a win");
}

#[test]
fn a_level_that_cannot_be_won_has_an_error_that_says_why() {
    let hall = [&*".".repeat(20); 15].join(" ");
    let cases = [
        (Goal::Explore, "P...", Some("needs an Exit")),
        (Goal::Explore, "...X", Some("needs a Player")),
        (Goal::Explore, "P.#X", Some("Exit")),
        (against_easy(1), "P", Some("cannot start")),
        (against_easy(1), "P.#2.......", Some("too little room")),
        (against_easy(1), "P#2", Some("too little room")),
        (against_easy(1), "P.....2", None),
        (Goal::Puzzle, "P...", Some("needs a Player and a Player 2")),
        (Goal::Puzzle, ".P#2.", Some("No first move wins")),
        (Goal::Puzzle, "P.2", Some("No first move wins")),
        (Goal::Puzzle, "...P.#2.", None),
        (Goal::Puzzle, &format!("2....#P............. ######.............. {hall}"), None),
        (Goal::Puzzle, &format!("2..................P {hall} {hall}"), Some("too much room")),
    ];
    for (goal, picture, cause) in cases {
        let report = check_level(&PackLevel { goal, board: live(picture) });
        let error =
            report.problems.first().filter(|_| report.has_errors()).map(|problem| &problem.message);
        assert_eq!(error.is_some(), cause.is_some(), "{picture}: {error:?}");
        assert!(error.zip(cause).is_none_or(|(error, cause)| error.contains(cause)), "{error:?}");
    }
}

#[test]
fn a_match_earns_its_stars_by_its_margin() {
    let board = Board::new(grid("P..2"));
    for (first_to, lost, stars) in [(1, 0, 3), (2, 1, 1), (3, 0, 3), (3, 1, 2), (3, 2, 1)] {
        let setup = Setup::for_goal(&against_easy(first_to), &board).unwrap();
        let opening = Arena::new(board.clone(), 2).unwrap().game(&setup);
        let mut game = Game { earlier_points: [first_to - 1, lost, 0, 0], ..opening };
        let plan = MatchPlan::new(chosen(&board), setup, &game);
        assert!(Success::of_match(&plan, &game).is_none());
        game.round.step(|_| Move::Ride(East));
        assert_eq!(Success::of_match(&plan, &game).unwrap().result.stars, stars);
    }
}

#[test]
fn a_restart_that_is_taken_back_leaves_a_plain_win_won() {
    let mut puzzle = Puzzle::new(&live("..P...... ######### 2...#####")).unwrap();
    puzzle.ride(East);
    assert!(puzzle.has_won());
    puzzle.restart();
    puzzle.step_back();
    assert!(puzzle.has_won());
}

#[test]
fn a_hint_that_is_refused_for_too_much_room_is_not_kept_as_help() {
    let hall = ".".repeat(30);
    let board = live(&format!("P{}2 {}", &hall[2..], [hall.as_str(); 29].join(" ")));
    let mut attempt = Attempt::new(chosen(&board), Goal::Puzzle, None, "").unwrap();
    assert!(attempt.act(Action::Hint).is_err());
    attempt.act(Action::Go(East)).unwrap();
    assert_eq!(attempt.to_kept().unwrap().label.actions, "E");
}

#[test]
fn a_puzzle_loses_a_star_for_a_hint_and_one_for_a_second_try() {
    let mut puzzle = Puzzle::new(&live("...P.#2.")).unwrap();
    for way in [East, East] {
        puzzle.ride(way);
    }
    assert_eq!(puzzle.outcome(), Some(Outcome::Draw));
    puzzle.restart();
    assert!(puzzle.was_retried());
    puzzle.step_back();
    assert!(!puzzle.was_retried(), "a slip of the finger costs no star");
    puzzle.restart();
    puzzle.ride(West);
    puzzle.step_back();
    puzzle.step_back();
    assert_eq!(
        (puzzle.tick(), puzzle.outcome()),
        (2, Some(Outcome::Draw)),
        "the restart is taken back"
    );
    puzzle.restart();
    puzzle.ride(Direction::North);
    assert_eq!((puzzle.tick(), puzzle.ask_for_hint(), puzzle.hint()), (0, Ok(()), Some(West)));
    for way in [West, West] {
        puzzle.ride(way);
    }
    assert_eq!(
        (
            puzzle.has_won(),
            Success::of_puzzle(&chosen(puzzle.game().round.board()), &puzzle).result.stars
        ),
        (true, 1)
    );
}

#[test]
fn a_mistake_becomes_a_puzzle_from_its_own_seat_only_where_it_is_proved() {
    let board = Board::new(grid("P...## ###### ...... ###2##"));
    let starts = [Seat::FIRST, Seat::SECOND].map(|seat| board.grid.start(seat).unwrap());
    let mut round = Round::new(board, &starts, Rules::CLASSIC);
    round.step(|seat| Move::Ride(if seat == Seat::FIRST { East } else { Direction::North }));
    let made =
        |seat, way| from_mistake(&round, seat, Move::Ride(way)).map_err(|error| error.to_string());
    assert_eq!(made(Seat::SECOND, East).unwrap().grid, grid("b2..## ###### ...P.. ###a##"));
    assert!(made(Seat::SECOND, West).unwrap_err().contains("wins too"));
    assert!(made(Seat::FIRST, West).unwrap_err().contains("No move is sure to win"));
}

#[test]
fn only_a_match_by_the_boards_own_rules_is_played_for_stars() {
    let mut board = Board::new(grid("P~X.2"));
    board.details.rules = "quick, race".parse().ok();
    let asked = Setup::for_goal(&against_easy(1), &board).unwrap();
    let goal_under = |setup: Setup| {
        let game = Arena::new(board.clone(), 2).unwrap().game(&setup);
        MatchPlan::new(chosen(&board), setup, &game).goal
    };
    assert_eq!(goal_under(asked.clone()), Some(against_easy(1)));
    assert_eq!(goal_under(Setup { is_evened: true, ..asked.clone() }), None);
    let none = Handicap::default();
    for handicap in [
        Handicap { rescues: 1, ..none },
        Handicap { boost: 4, ..none },
        Handicap { head_start: 1, ..none },
    ] {
        let mut helped = Setup { first_to: 2, ..asked.clone() };
        assert!(goal_under(helped.clone()).is_some());
        helped.riders[0].handicap = handicap;
        assert_eq!(goal_under(helped), None);
    }
    assert_eq!(goal_under(Setup { fog: false, ..asked.clone() }), None);
    assert_eq!(goal_under(Setup { race: false, ..asked.clone() }), None);
    assert_eq!(goal_under(Setup { extras: Default::default(), ..asked }), None);
}
