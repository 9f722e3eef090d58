use std::collections::HashSet;

use super::*;
use crate::analysis::place_starts;
use crate::model::Direction::{self, East, North, South, West};
use crate::model::testing::{grid, live, naive_keys, naive_step, playground};
use crate::model::{Barrier, Board, Colour, Item, LiveItem, Marks, Pos, Seat};

const PLAIN: Rules = Rules { fog: false, race: false };
const FOG: Rules = Rules { fog: true, race: false };
const RACE: Rules = Rules { fog: false, race: true };

fn round(picture: &str, rules: Rules) -> Round {
    let grid = grid(picture);
    let starts: Vec<Pos> = Seat::ALL.into_iter().filter_map(|seat| grid.start(seat)).collect();
    Round::new(live(picture), &starts, rules)
}

fn ride(round: &mut Round, directions: &[Direction]) -> Option<Outcome> {
    round.step(|seat| Move::Ride(directions[seat.index()]));
    round.position().outcome()
}

#[test]
fn the_same_tile_and_swapped_heads_are_draws() {
    for picture in ["P.2", "P2"] {
        let mut round = round(picture, PLAIN);
        assert_eq!(ride(&mut round, &[East, West]), Some(Outcome::Draw));
        assert_eq!(round.position().crash(Seat::FIRST).unwrap().cause, Cause::HeadOn(Seat::SECOND));
        assert_eq!(round.to_board().grid, grid(picture), "crashed heads stay where they were");
    }
}

#[test]
fn a_hit_from_the_side_loses_in_either_seat() {
    assert_eq!(ride(&mut round("P2 ..", PLAIN), &[East, South]), Some(Outcome::Win(Seat::SECOND)));
    assert_eq!(ride(&mut round("2P ..", PLAIN), &[South, East]), Some(Outcome::Win(Seat::FIRST)));
}

#[test]
fn a_wreck_stays_in_the_way() {
    let mut round = round("P.2 ... 3..", PLAIN);
    assert_eq!(ride(&mut round, &[North, West, East]), None);
    assert_eq!(ride(&mut round, &[North, West, East]), Some(Outcome::Win(Seat::ALL[2])));
    assert_eq!(round.position().state().dump(), "**1\n...\n22*");
}

#[test]
fn the_exit_counts_only_in_a_race() {
    assert_eq!(ride(&mut round("PX.2", PLAIN), &[East, West]), None);
    assert_eq!(ride(&mut round("PX.2", RACE), &[East, West]), Some(Outcome::Win(Seat::FIRST)));
    assert_eq!(ride(&mut round("PXX2", RACE), &[East, West]), Some(Outcome::Draw));
    assert_eq!(
        ride(&mut round("PX2 .3. ...", RACE), &[East, West, South]),
        Some(Outcome::Win(Seat::ALL[2]))
    );
}

#[test]
fn fog_opens_with_sight_and_hides_solid_obstacles() {
    let mut seen = round("P~~~~~~~ 2.......", FOG);
    assert!(
        !seen.position().is_covered(Pos::new(3, 0)) && seen.position().is_covered(Pos::new(4, 0))
    );
    ride(&mut seen, &[East, East]);
    assert!(!seen.position().is_covered(Pos::new(4, 0)));
    assert_eq!(
        seen.to_board().grid.count(Marks::HIDDEN),
        7,
        "a position keeps the board's visibility"
    );

    let mut board = Board::new(grid("P% 2."));
    board.set_sight(0);
    let mut blind = Round::new(board, &[Pos::ORIGIN, Pos::new(0, 1)], FOG);
    assert!(blind.position().looks_free(Pos::new(1, 0)));
    assert_eq!(ride(&mut blind, &[East, East]), Some(Outcome::Win(Seat::SECOND)));
    assert!(!blind.position().looks_free(Pos::new(1, 0)));
}

#[test]
fn the_story_says_who_hit_what() {
    let mut round = round("P#. 2..", PLAIN);
    ride(&mut round, &[East, North]);
    let game =
        Game::new(vec![Rider::new(Driver::Human), Rider::new(Driver::Bot(Level::Easy))], round);
    assert_eq!(game.story(), ["Player 1 hit an obstacle", "Bot 2 ran into Player 1"]);
}

#[test]
fn a_key_opens_its_doors_for_everyone_from_the_next_step_on() {
    let mut early = round("Pr.. 2R..", PLAIN);
    let events = early.step(|_| Move::Ride(East));
    let expected = [
        Event::Moved { seat: Seat::FIRST, direction: East, to: Pos::new(1, 0) },
        Event::Crashed(Seat::SECOND),
        Event::Took(Seat::FIRST, LiveItem::Key(Colour::Red)),
        Event::Ended(Outcome::Win(Seat::FIRST)),
    ];
    assert_eq!(events, expected);
    assert_eq!(
        early.position().crash(Seat::SECOND).unwrap().cause,
        Cause::Barrier(Barrier::Door(Colour::Red))
    );
    let mut later = round("Pr.. 2.R.", PLAIN);
    assert_eq!([ride(&mut later, &[East, East]), ride(&mut later, &[East, East])], [None; 2]);
}

#[test]
fn riders_meet_through_a_portal_and_their_lines_break_there() {
    assert_eq!(ride(&mut round("P@#@2", PLAIN), &[East, West]), Some(Outcome::Draw));
    let mut round = round("P.@#@.. 2......", PLAIN);
    (0..3).for_each(|_| assert_eq!(ride(&mut round, &[East, East]), None));
    assert_eq!(round.position().state().dump(), "00.x.0*\n111*...");
    let corners = |piece: &[Pos]| Vec::from_iter(piece.iter().map(|pos| pos.x));
    assert_eq!(Vec::from_iter(round.line(Seat::FIRST).pieces().map(corners)), [[0, 2], [4, 6]]);
}

#[test]
fn under_fog_a_torch_serves_its_taker_and_a_portal_shows_its_twin() {
    let mut round = round("Pt~~~~~~~~ ########## 2.~~~~~~~~", FOG);
    ride(&mut round, &[East, East]);
    let seen = |y| (0..10).filter(|&x| !round.position().is_covered(Pos::new(x, y))).count();
    assert_eq!([seen(0), seen(2)], [7, 5]);

    let mut board = live("P.@#.@. 2..#...");
    board.grid.change_marks(board.grid.size().area().spans().next().unwrap(), |_, marks| {
        marks | Marks::HIDDEN
    });
    let position = Position::new(&board, &[Pos::ORIGIN, Pos::new(0, 1)], FOG);
    assert_eq!([4, 5, 6].map(|x| position.is_covered(Pos::new(x, 0))), [true, false, true]);
}

/// A round of 2 to 4 riders who mostly avoid walls, played to its end.
fn random_round(rng: &mut fastrand::Rng) -> Option<Round> {
    let mut board = playground(rng, 7);
    if rng.u8(..3) == 0 {
        (board.details.live_items, board.details.wrap) = (false, false);
    }
    let grid = &mut board.grid;
    let mut floor: Vec<Pos> =
        grid.size().area().positions().filter(|&pos| grid.is_floor(pos)).collect();
    rng.shuffle(&mut floor);
    for item in Seat::ALL.map(Item::Start).into_iter().chain([Item::Exit, Item::Exit]) {
        grid.set(floor.pop()?, &item, true);
    }
    let starts = place_starts(&board, rng.usize(2..=4)).ok()?;
    let mut round = Round::new(board, &starts, Rules { fog: false, race: rng.bool() });
    while round.position().outcome().is_none() {
        let mut directions = [North; 4];
        for (seat, head) in round.position().riding() {
            let wise = rng.u8(0..10) > 0;
            let mut options = Direction::ALL;
            rng.shuffle(&mut options);
            options.sort_by_key(|&option| wise && round.position().ahead(head, option).is_none());
            directions[seat.index()] = options[0];
        }
        ride(&mut round, &directions);
    }
    Some(round)
}

/// The rules once more, with sets: the heads at the end, and who is left to win.
fn naive_replay(round: &Round) -> (Vec<Pos>, Vec<usize>) {
    let grid = &round.board().grid;
    let mut heads = round.starts();
    let mut used: HashSet<Pos> = heads.iter().copied().collect();
    let mut alive: Vec<usize> = (0..heads.len()).collect();
    let mut keys = Vec::new();
    for tick in 0.. {
        keys.extend(heads.iter().flat_map(|&head| naive_keys(round.board(), head)));
        let target = |rider: usize| match round.moves(Seat::ALL[rider])[tick] {
            Move::Ride(direction) => {
                (rider, naive_step(round.board(), &keys, heads[rider], direction))
            }
            Move::Forfeit => unreachable!(),
        };
        let targets: Vec<(usize, Option<Pos>)> = alive.iter().copied().map(target).collect();
        alive.clear();
        for &(rider, to) in &targets {
            let alone = targets.iter().filter(|(_, other)| *other == to).count() == 1;
            if let Some(to) = to.filter(|&to| alone && used.insert(to)) {
                heads[rider] = to;
                alive.push(rider);
            }
        }
        let on_exit = |rider: &usize| {
            round.position().rules().race && grid.is_marked(heads[*rider], Marks::EXIT)
        };
        if alive.iter().any(on_exit) {
            alive.retain(on_exit);
            break;
        }
        if alive.len() < 2 {
            break;
        }
    }
    (heads, alive)
}

#[test]
fn thousands_of_games_agree_with_a_naive_referee() {
    let mut rng = fastrand::Rng::with_seed(5);
    let rounds: Vec<Round> = (0..4000).filter_map(|_| random_round(&mut rng)).collect();
    assert!(rounds.len() > 3000);
    for round in rounds {
        let (heads, left) = naive_replay(&round);
        let expected =
            if let [winner] = left[..] { Outcome::Win(Seat::ALL[winner]) } else { Outcome::Draw };
        assert_eq!(round.position().outcome(), Some(expected));
        assert!(round.position().heads().map(|(_, head)| head).eq(heads));
    }
}

#[test]
fn every_seat_is_treated_alike() {
    let mut rng = fastrand::Rng::with_seed(6);
    for _ in 0..1000 {
        let Some(round) = random_round(&mut rng) else { continue };
        let mut was: Vec<Seat> = Seat::first(round.starts().len()).collect();
        rng.shuffle(&mut was);
        let starts: Vec<Pos> = was.iter().map(|seat| round.starts()[seat.index()]).collect();
        let mut reseated = Round::new(round.board().clone(), &starts, round.position().rules());
        for tick in 0..round.position().tick() {
            reseated.step(|seat| round.moves(was[seat.index()])[tick]);
        }
        let outcome = match reseated.position().outcome() {
            Some(Outcome::Win(seat)) => Some(Outcome::Win(was[seat.index()])),
            other => other,
        };
        assert_eq!(outcome, round.position().outcome());
        for (seat, head) in reseated.position().heads() {
            assert_eq!(Some(head), round.position().head(was[seat.index()]));
        }
    }
}

#[test]
fn a_rewound_round_follows_to_the_same_end() {
    let mut rng = fastrand::Rng::with_seed(7);
    for round in (0..50).filter_map(|_| random_round(&mut rng)) {
        let mut again = round.rewound();
        again.follow(&round, usize::MAX);
        assert_eq!(again, round);
    }
}
