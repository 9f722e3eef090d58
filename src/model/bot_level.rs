use std::cmp::Ordering;

use clap::builder::PossibleValue;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result, invalid};

/// How well the computer plays. A stronger level compares as greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum BotLevel {
    Easy,
    Medium,
    Hard,
    Champion,
    Rank(Rank),
}

/// One of ten even steps of strength.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "u8", into = "u8")]
pub struct Rank(u8);

#[rustfmt::skip]
const RANK_NAMES: [&str; Rank::HIGHEST.0 as usize] =
    ["rank-1", "rank-2", "rank-3", "rank-4", "rank-5", "rank-6", "rank-7", "rank-8", "rank-9", "rank-10"];

impl Rank {
    pub const LOWEST: Self = Self(1);
    pub const HIGHEST: Self = Self(10);

    pub fn number(self) -> u8 {
        self.0
    }

    /// The rank `steps` higher or lower, stopping at the highest and the lowest.
    pub fn stepped(self, steps: i8) -> Self {
        self.0.saturating_add_signed(steps).into()
    }
}

/// Clamps the number to the ranks that exist.
impl From<u8> for Rank {
    fn from(number: u8) -> Self {
        Self(number).clamp(Self::LOWEST, Self::HIGHEST)
    }
}

impl From<Rank> for u8 {
    fn from(rank: Rank) -> Self {
        rank.0
    }
}

impl BotLevel {
    pub const NAMED: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Champion];

    /// The named levels, and then the ranks.
    pub const ALL: [Self; Self::NAMED.len() + RANK_NAMES.len()] = {
        let mut all = [Self::Easy; 14];
        let mut index = 0;
        let named = Self::NAMED.len();
        while index < all.len() {
            all[index] = match index.checked_sub(named) {
                None => Self::NAMED[index],
                Some(below) => Self::Rank(Rank(below as u8 + 1)),
            };
            index += 1;
        }
        all
    };

    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Champion => "champion",
            Self::Rank(rank) => RANK_NAMES[usize::from(rank.0) - 1],
        }
    }

    /// The rank that is about as strong as this level.
    pub fn rank(self) -> Rank {
        match self {
            Self::Easy => Rank(2),
            Self::Medium => Rank(5),
            Self::Hard => Rank(6),
            Self::Champion => Rank::HIGHEST,
            Self::Rank(rank) => rank,
        }
    }
}

impl Ord for BotLevel {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.rank(), self.name()).cmp(&(other.rank(), other.name()))
    }
}

impl PartialOrd for BotLevel {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl clap::ValueEnum for BotLevel {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()))
    }
}

impl TryFrom<String> for BotLevel {
    type Error = Error;
    fn try_from(text: String) -> Result<Self> {
        let named =
            Self::ALL.into_iter().find(|level| level.name().eq_ignore_ascii_case(text.trim()));
        named.ok_or_else(|| {
            invalid!("{text:?} is not easy, medium, hard, champion or one of rank-1 to rank-10")
        })
    }
}

impl From<BotLevel> for String {
    fn from(level: BotLevel) -> Self {
        level.name().into()
    }
}
