//! What a board says of itself, beside its tiles.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use crate::error::{Error, Result, invalid};

/// How far one sees on a board that does not say.
pub const DEFAULT_SIGHT: usize = 3;

/// The texts are shared, since every snapshot and undo step of a board holds its details.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Details {
    pub name: Arc<str>,
    pub sight: usize,
    pub author: Arc<str>,
    /// Shown before play.
    pub notes: Arc<str>,
    /// The name of a set of colours. An unknown one is kept, and drawn as the default.
    pub look: Arc<str>,
    /// Whether each [`LiveItem`](super::LiveItem) acts, or is a name like any other.
    pub live_items: bool,
    /// Whether a step over an edge comes in at the opposite one.
    pub wrap: bool,
    pub rules: Option<BoardRules>,
}

impl Default for Details {
    fn default() -> Self {
        Self {
            name: "".into(),
            sight: DEFAULT_SIGHT,
            author: "".into(),
            notes: "".into(),
            look: "".into(),
            live_items: false,
            wrap: false,
            rules: None,
        }
    }
}

/// A named set of Tron rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Preset {
    Classic,
    Quick,
    Arcade,
}

impl Preset {
    pub const ALL: [Self; 3] = [Self::Classic, Self::Quick, Self::Arcade];

    pub fn name(self) -> &'static str {
        match self {
            Self::Classic => "classic",
            Self::Quick => "quick",
            Self::Arcade => "arcade",
        }
    }
}

/// The Tron rules that a board is meant for. As text: `quick`, or `quick, race`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoardRules {
    pub preset: Preset,
    pub race: bool,
}

impl fmt::Display for BoardRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.preset.name(), if self.race { ", race" } else { "" })
    }
}

impl FromStr for BoardRules {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let lower = text.to_lowercase();
        let words: Vec<&str> =
            lower.split([' ', ',', '+']).filter(|word| !word.is_empty()).take(3).collect();
        let preset = Preset::ALL.into_iter().find(|preset| words.first() == Some(&preset.name()));
        match (preset, &words[..]) {
            (Some(preset), [_] | [_, "race"]) => Ok(Self { preset, race: words.len() == 2 }),
            _ => Err(invalid!(
                "the rules are \"classic\", \"quick\" or \"arcade\", which \", race\" may follow"
            )),
        }
    }
}
