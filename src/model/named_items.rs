use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Name, Pos, Span};

/// The items of a grid that have no bit in [`Marks`](super::Marks). Like a
/// [`Plane`](super::Plane), it shares its rows with its clones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct NamedItems {
    rows: Vec<Arc<BTreeMap<i32, Vec<Name>>>>,
    /// On how many tiles each name lies.
    counts: Arc<BTreeMap<Name, usize>>,
}

impl NamedItems {
    pub fn new(height: i32) -> Self {
        let empty = Arc::default();
        Self { rows: vec![empty; height as usize], counts: Arc::default() }
    }

    pub fn at(&self, pos: Pos) -> &[Name] {
        self.rows.get(pos.y as usize).and_then(|row| row.get(&pos.x)).map_or(&[], Vec::as_slice)
    }

    /// `pos` must be on the board.
    pub fn put(&mut self, pos: Pos, names: Vec<Name>) {
        if self.at(pos) == names {
            return;
        }
        let counts = Arc::make_mut(&mut self.counts);
        for name in &names {
            *counts.entry(name.clone()).or_default() += 1;
        }
        let row = Arc::make_mut(&mut self.rows[pos.y as usize]);
        let replaced = if names.is_empty() { row.remove(&pos.x) } else { row.insert(pos.x, names) };
        replaced.iter().flatten().for_each(|name| self.count_out(name));
    }

    /// Adds or removes one name without copying the others. `pos` must be on the board.
    pub fn set(&mut self, pos: Pos, name: &Name, held: bool) {
        let (Ok(index) | Err(index)) = self.at(pos).binary_search(name);
        if (self.at(pos).get(index) == Some(name)) == held {
            return;
        }
        let row = Arc::make_mut(&mut self.rows[pos.y as usize]);
        // Most tiles hold one name, and a `Vec` would make room for four.
        let names = row.entry(pos.x).or_insert_with(|| Vec::with_capacity(1));
        if held {
            names.insert(index, name.clone());
            *Arc::make_mut(&mut self.counts).entry(name.clone()).or_default() += 1;
        } else {
            names.remove(index);
            if names.is_empty() {
                row.remove(&pos.x);
            }
            self.count_out(name);
        }
    }

    fn count_out(&mut self, name: &Name) {
        let counts = Arc::make_mut(&mut self.counts);
        match counts.get_mut(name) {
            Some(count @ 2..) => *count -= 1,
            _ => {
                counts.remove(name);
            }
        }
    }

    pub fn counts(&self) -> &BTreeMap<Name, usize> {
        &self.counts
    }

    /// `span` must be on the board.
    pub fn within(&self, span: Span) -> impl Iterator<Item = (Pos, &[Name])> {
        let found = self.rows[span.y as usize].range(span.start..span.end);
        found.map(move |(&x, names)| (Pos::new(x, span.y), names.as_slice()))
    }

    /// The places that have names both here and in `other`, but not the same ones.
    pub fn renamed(&self, other: &Self) -> impl Iterator<Item = Pos> {
        let rows = self.rows.iter().zip(&other.rows).zip(0..);
        rows.filter(|((ours, theirs), _)| !Arc::ptr_eq(ours, theirs)).flat_map(
            |((ours, theirs), y)| {
                let differing = ours
                    .iter()
                    .filter(|(x, names)| theirs.get(x).is_some_and(|other| other != *names));
                differing.map(move |(&x, _)| Pos::new(x, y))
            },
        )
    }
}
