//! The solver against a search of every state, and what it says of small boards.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::*;
use crate::analysis::solver::state_map::{Extent, StateMap};
use crate::analysis::{Effort, Report, StepTable};
use crate::model::testing::{anywhere, live, naive_keys, naive_step, playground};
use crate::model::{
    Acting, Board, BoardInPlay, Colour, Direction, Grid, Item, Keys, LiveItem, Pos, Seat, Size,
    TileFlags,
};

#[derive(Clone, PartialEq, Eq, Hash)]
struct StillState {
    pos: Pos,
    keys: BTreeSet<&'static str>,
    gems_left: Vec<Pos>,
}

impl StillState {
    fn first(board: &Board, start: Pos) -> Self {
        let is_gem = |&pos: &Pos| {
            board.grid.is_floor(pos) && board.grid.contents(pos).has(&Item::new("Gem"))
        };
        let gems_left = board.grid.size().area().positions().filter(is_gem).collect();
        Self { pos: start, keys: BTreeSet::new(), gems_left }.on(board, start)
    }

    fn on(mut self, board: &Board, pos: Pos) -> Self {
        self.keys.extend(naive_keys(board, pos));
        self.gems_left.retain(|&gem| gem != pos);
        Self { pos, ..self }
    }

    fn after(&self, board: &Board, way: Direction) -> Option<Self> {
        let keys = Vec::from_iter(self.keys.iter().copied());
        let to = naive_step(board, &keys, self.pos, way).filter(|_| !self.is_won(board))?;
        Some(self.clone().on(board, to))
    }

    fn is_won(&self, board: &Board) -> bool {
        self.gems_left.is_empty() && board.grid.is_marked(self.pos, TileFlags::EXIT)
    }
}

/// The fewest steps that win, and every tile on which a walk can be stuck.
fn naive(board: &Board, start: Pos) -> (Option<usize>, HashSet<Pos>) {
    let mut moments = vec![(StillState::first(board, start), 0)];
    let mut before = HashMap::from([(moments[0].0.clone(), Vec::new())]);
    let mut done = 0;
    while let Some((moment, steps)) = moments.get(done).cloned() {
        for next in Direction::ALL.into_iter().filter_map(|way| moment.after(board, way)) {
            moments.extend((!before.contains_key(&next)).then(|| (next.clone(), steps + 1)));
            before.entry(next).or_default().push(moment.clone());
        }
        done += 1;
    }
    let wins = moments.iter().filter(|(moment, _)| moment.is_won(board));
    let mut hopeful = Vec::from_iter(wins.clone().map(|(moment, _)| moment.clone()));
    while let Some(moment) = hopeful.pop() {
        hopeful.extend(before.remove(&moment).unwrap_or_default());
    }
    (wins.map(|&(_, steps)| steps).min(), before.into_keys().map(|moment| moment.pos).collect())
}

fn wins(board: &Board, start: Pos, steps: &[Direction]) -> bool {
    let end =
        steps.iter().try_fold(StillState::first(board, start), |at, &way| at.after(board, way));
    end.is_some_and(|end| end.is_won(board))
}

#[test]
fn it_agrees_with_a_search_of_every_state() {
    let mut rng = fastrand::Rng::with_seed(13);
    let (mut won, mut stuck, mut greedy_wins) = (0, 0, 0);
    for _ in 0..2500 {
        let mut board = playground(&mut rng, 6);
        let start = anywhere(&mut rng, board.grid.size());
        for _ in 0..rng.usize(1..3) {
            board.grid.set(anywhere(&mut rng, board.grid.size()), &Item::Exit, true);
        }
        let level = WalkLevel::new(&board, start);
        let (fewest, traps) = naive(&board, start);
        let plain =
            StateMap::new(&level, &level.opening(), Extent::ToAWin, Effort::Full).solution();
        assert_eq!(plain.unwrap().steps.map(|steps| steps.len()), fewest, "{start} {board:?}");
        let solver = StillSolver::new(&level, &level.opening());
        let Solution { steps, is_exact } = &solver.solution;
        assert_eq!((steps.as_ref().map(Vec::len), *is_exact), (fewest, true), "{start} {board:?}");
        assert!(fewest.is_none() || !solver.level.is_hopeless());
        let Some(steps) = steps else { continue };
        assert!(wins(&board, start, steps), "{start} {board:?}");
        match solver.stuck() {
            Stuck::At(pos) => assert!(traps.contains(&pos), "{start} {pos} {board:?}"),
            other => assert_eq!((other, traps.len()), (Stuck::Never, 0), "{start} {board:?}"),
        }
        match greedy::walk(&solver.level) {
            Some(steps) => assert!(wins(&board, start, &steps), "{start} {board:?}"),
            None => assert!(!solver.level.is_reversible(), "{start} {board:?}"),
        }
        won += 1;
        stuck += usize::from(!traps.is_empty());
        greedy_wins += usize::from(!traps.is_empty() && greedy::walk(&solver.level).is_some());
    }
    assert!(won > 600 && stuck > 60 && 4 * greedy_wins > 3 * stuck, "{won} {stuck} {greedy_wins}");
}

#[test]
fn a_field_and_the_terrain_agree_with_the_manual_on_every_step() {
    let mut rng = fastrand::Rng::with_seed(14);
    for round in 0..300 {
        let mut board = playground(&mut rng, 7);
        board.details.acting = Acting::of(round % 5 > 0, false);
        let in_play = BoardInPlay::new(&board);
        let (keys, names) =
            [(Keys::NONE, &[][..]), (Keys::from_bits(0b101), &["Red", "Blue"])][round % 2];
        let step_rules = in_play.step_rules().with_keys(keys);
        let table = StepTable::walkable(step_rules);
        for (pos, way) in board
            .grid
            .size()
            .area()
            .positions()
            .flat_map(|pos| Direction::ALL.map(|way| (pos, way)))
        {
            let expected = naive_step(&board, names, pos, way);
            let next = table.ahead(table.index(pos))[way as usize];
            assert_eq!(step_rules.step(pos, way).ok(), expected, "{pos} {way:?} {board:?}");
            assert_eq!(table.admits(next, way as usize).then(|| table.pos(next)), expected);
        }
    }
}

fn messages(board: &Board) -> Vec<String> {
    let problems = Report::new(board).problems;
    problems.iter().map(|problem| format!("{:?}: {}", problem.severity, problem.message)).collect()
}

#[test]
fn each_fault_of_a_level_is_named_with_its_place() {
    for (picture, expected) in [
        ("XP.R", "Warning: The Red door at (3, 0) has no Red key"),
        ("XPRr", "Warning: The Red key at (3, 0) is behind its own door"),
        ("XPR#r", "Warning: The Red key at (4, 0) is out of reach"),
        ("P.X#*", "Error: The Gem at (4, 0) is out of reach"),
        ("P.2#**", "Warning: 2 Gems are out of reach, the first at (4, 0)"),
        ("P@X", "Error: Portal 1 at (1, 0) has no twin"),
        ("P@@@X", "Error: Portal 1 is on more than two tiles: (1, 0), (2, 0) and (3, 0)"),
        ("PrR.X .....", "Warning: The Red door at (2, 0) can be walked round"),
        ("X.P>..", "Warning: The Player can get stuck for good at (4, 0)"),
        ("*P.>.*X", "Warning: The Player can get stuck for good at (4, 0)"),
        ("*<P>*X", "Error: No walk from (2, 0) takes every Gem and reaches an Exit"),
        ("PR.X", "Error: The Player at (0, 0) can reach no Exit"),
    ] {
        let found = messages(&live(picture));
        assert!(found.iter().any(|message| message == expected), "{picture}: {found:?}");
    }
    let mut board = live("P.X#");
    board.grid.set(Pos::new(3, 0), &LiveItem::Gem.into(), true);
    board.grid.set(Pos::new(1, 0), &Item::new("red key"), true);
    let expected = [
        "Warning: The Gem at (3, 0) is buried in a wall",
        "Warning: The item \"red key\" at (1, 0) is probably meant to be \"Red key\"",
    ];
    assert_eq!(messages(&board), expected);
}

#[test]
fn sound_levels_have_no_fault() {
    // A wide door, two doors into one room, a pit behind the Exit, and a door that is the only way
    // back.
    for picture in ["PrR.X ..R..", "PrR.X .###. ..R..", "PX>..", "P@#@*X", "XP>.r #.##* #R..."] {
        assert_eq!(messages(&live(picture)), [""; 0], "{picture}");
    }
}

#[test]
fn items_that_are_switched_off_are_only_names() {
    let mut board = live("PR<X*");
    board.details.acting = Acting::None;
    assert_eq!(Report::new(&board).steps(), Some(3));
    assert_eq!(
        messages(&board),
        ["Warning: The Red door at (1, 0) and 2 more are only names until live_items is switched \
          on"]
    );
}

#[test]
fn past_its_bounds_it_still_finds_a_walk_and_says_what_is_not_proved() {
    let mut board = live("P******>.******>.*X");
    let report = Report::new(&board);
    assert_eq!(
        (report.steps(), report.solution.is_exact, report.stuck),
        (Some(18), false, Stuck::Unknown)
    );
    assert!(
        messages(&board)[0]
            .contains("not proved the shortest, nor that the Player cannot get stuck")
    );
    board.grid.set(Pos::new(8, 0), &Item::Obstacle, true);
    assert_eq!(Report::new(&board).solution, Solution { steps: None, is_exact: true });
}

#[test]
fn the_hardest_board_within_the_bounds_is_solved_exactly() {
    let mut board = Board::new(Grid::empty(Size::clamped(256, 256)));
    board.details.acting = Acting::Fixed;
    for (colour, x) in Colour::ALL.into_iter().cycle().zip(100..200) {
        board.grid.set(Pos::new(x, 200), &LiveItem::Key(colour).into(), true);
    }
    let keys = LiveItem::every().take(8);
    for (item, index) in keys.chain([LiveItem::Gem; MOST_GEMS]).zip(1..) {
        board.grid.set(Pos::new(12 * index, 100), &item.into(), true);
    }
    board.grid.move_start(Seat::FIRST, Some(Pos::ORIGIN));
    board.grid.set(Pos::new(255, 255), &Item::Exit, true);
    let level = WalkLevel::new(&board, Pos::ORIGIN);
    let solution = StillSolver::new(&level, &level.opening()).solution;
    assert_eq!((solution.steps.map(|steps| steps.len()), solution.is_exact), (Some(510), true));
}
