use crate::model::{LiveItem, Seat};
use crate::rules::Outcome;

/// Something that has just happened, and that has a sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    Count,
    Go,
    /// Of a person. The bots' would only be noise.
    Turn(Seat),
    Boost,
    Take(LiveItem),
    Crash(Seat),
    WallsClose,
    End(Outcome),
    /// In Explore.
    Step,
    Bump,
}

impl Cue {
    pub const SUCCESS: Self = Self::End(Outcome::Win(Seat::FIRST));
}
