//! What the solver has found wrong with walking a board, in plain words.

use super::problem::{Problem, error, warning};
use super::reach::Reach;
use super::solver::{MOST_GEMS, Solution, Stuck, bypasses};
use crate::model::{BoardInPlay, LiveItem, Pos, TileFlags};

/// For a board with an Exit, whose Player is at `player`.
pub(super) fn find(
    in_play: &BoardInPlay,
    player: Pos,
    solution: &Solution,
    stuck: Stuck,
) -> Vec<Problem> {
    let mut problems = Vec::new();
    match &solution.steps {
        None if solution.is_exact => problems.extend(why_none_wins(in_play, player)),
        None => {}
        Some(win) => {
            let found = bypasses(in_play, player, win);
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
    }
    if let Stuck::At(pos) = stuck {
        problems.push(warning(pos, format!("The Player can get stuck for good at {pos}")));
    }
    if !solution.is_exact {
        let open_question = match (&solution.steps, stuck) {
            (None, _) => "No winning walk was found, but it is not proved that there is none",
            (_, Stuck::Unknown) => {
                "The walk is not proved the shortest, nor that the Player cannot get stuck"
            }
            _ => "The walk is not proved the shortest",
        };
        let limit = format!("proofs are sure up to {MOST_GEMS} Gems on 256 × 256 tiles");
        problems.push(warning(None, format!("{open_question}: {limit}")));
    }
    problems
}

fn why_none_wins(in_play: &BoardInPlay, player: Pos) -> Vec<Problem> {
    let (step_rules, reach) = (in_play.step_rules(), Reach::new(in_play.step_rules(), &[player]));
    let exits = || in_play.grid.marks().find(|marks| marks.contains(TileFlags::EXIT));
    let is_gem = |item| item == LiveItem::Gem;
    let mut problems =
        Vec::from_iter(gems_out_of_reach(&reach).map(|(pos, text)| error(pos, text)));
    let message = if !exits().any(|exit| reach.includes(exit)) || !step_rules.has(is_gem) {
        Some(format!("The Player at {player} can reach no Exit"))
    } else {
        problems
            .is_empty()
            .then(|| format!("No walk from {player} takes every Gem and reaches an Exit"))
    };
    problems.extend(exits().next().zip(message).map(|(exit, message)| error(exit, message)));
    problems
}

/// The first of them, and what to say.
pub(super) fn gems_out_of_reach(reach: &Reach) -> Option<(Pos, String)> {
    let gems = reach.step_rules.places(|item| item == LiveItem::Gem);
    let mut lost = gems.map(|(pos, _)| pos).filter(|&pos| !reach.includes(pos));
    let first = lost.next()?;
    Some(match lost.count() {
        0 => (first, format!("The Gem at {first} is out of reach")),
        more => (first, format!("{} Gems are out of reach, the first at {first}", more + 1)),
    })
}
