//! What the solver has found wrong with walking a board, in plain words.

use super::problem::{Problem, error, warning};
use super::reach::Reach;
use super::solver::{MOST_GEMS, SURE_POSITIONS, Solution, Stuck, bypasses};
use crate::model::{Board, LiveItem, Pos, TileFlags, WalkLevel};

/// The problems with walking a board that has an Exit or a Target.
pub(super) fn find(
    board: &Board,
    level: &WalkLevel,
    solution: &Solution,
    stuck: Stuck,
) -> Vec<Problem> {
    let (mut problems, moves) = (Vec::new(), level.has_moving_parts());
    match &solution.steps {
        None if solution.is_exact => problems.extend(why_none_wins(level)),
        Some(win) if !moves => {
            let found = bypasses(board, level.opening().player, win);
            problems.extend(found.doors.iter().map(|&(pos, colour)| {
                warning(pos, format!("The {} at {pos} can be walked round", LiveItem::Door(colour)))
            }));
            problems.extend(found.untested.map(|pos| {
                warning(
                    pos,
                    format!("The doors from {pos} on were not tested for a way round them"),
                )
            }));
        }
        _ => {}
    }
    // Where things move, getting stuck is part of the puzzle, so it earns no warning.
    if let (Stuck::At(pos), false) = (stuck, moves) {
        problems.push(warning(pos, format!("The Player can get stuck for good at {pos}")));
    }
    if !solution.is_exact {
        let open_question = match (&solution.steps, stuck) {
            (None, _) => "No winning walk was found, but it is not proved that there is none",
            (_, Stuck::Unknown) if !moves => {
                "The walk is not proved the shortest, nor that the Player cannot get stuck"
            }
            _ => "The walk is not proved the shortest",
        };
        let limit = if moves {
            format!("{SURE_POSITIONS} positions")
        } else {
            format!("{MOST_GEMS} Gems on 256 × 256 tiles")
        };
        problems.push(warning(None, format!("{open_question}: proofs are sure up to {limit}")));
    }
    problems
}

fn why_none_wins(level: &WalkLevel) -> Vec<Problem> {
    let opening = level.opening();
    let step_rules = level.step_rules(&opening);
    let player = opening.player;
    let reach = Reach::new(step_rules, &[player]);
    let exits = || step_rules.grid().marks().find(|marks| marks.contains(TileFlags::EXIT));
    let mut problems =
        Vec::from_iter(gems_out_of_reach(&reach).map(|(pos, text)| error(pos, text)));
    let tasks = [
        (level.gems > 0, "takes every Gem"),
        (level.targets > 0, "fills every Target"),
        (level.has_an_exit(), "reaches an Exit"),
    ];
    let tasks =
        Vec::from_iter(tasks.into_iter().filter_map(|(is_set, task)| is_set.then_some(task)));
    let crates = level.crates(&opening).len();
    let message =
        if level.has_an_exit() && (tasks.len() == 1 || !exits().any(|exit| reach.includes(exit))) {
            Some(format!("The Player at {player} can reach no Exit"))
        } else if crates < level.targets {
            Some(format!("There are more Targets than Crates: {} and {crates}", level.targets))
        } else if tasks.is_empty() {
            Some("Every Target is buried in a wall".into())
        } else {
            problems.is_empty().then(|| format!("No walk from {player} {}", tasks.join(" and ")))
        };
    problems.extend(message.map(|message| error(exits().next().unwrap_or(player), message)));
    problems
}

/// The first Gem that is out of reach, and a message about all such Gems.
pub(super) fn gems_out_of_reach(reach: &Reach) -> Option<(Pos, String)> {
    let gems = reach.step_rules.places(|item| item == LiveItem::Gem);
    let mut lost = gems.map(|(pos, _)| pos).filter(|&pos| !reach.includes(pos));
    let first = lost.next()?;
    Some(match lost.count() {
        0 => (first, format!("The Gem at {first} is out of reach")),
        more => (first, format!("{} Gems are out of reach, the first at {first}", more + 1)),
    })
}
