//! A rectangle of symbols, whatever they were in the file: characters, values or colours.

use std::cmp::Reverse;

use super::legend::BLANK;
use crate::analysis::StepTable;
use crate::model::{Plane, Pos};

/// The share of the outline that a symbol needs to be the border. It allows for a maze's openings.
pub const BORDER: f64 = 0.75;
pub const CLOSED_BORDER: f64 = 0.9;
/// The share of the floor that has to hang together for it to count as one piece.
pub const ONE_PIECE: f64 = 0.9;

/// An index into the names.
pub type Symbol = u16;

pub struct Symbols {
    names: Vec<String>,
    counts: Vec<usize>,
    cells: Plane<Symbol>,
}

impl Symbols {
    pub fn new(names: Vec<String>, cells: Plane<Symbol>) -> Self {
        let mut counts = vec![0; names.len()];
        for &symbol in cells.rows().flatten() {
            counts[usize::from(symbol)] += 1;
        }
        Self { names, counts, cells }
    }

    pub fn cells(&self) -> &Plane<Symbol> {
        &self.cells
    }

    /// The names of all symbols, including those that no cell has.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The symbols that occur, the most frequent first.
    pub fn all(&self) -> Vec<Symbol> {
        let mut all: Vec<Symbol> = (0..)
            .zip(&self.counts)
            .filter(|&(_, &count)| count > 0)
            .map(|(symbol, _)| symbol)
            .collect();
        all.sort_by_key(|&symbol| Reverse(self.count(symbol)));
        all
    }

    pub fn find(&self, name: &str) -> Option<Symbol> {
        let symbol = self.names.iter().position(|known| known == name)? as Symbol;
        (self.count(symbol) > 0).then_some(symbol)
    }

    pub fn name(&self, symbol: Symbol) -> &str {
        &self.names[usize::from(symbol)]
    }

    pub fn count(&self, symbol: Symbol) -> usize {
        self.counts[usize::from(symbol)]
    }

    pub fn count_of(&self, name: &str) -> usize {
        self.find(name).map_or(0, |symbol| self.count(symbol))
    }

    /// The fraction of all cells that hold `symbol`.
    pub fn share(&self, symbol: Symbol) -> f64 {
        self.count(symbol) as f64 / self.cells.size().tiles() as f64
    }

    /// Each symbol's share of the map's outline, ignoring blanks around the map. All shares are 0
    /// in a map of fewer than three rows or columns.
    pub fn border_shares(&self) -> Vec<f64> {
        self.border_shares_inside(self.find(BLANK))
    }

    /// Each symbol's share of the outline, ignoring cells of `void` around the map.
    pub fn border_shares_inside(&self, void: Option<Symbol>) -> Vec<f64> {
        let size = self.cells.size();
        let mut counts = vec![0_usize; self.names.len()];
        for (row, y) in self.cells.rows().zip(0..).filter(|_| size.width().min(size.height()) > 2) {
            let is_filled = |&symbol: &Symbol| Some(symbol) != void;
            let Some((first, last)) =
                row.iter().position(is_filled).zip(row.iter().rposition(is_filled))
            else {
                continue;
            };
            let step = if y == 0 || y == size.height() - 1 { 1 } else { (last - first).max(1) };
            for x in (first..=last).step_by(step) {
                counts[usize::from(row[x])] += 1;
            }
        }
        let total = counts.iter().sum::<usize>().max(1);
        counts.into_iter().map(|count| count as f64 / total as f64).collect()
    }

    /// The share of the symbol's cells that have a neighbour with the same symbol.
    pub fn share_in_runs(&self, symbol: Symbol) -> f64 {
        let is_in_a_run = |pos: &Pos| {
            pos.neighbours().into_iter().any(|it| self.cells.get(it) == self.cells.get(*pos))
        };
        let in_runs = self.cells.find(|other| other == symbol).filter(is_in_a_run).count();
        in_runs as f64 / self.count(symbol) as f64
    }

    /// Whether the symbol is common enough for a wall, and most of its cells touch each other.
    pub fn lies_like_a_wall(&self, symbol: Symbol) -> bool {
        self.count(symbol) >= 5 && self.share_in_runs(symbol) >= 0.6
    }

    /// If `wall` is the wall: the share of the floor that lies in its largest region.
    pub fn cohesion(&self, wall: Symbol) -> f64 {
        let largest = StepTable::new(&self.cells, |symbol| symbol != wall)
            .regions()
            .map(|(_, tiles)| tiles)
            .max();
        largest.unwrap_or(0) as f64 / (self.cells.size().tiles() - self.count(wall)).max(1) as f64
    }
}
