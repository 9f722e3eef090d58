//! The ways from one Gem to the next.

use std::collections::{BTreeMap, HashMap};

use super::key_search::{EFFORT, EXIT, GEM, KeySearch, SearchState};
use crate::analysis::step_table::Onward;
use crate::model::Keys;

/// Longer than any walk, and small enough that two can be added.
pub const NEVER: u32 = u32::MAX / 2;

/// With at most this many keys on the board, it is cheaper to search on from each key once and
/// reuse the result than to repeat that in the search from every Gem.
const FEW_KEYS: usize = 64;

/// The fewest steps to each Gem, and to an Exit, without passing another Gem.
#[derive(Clone)]
pub struct Legs {
    pub to_gems: BTreeMap<SearchState, u32>,
    pub to_exit: u32,
}

pub struct LegFinder<'a> {
    level: &'a KeySearch<'a>,
    /// The legs from each key, cached. `None` if the board has more than `FEW_KEYS` keys.
    from_keys: Option<HashMap<SearchState, Legs>>,
}

impl<'a> LegFinder<'a> {
    pub fn new(level: &'a KeySearch<'a>) -> Self {
        let mut keys =
            level.targets.iter().filter(|&&targets| Keys::from_bits(targets) != Keys::NONE);
        Self { level, from_keys: keys.nth(FEW_KEYS).is_none().then(HashMap::new) }
    }

    /// `None` once the searches have taken too long.
    pub fn from(&mut self, from: SearchState) -> Option<Legs> {
        let mut legs = Legs { to_gems: BTreeMap::new(), to_exit: NEVER };
        let mut keys = Vec::new();
        let ends_at_keys = self.from_keys.is_some();
        self.level.spread(&[from], |state, steps| {
            let targets = self.level.targets[state.index];
            if targets == 0 {
                return Onward::Through;
            }
            if targets & EXIT != 0 {
                legs.to_exit = legs.to_exit.min(steps);
            }
            if targets & GEM != 0 && steps > 0 {
                legs.to_gems.insert(state, steps);
            } else if ends_at_keys && state.keys != from.keys {
                keys.push((state, steps));
            } else {
                return Onward::Through;
            }
            Onward::NotThrough
        });
        if self.level.effort.get() > EFFORT {
            return None;
        }
        for (key, so_far) in keys {
            if !self.from_keys.as_ref()?.contains_key(&key) {
                let onward = self.from(key)?;
                self.from_keys.as_mut()?.insert(key, onward);
            }
            let onward = &self.from_keys.as_ref()?[&key];
            legs.to_exit = legs.to_exit.min(so_far + onward.to_exit);
            for (&gem, steps) in &onward.to_gems {
                let fewest = legs.to_gems.entry(gem).or_insert(NEVER);
                *fewest = (so_far + steps).min(*fewest);
            }
        }
        Some(legs)
    }
}
