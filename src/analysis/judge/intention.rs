//! Whether the author's own walk still wins, and whether a shorter one skips a part of it.

use super::parts::{Part, Trace};
use crate::analysis::problem::{Problem, warning};
use crate::analysis::{Effort, solve};
use crate::model::{Board, Direction, Item, LiveItem, WalkLevel};

/// For at most this many parts of the intended walk, a win that avoids the part is searched for.
const MOST_TRIED: usize = 16;

/// The problem with the intended walk, if any, and the shortcut's steps if the problem is a
/// shortcut. `shortest` is the best win that is known.
pub fn check_intended(
    board: &Board,
    level: &WalkLevel,
    shortest: Option<&[Direction]>,
) -> Option<(Problem, Option<Vec<Direction>>)> {
    let intended =
        Trace::new(level, Some(&*board.details.intended).filter(|walk| !walk.is_empty())?);
    if !intended.wins {
        let place = intended.goes_wrong_at;
        return Some((
            warning(place, format!("The intended walk does not win: it stops at {place}")),
            None,
        ));
    }
    let shortest = shortest.filter(|shortest| shortest.len() < intended.steps.len())?;
    let skips = |walk: &[Direction]| {
        let other = Trace::new(level, walk);
        let skipped = intended.used.difference(&other.used).next().copied();
        (other.wins && other.steps.len() < intended.steps.len()).then_some((skipped?, other.steps))
    };
    let avoiding = |&(pos, _): &Part| {
        let mut walled = board.clone();
        walled.grid.set(pos, &Item::Obstacle, true);
        let level = WalkLevel::new(&walled, level.opening().player);
        skips(&solve(&level, &level.opening(), Effort::Brief).steps?)
    };
    let is_small = !board.grid.size().is_large();
    let may_be_skipped =
        |(_, item): &&Part| is_small && !matches!(item, LiveItem::Gem | LiveItem::Target);
    let ((pos, item), steps) = skips(shortest).or_else(|| {
        intended.used.iter().filter(may_be_skipped).take(MOST_TRIED).find_map(avoiding)
    })?;
    let message = format!(
        "A shortcut skips the {item} at {pos}: it wins in {}, and the intended walk in {} steps",
        steps.len(),
        intended.steps.len()
    );
    Some((warning(pos, message), Some(steps)))
}
