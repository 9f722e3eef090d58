//! The engine against exhaustive searches that know nothing but the rules.

use std::cmp::Ordering;

use super::bitboard::{Bitboard, VectorRows};
use super::chambers::Chambers;
use super::evaluator::WIN;
use super::*;
use crate::bots::Exhaustive;
use crate::bots::skill::Thinking;
use crate::bots::surroundings::Surroundings;
use crate::bots::tests::opening;
use crate::dice::Dice;
use crate::model::testing::{grid, rubble};
use crate::model::{Direction, Pos, Seat, Size};
use crate::rules::{Move, Position, Rules};

type Small = VectorRows<16, 2>;

fn longest_walk(free: &[Pos], from: Pos) -> usize {
    let onward = |&next: &Pos| {
        let rest: Vec<Pos> = free.iter().copied().filter(|&pos| pos != next).collect();
        1 + longest_walk(&rest, next)
    };
    free.iter().filter(|pos| pos.distance(from) == 1).map(onward).max().unwrap_or(0)
}

fn tiny_duels(max_side: i32) -> impl Iterator<Item = (Position, Surroundings)> {
    let mut rng = fastrand::Rng::with_seed(14);
    (0..300).filter_map(move |_| {
        let grid = rubble(&mut rng, max_side);
        let mut floor: Vec<Pos> = grid.marks().find(|marks| marks.is_empty()).collect();
        rng.shuffle(&mut floor);
        let mut grid = grid;
        for (seat, &pos) in Seat::first(2).zip(&floor) {
            grid.move_start(seat, Some(pos));
        }
        let position = opening(grid, 2, Rules::CLASSIC)?;
        let around = Surroundings::of(&position, Seat::FIRST)?;
        Some((position, around))
    })
}

#[test]
fn the_search_agrees_with_an_exhaustive_one() {
    let mut compared = 0;
    for (position, around) in tiny_duels(4).filter(|(_, around)| !around.rivals.is_empty()) {
        let mut budget = Budget::nodes(u64::MAX);
        let mut searcher = Searcher::new(Thinking::Tree, 0);
        let Choice { way, odds } = choose(&around, &mut searcher, &mut budget).unwrap();
        let value = odds.unwrap();
        let results = Exhaustive::results(&position, Seat::FIRST, usize::MAX).unwrap();
        let dump = position.state().dump();
        let best = results.into_iter().max().unwrap();
        assert_eq!(results[way as usize], best, "\n{dump}");
        if around.rivals.len() == 1 && value.abs() > WIN / 2.0 {
            assert_eq!(value.total_cmp(&0.0), best, "\n{dump}");
        }
        compared += 1;
    }
    assert!(compared > 150);
}

#[test]
fn the_tree_keeps_the_forced_wins_that_an_exhaustive_search_finds() {
    let (mut kept, mut wins) = (0, 0);
    for (position, around) in tiny_duels(7)
        .filter(|(_, around)| !around.rivals.is_empty() && (21..30).contains(&around.free.len()))
    {
        let Some(results) = Exhaustive::results(&position, Seat::FIRST, 15_000) else { continue };
        if results.contains(&Ordering::Greater) {
            let choice =
                choose(&around, &mut Searcher::new(Thinking::Tree, 0), &mut Budget::nodes(20_000));
            wins += 1;
            kept += usize::from(results[choice.unwrap().way as usize] == Ordering::Greater);
        }
    }
    assert!(wins >= 10 && 10 * kept >= 9 * wins, "{kept} of {wins}");
}

#[test]
fn the_endgame_finds_the_longest_path_and_the_chambers_bound_it() {
    for (position, around) in tiny_duels(5) {
        let (space, head) = (Small::of(&around.free), Small::cell(around.head));
        let mut plan = Vec::new();
        endgame::improve(
            &mut plan,
            space,
            head,
            endgame::Style::default(),
            &mut Budget::nodes(u64::MAX),
            &mut Dice::new(0),
        );
        let dump = position.state().dump();
        assert_eq!(plan.len(), longest_walk(&around.free, around.head), "\n{dump}");
        assert!(Chambers::default().bound(&space, head) as usize >= plan.len(), "\n{dump}");
    }
}

#[test]
fn the_largest_space_is_filled_within_a_threads_stack() {
    type Largest = VectorRows<64, 32>;
    let tiles = Vec::from_iter(Size::clamped(63, 63).area().positions().skip(1));
    let mut plan = Vec::new();
    let budget = &mut Budget::nodes(13_000);
    let dice = &mut Dice::new(0);
    endgame::improve(&mut plan, Largest::of(&tiles), 0, endgame::Style::default(), budget, dice);
    assert!(plan.len() > 3800, "{}", plan.len());
}

#[test]
fn entering_open_patches_as_one_gives_the_same_bound() {
    for (position, around) in tiny_duels(15) {
        let (space, head) = (Small::of(&around.free), Small::cell(around.head));
        let mut chambers = Chambers::default();
        let open = space - measures::passages(space);
        let bounds = (chambers.bound_knowing(space, open, head), chambers.bound(&space, head));
        assert_eq!(bounds.0, bounds.1, "\n{}", position.state().dump());
    }
}

#[test]
fn the_tree_is_kept_after_a_move_and_dropped_on_another_board() {
    let open_floor = |picture| opening(grid(picture), 2, Rules::CLASSIC).unwrap();
    let mut position = open_floor("P...... ....... ...#... ....... ......2");
    let mut searcher = Searcher::new(Thinking::Tree, 0);
    let mut think = |position: &Position, nodes| {
        let around = Surroundings::of(position, Seat::FIRST).unwrap();
        let way = choose(&around, &mut searcher, &mut Budget::nodes(nodes)).unwrap().way;
        (way, searcher.tree.size())
    };
    let ways = [think(&position, 2000).0, Direction::West];
    position.step(|seat| Move::Ride(ways[seat.index()]));
    assert!(think(&position, 0).1 > 20);
    assert!(think(&open_floor("P...... ....... ..##... ....... ......2"), 0).1 < 10);
}

#[test]
fn every_bitboard_moves_each_of_its_tiles_to_the_neighbours() {
    fn check<B: Bitboard>(height: i32) {
        let area = Size::clamped(B::STRIDE as i32 - 1, height).area();
        let board = B::of(&area.positions().collect::<Vec<_>>());
        for pos in area.positions() {
            let cell = B::cell(pos);
            let around: Vec<Pos> =
                pos.neighbours().into_iter().filter(|&next| area.contains(next)).collect();
            let spread = B::only(cell).spread() & board;
            let expected = B::of(&around);
            assert!(((spread - expected) | (expected - spread)).is_empty(), "{pos}");
            assert_eq!(
                (spread.count() as usize, board.exits(cell).len()),
                (around.len(), around.len())
            );
            B::only(cell).each(|found| assert_eq!(found, cell));
            assert!(B::of_colour(B::colour(cell)).has(cell));
        }
    }
    check::<Small>(16);
    check::<VectorRows<32, 6>>(24);
    check::<VectorRows<64, 32>>(64);
}

#[test]
fn in_a_crowd_every_rider_moves_and_those_who_meet_are_out() {
    use Direction::{East, West};
    fn check(mut crowd: crowd::Crowd<impl crowd::Floor>) {
        crowd.advance([Some(East), Some(East), Some(West), None]);
        assert_eq!(crowd.heads.map(|head| head.is_some()), [true, false, false, false]);
        assert!(crowd.floor.ways(crowd.heads[0].unwrap())[..] == [Direction::South]);
    }
    let position = opening(grid("P.2.3 #...."), 3, Rules::CLASSIC).unwrap();
    check(bit_crowd::crowd::<Small>(&Surroundings::of(&position, Seat::FIRST).unwrap()));
    check(graph_crowd::crowd(&Graph::anywhere(&position, Seat::FIRST).unwrap()));
}
