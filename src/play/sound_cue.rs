use super::RoundEvent;
use crate::model::{LiveItem, Seat};
use crate::rules::{Outcome, TickEvent};

/// A sound to play. Nothing but the speaker reads these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SoundCue {
    Count,
    Go,
    /// A person turns. The turns of bots would only be noise.
    Turn(Seat),
    Boost,
    Take(LiveItem),
    Crash(Seat),
    WallsClose,
    End(Outcome),
    /// A step in Explore or in a puzzle.
    Step,
    Bump,
    Push,
    Slide,
    /// A Crate comes onto a Target.
    Fill,
    /// A plate or a Switch moves doors or gates.
    Switch,
}

impl SoundCue {
    pub const SUCCESS: Self = Self::End(Outcome::Win(Seat::FIRST));

    pub fn of(event: RoundEvent) -> Option<Self> {
        Some(match event {
            RoundEvent::Counted => Self::Count,
            RoundEvent::Started => Self::Go,
            RoundEvent::Turned(seat) => Self::Turn(seat),
            RoundEvent::Tick(TickEvent::Boosted(_)) => Self::Boost,
            RoundEvent::Tick(TickEvent::Took(_, item)) => Self::Take(item),
            RoundEvent::Tick(TickEvent::WallsClosed) => Self::WallsClose,
            RoundEvent::Tick(TickEvent::Crashed(seat)) => Self::Crash(seat),
            RoundEvent::Tick(TickEvent::Ended(outcome)) => Self::End(outcome),
            RoundEvent::Tick(_) | RoundEvent::RestEnded => return None,
        })
    }
}
