//! How a map from elsewhere was read, so that it can be said, and changed.

use super::hints::Hints;
use super::legend::{LegendEntry, Meaning};
use crate::error::{Error, invalid};

/// A picture can have hundreds of colours, and nobody reads them all.
const MOST_LISTED: usize = 24;
/// As many pictures as the smallest window shows side by side.
pub const MOST_READINGS: usize = 4;
/// Of the symbols that a reading takes for walls.
const MOST_NAMED: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SymbolChoice {
    pub symbol: String,
    pub count: usize,
    pub meaning: Meaning,
    pub is_guessed: bool,
    /// It is a wall only because it lies in a layer of walls.
    pub follows_its_layer: bool,
}

impl SymbolChoice {
    fn entry(&self) -> LegendEntry {
        LegendEntry { symbol: self.symbol.clone(), meaning: self.meaning.clone() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LayerChoice {
    pub name: String,
    /// Of its filled cells or its objects. It is known only in a preview.
    pub count: usize,
    pub is_wall: bool,
}

/// One way to read a map, as the flags that leave nothing in doubt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    /// What it takes for the walls, in a few words.
    pub walls: String,
    pub legend: Vec<LegendEntry>,
    /// The layers of a Tiled map that hold them, if it takes any to be named.
    pub layers: Vec<String>,
}

impl Reading {
    pub(super) fn of_symbols(symbols: &[SymbolChoice]) -> Self {
        let walls = symbols.iter().filter(|choice| choice.meaning == Meaning::WALL);
        let names = Vec::from_iter(walls.map(|choice| format!("{:?}", choice.symbol)));
        let walls = match names.len() {
            0 => "nothing".into(),
            1..=MOST_NAMED => names.join(" and "),
            all => format!("{} and {} more", names[..MOST_NAMED].join(" "), all - MOST_NAMED),
        };
        Self { walls, legend: legend_of(symbols), layers: Vec::new() }
    }

    /// `hints`, which gave this reading among others, so that they give this one alone.
    pub fn settling(&self, hints: &Hints) -> Hints {
        let is_kept = |old: &&LegendEntry| self.legend.iter().all(|new| new.symbol != old.symbol);
        Hints {
            legend: hints.legend.iter().filter(is_kept).chain(&self.legend).cloned().collect(),
            obstacles: Some(self.layers.clone())
                .filter(|it| !it.is_empty())
                .or(hints.obstacles.clone()),
            ..hints.clone()
        }
    }

    fn flags(&self) -> String {
        let layers = self.layers.iter().map(|layer| flag("obstacles", layer));
        Vec::from_iter(layers.chain(self.legend.iter().map(legend_flag))).join(" ")
    }
}

#[derive(Debug, Default)]
pub struct Choices {
    /// The most frequent first.
    pub symbols: Vec<SymbolChoice>,
    pub layers: Vec<LayerChoice>,
    /// Why this is no more than a start. Without a person to ask, the file is refused.
    pub doubt: Option<Error>,
    /// Those that fit and differ, the likeliest first.
    pub readings: Vec<Reading>,
}

impl Choices {
    /// `hints`, which gave these choices, with another meaning for one symbol and no other change.
    pub fn with_meaning(&self, hints: &Hints, symbol: &str, meaning: &Meaning) -> Hints {
        let entry = |choice: &SymbolChoice| LegendEntry {
            symbol: choice.symbol.clone(),
            meaning: if choice.symbol == symbol { meaning } else { &choice.meaning }.clone(),
        };
        Hints { legend: self.symbols.iter().map(entry).collect(), ..hints.clone() }
    }

    /// The same for whether one layer holds walls.
    pub fn with_layer(&self, hints: &Hints, name: &str, is_wall: bool) -> Hints {
        let is_chosen =
            |layer: &&LayerChoice| if layer.name == name { is_wall } else { layer.is_wall };
        let obstacles =
            Some(self.layers.iter().filter(is_chosen).map(|layer| layer.name.clone()).collect());
        // Naming layers turns the guess of other walls off, so those are kept by the legend.
        let kept = self.symbols.iter().filter(|choice| !choice.follows_its_layer);
        Hints { obstacles, legend: kept.map(SymbolChoice::entry).collect(), ..hints.clone() }
    }

    /// The flags that say what was guessed, if anything was.
    pub fn guessed_flags(&self) -> Option<String> {
        let is_worth_saying = |choice: &SymbolChoice| {
            choice.is_guessed && choice.meaning != Meaning::named(&choice.symbol)
        };
        let legend = if !self.layers.is_empty() {
            // An object of a Tiled map is its own name unless a legend says otherwise.
            self.symbols.iter().filter(|it| is_worth_saying(it)).map(SymbolChoice::entry).collect()
        } else if self.symbols.iter().any(|choice| choice.is_guessed) {
            legend_of(&self.symbols)
        } else {
            Vec::new()
        };
        (!legend.is_empty()).then(|| Vec::from_iter(legend.iter().map(legend_flag)).join(" "))
    }

    /// The doubt, with the symbols and the flags of the likeliest reading.
    pub(super) fn take_refusal(&mut self) -> Option<Error> {
        let listed = self.symbols.iter().take(MOST_LISTED);
        let mut counts = Vec::from_iter(listed.map(|it| format!("{:?} ({})", it.symbol, it.count)));
        if let more @ 1.. = self.symbols.len().saturating_sub(MOST_LISTED) {
            counts.push(format!("{more} more"));
        }
        let advice = self.readings.first().map(|it| format!(". Start from: {}", it.flags()));
        let advice = advice.unwrap_or_default();
        Some(match self.doubt.take()? {
            Error::UnclearLayer { layers, .. } => Error::UnclearLayer { layers, advice },
            cause if counts.is_empty() => invalid!("{cause}{advice}"),
            cause => invalid!("{cause}. Its symbols are {}{advice}", counts.join(", ")),
        })
    }
}

/// A rare symbol that is an item of its own name goes without saying.
fn legend_of(symbols: &[SymbolChoice]) -> Vec<LegendEntry> {
    let is_needed = |&(rank, choice): &(usize, &SymbolChoice)| {
        rank < MOST_LISTED || choice.meaning != Meaning::named(&choice.symbol)
    };
    symbols.iter().enumerate().filter(is_needed).map(|(_, choice)| choice.entry()).collect()
}

fn legend_flag(LegendEntry { symbol, meaning }: &LegendEntry) -> String {
    flag("legend", &format!("{symbol}={meaning}"))
}

/// As a shell takes it.
fn flag(name: &str, value: &str) -> String {
    let is_plain = value.chars().all(|c| c.is_ascii_alphanumeric() || "=.-_".contains(c));
    let quoted = shlex::try_quote(value).ok().filter(|_| !is_plain || value.is_empty());
    format!("--{name} {}", quoted.as_deref().unwrap_or(value))
}
