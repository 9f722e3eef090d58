//! How hard a level is. Length counts for nothing: only what a player can get wrong does.

use super::newcomer::{Newcomer, is_a_move};
use crate::model::{Direction, Pos, Step, StepRules, TileChange, WalkLevel};

/// How many simulated attempts at a level are averaged, since one can be lucky.
const GOES: u64 = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difficulty {
    /// The rating in tenths of a point, from 10 to 100.
    pub tenths: u8,
    /// A phrase that says what makes the level this hard.
    pub reason: String,
}

impl Difficulty {
    /// From 1 to 10.
    pub fn rating(&self) -> f64 {
        f64::from(self.tenths) / 10.0
    }

    /// The rating is 1 plus the points of all `causes`. The reason names the two largest.
    pub fn of_causes(mut causes: Vec<(f64, String)>) -> Self {
        let tenths = (10.0 + 10.0 * causes.iter().map(|(points, _)| points).sum::<f64>())
            .round()
            .min(100.0) as u8;
        causes.retain(|&(points, _)| points >= 0.3);
        causes.sort_by(|a, b| b.0.total_cmp(&a.0));
        let named = Vec::from_iter(causes.into_iter().take(2).map(|(_, cause)| cause));
        Self {
            tenths,
            reason: if named.is_empty() {
                "there is little to get wrong".into()
            } else {
                named.join(", and ")
            },
        }
    }

    /// `win` is the shortest winning walk that is known.
    pub fn of_walk(level: &WalkLevel, win: &[Direction]) -> Self {
        let newcomer = Newcomer::new(level);
        let Along { forks, backward, changes, moves, worth } = Along::new(level, &newcomer, win);
        let goes = (0..GOES).filter(|_| level.has_moving_parts());
        let wrong =
            goes.map(|seed| doublings(newcomer.wrong_positions(seed))).sum::<f64>() / GOES as f64;
        let weight = worth / moves.max(1) as f64;
        let times =
            |count: usize| if count == 1 { "once".into() } else { format!("{count} times") };
        Self::of_causes(vec![
            (
                weight * wrong,
                format!("the obvious moves lead to {} wrong positions", roughly(wrong)),
            ),
            (
                0.6 * (backward as f64).sqrt(),
                format!("the win must move away from its goal {}", times(backward)),
            ),
            (
                0.5 * doublings(changes),
                format!("the win turns from one item to another {}", times(changes)),
            ),
            (0.4 * doublings(forks), format!("the way forks {}", times(forks))),
        ])
    }
}

/// The base-2 logarithm of `count + 1`, interpolated linearly between powers of 2. Unlike
/// `f64::log2`, it is the same on every machine.
pub fn doublings(count: usize) -> f64 {
    let whole = (count + 1).ilog2();
    f64::from(whole) + (count + 1) as f64 / (1_u64 << whole) as f64 - 1.0
}

fn roughly(doublings: f64) -> &'static str {
    match doublings {
        ..3.5 => "a few",
        ..6.6 => "dozens of",
        ..10.0 => "hundreds of",
        _ => "thousands of",
    }
}

/// Counts taken along a winning walk.
#[derive(Default)]
struct Along {
    /// Tiles from which a side passage leads off.
    forks: usize,
    /// Runs of moves after which the board looks further from a win.
    backward: usize,
    /// How often the walk pushes, flips or takes a different item from the one before.
    changes: usize,
    /// Steps that do more than walk, and the sum of their [`worth`].
    moves: usize,
    worth: f64,
}

impl Along {
    fn new(level: &WalkLevel, newcomer: &Newcomer, win: &[Direction]) -> Self {
        let (mut along, mut before) = (Self::default(), level.opening());
        let mut came_from = before.player;
        let mut last_thing = None;
        let mut last_backward = None;
        for (step, &way) in level.follow(&level.opening(), win).zip(win) {
            let step_rules = level.step_rules(&before);
            let from = before.player;
            let to = step.state.player;
            let is_a_fork = |side| {
                step_rules.step(from, side).is_ok_and(|pos| side != way && pos != came_from)
                    && is_narrow(step_rules, from, side)
            };
            along.forks += usize::from(Direction::ALL.into_iter().any(is_a_fork));
            if is_a_move(&before, &step) {
                let is_backward = level.has_moving_parts()
                    && newcomer.looks(&step.state) > newcomer.looks(&before);
                along.backward += usize::from(is_backward && last_backward != Some(way));
                last_backward = is_backward.then_some(way);
                along.moves += 1;
                along.worth += worth(from, &step);
            }
            let has_acted = (step.state.keys, step.state.gates, step.state.gems_left)
                != (before.keys, before.gates, before.gems_left);
            if let Some(thing) = step.crate_path.last().copied().or(has_acted.then_some(to)) {
                along.changes +=
                    usize::from(last_thing.replace(thing).is_some_and(|last| last != to));
            }
            came_from = from;
            before = step.state;
        }
        along
    }
}

/// The points for each doubling of the wrong positions, in a level whose moves are all like `step`.
/// Pushes, and less so falls, can come in many orders, which swells the count with positions that
/// nobody thinks about one by one.
fn worth(from: Pos, step: &Step) -> f64 {
    match step {
        _ if !step.crate_path.is_empty() => 0.3,
        _ if step.state.has(TileChange::Fallen, from) => 0.45,
        _ => 0.6,
    }
}

/// Whether a step from `pos` goes through a gap of one tile.
fn is_narrow(step_rules: StepRules, pos: Pos, way: Direction) -> bool {
    let is_wide = |side: &Direction| {
        [pos, pos.step(way)].iter().all(|pos| step_rules.grid().is_floor(pos.step(*side)))
    };
    !Direction::ALL.iter().filter(|&&side| side != way && side != way.opposite()).any(is_wide)
}
