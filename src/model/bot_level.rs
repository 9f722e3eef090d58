use serde::{Deserialize, Serialize};

use crate::error::{Error, Result, invalid};

/// How well the computer plays.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum, Serialize, Deserialize,
)]
#[serde(try_from = "String", into = "String")]
pub enum BotLevel {
    Easy,
    Medium,
    Hard,
    Champion,
}

impl BotLevel {
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Champion];

    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Champion => "champion",
        }
    }
}

impl TryFrom<String> for BotLevel {
    type Error = Error;
    fn try_from(text: String) -> Result<Self> {
        let named =
            Self::ALL.into_iter().find(|level| level.name().eq_ignore_ascii_case(text.trim()));
        named.ok_or_else(|| invalid!("{text:?} is not easy, medium, hard or champion"))
    }
}

impl From<BotLevel> for String {
    fn from(level: BotLevel) -> Self {
        level.name().into()
    }
}
