//! What is wrong with a board, in plain words.

use serde::Serialize;

use super::Territory;
use crate::model::{Grid, Item, Marks, Plane, Pos, Seat};

/// Below this [`balance`](Territory::balance), a board is called unfair: 45 to 55.
const FAIR_ENOUGH: f64 = 45.0 / 55.0;

/// A board can hold a million misspelt names, and nobody reads more than a few.
const MOST_MISSPELLINGS: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub severity: Severity,
    pub message: String,
    /// The tile to look at, unless the problem is that something is missing.
    pub place: Option<Pos>,
}

fn error(place: Pos, message: String) -> Problem {
    Problem { severity: Severity::Error, message, place: Some(place) }
}

fn warning(place: impl Into<Option<Pos>>, message: String) -> Problem {
    Problem { severity: Severity::Warning, message, place: place.into() }
}

/// What the searches of a board have found.
pub(super) struct Reach<'a> {
    pub finds_an_exit: bool,
    pub territory: &'a Territory,
    pub unreachable: &'a Plane<bool>,
    pub unreachable_tiles: usize,
}

pub(super) fn find(grid: &Grid, reach: &Reach) -> Vec<Problem> {
    let mut problems: Vec<Problem> =
        Seat::ALL.into_iter().flat_map(|seat| with_start(grid, seat)).collect();
    problems.extend(with_exits(grid, reach.finds_an_exit));
    problems.extend(between_starts(grid, reach.territory));
    if let Some(first) = reach.unreachable.find(|cut_off| cut_off).next() {
        let message = match reach.unreachable_tiles {
            1 => format!("Nobody can reach the floor at {first}"),
            tiles => format!("Nobody can reach {tiles} floor tiles, the first at {first}"),
        };
        problems.push(warning(first, message));
    }
    problems.extend(misspellings(grid));
    problems.sort_by_key(|problem| problem.severity);
    problems
}

fn with_start(grid: &Grid, seat: Seat) -> Vec<Problem> {
    let name = Item::Start(seat);
    let Some(first) = grid.start(seat) else {
        let missing =
            (seat == Seat::FIRST).then(|| warning(None, "The board has no Player".into()));
        return missing.into_iter().collect();
    };
    let mut problems = Vec::new();
    if let Some(again) = grid.starts(seat).nth(1) {
        problems
            .push(error(again, format!("{name} is on the board twice, at {first} and at {again}")));
    }
    if let Some(buried) = grid.starts(seat).find(|&pos| !grid.is_floor(pos)) {
        problems.push(error(buried, format!("{name} is on an Obstacle at {buried}")));
    } else if !first.neighbours().into_iter().any(|pos| grid.is_floor(pos)) {
        problems.push(warning(first, format!("{name} is walled in at {first}")));
    }
    if let Some(other) = Seat::first(seat.index()).find(|&other| grid.start(other) == Some(first)) {
        problems.push(warning(first, format!("{name} shares {first} with {}", Item::Start(other))));
    }
    problems
}

fn with_exits(grid: &Grid, finds_an_exit: bool) -> Vec<Problem> {
    let first_with = |all: Marks| {
        let exists = grid.census().any(|(marks, _)| marks.contains(all));
        exists.then(|| grid.marks().find(move |marks| marks.contains(all)).next()).flatten()
    };
    let mut problems = Vec::new();
    if let (Some(player), false, Some(exit)) =
        (grid.start(Seat::FIRST), finds_an_exit, first_with(Marks::EXIT))
    {
        problems.push(error(exit, format!("The Player at {player} can reach no Exit")));
    }
    if let Some(buried) = first_with(Marks::EXIT | Marks::OBSTACLE) {
        problems.push(warning(buried, format!("The Exit at {buried} is on an Obstacle")));
    }
    problems
}

fn between_starts(grid: &Grid, territory: &Territory) -> Option<Problem> {
    let &(poorest, _) = territory.shares.iter().min_by_key(|&&(_, tiles)| tiles)?;
    let message = if !territory.starts_meet {
        "The starts cannot all meet".into()
    } else if territory.balance() < FAIR_ENOUGH {
        format!(
            "The territory is uneven, {}: {} gets the least",
            territory.ratio(),
            Item::Start(poorest)
        )
    } else {
        return None;
    };
    Some(warning(grid.start(poorest), message))
}

/// Items whose names differ from a meaningful one only in case or spaces.
fn misspellings(grid: &Grid) -> impl Iterator<Item = Problem> {
    let plain = |name: &str| name.replace(char::is_whitespace, "").to_lowercase();
    let meaningful = Item::MARKED.into_iter().chain(Seat::ALL.map(Item::trail));
    let mut spellings: Vec<(String, Item)> =
        meaningful.map(|item| (plain(item.name()), item)).collect();
    spellings.push(("player1".into(), Item::PLAYER));
    let misspellings = grid.names().keys().filter_map(move |name| {
        let typed = plain(name);
        let (_, meant) = spellings
            .iter()
            .find(|(spelling, item)| *spelling == typed && item.name() != &**name)?;
        let (pos, _) = grid.names_in(grid.size().area()).find(|(_, names)| names.contains(name))?;
        Some(warning(
            pos,
            format!("The item {name:?} at {pos} is probably meant to be \"{meant}\""),
        ))
    });
    misspellings.take(MOST_MISSPELLINGS)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::Report;
    use crate::model::testing::grid;

    fn messages(grid: &Grid) -> Vec<String> {
        let problems = Report::new(grid).problems;
        problems
            .iter()
            .map(|problem| format!("{:?}: {}", problem.severity, problem.message))
            .collect()
    }

    #[test]
    fn a_good_board_has_none() {
        assert_eq!(messages(&grid("P.X.2")), [""; 0]);
    }

    #[test]
    fn each_is_named_with_its_place() {
        for (picture, expected) in [
            ("P.#X", "Error: The Player at (0, 0) can reach no Exit"),
            ("P.P", "Error: Player is on the board twice, at (0, 0) and at (2, 0)"),
            ("P.#..", "Warning: Nobody can reach 2 floor tiles, the first at (3, 0)"),
            ("P.#.2", "Warning: The starts cannot all meet"),
            ("P2..", "Warning: The territory is uneven, 25 : 75: Player gets the least"),
            ("..X", "Warning: The board has no Player"),
        ] {
            assert_eq!(messages(&grid(picture))[0], expected);
        }
    }

    #[test]
    fn misspellings_and_buried_starts_are_pointed_out() {
        let mut grid = grid("P..");
        grid.set(Pos::ORIGIN, &Item::Obstacle, true);
        grid.set(Pos::new(2, 0), &Item::new("exit"), true);
        let expected = [
            "Error: Player is on an Obstacle at (0, 0)",
            "Warning: The item \"exit\" at (2, 0) is probably meant to be \"Exit\"",
        ];
        assert_eq!(messages(&grid), expected);
    }
}
