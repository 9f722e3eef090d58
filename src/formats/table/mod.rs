//! `table`: any text that is a rectangle of characters, or of separated values.

mod clutter;
mod customs;
mod gaps;
mod guess;
mod prose;
mod read;
mod source;
mod split;
mod walls;

pub use read::ForeignMap;
