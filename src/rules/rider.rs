use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Handicap;
use crate::error::{Error, Result, invalid};
use crate::model::{Board, BotLevel, Rank, Seat, short_title};

/// Who steers a rider. As text: `human`, a level, or `cmd:PROGRAM ARGS`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Driver {
    Human,
    Bot(BotLevel),
    /// The command line of a program that speaks the contest protocol.
    External(String),
}

impl Driver {
    pub fn is_human(&self) -> bool {
        *self == Self::Human
    }

    /// `None` unless this is a bot chosen by rank. A named level such as `hard` has no rank.
    pub fn rank(&self) -> Option<Rank> {
        if let Self::Bot(BotLevel::Rank(rank)) = *self { Some(rank) } else { None }
    }

    pub fn is_external(&self) -> bool {
        matches!(self, Self::External(_))
    }

    /// Refuses a program in a game that the contest protocol cannot describe.
    pub fn check_external<'a>(
        drivers: impl IntoIterator<Item = &'a Self>,
        board: &Board,
    ) -> Result<()> {
        let drivers: Vec<&Self> = drivers.into_iter().collect();
        match drivers.len() {
            _ if !drivers.iter().any(|driver| driver.is_external()) => Ok(()),
            3.. => {
                Err(invalid!("an external program can only take a seat in a game of two riders"))
            }
            _ if board.is_plain() => Ok(()),
            _ => Err(invalid!(
                "an external program cannot play on a board with wrapping edges or items that act"
            )),
        }
    }
}

impl FromStr for Driver {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        if let Some(command) = text.strip_prefix("cmd:") {
            return Ok(Self::External(command.into()));
        }
        let mut named = BotLevel::ALL.map(Self::Bot).into_iter().chain([Self::Human]);
        named.find(|driver| driver.to_string().eq_ignore_ascii_case(text)).ok_or_else(|| {
            invalid!(
                "{text:?} is not human, easy, medium, hard, champion, rank-1 to rank-10 or \
                 cmd:PROGRAM"
            )
        })
    }
}

impl fmt::Display for Driver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Human => f.write_str("human"),
            Self::Bot(level) => f.write_str(level.name()),
            Self::External(command) => write!(f, "cmd:{command}"),
        }
    }
}

impl TryFrom<String> for Driver {
    type Error = Error;
    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

impl From<Driver> for String {
    fn from(driver: Driver) -> Self {
        driver.to_string()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rider {
    /// Empty until somebody types a name.
    pub name: String,
    pub driver: Driver,
    #[serde(default, skip_serializing_if = "Handicap::is_none")]
    pub handicap: Handicap,
}

impl Rider {
    pub fn new(driver: Driver) -> Self {
        Self { name: String::new(), driver, handicap: Handicap::default() }
    }

    /// What the screen calls this rider.
    pub fn title(&self, seat: Seat) -> String {
        match &self.driver {
            _ if !self.name.trim().is_empty() => short_title(&self.name),
            Driver::Human => format!("Player {seat}"),
            Driver::Bot(_) => format!("Bot {seat}"),
            Driver::External(_) => format!("Program {seat}"),
        }
    }
}
