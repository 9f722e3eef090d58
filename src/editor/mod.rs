//! The editor without its widgets: documents, their history, and the tools that change them.

mod change;
mod clip;
mod document;
mod gesture;
mod history;
mod ink;
mod operations;
mod preview;
mod selection;
mod tab;
#[cfg(test)]
mod tests;
mod tools;
mod workspace;

pub use clip::Clip;
pub use document::{Document, Origin};
pub use ink::Ink;
pub use operations::{Anchor, Operation};
pub use preview::Preview;
pub use tab::{Edit, Tab};
pub use tools::{Press, Tool, Toolbox};
pub use workspace::Workspace;
