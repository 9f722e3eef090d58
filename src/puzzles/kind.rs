use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum,
)]
pub enum PuzzleKind {
    Crates,
    Ice,
    Trail,
    Switches,
    Tron,
}

impl PuzzleKind {
    pub const ALL: [Self; 5] = [Self::Crates, Self::Ice, Self::Trail, Self::Switches, Self::Tron];

    /// The rule of this kind of puzzle, for someone who has not played it.
    pub fn rule(self) -> &'static str {
        match self {
            Self::Crates => "Push a Crate onto every Target. Crates cannot be pulled.",
            Self::Ice => "On Ice you slide until something stops you.",
            Self::Trail => "The floor falls in behind you. Take every Gem on the way out.",
            Self::Switches => "Each Switch opens the shut gates, and shuts the open ones.",
            Self::Tron => "Only one move wins against a rival who makes no mistakes.",
        }
    }
}

impl fmt::Display for PuzzleKind {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(self, formatter)
    }
}
