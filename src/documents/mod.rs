//! The open boards and their files, without widgets. [`Documents`] takes a [`DocumentRequest`], and
//! gives back [`Event`]s: notices, questions, and what to show.

mod browsing;
mod chosen_board;
mod library;
mod messages;
mod open_pack;
mod opener;
mod opening;
mod outside_changes;
mod owner;
mod pack_change;
mod packs;
mod questions;
mod received;
mod recovery_files;
mod replaced_files;
mod saver;
mod saving;
mod stamps;
mod tabs;
#[cfg(test)]
mod tests;

pub use browsing::{Card, Query};
pub use chosen_board::ChosenBoard;
pub use library::Library;
pub use messages::{DocumentRequest, Event, Output, PackEdit, Purpose, Question, Quit, Save};
pub use open_pack::{ChosenLevel, OpenPack};
pub use owner::Documents;
pub use pack_change::PackChange;
pub use packs::Packs;
pub use replaced_files::ReplacedFiles;
pub use stamps::{StampEvent, Stamps};
pub use tabs::{TabLabel, Tabs};
