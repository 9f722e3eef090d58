//! One board being edited, without widgets: its history, and the tools that change it.

mod change;
mod clipboard;
mod document;
mod gesture;
mod harder_search;
mod history;
mod ink;
mod lines;
mod operations;
mod portals;
mod preview;
mod selection;
mod tab;
#[cfg(test)]
mod tests;
mod tools;

pub use clipboard::{Clipboard, Transfer};
pub use document::{Document, LevelOrigin, Origin, UnsavedBoard};
pub use harder_search::HarderSearch;
pub use ink::{Effect, Ink};
pub use lines::{Lines, is_walled};
pub use operations::{Anchor, Operation};
pub use portals::next_portal;
pub use preview::Preview;
pub use tab::{Edit, Tab, TabId};
pub use tools::{Hiding, Press, Tool, Toolbox};
