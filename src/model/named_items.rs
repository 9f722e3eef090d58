use std::collections::BTreeMap;
use std::sync::Arc;

use super::item::trail_name;
use super::{Item, ItemName, Pos, Seat, Span};

/// The items of a grid that have no bit in [`TileFlags`](super::TileFlags). Like a
/// [`Plane`](super::Plane), it shares its rows with its clones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct NamedItems {
    rows: Arc<Vec<Arc<NamesInRow>>>,
    /// On how many tiles each name lies.
    counts: Arc<BTreeMap<ItemName, usize>>,
}

impl NamedItems {
    pub fn new(height: i32) -> Self {
        let empty = Arc::default();
        Self { rows: vec![empty; height as usize].into(), counts: Arc::default() }
    }

    pub fn at(&self, pos: Pos) -> &[ItemName] {
        self.rows.get(pos.y as usize).map_or(&[], |row| row.at(pos.x))
    }

    /// `pos` must be on the board.
    pub fn put(&mut self, pos: Pos, names: Vec<ItemName>) {
        if self.at(pos) == names {
            return;
        }
        for name in &names {
            self.count_in(name);
        }
        let row = self.row_mut(pos.y);
        let replaced = row.take(pos.x);
        row.put(pos.x, names);
        for name in &replaced {
            self.count_out(name);
        }
    }

    /// Adds or removes one name without copying the others. `pos` must be on the board.
    pub fn set(&mut self, pos: Pos, name: &ItemName, held: bool) {
        let found = self.at(pos).binary_search(name);
        if found.is_ok() == held {
            return;
        }
        let row = self.row_mut(pos.y);
        let mut names = row.take(pos.x);
        match found {
            Ok(index) => {
                names.remove(index);
            }
            // Most tiles hold one name, and `insert` would allocate room for four.
            Err(_) if names.is_empty() => names = vec![name.clone()],
            Err(index) => names.insert(index, name.clone()),
        }
        row.put(pos.x, names);
        if held { self.count_in(name) } else { self.count_out(name) }
    }

    fn row_mut(&mut self, y: i32) -> &mut NamesInRow {
        Arc::make_mut(&mut Arc::make_mut(&mut self.rows)[y as usize])
    }

    fn count_in(&mut self, name: &ItemName) {
        *Arc::make_mut(&mut self.counts).entry(name.clone()).or_default() += 1;
    }

    fn count_out(&mut self, name: &ItemName) {
        let counts = Arc::make_mut(&mut self.counts);
        match counts.get_mut(name) {
            Some(count @ 2..) => *count -= 1,
            _ => {
                counts.remove(name);
            }
        }
    }

    pub fn counts(&self) -> &BTreeMap<ItemName, usize> {
        &self.counts
    }

    /// `span` must be on the board.
    pub fn within(&self, span: Span) -> impl Iterator<Item = (Pos, &[ItemName])> {
        let row = &self.rows[span.y as usize];
        let trails_end = (row.trails.len() as i32).clamp(span.start, span.end);
        let among_trails = (span.start..trails_end).map(|x| (x, row.at(x)));
        let beyond = row.others.range(trails_end..span.end).map(|(&x, names)| (x, &names[..]));
        let found = among_trails.filter(|(_, names)| !names.is_empty()).chain(beyond);
        found.map(move |(x, names)| (Pos::new(x, span.y), names))
    }

    /// The places that have names both here and in `other`, but not the same ones.
    pub fn renamed(&self, other: &Self) -> impl Iterator<Item = Pos> {
        let rows = self.rows.iter().zip(&*other.rows).zip(0..);
        let written = rows.filter(|((ours, theirs), _)| !Arc::ptr_eq(ours, theirs));
        let named = written.flat_map(|(_, y)| self.within(Span { y, start: 0, end: i32::MAX }));
        named.filter(|&(pos, names)| ![&[], names].contains(&other.at(pos))).map(|(pos, _)| pos)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct NamesInRow {
    /// By column, the owner of each trail that is the only name on its tile. This is compact, since
    /// trails can cover a board. It never ends in `None`, so that equal rows compare equal.
    trails: Vec<Option<Seat>>,
    others: BTreeMap<i32, Vec<ItemName>>,
}

impl NamesInRow {
    fn at(&self, x: i32) -> &[ItemName] {
        match self.trails.get(x as usize) {
            Some(&Some(seat)) => std::slice::from_ref(trail_name(seat)),
            _ => self.others.get(&x).map_or(&[], Vec::as_slice),
        }
    }

    fn take(&mut self, x: i32) -> Vec<ItemName> {
        let Some(seat) = self.trails.get_mut(x as usize).and_then(Option::take) else {
            return self.others.remove(&x).unwrap_or_default();
        };
        while self.trails.pop_if(|trail| trail.is_none()).is_some() {}
        vec![trail_name(seat).clone()]
    }

    /// The tile must hold no names.
    fn put(&mut self, x: i32, names: Vec<ItemName>) {
        match &names[..] {
            [] => {}
            [name] if let Some(seat) = Item::trail_owner(name) => {
                self.trails.resize(self.trails.len().max(x as usize + 1), None);
                self.trails[x as usize] = Some(seat);
            }
            _ => {
                self.others.insert(x, names);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn trails_and_other_names_read_back_alike() {
        let names = ["Coin", "Trail 1", "Trail 2"].map(ItemName::from);
        let mut rng = fastrand::Rng::with_seed(3);
        let mut items = NamedItems::new(1);
        let mut expected = BTreeSet::new();
        for _ in 0..2000 {
            let x = rng.i32(0..6);
            let name = &names[rng.usize(0..3)];
            let held = rng.u8(0..3) == 0;
            items.set(Pos::new(x, 0), name, held);
            let _ = if held { expected.insert((x, name)) } else { expected.remove(&(x, name)) };

            let span = Span { y: 0, start: rng.i32(0..3), end: rng.i32(3..7) };
            let found = items
                .within(span)
                .flat_map(|(pos, names)| names.iter().map(move |name| (pos.x, name)));
            assert!(
                found.eq(expected
                    .iter()
                    .copied()
                    .filter(|(x, _)| (span.start..span.end).contains(x)))
            );
            let mut afresh = NamedItems::new(1);
            for &(x, name) in &expected {
                afresh.set(Pos::new(x, 0), name, true);
            }
            assert_eq!(items, afresh);
        }
    }
}
