//! The Tron rules that a board can ask for.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result, invalid};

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

/// The rules that can be switched on beyond `classic`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Extras {
    pub walled_in: bool,
    pub boost: bool,
    pub closing: bool,
    pub vanishing: bool,
}

impl From<Preset> for Extras {
    fn from(preset: Preset) -> Self {
        let is_arcade = preset == Preset::Arcade;
        let walled_in = preset != Preset::Classic;
        Self { walled_in, boost: is_arcade, closing: is_arcade, vanishing: is_arcade }
    }
}

impl Extras {
    /// The preset that has exactly these extras, if any.
    pub fn preset(self) -> Option<Preset> {
        Preset::ALL.into_iter().find(|&preset| self == preset.into())
    }

    /// Each switch, with its name in a board file.
    fn switches(&mut self) -> [(&'static str, &mut bool); 4] {
        let Self { walled_in, boost, closing, vanishing } = self;
        [("walled_in", walled_in), ("boost", boost), ("closing", closing), ("vanishing", vanishing)]
    }
}

/// The Tron rules that a board asks for. As text, a preset and additions, such as `quick, race`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoardRules {
    pub extras: Extras,
    pub race: bool,
}

impl fmt::Display for BoardRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut added =
            if self.extras.preset().is_some() { Extras::default() } else { self.extras };
        let mut words = vec![self.extras.preset().unwrap_or(Preset::Classic).name()];
        words
            .extend(added.switches().into_iter().filter_map(|(name, is_on)| is_on.then_some(name)));
        words.extend(self.race.then_some("race"));
        f.write_str(&words.join(", "))
    }
}

impl FromStr for BoardRules {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let unknown = || {
            invalid!(
                "the rules are \"classic\", \"quick\" or \"arcade\", which any of \", \
                 walled_in\", \", boost\", \", closing\", \", vanishing\" and \", race\" may \
                 follow"
            )
        };
        let lower = text.to_lowercase();
        let mut words = lower.split([' ', ',', '+']).filter(|word| !word.is_empty());
        let first = words.next();
        let preset = Preset::ALL.into_iter().find(|preset| first == Some(preset.name()));
        let mut rules = Self { extras: preset.ok_or_else(unknown)?.into(), race: false };
        for word in words {
            let mut switches =
                rules.extras.switches().into_iter().chain([("race", &mut rules.race)]);
            *switches.find(|&(name, _)| name == word).ok_or_else(unknown)?.1 = true;
        }
        Ok(rules)
    }
}
