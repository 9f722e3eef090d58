use std::cmp::Ordering;

use super::*;
use crate::bots::exhaustive::Exhaustive;
use crate::bots::wander;
use crate::dice::Dice;
use crate::model::Direction::{self, East, North, South, West};
use crate::model::testing::{grid, playground};
use crate::model::{Acting, Board, Preset};
use crate::rules::{Move, Rules};

fn ridden(board: Board, rules: Rules, moves: &[&[Direction]]) -> Round {
    let starts = Vec::from_iter(Seat::ALL.into_iter().filter_map(|seat| board.grid.start(seat)));
    let mut round = Round::new(board, &starts, rules);
    for ways in moves {
        round.step(|seat| Move::Ride(ways[seat.index()]));
    }
    round
}

fn marks(review: &Review) -> Vec<(usize, usize, MarkKind, Direction)> {
    review.marks().map(|mark| (mark.seat.number(), mark.tick, mark.kind, mark.better)).collect()
}

#[test]
fn turning_into_the_smaller_room_is_the_blunder_and_what_follows_is_not() {
    let round =
        ridden(Board::new(grid("..P......#2....")), Rules::CLASSIC, &[&[West, East][..]; 3]);
    let review = Review::of(&round).unwrap();
    assert_eq!(marks(&review), [(1, 1, MarkKind::Blunder, East)]);
    assert_eq!(
        Vec::from_iter(review.0.iter().map(|judgement| judgement.odds[0])),
        [1.0, 0.0, 0.0, 0.0]
    );
    assert_eq!(
        review.turning_point(Outcome::Win(Seat::SECOND), |_| true).map(|mark| mark.tick),
        Some(1)
    );
    let room = |way| room_after(round.rewound().position(), Seat::FIRST, Move::Ride(way)).1;
    assert_eq!([West, East, North].map(room), [1, 5, 0]);
}

#[test]
fn nobody_is_blamed_for_what_fog_covered() {
    for (fog, expected) in [(true, 0), (false, 1)] {
        let mut board = Board::new(grid("~~P%~~~ ####### 2.#####"));
        board.set_sight(0);
        let round = ridden(board, Rules { fog, ..Rules::CLASSIC }, &[&[East, East]]);
        assert_eq!(Review::of(&round).unwrap().marks().count(), expected, "{fog}");
    }
}

#[test]
fn a_race_and_a_crowd_are_graded_too() {
    let race = ridden(
        Board::new(grid("...P.X...2 ..........")),
        Rules { race: true, ..Rules::CLASSIC },
        &[&[West, West]],
    );
    assert_eq!(marks(&Review::of(&race).unwrap())[0], (1, 1, MarkKind::Blunder, East));
    let crowd = ridden(
        Board::new(grid("P#.....2 ........ ........ 3......4")),
        Rules::CLASSIC,
        &[&[East, West, East, West]],
    );
    assert!(marks(&Review::of(&crowd).unwrap()).contains(&(1, 1, MarkKind::Blunder, South)));
}

/// Two to four riders who wander until the round is over.
fn wandered(
    rng: &mut fastrand::Rng,
    max_side: i32,
    riders: usize,
    preset: Preset,
) -> Option<Round> {
    let mut board = playground(rng, max_side);
    (board.details.acting, board.details.wrap) =
        if rng.bool() { (Acting::None, false) } else { (Acting::Still, board.details.wrap) };
    let mut floor = Vec::from_iter(board.grid.marks().find(|marks| marks.is_empty()));
    rng.shuffle(&mut floor);
    let (rules, mut dice) = (Rules::new(preset, board.grid.size()), Dice::new(rng.u64(..)));
    let mut round = Round::new(board, floor.get(..riders)?, rules);
    while round.position().outcome().is_none() {
        let ways = Seat::ALL.map(|seat| wander(round.position(), seat, &mut dice));
        round.step(|seat| Move::Ride(ways[seat.index()]));
    }
    Some(round)
}

#[test]
fn under_any_rules_the_odds_add_up_and_a_second_review_is_the_same() {
    let mut rng = fastrand::Rng::with_seed(15);
    for index in 0..24 {
        let Some(round) = wandered(&mut rng, 8, 2 + index % 3, Preset::ALL[index / 3 % 3]) else {
            continue;
        };
        let review = Review::of(&round).unwrap();
        assert_eq!(review.0.len(), round.position().tick() + 1);
        for Judgement { odds, .. } in &review.0 {
            assert!(
                (odds.iter().sum::<f32>() - 1.0).abs() < 1e-3
                    && odds.iter().all(|share| (0.0..=1.0).contains(share)),
                "{odds:?}"
            );
        }
        assert_eq!(review, Review::of(&round).unwrap());
    }
}

#[test]
fn on_small_boards_the_marks_are_those_of_an_exhaustive_search() {
    let (mut rng, mut marked) = (fastrand::Rng::with_seed(16), 0);
    for round in (0..250).filter_map(|_| wandered(&mut rng, 5, 2, Preset::Classic)) {
        let (review, mut replayed) = (Review::of(&round).unwrap(), round.rewound());
        for (tick, seat) in (0..round.position().tick())
            .flat_map(|tick| Seat::first(2).map(move |seat| (tick, seat)))
        {
            replayed.follow(&round, tick);
            let Some(results) = Exhaustive::results(replayed.position(), seat, 3000) else {
                continue;
            };
            let played = results[round.moves(seat)[tick].first().unwrap() as usize];
            let is_marked = review.0[tick].marks.iter().any(|mark| mark.seat == seat);
            assert_eq!(
                is_marked,
                played.cmp(results.iter().max().unwrap()) == Ordering::Less,
                "{tick} {round:?}"
            );
            marked += usize::from(is_marked);
        }
    }
    assert!(marked > 30, "{marked}");
}
