//! What is wrong with a board's starts, floor and names, in plain words.

use super::Territory;
use super::problem::{Problem, error, warning};
use crate::model::{
    Board, Direction, Grid, Item, Keys, LiveItem, Seat, Span, StepRules, TileFlags, TileSet,
};

/// Below this [`balance`](Territory::balance), a board is called unfair: 45 to 55.
const FAIR_ENOUGH: f64 = 45.0 / 55.0;

/// A board can hold a million misspelt names, and nobody reads more than a few.
const MOST_MISSPELLINGS: usize = 10;

pub(super) fn with_starts(step_rules: StepRules) -> Vec<Problem> {
    Seat::ALL.into_iter().flat_map(|seat| with_start(step_rules, seat)).collect()
}

pub(super) fn with_the_rest(
    board: &Board,
    territory: &Territory,
    unreachable: &TileSet,
) -> Vec<Problem> {
    let mut problems = Vec::from_iter(buried_exit(&board.grid));
    problems.extend(between_starts(&board.grid, territory));
    // Sokoban levels have unused floor outside their walls, which is no fault.
    let is_sokoban = board.has_a_finish() && !board.grid.has_any(TileFlags::EXIT);
    if let Some(first) =
        unreachable.spans().flat_map(Span::positions).next().filter(|_| !is_sokoban)
    {
        let message = match unreachable.count() {
            1 => format!("Nobody can reach the floor at {first}"),
            tiles => format!("Nobody can reach {tiles} floor tiles, the first at {first}"),
        };
        problems.push(warning(first, message));
    }
    problems.extend(misspellings(board));
    problems
}

fn with_start(step_rules: StepRules, seat: Seat) -> Vec<Problem> {
    let (grid, name) = (step_rules.grid(), Item::Start(seat));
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
    } else if step_rules.twin(first).is_some() {
        problems.push(warning(first, format!("{name} is on a portal at {first}")));
    } else if Direction::ALL
        .iter()
        .all(|&way| step_rules.with_keys(Keys::ALL).step(first, way).is_err())
    {
        problems.push(warning(first, format!("{name} is walled in at {first}")));
    }
    if let Some(other) = Seat::first(seat.index()).find(|&other| grid.start(other) == Some(first)) {
        problems.push(warning(first, format!("{name} shares {first} with {}", Item::Start(other))));
    }
    problems
}

fn buried_exit(grid: &Grid) -> Option<Problem> {
    let is_buried = |marks: TileFlags| marks.contains(TileFlags::EXIT | TileFlags::OBSTACLE);
    grid.census().find(|&(marks, _)| is_buried(marks))?;
    let place = grid.marks().find(is_buried).next()?;
    Some(warning(place, format!("The Exit at {place} is on an Obstacle")))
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
fn misspellings(board: &Board) -> impl Iterator<Item = Problem> {
    let grid = &board.grid;
    let plain = |name: &str| name.replace(char::is_whitespace, "").to_lowercase();
    let meaningful = Item::MARKED.into_iter().chain(Seat::ALL.map(Item::trail));
    let meaningful = meaningful.chain(
        LiveItem::every().filter(|item| item.acts_under(board.details.acting)).map(Item::from),
    );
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
    use crate::model::Pos;
    use crate::model::testing::grid;

    fn messages(grid: &Grid) -> Vec<String> {
        let problems = Report::new(&Board::new(grid.clone())).problems;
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
