//! `table`: any text that is a rectangle of characters, or of separated values.

mod clutter;
mod gaps;
mod guess;
mod read;
mod source;
mod split;

pub use read::ForeignMap;
