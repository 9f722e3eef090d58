//! What riders do in a tick, and what comes of it.

use std::fmt::{self, Write};

use crate::model::{Barrier, Direction, LiveItem, Pos, Seat};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Ride(Direction),
    /// A step, and an extra step after every rider's first. Without enough charge, only the first
    /// step is made.
    Boost(Direction, Direction),
    /// A turn that a handicap has made for a person, in place of a crash.
    Rescue(Direction),
    /// What an external program does when it gives no proper answer.
    Forfeit,
}

/// As files write it: `E`, `E+N` with an extra step, `E!` for a rescue, or `X`.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(self.first().map_or(Self::FORFEIT, Direction::letter))?;
        match self {
            Self::Boost(_, extra) => write!(f, "{}{}", Self::BOOST, extra.letter()),
            Self::Rescue(_) => f.write_char(Self::RESCUE),
            Self::Ride(_) | Self::Forfeit => Ok(()),
        }
    }
}

impl Move {
    pub const FORFEIT: char = 'X';
    /// Comes before the direction of an extra step.
    pub const BOOST: char = '+';
    /// Comes after the direction of a rescue.
    pub const RESCUE: char = '!';

    pub fn first(self) -> Option<Direction> {
        match self {
            Self::Ride(first) | Self::Boost(first, _) | Self::Rescue(first) => Some(first),
            Self::Forfeit => None,
        }
    }

    pub fn extra(self) -> Option<Direction> {
        if let Self::Boost(_, extra) = self { Some(extra) } else { None }
    }

    pub fn last(self) -> Option<Direction> {
        self.extra().or(self.first())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Barrier(Barrier),
    Trail(Seat),
    /// Entered the tile where that rider's head stood.
    Rider(Seat),
    /// Entered the same tile as that rider, or swapped places with it.
    HeadOn(Seat),
    /// Was on a tile that the closing walls took.
    Crushed,
    Forfeit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crash {
    pub cause: Cause,
    /// The tile that the rider tried to enter, or else its own.
    pub place: Pos,
    /// The tick of the crash, counted from 1.
    pub tick: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Holds the captain of the winning team.
    Win(Seat),
    Draw,
}

/// Something that happened in a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TickEvent {
    Moved {
        seat: Seat,
        direction: Direction,
        to: Pos,
    },
    /// Comes before the events that the extra step causes.
    Boosted(Seat),
    Took(Seat, LiveItem),
    Crashed(Seat),
    WallsClosed,
    Vanished(Seat),
    Ended(Outcome),
}
