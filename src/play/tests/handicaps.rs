use std::time::Duration;

use crate::formats::{self, Content, Hints};
use crate::model::Direction::{East, South, West};
use crate::model::testing::grid;
use crate::model::{Board, Preset, Seat};
use crate::play::arena::rematch;
use crate::play::{Arena, LiveRound, Study};
use crate::rules::{Driver, Game, Handicap, Move, Teams};
use crate::storage::Setup;

const NONE: Handicap = Handicap { head_start: 0, rescues: 0, boost: 0 };

/// The second rider has the longer run, and so wins unless the first is turned.
fn opening(handicap: Handicap, setup: Setup) -> Game {
    let mut setup = Setup { extras: Preset::Classic.into(), ..setup };
    setup.riders[0].handicap = handicap;
    let board = Board::new(grid("P...###### .......### ########## 2........."));
    Arena::new(board, setup.riders.len()).unwrap().game(&setup)
}

/// Nobody touches a key.
fn ridden(game: Game) -> Game {
    let mut live =
        LiveRound::new(Study::new(game), Setup::two_players().key_sets(), false).unwrap();
    while !live.has_ended() {
        live.advance(Duration::from_millis(125));
    }
    live.game().clone()
}

#[track_caller]
fn reopened(game: &Game) -> String {
    let bytes = formats::write_game(game).unwrap();
    let Content::Game(read) = formats::read(&bytes, &Hints::default()).unwrap().content else {
        panic!()
    };
    assert_eq!(*read, *game);
    String::from_utf8(bytes).unwrap()
}

#[test]
fn a_rescue_turns_a_person_before_a_wall_as_often_as_it_is_given() {
    let end = ridden(opening(Handicap { rescues: 2, ..NONE }, Setup::two_players()));
    let (east, west) = (Move::Ride(East), Move::Rescue(West));
    assert_eq!(end.round.moves(Seat::FIRST)[..5], [east, east, east, Move::Rescue(South), west]);
    assert_eq!((end.rescues_left(Seat::FIRST), end.round.position().tick()), (0, 8));
    let text = reopened(&end);
    assert!(
        ["version: 3", "EEES!W!WWW", "rescues: 2"].iter().all(|it| text.contains(it)),
        "{text}"
    );
    assert_eq!(rematch(&end, false).rescues_left(Seat::FIRST), 2);
}

#[test]
fn a_head_start_comes_again_in_a_rematch_and_never_wins_by_itself() {
    let first =
        opening(Handicap { head_start: 5, ..NONE }, Setup { first_to: 2, ..Setup::two_players() });
    let mut game = first.clone();
    let scores = [(); 3].map(|()| {
        let end = ridden(game.clone());
        game = rematch(&end, false);
        end.score()
    });
    assert_eq!(
        (first.score(), scores),
        ("1 : 0".into(), ["1 : 1", "1 : 2", "1 : 1"].map(String::from))
    );
}

#[test]
fn more_boost_is_for_that_rider_alone_whatever_the_rules() {
    let mut game = opening(Handicap { boost: 1, ..NONE }, Setup::two_players());
    for _ in 0..2 {
        game.round.step(|_| Move::Boost(East, East));
    }
    let moves = [Seat::FIRST, Seat::SECOND].map(|seat| game.round.moves(seat));
    assert_eq!(moves, [[Move::Boost(East, East), Move::Ride(East)], [Move::Ride(East); 2]]);
    assert_eq!(game.round.position().rules().extras().preset(), Some(Preset::Classic));
    reopened(&game);
}

#[test]
fn an_evened_match_gives_more_for_each_point_behind_and_nothing_to_the_leader() {
    let mut game = opening(NONE, Setup { is_evened: true, ..Setup::two_players() });
    let given = [(); 3].map(|()| {
        let both = [Seat::FIRST, Seat::SECOND].map(|seat| game.handicap(seat));
        assert_eq!(game.round.position().rules().more_boost, [both[0].boost, 0, 0, 0]);
        reopened(&game);
        game = rematch(&ridden(game.clone()), false);
        (both[0].rescues, both[0].boost, both[1])
    });
    assert_eq!(given, [(0, 0, NONE), (1, 3, NONE), (2, 6, NONE)]);
}

#[test]
fn a_team_shares_its_points_and_its_file_is_refused_with_only_one_team() {
    let setup =
        Setup { teams: Teams::new(&[1, 2, 1]), ..Setup::with_drivers(vec![Driver::Human; 3]) };
    let game = opening(Handicap { head_start: 1, ..NONE }, setup);
    assert_eq!((game.earlier_points, game.score()), ([1, 0, 1, 0], "1 : 0".into()));
    let one_team = reopened(&game).replace("(1, 2, 1, 3)", "(1, 1, 1, 2)");
    let refusal = formats::read(one_team.as_bytes(), &Hints::default()).err().unwrap();
    assert!(refusal.to_string().contains("two teams or more"), "{refusal}");
}

#[test]
fn an_evened_match_does_not_cancel_a_head_start() {
    let game = opening(
        Handicap { head_start: 2, ..NONE },
        Setup { is_evened: true, ..Setup::two_players() },
    );
    assert_eq!((game.score(), game.handicap(Seat::SECOND)), ("2 : 0".into(), NONE));
}
