//! The open boards and their files, without widgets. [`Documents`] takes a [`Request`], and gives
//! back [`Event`]s: notices, questions, and what to show.

mod backups;
mod chosen_board;
mod library;
mod messages;
mod opening;
mod outside_changes;
mod owner;
mod questions;
mod saving;
mod stamps;
mod tabs;
#[cfg(test)]
mod tests;

pub use chosen_board::ChosenBoard;
pub use library::Library;
pub use messages::{Event, Output, Purpose, Question, Request, Save};
pub use owner::Documents;
pub use stamps::{StampEvent, Stamps};
pub use tabs::Tabs;
