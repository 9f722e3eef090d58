//! Finds some winning walk where the shortest would take too long to find. It always goes to the
//! nearest Gem or key, and makes a step that cannot be undone only when nothing else is left.

use super::key_search::{EFFORT, GEM, KeySearch, SearchState};
use crate::analysis::step_table::{Index, Onward, Seed, StepTable};
use crate::model::{Direction, Keys};

/// Besides the usual effort, the search may visit the whole board this many times, so that it can
/// fetch a few distant items even on the largest board.
const CROSSINGS: usize = 10;

struct Walker<'a> {
    level: &'a KeySearch<'a>,
    /// `KeySearch::targets`, without the items that have been taken.
    targets: Vec<u8>,
    gems_left: usize,
    at: SearchState,
    steps: Vec<Direction>,
    most_effort: usize,
}

/// `None` proves nothing, unless every step on the level can be taken back.
pub fn walk(level: &KeySearch) -> Option<Vec<Direction>> {
    let mut walker = Walker {
        level,
        targets: level.targets.clone(),
        gems_left: level.gems.len(),
        at: level.start,
        steps: Vec::new(),
        most_effort: level.effort.get() + EFFORT + CROSSINGS * level.targets.len(),
    };
    while walker.gems_left > 0 {
        let keys = walker.at.keys;
        let table = level.table(walker.at.keys);
        let safe = with_a_way_back(&table, walker.at.index, level);
        let mut scratch = safe.clone();
        while walker.gems_left > 0
            && walker.at.keys == keys
            && walker.take_nearest(&mut scratch, &safe).is_some()
        {}
        if walker.gems_left > 0 && walker.at.keys == keys {
            walker.take_nearest(&mut table.clone(), &table)?;
        }
    }
    Some([walker.steps, level.way_out(walker.at)?].concat())
}

/// The part of `table` from which `home` can be reached.
fn with_a_way_back(table: &StepTable, home: Index, level: &KeySearch) -> StepTable {
    let mut safe = table.clone();
    if !level.is_reversible() {
        level.spend(table.indices());
        let mut leads_home = vec![false; table.indices()];
        table.flood_backwards(home, |index| !std::mem::replace(&mut leads_home[index], true));
        (0..table.indices())
            .filter(|&index| !leads_home[index])
            .for_each(|index| safe.close_at(index));
    }
    safe
}

impl Walker<'_> {
    /// Walks to the nearest Gem or new key. `scratch` equals `table` before and afterwards.
    fn take_nearest(&mut self, scratch: &mut StepTable, table: &StepTable) -> Option<()> {
        if self.level.effort.get() > self.most_effort {
            return None;
        }
        let wanted = GEM | (Keys::ALL - self.at.keys).bits();
        let mut visited = Vec::new();
        let found = scratch.trace(&[Seed { steps: 0, index: self.at.index }], |index, _| {
            visited.push(index);
            if self.targets[index] & wanted == 0 { Onward::Through } else { Onward::Stop }
        });
        scratch.reopen(table, &visited);
        self.level.spend(visited.len());
        let ((_, steps), &index) = found.zip(visited.last())?;
        let targets = std::mem::take(&mut self.targets[index]);
        self.gems_left -= usize::from(targets & GEM != 0);
        self.at = SearchState { index, keys: self.at.keys | Keys::from_bits(targets) };
        self.steps.extend(steps);
        Some(())
    }
}
