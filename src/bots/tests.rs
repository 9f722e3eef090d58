use std::collections::HashSet;

use super::*;
use crate::analysis::place_starts;
use crate::generate::Recipe;
use crate::model::testing::{grid, live, playground, rubble};
use crate::model::{Board, BotLevel, Direction, Grid, Item, Pos, Preset, Seat, Size};
use crate::rules::{Cause, Closing, Move, Outcome, Position, Rules, Teams, VisiblePosition};
use crate::storage::built_in_boards;

pub fn opening(grid: Grid, riders: usize, rules: Rules) -> Option<Position> {
    opening_on(&Board::new(grid), riders, rules)
}

fn opening_on(board: &Board, riders: usize, rules: Rules) -> Option<Position> {
    Some(Position::new(board, &place_starts(board, riders).ok()?, rules))
}

/// Plays to the end, and shows `watch` each choice before it is made.
pub fn play_out(
    position: &mut Position,
    levels: &[BotLevel],
    nodes: u64,
    watch: impl FnMut(&Position, Seat, Move),
) {
    play_out_from(0, position, levels, nodes, watch);
}

fn play_out_from(
    seed: u64,
    position: &mut Position,
    levels: &[BotLevel],
    nodes: u64,
    mut watch: impl FnMut(&Position, Seat, Move),
) {
    let mut bots: Vec<Bot> =
        levels.iter().zip(seed..).map(|(&l, seed)| Bot::new(l, seed)).collect();
    while position.outcome().is_none() {
        let mut moves = [Move::Forfeit; Seat::COUNT];
        for (seat, _) in position.riding() {
            moves[seat.index()] =
                bots[seat.index()].choose(position, seat, &mut Budget::nodes(nodes));
            watch(position, seat, moves[seat.index()]);
        }
        position.step(|seat| moves[seat.index()]);
    }
}

fn arena(seed: u64) -> Position {
    opening(Recipe::random_arena(seed, 2).generate().unwrap().grid, 2, Rules::CLASSIC).unwrap()
}

#[test]
fn with_a_node_limit_a_game_repeats_exactly() {
    let play = || {
        let mut moves = Vec::new();
        play_out(&mut arena(3), &[BotLevel::Champion; 2], 300, |_, _, way| moves.push(way));
        moves
    };
    assert!(play().len() > 20);
    assert_eq!(play(), play());
}

#[test]
fn no_level_crashes_while_a_safe_move_exists() {
    let mut rng = fastrand::Rng::with_seed(6);
    for _ in 0..400 {
        let riders = rng.usize(2..=4);
        let board =
            if rng.bool() { playground(&mut rng, 10) } else { Board::new(rubble(&mut rng, 10)) };
        let Some(mut position) = opening_on(&board, riders, Rules::CLASSIC) else {
            continue;
        };
        let levels: Vec<BotLevel> =
            (0..riders).map(|_| BotLevel::ALL[rng.usize(..BotLevel::ALL.len())]).collect();
        play_out(&mut position, &levels, rng.u64(..200), |position, seat, made| {
            let head = position.head(seat).unwrap();
            let way = made.first().unwrap();
            let is_trapped = Direction::ALL
                .iter()
                .all(|&way| VisiblePosition::on(position).ahead(head, way).is_none());
            assert!(
                is_trapped || VisiblePosition::on(position).ahead(head, way).is_some(),
                "{levels:?} {board:?}"
            );
        });
    }
}

#[test]
fn every_level_goes_for_the_exit_in_a_race() {
    for level in BotLevel::NAMED {
        let arrives = |&exit: &Pos| {
            let mut board = grid("......... .P....... ......... ......... ......... ........2");
            board.set(exit, &Item::Exit, true);
            let mut position = opening(board, 2, Rules { race: true, ..Rules::CLASSIC }).unwrap();
            play_out(&mut position, &[level; 2], 200, |_, _, _| {});
            position.riding().any(|(_, head)| head == exit)
        };
        let arrivals = (0..6).map(|y| Pos::new(3, y)).filter(arrives).count();
        // `easy` daydreams now and then.
        assert!(arrivals >= if level == BotLevel::Easy { 4 } else { 6 }, "{level:?}: {arrivals}");
    }
}

#[test]
fn among_four_the_champion_wins_more_than_its_share() {
    let is_won = |&seed: &u64| {
        let board = Recipe::random_arena(seed, 4).generate().unwrap();
        let seat = seed as usize % 4;
        let mut position = opening_on(&board, 4, Rules::CLASSIC).unwrap();
        let mut levels = [BotLevel::Medium; 4];
        levels[seat] = BotLevel::Champion;
        play_out(&mut position, &levels, 400, |_, _, _| {});
        position.outcome() == Some(Outcome::Win(Seat::ALL[seat]))
    };
    let wins = (0..16).filter(is_won).count();
    assert!(wins > 16 / 4, "{wins}");
}

#[test]
fn the_searching_levels_see_where_items_lead() {
    // Going east looks like the smaller room, or going west like the larger.
    for picture in [
        "...P@#@.... ######..... ########### 2..........",
        "....PrR.... #######.... ########### 2..........",
        ".......>P.. ########### 2..........",
    ] {
        let position = opening_on(&live(picture), 2, Rules::CLASSIC).unwrap();
        for level in [BotLevel::Medium, BotLevel::Hard, BotLevel::Champion] {
            let way = Bot::new(level, 0).choose(&position, Seat::FIRST, &mut Budget::nodes(500));
            assert_eq!(way, Move::Ride(Direction::East), "{level:?}: {picture}");
        }
    }
}

#[test]
fn a_racer_takes_the_portal_and_fetches_the_key() {
    for picture in [
        "P..@#@.X ....#... ....#### ........ .......2",
        "P.....RX ......## .r...... ######## 2....... ........ ........",
    ] {
        let mut position =
            opening_on(&live(picture), 2, Rules { race: true, ..Rules::CLASSIC }).unwrap();
        play_out(&mut position, &[BotLevel::Medium; 2], 200, |_, _, _| {});
        assert_eq!(position.head(Seat::FIRST), Some(Pos::new(7, 0)), "{picture}");
    }
}

#[test]
fn each_level_beats_the_one_below_among_portals_and_doors() {
    let is_lively = |board: &&Board| !board.is_plain() && board.grid.start(Seat::SECOND).is_some();
    for pair in BotLevel::NAMED.windows(2) {
        let mut wins = [0; 2];
        for (board, seed) in built_in_boards()
            .iter()
            .filter(is_lively)
            .flat_map(|board| (0..5).map(move |seed| (board, 2 * seed)))
        {
            let mut position = opening_on(board, 2, Rules::CLASSIC).unwrap();
            play_out_from(seed, &mut position, pair, 500, |_, _, _| {});
            if let Some(Outcome::Win(seat)) = position.outcome() {
                wins[seat.index()] += 1;
            }
        }
        assert!(wins[1] > wins[0], "{pair:?}: {wins:?}");
    }
}

#[test]
fn under_arcade_every_level_boosts_and_never_into_a_crash() {
    for level in BotLevel::NAMED {
        let mut boosts = 0;
        for board in (0..6).map(|seed| Recipe::random_arena(seed, 2).generate().unwrap()) {
            let mut position =
                opening_on(&board, 2, Rules::new(Preset::Arcade, board.grid.size())).unwrap();
            let mut last_moves = [Move::Forfeit; 2];
            play_out(&mut position, &[level; 2], 300, |_, seat, made| {
                boosts += usize::from(made.extra().is_some());
                last_moves[seat.index()] = made;
            });
            for crash in Seat::first(2)
                .filter(|seat| last_moves[seat.index()].extra().is_some())
                .filter_map(|seat| position.crash(seat))
            {
                assert!(matches!(crash.cause, Cause::HeadOn(_)), "{level:?}: {crash:?}");
            }
        }
        assert!(boosts >= 12, "{level:?}: {boosts}");
    }
}

#[test]
fn every_level_gets_out_of_the_way_of_the_closing_walls() {
    let board = Board::new(Grid::empty(Size::clamped(41, 41)));
    let rules = Rules { closing: Some(Closing { first: 4, every: 4 }), ..Rules::CLASSIC };
    for level in BotLevel::NAMED {
        let mut position = Position::new(&board, &[Pos::new(0, 1), Pos::new(39, 40)], rules);
        play_out(&mut position, &[level; 2], 300, |_, _, _| {});
        let is_head_on = Seat::first(2).all(|seat| {
            position.crash(seat).is_some_and(|crash| matches!(crash.cause, Cause::HeadOn(_)))
        });
        assert!(position.tick() > 30 || is_head_on, "{level:?}: {}", position.tick());
    }
}

#[test]
fn equals_play_different_games_with_few_draws_and_mostly_straight_on() {
    let board = &built_in_boards()[0];
    for level in [BotLevel::Medium, BotLevel::Hard] {
        let mut games = HashSet::new();
        let mut draws = 0;
        let mut turns = 0;
        let mut moves = 0;
        for seed in 0..20 {
            let mut position =
                opening_on(board, 2, Rules::new(Preset::Quick, board.grid.size())).unwrap();
            let mut last = [Move::Forfeit; 2];
            play_out_from(2 * seed, &mut position, &[level; 2], 2000, |_, seat, made| {
                turns += usize::from(std::mem::replace(&mut last[seat.index()], made) != made);
                moves += 1;
            });
            games.insert(position.state().dump());
            draws += usize::from(position.outcome() == Some(Outcome::Draw));
        }
        assert!(
            games.len() >= 18 && draws <= 5 && 4 * turns < moves,
            "{level:?}: {draws} draws, {turns} of {moves}"
        );
    }
}

#[test]
fn photo_finish_is_no_forced_draw() {
    let board =
        built_in_boards().iter().find(|board| board.name() == Some("Photo finish")).unwrap();
    let rules = Rules { race: true, ..Rules::new(Preset::Quick, board.grid.size()) };
    let ends = Vec::from_iter((0..12).map(|seed| {
        let mut position = opening_on(board, 2, rules).unwrap();
        play_out_from(2 * seed, &mut position, &[BotLevel::Hard; 2], 2000, |_, _, _| {});
        position
    }));
    let wins = |seat| ends.iter().filter(|end| end.outcome() == Some(Outcome::Win(seat))).count();
    let arrivals =
        ends.iter().filter(|end| end.riding().any(|(_, head)| end.is_on_goal(head))).count();
    assert!(wins(Seat::FIRST) >= 3 && wins(Seat::SECOND) >= 3 && arrivals >= 3, "{arrivals}");
}

#[test]
fn what_fog_covers_does_not_sway_a_bot() {
    let choice = |level, picture| {
        let mut board = Board::new(grid(picture));
        board.set_sight(0);
        let starts = [Pos::new(2, 1), Pos::new(4, 2)];
        let position = Position::new(&board, &starts, Rules { fog: true, ..Rules::CLASSIC });
        Bot::new(level, 1).choose(&position, Seat::FIRST, &mut Budget::nodes(500))
    };
    for level in BotLevel::NAMED {
        for covered in ["~~%~~ ~%.~~ ~~%~.", "~~~~~ ~~.%~ ~~%~.", "~~%~~ ~%.%~ ~~~~."] {
            assert_eq!(choice(level, covered), choice(level, "~~~~~ ~~.~~ ~~~~."));
        }
    }
}

#[test]
fn a_move_on_the_largest_board_stays_within_its_budget() {
    let board = Board::new(Grid::empty(Size::clamped(4096, 4096)));
    let starts = [Pos::new(0, 0), Pos::new(20, 20), Pos::new(4095, 4095)];
    let position = Position::new(&board, &starts, Rules::CLASSIC);
    for (level, seat) in
        BotLevel::NAMED.into_iter().flat_map(|l| Seat::first(3).map(move |s| (l, s)))
    {
        let mut budget = Budget::nodes(50);
        let way = Bot::new(level, 0).choose(&position, seat, &mut budget).first().unwrap();
        assert!(
            VisiblePosition::on(&position).is_free(starts[seat.index()].step(way))
                && budget.evaluations() < 60
        );
    }
}

#[test]
fn each_level_beats_the_one_below() {
    for pair in BotLevel::NAMED.windows(2) {
        let winner = |seed| {
            let mut position = arena(seed);
            play_out(&mut position, pair, 600, |_, _, _| {});
            position.outcome()
        };
        let outcomes: Vec<_> = (0..16).filter_map(winner).collect();
        let wins = |seat| outcomes.iter().filter(|&&outcome| outcome == Outcome::Win(seat)).count();
        assert!(wins(Seat::SECOND) > wins(Seat::FIRST), "{pair:?}: {outcomes:?}");
    }
}

#[test]
fn a_champion_that_is_late_keeps_out_of_dead_ends() {
    for (seed, riders) in (0..60).map(|seed| (seed, 2 + 2 * (seed as usize % 2))) {
        let board = Recipe::random_arena(seed, riders).generate().unwrap();
        let rules = Rules { closing: None, ..Rules::new(Preset::Arcade, board.grid.size()) };
        let mut position = opening_on(&board, riders, rules).unwrap();
        let levels = vec![BotLevel::Champion; riders];
        play_out_from(seed, &mut position, &levels, seed % 5, |position, seat, made| {
            let visible = VisiblePosition::on(position);
            let head = position.head(seat).unwrap();
            let room = |way| reflex::room(position, visible.ahead(head, way), 12);
            let is_near = |(_, other): (Seat, Pos)| (1..=4).contains(&other.distance(head));
            let has_choice =
                Direction::ALL.map(room).contains(&12) && !position.riding().any(is_near);
            assert!(!has_choice || room(made.first().unwrap()) > 1, "{seed}: {}", position.tick());
        });
    }
}

#[test]
fn ranks_are_read_by_name_and_all_but_the_last_stop_thinking_by_themselves() {
    for number in 1..=9 {
        let level = BotLevel::try_from(format!("Rank-{number}")).unwrap();
        assert_eq!(level.rank().number(), number);
        let game = |nodes| {
            let mut position = arena(4);
            play_out(&mut position, &[level, BotLevel::Easy], nodes, |_, _, _| {});
            position
        };
        assert_eq!(game(10_000), game(u64::MAX));
    }
    assert!(
        ["rank-0", "rank-11", "rank"].iter().all(|&it| BotLevel::try_from(it.to_owned()).is_err())
    );
}

#[test]
fn no_bot_cuts_its_mate_off_where_alone_it_would() {
    // South shuts the second rider in, and takes the long lane from it.
    let board = Board::new(grid(
        "...P############ ###............. ###2############ ################ 3..............4",
    ));
    let starts = place_starts(&board, 4).unwrap();
    let way = |level, teams| {
        let position = Position::new(&board, &starts, Rules { teams, ..Rules::CLASSIC });
        let ways = (0..20).map(|seed| {
            Bot::new(level, seed).choose(&position, Seat::FIRST, &mut Budget::nodes(200))
        });
        Vec::from_iter(ways.filter_map(Move::first))
    };
    assert!(way(BotLevel::Easy, Teams::NONE).contains(&Direction::South));
    for level in BotLevel::ALL {
        assert_eq!(way(level, Teams::new(&[1, 1, 2, 2])), [Direction::West; 20], "{level:?}");
    }
}
