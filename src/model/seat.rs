use std::fmt;

/// One of the four players. Code counts them from 0; people read them from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(u8);

impl Seat {
    pub const COUNT: usize = 4;
    pub const FIRST: Self = Self(0);
    pub const SECOND: Self = Self(1);
    pub const ALL: [Self; Self::COUNT] = [Self(0), Self(1), Self(2), Self(3)];

    pub fn new(index: usize) -> Option<Self> {
        Self::ALL.get(index).copied()
    }

    /// The seats of a game of `riders`.
    pub fn first(riders: usize) -> impl Iterator<Item = Self> + Clone {
        Self::ALL.into_iter().take(riders)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub fn number(self) -> usize {
        self.index() + 1
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}
