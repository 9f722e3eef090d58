//! Which items and tiles a walk uses.

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use crate::model::{Direction, LiveItem, Pos, WalkLevel};

/// An item, and the tile on which it was drawn.
pub type Part = (Pos, LiveItem);

/// The record of a walk: whether it wins, and which items and tiles it uses.
pub struct Trace {
    /// The steps that were not blocked, up to a win.
    pub steps: Vec<Direction>,
    pub wins: bool,
    /// The Player's tile when a step is first blocked, or else at the end of the walk.
    pub goes_wrong_at: Pos,
    /// The items that the Player or a Crate enters or pushes, in order of first use.
    pub used: IndexSet<Part>,
    /// The tiles that the Player or a Crate is ever on.
    pub tiles: IndexSet<Pos>,
}

impl Trace {
    pub fn kinds(&self) -> IndexSet<LiveItem> {
        self.used.iter().map(|&(_, item)| item).collect()
    }

    /// As in play, a blocked step changes nothing.
    pub fn new(level: &WalkLevel, ways: &[Direction]) -> Self {
        let mut state = level.opening();
        let mut steps = Vec::new();
        let mut blocked_at = None;
        let mut used = IndexSet::new();
        let mut tiles = IndexSet::from([state.player]);
        let (step_rules, mut drawn_at) = (level.step_rules(&state), FxHashMap::default());
        for &way in ways {
            if level.is_won(&state) {
                break;
            }
            let Ok(step) = level.step(&state, way) else {
                blocked_at = blocked_at.or(Some(state.player));
                continue;
            };
            if let Some(&end) = step.crate_path.last() {
                let origin = drawn_at.remove(&step.state.player).unwrap_or(step.state.player);
                drawn_at.insert(end, origin);
                used.insert((origin, LiveItem::Crate));
            }
            let mut from = state.player;
            for to in step.path().chain(step.crate_path.iter().copied()) {
                let portal = Some(step_rules.wrapped(from.step(way))).filter(|&ahead| ahead != to);
                for pos in portal
                    .into_iter()
                    .flat_map(|pos| [Some(pos), step_rules.twin(pos)])
                    .flatten()
                    .chain([to])
                {
                    let items = step_rules
                        .items(pos)
                        .filter(|item| !matches!(item, LiveItem::Crate | LiveItem::Signpost));
                    used.extend(items.map(|item| (pos, item)));
                    tiles.insert(pos);
                }
                from = to;
            }
            steps.push(way);
            state = step.state;
        }
        Self {
            steps,
            wins: level.is_won(&state),
            goes_wrong_at: blocked_at.unwrap_or(state.player),
            used,
            tiles,
        }
    }
}
