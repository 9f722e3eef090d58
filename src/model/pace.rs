use std::ops::RangeInclusive;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::error::{Result, invalid};

/// When the riders move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pace {
    TilesPerSecond(u32),
    /// Each step waits for every person.
    TurnByTurn,
}

impl Pace {
    pub const SPEEDS: RangeInclusive<u32> = 2..=40;
    pub const USUAL_SPEED: u32 = 8;

    pub fn check(self) -> Result<()> {
        let (least, most) = Self::SPEEDS.into_inner();
        match self {
            Self::TilesPerSecond(speed) if !Self::SPEEDS.contains(&speed) => {
                Err(invalid!("a speed is {least} to {most} tiles a second"))
            }
            _ => Ok(()),
        }
    }

    /// The time from one step to the next, where a clock decides it.
    pub fn interval(self) -> Option<Duration> {
        match self {
            Self::TilesPerSecond(speed) => Some(
                Duration::from_secs(1) / speed.clamp(*Self::SPEEDS.start(), *Self::SPEEDS.end()),
            ),
            Self::TurnByTurn => None,
        }
    }
}

impl Default for Pace {
    fn default() -> Self {
        Self::TilesPerSecond(Self::USUAL_SPEED)
    }
}
