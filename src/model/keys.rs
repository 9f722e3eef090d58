//! The colours of keys and doors.

use std::ops::{BitAnd, BitOr, Sub};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Colour {
    Red,
    Green,
    Blue,
    Gold,
}

impl Colour {
    pub const ALL: [Self; 4] = [Self::Red, Self::Green, Self::Blue, Self::Gold];

    /// The names of items are made of these, so they must never change.
    pub fn name(self) -> &'static str {
        ["Red", "Green", "Blue", "Gold"][self as usize]
    }
}

/// A set of colours: those whose doors are open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Keys(u8);

impl Keys {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(0b1111);
    /// How many different sets there are.
    pub const SETS: usize = 16;

    /// Every set of colours. Each comes before the sets that contain it.
    pub fn every() -> impl DoubleEndedIterator<Item = Self> {
        (0..=Self::ALL.0).map(Self)
    }

    /// The set in the low four bits.
    pub fn from_bits(bits: u8) -> Self {
        Self(bits) & Self::ALL
    }

    pub fn bits(self) -> u8 {
        self.0
    }

    pub fn contains(self, other: impl Into<Self>) -> bool {
        other.into() - self == Self::NONE
    }
}

impl From<Colour> for Keys {
    fn from(colour: Colour) -> Self {
        Self(1 << colour as u8)
    }
}

impl BitOr for Keys {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Keys {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Keys {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl FromIterator<Self> for Keys {
    fn from_iter<Sets: IntoIterator<Item = Self>>(sets: Sets) -> Self {
        sets.into_iter().fold(Self::NONE, BitOr::bitor)
    }
}
