//! How a map from elsewhere was read, so that it can be said, and changed.

use super::hints::Hints;
use super::legend::{LegendEntry, Meaning};
use crate::error::{Error, invalid};

/// A picture can have hundreds of colours, and nobody reads them all.
const MOST_LISTED: usize = 24;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SymbolChoice {
    pub symbol: String,
    pub count: usize,
    pub meaning: Meaning,
    pub is_guessed: bool,
    /// It is a wall only because it lies in a layer of walls.
    pub follows_its_layer: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LayerChoice {
    pub name: String,
    /// Of its filled cells or its objects. It is known only in a preview.
    pub count: usize,
    pub is_wall: bool,
}

#[derive(Debug, Default)]
pub struct Choices {
    /// The most frequent first.
    pub symbols: Vec<SymbolChoice>,
    pub layers: Vec<LayerChoice>,
    /// Why this is no more than a start. Without a person to ask, the file is refused.
    pub doubt: Option<Error>,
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
        let legend = kept.map(|choice| LegendEntry {
            symbol: choice.symbol.clone(),
            meaning: choice.meaning.clone(),
        });
        Hints { obstacles, legend: legend.collect(), ..hints.clone() }
    }

    /// The flags that say what was guessed, if anything was.
    pub fn guessed_flags(&self) -> Option<String> {
        let is_worth_saying = |choice: &SymbolChoice| {
            choice.is_guessed && choice.meaning != Meaning::named(&choice.symbol)
        };
        if self.layers.is_empty() {
            self.symbols.iter().any(|choice| choice.is_guessed).then(|| flags(self.symbols.iter()))
        } else {
            // An object of a Tiled map is its own name unless a legend says otherwise.
            Some(flags(self.symbols.iter().filter(|choice| is_worth_saying(choice))))
                .filter(|flags| !flags.is_empty())
        }
    }

    /// The symbols with their counts, and a legend to start from.
    fn advice(&self) -> String {
        let listed = self.symbols.iter().take(MOST_LISTED);
        let mut counts: Vec<String> =
            listed.map(|choice| format!("{:?} ({})", choice.symbol, choice.count)).collect();
        counts.extend(
            (self.symbols.len() > MOST_LISTED)
                .then(|| format!("{} more", self.symbols.len() - MOST_LISTED)),
        );
        format!("Its symbols are {}. Start from: {}", counts.join(", "), flags(self.symbols.iter()))
    }

    /// The doubt, with what to do next.
    pub(super) fn take_refusal(&mut self) -> Option<Error> {
        match self.doubt.take()? {
            layers @ Error::UnclearLayer { .. } => Some(layers),
            cause if self.symbols.is_empty() => Some(cause),
            cause => Some(invalid!("{cause}. {}", self.advice())),
        }
    }
}

fn flags<'a>(choices: impl Iterator<Item = &'a SymbolChoice>) -> String {
    let flags = choices.take(MOST_LISTED).map(|SymbolChoice { symbol, meaning, .. }| {
        let entry = format!("{symbol}={meaning}");
        let is_plain = entry.chars().all(|c| c.is_ascii_alphanumeric() || "=.-_".contains(c));
        let quoted = if is_plain { None } else { shlex::try_quote(&entry).ok() };
        format!("--legend {}", quoted.as_deref().unwrap_or(&entry))
    });
    flags.collect::<Vec<_>>().join(" ")
}
