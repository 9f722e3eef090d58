//! Some winning walk, where the shortest would take too long to find: always on to the nearest
//! Gem or key, and past a point of no return only once nothing is left before it.

use super::level::{EFFORT, GEM, Level, State};
use crate::analysis::field::{Field, Index, Onward, Seed};
use crate::model::{Direction, Keys};

/// Beyond the usual effort it may visit the whole board this often, so that on the largest too it
/// can fetch a few things from afar.
const CROSSINGS: usize = 10;

struct Walker<'a> {
    level: &'a Level<'a>,
    /// Those that have not been taken.
    things: Vec<u8>,
    gems_left: usize,
    at: State,
    steps: Vec<Direction>,
    most_effort: usize,
}

/// `None` proves nothing, unless every step on the level can be taken back.
pub fn walk(level: &Level) -> Option<Vec<Direction>> {
    let mut walker = Walker {
        level,
        things: level.things.clone(),
        gems_left: level.gems.len(),
        at: level.start,
        steps: Vec::new(),
        most_effort: level.effort.get() + EFFORT + CROSSINGS * level.things.len(),
    };
    while walker.gems_left > 0 {
        let (keys, field) = (walker.at.keys, level.field(walker.at.keys));
        let safe = with_a_way_back(&field, walker.at.index, level);
        let mut scratch = safe.clone();
        while walker.gems_left > 0
            && walker.at.keys == keys
            && walker.take_nearest(&mut scratch, &safe).is_some()
        {}
        if walker.gems_left > 0 && walker.at.keys == keys {
            walker.take_nearest(&mut field.clone(), &field)?;
        }
    }
    Some([walker.steps, level.way_out(walker.at)?].concat())
}

/// The part of `field` from which `home` can be reached.
fn with_a_way_back(field: &Field, home: Index, level: &Level) -> Field {
    let mut safe = field.clone();
    if !level.is_reversible() {
        level.spend(field.indices());
        let mut leads_home = vec![false; field.indices()];
        field.flood_backwards(home, |index| !std::mem::replace(&mut leads_home[index], true));
        (0..field.indices())
            .filter(|&index| !leads_home[index])
            .for_each(|index| safe.close_at(index));
    }
    safe
}

impl Walker<'_> {
    /// `scratch` is equal to `field`, before and afterwards.
    fn take_nearest(&mut self, scratch: &mut Field, field: &Field) -> Option<()> {
        if self.level.effort.get() > self.most_effort {
            return None;
        }
        let (wanted, mut visited) = (GEM | (Keys::ALL - self.at.keys).bits(), Vec::new());
        let found = scratch.trace(&[Seed { steps: 0, index: self.at.index }], |index, _| {
            visited.push(index);
            if self.things[index] & wanted == 0 { Onward::Through } else { Onward::Stop }
        });
        scratch.reopen(field, &visited);
        self.level.spend(visited.len());
        let ((_, steps), &index) = found.zip(visited.last())?;
        let things = std::mem::take(&mut self.things[index]);
        self.gems_left -= usize::from(things & GEM != 0);
        self.at = State { index, keys: self.at.keys | Keys::from_bits(things) };
        self.steps.extend(steps);
        Some(())
    }
}
