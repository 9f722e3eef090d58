//! A map from elsewhere is a rectangle of symbols, and a legend says what each is.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result, invalid};
use crate::model::{Item, TileFlags};

/// How a legend writes a space, an empty cell, and what is missing from a short row.
pub const BLANK: &str = "space";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Meaning {
    Floor,
    Hidden,
    Item(Item),
}

impl Meaning {
    pub const WALL: Self = Self::Item(Item::Obstacle);
    pub const PLAYER: Self = Self::Item(Item::PLAYER);
    pub const EXIT: Self = Self::Item(Item::Exit);

    /// The default meaning of a symbol: an item with the symbol as its name.
    pub fn named(symbol: &str) -> Self {
        Self::Item(Item::new(symbol))
    }

    pub(super) fn marks(&self) -> TileFlags {
        match self {
            Self::Floor => TileFlags::empty(),
            Self::Hidden => TileFlags::HIDDEN,
            Self::Item(item) => item.mark(),
        }
    }
}

impl fmt::Display for Meaning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Floor => f.write_str("floor"),
            Self::Hidden => f.write_str("hidden"),
            Self::Item(item) => item.fmt(f),
        }
    }
}

/// As text, `SYMBOL=ITEM`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LegendEntry {
    pub symbol: String,
    pub meaning: Meaning,
}

impl LegendEntry {
    pub(super) fn not_in_the_map(&self) -> String {
        format!("the legend's {:?} is not in the map", self.symbol)
    }
}

impl FromStr for LegendEntry {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        // A last `=` after another is the item and not the separator, as in `===`.
        let divided = text.strip_suffix("==").map(|symbol| (symbol, "=")).or(text.rsplit_once('='));
        let (symbol, item) = divided.filter(|(_, item)| !item.is_empty()).ok_or_else(|| {
            invalid!("a legend is written SYMBOL=ITEM, such as 1=Obstacle or space=floor")
        })?;
        let meaning = match item {
            "floor" => Meaning::Floor,
            "hidden" => Meaning::Hidden,
            name => Meaning::named(name),
        };
        Ok(Self { symbol: if matches!(symbol, "" | " ") { BLANK } else { symbol }.into(), meaning })
    }
}

/// Refuses a legend that contradicts itself, and returns warnings about likely slips in it.
pub fn check(legend: &[LegendEntry]) -> Result<Vec<String>> {
    let mut seen = std::collections::HashMap::new();
    let mut warnings = Vec::new();
    for LegendEntry { symbol, meaning } in legend {
        if let Some(other) = seen.insert(symbol, meaning).filter(|&other| other != meaning) {
            return Err(invalid!("the legend says that {symbol:?} is both {other} and {meaning}"));
        }
        let typed = meaning.to_string();
        if let Some(meant) =
            likely_meant(&typed).filter(|&meant| meant != typed && *symbol != typed)
        {
            warnings.push(format!(
                "the legend makes {symbol:?} a mere item called {typed}; write {meant} if that is \
                 meant"
            ));
        }
    }
    Ok(warnings)
}

/// The meaning that `typed` may be a slip for. Any name is a valid item, so a misspelt Obstacle
/// would silently make no wall.
fn likely_meant(typed: &str) -> Option<&'static str> {
    let words: [(&str, &[&str]); 5] = [
        ("Obstacle", &["obstacle", "wall", "walls", "solid"]),
        ("Player", &["player", "start"]),
        ("Exit", &["exit", "end", "goal", "finish"]),
        ("floor", &["floor", "empty"]),
        ("hidden", &["hidden"]),
    ];
    let typed = typed.to_lowercase();
    let is_near = |word: &&str| strsim::damerau_levenshtein(&typed, word) <= word.len() / 6;
    words.into_iter().find(|(_, words)| words.iter().any(is_near)).map(|(meant, _)| meant)
}
