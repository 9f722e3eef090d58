//! The rules and the solver where things move, against a naive reading of the manual.

use std::collections::{BTreeSet, HashMap, VecDeque};

use super::*;
use crate::analysis::Report;
use crate::model::testing::{anywhere, moving, naive_keys, naive_step, playground, rubble};
use crate::model::{Acting, Board, Colour, Item, Seat};

type Xy = (i32, i32);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct NaiveState {
    player: Pos,
    keys: BTreeSet<&'static str>,
    is_flipped: bool,
    crates: BTreeSet<Xy>,
    gems: BTreeSet<Xy>,
    fallen: BTreeSet<Xy>,
}

struct Naive {
    board: Board,
    /// The board with its shut gates as Obstacles: as it is drawn, and flipped.
    gated: [Board; 2],
}

fn place(pos: Pos) -> Xy {
    (pos.x, pos.y)
}

impl Naive {
    fn new(board: &Board) -> Self {
        // A door without a key is a wall that leaves portals paired, as a gate does.
        let gated = ["Gate", "Open gate"].map(|shut| {
            let mut gated = board.clone();
            for pos in board
                .grid
                .size()
                .area()
                .positions()
                .filter(|&pos| board.grid.contents(pos).has(&Item::new(shut)))
            {
                gated.grid.set(pos, &Item::new("Gold door"), true);
            }
            gated
        });
        Self { board: board.clone(), gated }
    }

    fn has(&self, pos: Pos, name: &str) -> bool {
        self.board.grid.is_floor(pos)
            && self.board.grid.names_at(pos).iter().any(|held| **held == *name)
    }

    fn all(&self, name: &str) -> BTreeSet<Xy> {
        self.board
            .grid
            .size()
            .area()
            .positions()
            .filter(|&pos| self.has(pos, name))
            .map(place)
            .collect()
    }

    fn first(&self, player: Pos) -> NaiveState {
        let keys = naive_keys(&self.board, player).collect();
        let crates = self.all("Crate");
        let mut gems = self.all("Gem");
        gems.remove(&place(player));
        NaiveState { player, keys, is_flipped: false, crates, gems, fallen: BTreeSet::new() }
    }

    fn after(&self, before: &NaiveState, way: Direction) -> Option<NaiveState> {
        let mut weights = Vec::from_iter(before.crates.iter().map(|&(x, y)| Pos::new(x, y)));
        weights.push(before.player);
        let is_pressed =
            |colour: &&str| weights.iter().any(|&pos| self.has(pos, &format!("{colour} plate")));
        let open = Vec::from_iter(
            ["Red", "Green"].into_iter().filter(is_pressed).chain(before.keys.iter().copied()),
        );
        let next = |now: &NaiveState, from| {
            naive_step(&self.gated[usize::from(before.is_flipped)], &open, from, way)
                .filter(|&pos| !now.fallen.contains(&place(pos)))
                .filter(|&pos| {
                    pos != now.player
                        || !(self.board.details.trail || self.has(pos, "Cracked floor"))
                })
        };
        let free = |now: &NaiveState, from| {
            next(now, from).filter(|&pos| !now.crates.contains(&place(pos)))
        };
        let mut now = before.clone();
        let mut to = next(before, before.player);
        to?;
        for _ in 0..200 {
            let Some(pos) = to else { return Some(now) };
            if self.board.details.trail || self.has(now.player, "Cracked floor") {
                now.fallen.insert(place(now.player));
            }
            now.player = pos;
            now.keys.extend(naive_keys(&self.board, pos));
            now.gems.remove(&place(pos));
            now.is_flipped ^= self.has(pos, "Switch");
            if now.crates.contains(&place(pos)) {
                let mut end = free(&now, pos)?;
                while let Some(further) = free(&now, end).filter(|_| self.has(end, "Ice")) {
                    end = further;
                }
                now.crates.remove(&place(pos));
                now.crates.insert(place(end));
                return Some(now);
            }
            to = free(&now, pos).filter(|_| self.has(pos, "Ice"));
        }
        None
    }

    fn is_won(&self, now: &NaiveState) -> bool {
        let (targets, grid) = (self.all("Target"), &self.board.grid);
        let is_out = grid.is_marked(now.player, TileFlags::EXIT)
            || (!grid.has_any(TileFlags::EXIT) && !targets.is_empty());
        now.gems.is_empty() && targets.is_subset(&now.crates) && is_out
    }

    fn wins(&self, start: Pos, steps: &[Direction]) -> bool {
        steps
            .iter()
            .try_fold(self.first(start), |now, &way| self.after(&now, way))
            .is_some_and(|end| self.is_won(&end))
    }

    /// The fewest steps, and whether one can get stuck. `None` if there are too many positions for
    /// a test.
    fn search(&self, start: Pos) -> Option<(Option<usize>, bool)> {
        let mut found = HashMap::from([(self.first(start), (0, Vec::new()))]);
        let mut waiting = VecDeque::from([self.first(start)]);
        let mut wins = Vec::new();
        while let Some(now) = waiting.pop_front() {
            if self.is_won(&now) {
                wins.push(now);
                continue;
            }
            let steps = found[&now].0 + 1;
            for next in Direction::ALL.into_iter().filter_map(|way| self.after(&now, way)) {
                waiting.extend((!found.contains_key(&next)).then(|| next.clone()));
                found.entry(next).or_insert((steps, Vec::new())).1.push(now.clone());
            }
            if found.len() > 1500 {
                return None;
            }
        }
        let fewest = wins.first().map(|win| found[win].0);
        while let Some(now) = wins.pop() {
            wins.extend(found.remove(&now).into_iter().flat_map(|(_, before)| before));
        }
        Some((fewest, fewest.is_some() && !found.is_empty()))
    }
}

fn scatter(board: &mut Board, rng: &mut fastrand::Rng, item: impl Into<Item>, count: usize) {
    let item = item.into();
    (0..count).for_each(|_| board.grid.set(anywhere(rng, board.grid.size()), &item, true));
}

/// Gold is left out, since it stands for the gates in the naive rules.
fn with_everything(rng: &mut fastrand::Rng) -> Board {
    use LiveItem::{CrackedFloor, Crate, Gate, Ice, Key, OpenGate, Plate, Switch, Target};
    let mut board = playground(rng, 5);
    board.details.acting = Acting::Moving;
    board.details.trail = rng.u8(..8) == 0;
    board
        .grid
        .size()
        .area()
        .positions()
        .for_each(|pos| board.grid.set(pos, &Key(Colour::Gold).into(), false));
    let plates = [(Plate(Colour::Red), 2), (Plate(Colour::Green), 2)];
    for (item, most) in [
        (Crate, 3),
        (Target, 1),
        (Ice, 16),
        (CrackedFloor, 3),
        (Switch, 2),
        (Gate, 2),
        (OpenGate, 2),
    ]
    .into_iter()
    .chain(plates)
    {
        let count = if rng.bool() { rng.usize(1..=most) } else { 0 };
        scatter(&mut board, rng, item, count);
    }
    let exits = rng.usize(..3);
    scatter(&mut board, rng, Item::Exit, exits);
    board
}

fn warehouse(rng: &mut fastrand::Rng) -> Board {
    let mut board = Board::new(rubble(rng, 6));
    let crates = rng.usize(1..5);
    board.details.acting = Acting::Moving;
    let mut floor = Vec::from_iter(board.grid.marks().find(|marks| marks.is_empty()));
    rng.shuffle(&mut floor);
    floor.truncate(crates + rng.usize(..3));
    for (&from, &to) in floor.iter().zip(floor.iter().rev()).take(crates) {
        board.grid.set(from, &LiveItem::Crate.into(), true);
        board.grid.set(to, &LiveItem::Target.into(), true);
    }
    board
}

#[test]
fn every_search_agrees_with_a_naive_one_on_boards_of_all_items() {
    let mut rng = fastrand::Rng::with_seed(26);
    let (mut won, mut stuck, mut warehouses) = (0, 0, 0);
    for round in 0..5000 {
        let board = if round % 2 == 0 { with_everything(&mut rng) } else { warehouse(&mut rng) };
        let naive = Naive::new(&board);
        let start = anywhere(&mut rng, board.grid.size());
        let Some((fewest, can_get_stuck)) = naive.search(start) else { continue };
        let level = WalkLevel::new(&board, start);
        let ((surveyed, stuck_at), opening) = (survey(&level), level.opening());
        assert_eq!(stuck_at != Stuck::Never, can_get_stuck, "{start} {board:?}");
        let mut any_wins = vec![solve_unmapped(&level, &opening, Effort::Full)];
        if let Some(warehouse) =
            Warehouse::new(&level, &opening).filter(|_| !level.is_won(&opening))
        {
            any_wins.push(warehouse.solve_by_meeting(Effort::Full));
            warehouses += usize::from(fewest.is_some());
        }
        for Solution { steps, is_exact } in [surveyed, solve(&level, &opening, Effort::Full)] {
            assert_eq!(
                (steps.as_ref().map(Vec::len), is_exact),
                (fewest, true),
                "{start} {board:?}"
            );
            assert!(steps.is_none_or(|steps| naive.wins(start, &steps)), "{start} {board:?}");
        }
        for Solution { steps, .. } in any_wins.into_iter().filter(|_| fewest != Some(0)) {
            assert_eq!(
                steps.map(|steps| naive.wins(start, &steps)),
                fewest.map(|_| true),
                "{start} {board:?}"
            );
        }
        won += usize::from(fewest.is_some_and(|steps| steps > 0));
        stuck += usize::from(can_get_stuck);
    }
    assert!(won > 300 && stuck > 150 && warehouses > 60, "{won} {stuck} {warehouses}");
}

fn solution(board: &Board) -> Option<String> {
    Report::new(board).solution.steps.map(Direction::spell)
}

#[test]
fn each_item_does_what_the_manual_says() {
    for (picture, expected) in [
        ("P$.o", Some("EE")),
        ("P$$o.", None),
        ("P$__o", Some("E")),
        ("P__$o", Some("EE")),
        ("P___X", Some("E")),
        ("P=RX", Some("EEE")),
        ("P=.RX", None),
        ("P$=# .RX#", Some("ESE")),
        ("P/|X", Some("EEE")),
        ("P/:X", Some("EWEEE")),
        ("*,P.X", None),
        ("P$@#@.o", Some("EE")),
    ] {
        assert_eq!(solution(&moving(picture)).as_deref(), expected, "{picture}");
    }
}

#[test]
fn on_an_older_board_they_are_mere_names() {
    let mut board = moving("P$_|X");
    board.details.acting = Acting::Fixed;
    assert_eq!((solution(&board).as_deref(), Report::new(&board).problems), (Some("EEEE"), vec![]));
}

#[test]
fn a_slide_that_would_never_end_is_blocked() {
    let mut board = moving("___ .X.");
    board.details.wrap = true;
    board.grid.move_start(Seat::FIRST, Some(Pos::ORIGIN));
    let level = WalkLevel::new(&board, Pos::ORIGIN);
    assert_eq!(
        level.step(&level.opening(), Direction::East).unwrap_err().by,
        crate::model::Barrier::EndlessIce
    );
}

#[test]
fn past_the_map_a_win_is_still_found_but_not_called_shortest() {
    let open = ".".repeat(40);
    let mut board = moving(&format!("P{open} {} {open}X", format!(".{open} ").repeat(30)));
    board.details.trail = true;
    let level = WalkLevel::new(&board, Pos::ORIGIN);
    let Solution { steps, is_exact } = solve(&level, &level.opening(), Effort::Glance);
    assert!(!is_exact && Naive::new(&board).wins(Pos::ORIGIN, &steps.unwrap()));
}

#[test]
fn what_is_wrong_is_said() {
    for (picture, expected) in [
        ("P$oo", "There are more Targets than Crates: 2 and 1"),
        ("Po.$", "No walk from (0, 0) fills every Target"),
        ("PX|", "The Gate at (2, 0) has no Switch"),
        ("PX/", "The Switch at (2, 0) has no Gate"),
        ("PXR=", "The Red plate at (3, 0) is behind its own door"),
    ] {
        assert_eq!(Report::new(&moving(picture)).problems[0].message, expected);
    }
}
