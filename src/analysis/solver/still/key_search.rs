//! Searches over place and keys. Keys are never lost, so the board is flooded once for each set
//! of them, and each flood starts from the keys that the earlier ones came to.

use std::cell::{Cell, OnceCell};

use crate::analysis::reach::Reach;
use crate::analysis::step_table::{Index, Onward, Seed, StepTable, flatten, index_of, pos_of};
use crate::model::{
    Colour, Direction, Keys, Passage, Pos, StepRules, TileFlags, WalkLevel, WalkState,
};

/// How many tiles a search with Gems may visit: what 12 Gems and 4 colours can take on 256 × 256.
/// From a Gem there are 3⁴ pairs of the keys held there and the keys held later.
pub const EFFORT: usize = (12 * 81 + 16) * 256 * 256 * 9 / 8;

/// How many tiles of a step table are made in the time that it takes to visit one.
pub const COPYING: usize = 32;

/// A larger board keeps no step table for each set of keys, and makes them as it needs them.
const MOST_TILES_CACHED: usize = 1024 * 1024;

/// Flags in `KeySearch::targets`, above the four bits that hold a tile's keys.
pub const GEM: u8 = 1 << 4;
pub const EXIT: u8 = 1 << 5;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SearchState {
    pub index: Index,
    pub keys: Keys,
}

/// For each set of keys, where its flood starts, and the keys that were held a step before.
type Arrivals = [Vec<(Seed, Keys)>; Keys::SETS];

pub struct KeySearch<'a> {
    step_rules: StepRules<'a>,
    /// Where the walk begins, with the items on that tile already taken.
    pub start: SearchState,
    /// The tiles of the Gems that are left, in reading order.
    pub gems: Vec<Index>,
    /// The keys, Gem and Exit on each tile, as bits. A key that opens nothing new is left out,
    /// since it would double the work.
    pub targets: Vec<u8>,
    /// All keys that a walk could come to hold.
    pub most_keys: Keys,
    fields: [OnceCell<StepTable>; Keys::SETS],
    /// How many tiles the searches have visited.
    pub effort: Cell<usize>,
}

impl<'a> KeySearch<'a> {
    pub fn new(level: &'a WalkLevel, state: &WalkState) -> Self {
        let (step_rules, keys) = (level.step_rules(state), state.keys);
        let grid = step_rules.grid();
        let has_door =
            |&colour: &Colour| step_rules.has(|item| item.row().passage == Passage::Locked(colour));
        let useful =
            Keys::from_iter(Colour::ALL.into_iter().filter(has_door).map(Keys::from)) - keys;
        let mut targets =
            flatten(grid.marks(), |marks| EXIT * u8::from(marks.contains(TileFlags::EXIT)));
        let (mut gems, mut most_keys) = (Vec::new(), keys);
        for (pos, gains) in level.left_in(state) {
            let index = index_of(pos, grid.size());
            let found = gains.keys & useful;
            targets[index] |= found.bits() | (GEM * u8::from(gains.gems > 0));
            gems.extend((gains.gems > 0).then_some(index));
            most_keys = most_keys | found;
        }
        let start = SearchState { index: index_of(state.player, grid.size()), keys };
        Self {
            step_rules,
            start,
            gems,
            targets,
            most_keys,
            fields: Default::default(),
            effort: 0.into(),
        }
    }

    pub fn pos(&self, index: Index) -> Pos {
        pos_of(index, self.step_rules.grid().size())
    }

    pub fn spend(&self, tiles: usize) {
        self.effort.set(self.effort.get() + tiles);
    }

    pub fn table(&self, keys: Keys) -> StepTable {
        let tiles = self.step_rules.grid().size().tiles();
        self.spend(tiles / COPYING);
        let make = || StepTable::walkable(self.step_rules.with_keys(keys));
        if tiles <= MOST_TILES_CACHED {
            self.fields[usize::from(keys.bits())].get_or_init(make).clone()
        } else {
            self.spend(self.step_rules.grid().count(TileFlags::NAMED));
            make()
        }
    }

    /// Whether every step can be taken back. If so the Player cannot get stuck, since taking a key
    /// or a Gem never does harm.
    pub fn is_reversible(&self) -> bool {
        let step_rules = self.step_rules.with_keys(self.start.keys);
        !step_rules.has(|item| matches!(item.row().passage, Passage::OneWay(_)))
            && step_rules.can_stand_on(self.pos(self.start.index))
    }

    /// Whether a Gem or all Exits are plainly out of reach.
    pub fn is_hopeless(&self) -> bool {
        let reach = Reach::new(self.step_rules, &[self.pos(self.start.index)]);
        let mut exits =
            self.step_rules.grid().marks().find(|marks| marks.contains(TileFlags::EXIT));
        !self.gems.iter().all(|&gem| reach.includes(self.pos(gem)))
            || !exits.any(|exit| reach.includes(exit))
    }

    /// Calls `visit` for each state that can be reached from `sources`, with the fewest steps to
    /// it. [`Onward::Stop`] ends only the flood for the current set of keys.
    pub fn spread(&self, sources: &[SearchState], visit: impl FnMut(SearchState, u32) -> Onward) {
        self.spread_with(sources, |_| true, visit);
    }

    fn spread_with(
        &self,
        sources: &[SearchState],
        is_wanted: impl Fn(Keys) -> bool,
        mut visit: impl FnMut(SearchState, u32) -> Onward,
    ) -> Arrivals {
        let mut arrivals = Arrivals::default();
        for &SearchState { index, keys } in sources {
            arrivals[usize::from(keys.bits())].push((Seed { steps: 0, index }, keys));
        }
        for keys in Keys::every().filter(|&keys| is_wanted(keys)) {
            let seeds = seeds_for(&arrivals, keys);
            if seeds.is_empty() {
                continue;
            }
            let mut visited = 0;
            self.table(keys).flood(&seeds, |index, steps| {
                visited += 1;
                let held = keys | Keys::from_bits(self.targets[index]);
                if held == keys {
                    return visit(SearchState { index, keys }, steps);
                }
                arrivals[usize::from(held.bits())].push((Seed { steps, index }, keys));
                Onward::NotThrough
            });
            self.spend(visited);
        }
        arrivals
    }

    /// A shortest walk that ends on a tile that passes `is_goal`, holding exactly `keys`.
    pub fn route(
        &self,
        from: SearchState,
        keys: Keys,
        is_goal: impl Fn(Index) -> bool,
    ) -> Option<Vec<Direction>> {
        let is_on_the_way = |held: Keys| held != keys && keys.contains(held);
        let arrivals = self.spread_with(&[from], is_on_the_way, |_, _| Onward::Through);
        // Floods are not kept, so each part is searched again, from the last back to the first.
        let mut keys = keys;
        let mut goal = None;
        let mut parts = Vec::new();
        loop {
            let seeds = seeds_for(&arrivals, keys);
            let mut visited = 0;
            let (seed, steps) = self.table(keys).trace(&seeds, |index, _| {
                visited += 1;
                let is_new_key = !keys.contains(Keys::from_bits(self.targets[index]));
                if goal.map_or_else(|| !is_new_key && is_goal(index), |goal| index == goal) {
                    Onward::Stop
                } else if is_new_key {
                    Onward::NotThrough
                } else {
                    Onward::Through
                }
            })?;
            self.spend(visited);
            parts.push(steps);
            if seed.steps == 0 {
                parts.reverse();
                return Some(parts.concat());
            }
            let here = &arrivals[usize::from(keys.bits())];
            keys = here.iter().find(|(known, _)| *known == seed)?.1;
            goal = Some(seed.index);
        }
    }

    /// A shortest walk to an Exit, whatever Gems are left.
    pub fn way_out(&self, from: SearchState) -> Option<Vec<Direction>> {
        let is_exit = |index: Index| self.targets[index] & EXIT != 0;
        if from.keys == self.most_keys {
            return self.route(from, from.keys, is_exit);
        }
        let mut best: Option<(u32, Keys)> = None;
        self.spread(&[from], |state, steps| match best {
            Some((fewest, _)) if steps >= fewest => Onward::Stop,
            _ if is_exit(state.index) => {
                best = Some((steps, state.keys));
                Onward::Stop
            }
            _ => Onward::Through,
        });
        self.route(from, best?.1, is_exit)
    }
}

fn seeds_for(arrivals: &Arrivals, keys: Keys) -> Vec<Seed> {
    let mut seeds =
        Vec::from_iter(arrivals[usize::from(keys.bits())].iter().map(|&(seed, _)| seed));
    seeds.sort_unstable();
    seeds
}
