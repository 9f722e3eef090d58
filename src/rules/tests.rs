use super::referee::random_round;
use super::*;
use crate::model::Direction::{self, East, North, South, West};
use crate::model::testing::{grid, live};
use crate::model::{
    Barrier, Board, BotLevel, Colour, LiveItem, Pos, Preset, Seat, Size, TileFlags,
};

const PLAIN: Rules = Rules::CLASSIC;
const FOG: Rules = Rules { fog: true, ..PLAIN };
const RACE: Rules = Rules { race: true, ..PLAIN };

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
        !VisiblePosition::on(seen.position()).is_covered(Pos::new(3, 0))
            && VisiblePosition::on(seen.position()).is_covered(Pos::new(4, 0))
    );
    ride(&mut seen, &[East, East]);
    assert!(!VisiblePosition::on(seen.position()).is_covered(Pos::new(4, 0)));
    assert_eq!(
        seen.to_board().grid.count(TileFlags::HIDDEN),
        7,
        "a position keeps the board's visibility"
    );

    let mut board = Board::new(grid("P% 2."));
    board.set_sight(0);
    let mut blind = Round::new(board, &[Pos::ORIGIN, Pos::new(0, 1)], FOG);
    assert!(VisiblePosition::on(blind.position()).is_free(Pos::new(1, 0)));
    assert_eq!(ride(&mut blind, &[East, East]), Some(Outcome::Win(Seat::SECOND)));
    assert!(!VisiblePosition::on(blind.position()).is_free(Pos::new(1, 0)));
}

#[test]
fn the_story_says_who_hit_what() {
    let mut round = round("P#. 2..", PLAIN);
    ride(&mut round, &[East, North]);
    let game =
        Game::new(vec![Rider::new(Driver::Human), Rider::new(Driver::Bot(BotLevel::Easy))], round);
    assert_eq!(story(&game), ["Player 1 hit an obstacle", "Bot 2 ran into Player 1"]);
}

#[test]
fn a_key_opens_its_doors_for_everyone_from_the_next_step_on() {
    let mut early = round("Pr.. 2R..", PLAIN);
    let events = early.step(|_| Move::Ride(East));
    let expected = [
        TickEvent::Moved { seat: Seat::FIRST, direction: East, to: Pos::new(1, 0) },
        TickEvent::Crashed(Seat::SECOND),
        TickEvent::Took(Seat::FIRST, LiveItem::Key(Colour::Red)),
        TickEvent::Ended(Outcome::Win(Seat::FIRST)),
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
    let seen = |y| {
        (0..10)
            .filter(|&x| !VisiblePosition::on(round.position()).is_covered(Pos::new(x, y)))
            .count()
    };
    assert_eq!([seen(0), seen(2)], [7, 5]);

    let mut board = live("P.@#.@. 2..#...");
    board.grid.change_marks(board.grid.size().area().spans().next().unwrap(), |_, marks| {
        marks | TileFlags::HIDDEN
    });
    let position = Position::new(&board, &[Pos::ORIGIN, Pos::new(0, 1)], FOG);
    assert_eq!(
        [4, 5, 6].map(|x| VisiblePosition::on(&position).is_covered(Pos::new(x, 0))),
        [true, false, true]
    );
}

fn with(preset: Preset) -> Rules {
    Rules::new(preset, Size::clamped(9, 9))
}

fn told(round: Round) -> Vec<String> {
    story(&Game::new(vec![Rider::new(Driver::Human); round.starts().len()], round))
}

#[test]
fn a_head_on_crash_is_told_once() {
    let mut two = round("P.2", PLAIN);
    ride(&mut two, &[East, West]);
    assert_eq!(told(two), ["Player 1 and Player 2 met head on"]);
    let mut three = round("P.2 .3.", PLAIN);
    ride(&mut three, &[East, West, North]);
    assert_eq!(told(three), ["Player 1, Player 2 and Player 3 met head on"]);
}

#[test]
fn clearly_more_room_wins_at_once_and_a_close_race_goes_on() {
    let mut clear = round("P......#2..", with(Preset::Quick));
    assert_eq!(ride(&mut clear, &[East, East]), Some(Outcome::Win(Seat::FIRST)));
    assert_eq!(told(clear), ["Player 1 has more room: 5 to 1"]);
    for (picture, rules, ticks_apart) in [
        ("P....#2...", with(Preset::Quick), Some(0)),
        ("P......#2..", PLAIN, None),
        // Only one of the dead ends can be ridden.
        ("P......#2.... ##.#.######## ##.#.########", with(Preset::Quick), Some(0)),
        ("P.r....R.... #########2..", with(Preset::Quick), None),
        ("P......#2.X", Rules { race: true, ..with(Preset::Quick) }, None),
    ] {
        let mut round = round(picture, rules);
        let outcome = ride(&mut round, &[East, East]);
        assert_eq!(round.position().ticks_apart(), ticks_apart, "{picture}");
        assert_eq!(outcome, None, "{picture}");
    }
}

#[test]
fn a_boost_runs_dry_refills_and_is_filled_by_a_gem() {
    let lane = |gem| format!("P{}{gem}{} 2{}", ".".repeat(16), ".".repeat(20), ".".repeat(37));
    for (gem, extra_steps) in [('.', 9), ('*', 14)] {
        let mut round = round(&lane(gem), Rules { boost: with(Preset::Arcade).boost, ..PLAIN });
        (0..15).for_each(|_| {
            drop(round.step(|seat| [Move::Boost(East, East), Move::Ride(East)][seat.index()]))
        });
        assert_eq!(
            round.moves(Seat::FIRST).iter().filter_map(|made| made.extra()).count(),
            extra_steps
        );
        assert_eq!(round.position().head(Seat::FIRST), Some(Pos::new(15 + extra_steps as i32, 0)));
    }
}

#[test]
fn the_walls_have_met_by_tick_1000_on_any_board_of_up_to_200_a_side() {
    for size in
        Size::clamped(200, 200).area().positions().map(|pos| Size::clamped(pos.x + 1, pos.y + 1))
    {
        let closing = Rules::new(Preset::Arcade, size).closing.unwrap();
        assert!(Closing::inside(closing.rings_after(1000), size).is_empty(), "{size}");
    }
}

#[test]
fn a_point_for_each_rival_outlived_and_a_tie_at_the_goal_plays_on() {
    let mut round = round("P#... 2.#.. 3.#.. 4....", PLAIN);
    for _ in 0..2 {
        ride(&mut round, &[East; 4]);
    }
    let mut game = Game {
        scoring: Scoring::Outlived,
        first_to: 3,
        ..Game::new(vec![Rider::new(Driver::Human); 4], round)
    };
    assert_eq!((game.score().as_str(), game.match_winner()), ("0 : 1 : 1 : 3", Some(Seat::ALL[3])));
    game.earlier_points = [0, 2, 0, 0];
    assert_eq!(game.match_winner(), None);
}

#[test]
fn every_seat_is_treated_alike() {
    let mut rng = fastrand::Rng::with_seed(6);
    for _ in 0..1000 {
        let Some(round) = random_round(&mut rng) else { continue };
        let mut was: Vec<Seat> = Seat::first(round.starts().len()).collect();
        rng.shuffle(&mut was);
        let starts: Vec<Pos> = was.iter().map(|seat| round.starts()[seat.index()]).collect();
        let old = round.position().rules();
        let teams = Teams::new(&Vec::from_iter(was.iter().map(|&seat| old.teams.captain(seat))));
        let more_boost =
            [0, 1, 2, 3].map(|seat| old.more_boost[was.get(seat).map_or(seat, |it| it.index())]);
        let mut reseated =
            Round::new(round.board().clone(), &starts, Rules { teams, more_boost, ..old });
        for tick in 0..round.position().tick() {
            reseated.step(|seat| {
                round.moves(was[seat.index()]).get(tick).copied().unwrap_or(Move::Forfeit)
            });
        }
        let outcome = match reseated.position().outcome() {
            Some(Outcome::Win(seat)) => Some(Outcome::Win(old.teams.captain(was[seat.index()]))),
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

#[test]
fn a_position_keeps_its_doors_open_when_the_trail_over_their_key_has_vanished() {
    let mut round = round("Pr.#.R 2..... 3.....", Rules { vanish_after: Some(1), ..PLAIN });
    for _ in 0..3 {
        ride(&mut round, &[East; 3]);
    }
    let doors = |round: &Round| LiveItem::Door(Colour::Red).count_in(&round.to_board().grid);
    assert_eq!(doors(&round), 1, "the key lies under a trail, which holds the door open");
    ride(&mut round, &[East; 3]);
    assert_eq!((round.position().head(Seat::FIRST), doors(&round)), (None, 0));
}

#[test]
fn a_team_wins_with_any_rider_left_and_a_mates_trail_is_solid() {
    let rules = Rules { teams: Teams::new(&[1, 2, 1, 2]), ..PLAIN };
    let mut round = round("P.... 3.... 2.... 4....", rules);
    assert_eq!(ride(&mut round, &[East, West, East, East]), None);
    assert_eq!(ride(&mut round, &[South, West, East, East]), None);
    assert_eq!(round.position().crash(Seat::FIRST).unwrap().cause, Cause::Rider(Seat::ALL[2]));
    assert_eq!(ride(&mut round, &[South, West, East, South]), Some(Outcome::Win(Seat::FIRST)));
    let game = Game::new(vec![Rider::new(Driver::Human); 4], round);
    assert_eq!(Seat::ALL.map(|seat| game.points(seat)), [1, 0, 1, 0]);
    assert_eq!(
        (game.score(), game.wins(Seat::FIRST)),
        ("1 : 0".into(), "Player 1 and Player 3 win".into())
    );
}

#[test]
fn rooms_are_compared_while_mates_can_still_meet() {
    let (picture, quick) = ("P........2#3...", with(Preset::Quick));
    assert_eq!(ride(&mut round(picture, quick), &[East, West, East]), None);
    let mut round = round(picture, Rules { teams: Teams::new(&[1, 1, 2]), ..quick });
    assert_eq!(ride(&mut round, &[East, West, East]), Some(Outcome::Win(Seat::FIRST)));
    assert_eq!(round.position().rooms().unwrap().sizes, [(Seat::FIRST, 6), (Seat::ALL[2], 2)]);
}
