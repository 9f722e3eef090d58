//! What the symbols of a map are taken for, and whether the guesses that fit it agree.

use super::choices::{Choices, MOST_READINGS, Reading, SymbolChoice};
use super::legend::{LegendEntry, Meaning};
use super::symbols::{Symbol, Symbols};
use super::{Format, Import};
use crate::error::{Error, invalid};
use crate::job;
use crate::limits::MAX_ITEM_PLACES;
use crate::model::{Board, Grid, Item, Pos, TileFlags};

/// Only this many of the commonest symbols without a meaning are checked for lying like walls.
pub const MOST_LOOKED_AT: usize = 16;

/// The share of all cells from which an unknown symbol could well be the wall or the floor.
pub const TOO_COMMON_FOR_AN_ITEM: f64 = 0.25;

/// A meaning for each symbol, as far as they have been worked out.
#[derive(Clone)]
pub struct Guess<'a> {
    pub symbols: &'a Symbols,
    legend: &'a [LegendEntry],
    meanings: Vec<Option<Meaning>>,
}

impl<'a> Guess<'a> {
    pub fn new(symbols: &'a Symbols, legend: &'a [LegendEntry]) -> Self {
        let mut guess = Self { symbols, legend, meanings: vec![None; symbols.names().len()] };
        for LegendEntry { symbol, meaning } in legend {
            guess.set_all(symbols.find(symbol), meaning);
        }
        guess
    }

    /// If the user gave a legend, a map without walls or with a very common item may be intended.
    pub fn has_legend(&self) -> bool {
        !self.legend.is_empty()
    }

    /// The symbols that have no meaning yet, the most frequent first.
    pub fn open(&self) -> Vec<Symbol> {
        let mut open = self.symbols.all();
        open.retain(|&symbol| self.meanings[usize::from(symbol)].is_none());
        open
    }

    /// The symbols that have this meaning, the most frequent first.
    pub fn with(&self, meaning: &Meaning) -> Vec<Symbol> {
        let mut found = self.symbols.all();
        found.retain(|&symbol| self.meanings[usize::from(symbol)].as_ref() == Some(meaning));
        found
    }

    pub fn has(&self, meaning: &Meaning) -> bool {
        self.meanings.iter().flatten().any(|known| known == meaning)
    }

    /// A symbol keeps the meaning that it was given first.
    pub fn set(&mut self, symbol: Symbol, meaning: Meaning) {
        self.meanings[usize::from(symbol)].get_or_insert(meaning);
    }

    pub fn set_all(&mut self, symbols: impl IntoIterator<Item = Symbol>, meaning: &Meaning) {
        for symbol in symbols {
            self.set(symbol, meaning.clone());
        }
    }

    /// Three guesses at which `unclear` symbols are walls: the likely ones, none, and all. The rest
    /// stay items, unless they are too common for that or the map still needs a floor.
    pub fn either_way(
        self,
        unclear: &[Symbol],
        is_likely_wall: impl Fn(Symbol) -> bool,
    ) -> [Self; 3] {
        let tests: [&dyn Fn(Symbol) -> bool; 3] = [&is_likely_wall, &|_| false, &|_| true];
        tests.map(|is_wall| {
            let mut guess = self.clone();
            for &symbol in unclear {
                if is_wall(symbol) {
                    guess.set(symbol, Meaning::WALL);
                } else if !guess.has(&Meaning::Floor)
                    || guess.symbols.share(symbol) >= TOO_COMMON_FOR_AN_ITEM
                {
                    guess.set(symbol, Meaning::Floor);
                }
            }
            guess
        })
    }

    /// A symbol without a meaning becomes an item named after the symbol.
    fn meaning(&self, symbol: Symbol) -> Meaning {
        let known = self.meanings[usize::from(symbol)].clone();
        known.unwrap_or_else(|| Meaning::named(self.symbols.name(symbol)))
    }

    fn choices(&self) -> Vec<SymbolChoice> {
        let choice = |symbol: Symbol| {
            let name = self.symbols.name(symbol);
            SymbolChoice {
                symbol: name.into(),
                count: self.symbols.count(symbol),
                meaning: self.meaning(symbol),
                is_guessed: !self.legend.iter().any(|entry| entry.symbol == name),
                follows_its_layer: false,
            }
        };
        self.symbols.all().into_iter().map(choice).collect()
    }

    /// Turns the commonest items into floor until the rest fit. Returns an error if it had to.
    fn thin_out_items(&mut self) -> Option<Error> {
        let mut items = self.symbols.all();
        items.retain(|&symbol| self.meaning(symbol).marks() == TileFlags::NAMED);
        let mut places: usize = items.iter().map(|&item| self.symbols.count(item)).sum();
        let refusal = (places > MAX_ITEM_PLACES).then_some(Error::TooManyItems);
        for item in items {
            if places > MAX_ITEM_PLACES {
                self.meanings[usize::from(item)] = Some(Meaning::Floor);
                places -= self.symbols.count(item);
            }
        }
        refusal
    }

    fn draw(&self) -> Grid {
        let meanings =
            Vec::from_iter((0..self.meanings.len()).map(|it| self.meaning(it as Symbol)));
        let marks: Vec<TileFlags> = meanings.iter().map(Meaning::marks).collect();
        let cells = self.symbols.cells();
        let mut grid = Grid::empty(cells.size());
        for (span, row) in cells.size().area().spans_reported().zip(cells.rows()) {
            grid.change_marks(span, |pos, _| marks[usize::from(row[pos.x as usize])]);
            for (&symbol, x) in row.iter().zip(0..) {
                if let Meaning::Item(item @ Item::Named(_)) = &meanings[usize::from(symbol)] {
                    grid.set(Pos::new(x, span.y), item, true);
                }
            }
        }
        grid
    }
}

/// Imports the map by the first, and likeliest, of the `fitting` guesses. The import is in doubt if
/// another guess has other walls, or if the caller passes a `doubt`.
pub fn settle(fitting: Vec<Guess>, doubt: Option<Error>, format: Format) -> Import {
    // With the caller's doubt only one reading is offered, since a choice would hide that cause.
    let mut different = Vec::<Guess>::new();
    let most = if doubt.is_some() { 1 } else { MOST_READINGS };
    for guess in fitting {
        let is_new =
            different.iter().all(|it| it.with(&Meaning::WALL) != guess.with(&Meaning::WALL));
        if is_new && different.len() < most {
            different.push(guess);
        }
    }
    let too_many_items = Vec::from_iter(different.iter_mut().map(Guess::thin_out_items)).remove(0);
    let readings = Vec::from_iter(different.iter().map(|it| Reading::of_symbols(&it.choices())));
    let disagreement = (readings.len() > 1).then(|| {
        let walls = Vec::from_iter(readings.iter().map(|reading| reading.walls.as_str()));
        invalid!(
            "Gridlight cannot tell wall from floor in this map: the walls may be {}",
            walls.join(", or ")
        )
    });

    let guess = &different[0];
    let grid = job::part(0.6..1.0, || guess.draw());
    let unknown = guess.legend.iter().filter(|entry| guess.symbols.find(&entry.symbol).is_none());
    let mut warnings = Vec::from_iter(unknown.map(LegendEntry::not_in_the_map));
    if grid.count(TileFlags::OBSTACLE) == grid.size().tiles() {
        warnings.push("the result is all wall".into());
    }
    let doubt = doubt.or(disagreement).or(too_many_items);
    let choices = Choices { symbols: guess.choices(), layers: Vec::new(), doubt, readings };
    Import { warnings, choices: Some(choices), ..Import::of(Board::new(grid), format) }
}
