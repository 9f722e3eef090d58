use std::cmp::Ordering;
use std::collections::BTreeSet;

use jiff::ToSpan;
use jiff::civil::date;

use super::*;
use crate::analysis::{Effort, idle_parts, shortest_win};
use crate::bots::{Exhaustive, free_tiles, takes_most_territory};
use crate::formats::{Format, to_text};
use crate::model::{Direction, LiveItem, Seat, WalkLevel};
use crate::pack::BoardKey;
use crate::play::{Puzzle, check_board};

fn generate(kind: PuzzleKind, difficulty: u8, seed: u64) -> Board {
    PuzzleRecipe { kind, difficulty, seed }.generate().board
}

fn fewest_steps(board: &Board) -> Option<usize> {
    let level = WalkLevel::new(board, board.grid.start(Seat::FIRST)?);
    shortest_win(&level, Effort::Full).map(|win| win.len())
}

#[test]
fn each_puzzle_is_proved_near_its_difficulty_and_like_no_other() {
    let mut seen = BTreeSet::new();
    for kind in PuzzleKind::ALL {
        for (difficulty, seed) in [(1, 0), (2, 0), (3, 0), (3, 1), (4, 0), (5, 0), (6, 0), (8, 0)] {
            let RatedPuzzle { board, difficulty: rated } =
                PuzzleRecipe { kind, difficulty, seed }.generate();
            let report = check_board(&board);
            let name = format!("{} at {difficulty}", board.details.name);
            assert!(!report.has_errors() && report.solution.is_exact, "{name}");
            assert_eq!(report.difficulty.as_ref(), Some(&rated), "{name}");
            assert!(rated.tenths.abs_diff(10 * difficulty) < 10, "{name}");
            assert_eq!(idle_parts(&board, &report), [], "{name}");
            let count = |item| LiveItem::places(&board.grid, |other| other == item).count();
            assert!(
                kind != PuzzleKind::Crates || count(LiveItem::Crate) == count(LiveItem::Target)
            );
            assert!(seen.insert(BoardKey::of(&board)), "{name}");
            let code = to_text(&board, Format::Code).unwrap();
            assert_eq!(Board::from_bytes(code.as_bytes()).unwrap(), board, "{name}");
        }
    }
}

#[test]
fn without_its_mechanism_a_puzzle_is_another() {
    let kinds = [
        (PuzzleKind::Crates, LiveItem::Crate),
        (PuzzleKind::Ice, LiveItem::Ice),
        (PuzzleKind::Trail, LiveItem::CrackedFloor),
        (PuzzleKind::Switches, LiveItem::Switch),
    ];
    for ((kind, item), seed) in
        kinds.into_iter().flat_map(|kind| (0..5).map(move |seed| (kind, seed)))
    {
        let board = generate(kind, 1 + seed as u8, seed);
        let mut without = board.clone();
        without.details.trail = false;
        for (pos, item) in LiveItem::places(&board.grid, |other| other == item) {
            without.grid.set(pos, &item.into(), false);
        }
        assert_ne!(fewest_steps(&without), fewest_steps(&board), "{}", board.details.name);
    }
}

#[test]
fn a_tron_puzzle_has_one_winning_move_by_a_search_that_knows_only_the_rules() {
    for seed in 0..12 {
        let board = generate(PuzzleKind::Tron, 2, seed);
        let results = Exhaustive::results(
            Puzzle::new(&board).unwrap().game().round.position(),
            Seat::FIRST,
            200_000,
        );
        let wins = Direction::ALL
            .into_iter()
            .filter(|&way| results.unwrap()[way as usize] == Ordering::Greater);
        assert_eq!(
            Some(wins.collect()),
            check_board(&board).winning_moves.filter(|wins| wins.len() == 1)
        );
    }
}

#[test]
fn hard_tron_puzzles_are_roomy_traps_with_answers_every_way() {
    let (mut answers, mut traps) = (BTreeSet::new(), 0);
    for seed in 0..10 {
        let board = generate(PuzzleKind::Tron, 8, seed);
        let puzzle = Puzzle::new(&board).unwrap();
        let way = check_board(&board).winning_moves.unwrap()[0];
        let position = puzzle.game().round.position();
        assert!(free_tiles(position) >= 40);
        traps += usize::from(!takes_most_territory(position, way));
        answers.insert(way.letter());
    }
    assert!(answers.len() == 4 && traps >= 4);
}

#[test]
fn a_recipe_always_gives_the_same_puzzle_and_each_day_has_its_own() {
    let days = Vec::from_iter(date(2026, 12, 28).series(1.day()).take(7).map(PuzzleRecipe::daily));
    assert_eq!(Vec::from_iter(days.iter().map(|day| day.difficulty)), [3, 4, 5, 5, 6, 7, 8]);
    assert_eq!(BTreeSet::from_iter(days.iter().map(|day| day.kind)).len(), 5);
    assert!(days[..5].iter().all(|day| day.generate() == day.generate()));
}
