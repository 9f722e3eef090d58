//! A rectangle of symbols, whatever they were in the file: characters, values or colours.

use std::cmp::Reverse;

use super::choices::{Choices, SymbolChoice};
use super::legend::{BLANK, LegendEntry, Meaning};
use super::{Format, Import};
use crate::analysis::StepTable;
use crate::error::{Error, invalid};
use crate::job;
use crate::limits::MAX_ITEM_PLACES;
use crate::model::{Board, Grid, Item, Plane, Pos, TileFlags};

/// An index into the names.
pub type Symbol = u16;

pub struct Symbols {
    names: Vec<String>,
    counts: Vec<usize>,
    cells: Plane<Symbol>,
}

/// What each symbol is taken for, while that is being worked out.
pub struct Reading<'a> {
    pub symbols: &'a Symbols,
    given: Vec<Option<Meaning>>,
    meanings: Vec<Option<Meaning>>,
    pub doubt: Option<Error>,
    pub warnings: Vec<String>,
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

    /// Those that occur, the most frequent first.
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

    /// Of all cells.
    pub fn share(&self, symbol: Symbol) -> f64 {
        self.count(symbol) as f64 / self.cells.size().tiles() as f64
    }

    /// Each symbol's share of the outline, which blanks around the map are no part of. A map of
    /// fewer than three rows or columns has none.
    pub fn border_shares(&self) -> Vec<f64> {
        let (blank, size) = (self.find(BLANK), self.cells.size());
        let mut counts = vec![0_usize; self.names.len()];
        for (row, y) in self.cells.rows().zip(0..).filter(|_| size.width().min(size.height()) > 2) {
            let is_filled = |&symbol: &Symbol| Some(symbol) != blank;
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

    /// If `wall` is the wall: the share of the floor that lies in its largest region.
    pub fn cohesion(&self, wall: Symbol) -> f64 {
        let largest = StepTable::new(&self.cells, |symbol| symbol != wall)
            .regions()
            .map(|(_, tiles)| tiles)
            .max();
        largest.unwrap_or(0) as f64 / (self.cells.size().tiles() - self.count(wall)).max(1) as f64
    }
}

impl<'a> Reading<'a> {
    pub fn new(symbols: &'a Symbols, legend: &[LegendEntry]) -> Self {
        let (mut given, mut warnings) = (vec![None; symbols.names.len()], Vec::new());
        for entry @ LegendEntry { symbol, meaning } in legend {
            match symbols.find(symbol) {
                Some(found) => given[usize::from(found)] = Some(meaning.clone()),
                None => warnings.push(entry.not_in_the_map()),
            }
        }
        Self { symbols, meanings: given.clone(), given, doubt: None, warnings }
    }

    /// Those without a meaning yet, the most frequent first.
    pub fn open(&self) -> Vec<Symbol> {
        self.symbols
            .all()
            .into_iter()
            .filter(|&symbol| self.meanings[usize::from(symbol)].is_none())
            .collect()
    }

    pub fn with(&self, meaning: &Meaning) -> impl Iterator<Item = Symbol> {
        (0..)
            .zip(&self.meanings)
            .filter(move |(_, known)| known.as_ref() == Some(meaning))
            .map(|(symbol, _)| symbol)
    }

    pub fn has(&self, meaning: &Meaning) -> bool {
        self.with(meaning).next().is_some()
    }

    /// A symbol keeps the meaning that it was given first.
    pub fn set(&mut self, symbol: Symbol, meaning: Meaning) {
        self.meanings[usize::from(symbol)].get_or_insert(meaning);
    }

    pub fn cannot_tell(&mut self) {
        self.doubt.get_or_insert(invalid!("Gridlight cannot tell wall from floor in this map"));
    }

    /// What is still open becomes an item of its own name.
    pub fn into_import(self, format: Format) -> Import {
        let Self { symbols, given, meanings, doubt, mut warnings } = self;
        let meanings: Vec<Meaning> = meanings
            .into_iter()
            .zip(&symbols.names)
            .map(|(meaning, name)| meaning.unwrap_or_else(|| Meaning::named(name)))
            .collect();
        let choice = |symbol: Symbol| SymbolChoice {
            symbol: symbols.name(symbol).into(),
            count: symbols.count(symbol),
            meaning: meanings[usize::from(symbol)].clone(),
            is_guessed: given[usize::from(symbol)].is_none(),
            follows_its_layer: false,
        };
        let mut choices = Choices {
            symbols: symbols.all().into_iter().map(choice).collect(),
            layers: Vec::new(),
            doubt,
        };
        let items =
            choices.symbols.iter().filter(|choice| choice.meaning.marks() == TileFlags::NAMED);
        let has_room = items.map(|choice| choice.count).sum::<usize>() <= MAX_ITEM_PLACES;
        if !has_room {
            choices.doubt.get_or_insert(Error::TooManyItems);
        }
        let grid = draw(&symbols.cells, &meanings, has_room);
        if grid.count(TileFlags::OBSTACLE) == grid.size().tiles() {
            warnings.push("the result is all wall".into());
        }
        Import { warnings, choices: Some(choices), ..Import::of(Board::new(grid), format) }
    }
}

fn draw(cells: &Plane<Symbol>, meanings: &[Meaning], with_items: bool) -> Grid {
    let marks: Vec<TileFlags> = meanings.iter().map(Meaning::marks).collect();
    let mut grid = Grid::empty(cells.size());
    job::part(0.6..1.0, || {
        for (span, row) in cells.size().area().spans_reported().zip(cells.rows()) {
            grid.change_marks(span, |pos, _| marks[usize::from(row[pos.x as usize])]);
            for (&symbol, x) in row.iter().zip(0..).filter(|_| with_items) {
                if let Meaning::Item(item @ Item::Named(_)) = &meanings[usize::from(symbol)] {
                    grid.set(Pos::new(x, span.y), item, true);
                }
            }
        }
    });
    grid
}
