use jiff::ToSpan;
use jiff::civil::date;

use super::{PuzzleWish, rating, streak};
use crate::model::testing::live;
use crate::pack::BoardKey;
use crate::puzzles::PuzzleKind::{Crates, Ice};
use crate::storage::{Ending, LocalDay, LoggedPuzzle, Progress, PuzzleLog};

/// That many days after 27 March 2026, on a clock that many hours ahead of UTC.
fn day(days: i32, hours_east: i32) -> LocalDay {
    LocalDay { date: date(2026, 3, 27) + days.days(), minutes_east: 60 * hours_east }
}

fn solved(number: usize) -> LoggedPuzzle {
    LoggedPuzzle {
        number,
        board: BoardKey::of(&live(&format!("P{}X", ".".repeat(number)))),
        code: String::new(),
        kind: Ice,
        tenths: 30,
        daily: None,
        begun: day(0, 0),
        was_helped: false,
        was_retried: false,
        ending: Ending::Solved,
        turn: number + 1,
    }
}

fn log(puzzles: impl IntoIterator<Item = LoggedPuzzle>) -> PuzzleLog {
    Progress::of_puzzles(&Vec::from_iter(puzzles)).puzzles
}

fn dailies(days: &[LocalDay]) -> PuzzleLog {
    log(days.iter().enumerate().map(|(number, &begun)| LoggedPuzzle {
        daily: Some(begun.date),
        begun,
        ..solved(number)
    }))
}

#[test]
fn a_hint_or_a_second_try_counts_for_less_and_giving_up_for_least() {
    let after = |puzzle| rating::now(&log([puzzle]), Ice);
    let [clean, helped, retried, given_up, open] = [
        solved(0),
        LoggedPuzzle { was_helped: true, ..solved(0) },
        LoggedPuzzle { was_retried: true, ..solved(0) },
        LoggedPuzzle { ending: Ending::GivenUp, ..solved(0) },
        LoggedPuzzle { ending: Ending::Open, ..solved(0) },
    ]
    .map(after);
    assert!(clean > helped && helped == retried && retried > given_up && given_up < 1000);
    assert_eq!((open, rating::now(&log([solved(0)]), Crates)), (1000, 1000));
}

#[test]
fn the_puzzles_come_to_the_strength_of_the_player() {
    for strength in [2, 5, 9] {
        let mut log = PuzzleLog::default();
        for number in 0..40 {
            let difficulty = rating::fitting_difficulty(&log, Ice);
            let ending = if difficulty <= strength { Ending::Solved } else { Ending::GivenUp };
            log.note(&LoggedPuzzle { tenths: 10 * difficulty, ending, ..solved(number) });
        }
        assert!(rating::fitting_difficulty(&log, Ice).abs_diff(strength) <= 1);
    }
}

#[test]
fn results_count_in_the_order_in_which_they_came() {
    let open = LoggedPuzzle { ending: Ending::Open, turn: 0, ..solved(0) };
    let mut log = log([open.clone(), LoggedPuzzle { turn: 1, ..solved(1) }]);
    let before = rating::history(log.all());
    let given_up = log.ended(&open, Ending::GivenUp);
    log.note(&given_up);
    let after = rating::history(log.all());
    assert_eq!((&after[..2], &after[1..]), (&before[..], &rating::around(&log, &given_up)[..]));
}

#[test]
fn an_open_puzzle_goes_on_and_a_failed_one_comes_round_again() {
    let next = |log: &PuzzleLog| PuzzleWish::Next(Ice).in_log(log, day(0, 0));
    let mut log = log([LoggedPuzzle { ending: Ending::Open, ..solved(0) }]);
    assert_eq!(next(&log).map(|puzzle| puzzle.number), Some(0));
    log.note(&LoggedPuzzle { ending: Ending::GivenUp, ..solved(0) });
    for number in 1..=4 {
        assert_eq!(next(&log), None);
        log.note(&solved(number));
    }
    let again = next(&log).unwrap();
    assert_eq!((again.number, again.board, again.was_retried), (5, solved(0).board, true));
    log.note(&LoggedPuzzle { ending: Ending::Solved, ..again });
    for number in 6..20 {
        assert_eq!(next(&log), None, "once solved, it stays away");
        log.note(&solved(number));
    }
}

#[test]
fn only_a_missed_day_breaks_a_streak() {
    let length = |days: &[LocalDay], today| streak::length(&dailies(days), today);
    let over_summer_time = [day(0, 1), day(1, 1), day(2, 2)];
    assert_eq!([2, 3, 4].map(|today| length(&over_summer_time, day(today, 2))), [3, 3, 0]);
    assert_eq!(length(&[day(0, 1), day(2, 2)], day(2, 2)), 1, "summer time excuses no day");
    assert_eq!(length(&[day(0, -8), day(2, 11)], day(2, 11)), 2, "over the date line");
    assert_eq!(length(&[day(0, -8)], day(2, 11)), 1, "on landing");
    assert_eq!(length(&[day(0, 11), day(1, 11), day(1, -8)], day(1, -8)), 2, "a day met twice");
    assert_eq!(length(&over_summer_time, day(-400, 1)), 3, "a clock set back");
    assert_eq!(
        length(&[day(0, 0), day(900, 0), day(1, 0)], day(1, 0)),
        2,
        "a clock that was ahead"
    );
}

#[test]
fn a_day_made_up_later_mends_no_streak_and_a_result_gives_nothing_away() {
    let mut log = dailies(&[day(0, 0), day(2, 0), day(3, 0)]);
    let late = LoggedPuzzle {
        daily: Some(day(1, 0).date),
        begun: day(3, 0),
        was_helped: true,
        ..solved(3)
    };
    log.note(&late);
    let boast =
        |days| streak::boast(&log, log.daily(day(days, 0).date).unwrap(), day(3, 0)).unwrap();
    assert_eq!(boast(3), "Gridlight 2026-03-30, Ice: solved at the first try, 2 days running");
    assert_eq!(boast(1), "Gridlight 2026-03-28, Ice: solved with help");
}
