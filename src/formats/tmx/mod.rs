//! `tmx`: orthogonal Tiled maps. They are streamed, and no tileset is ever opened.

mod cells;
mod read;
mod survey;
mod write;
mod xml;

pub use read::read;
pub use write::write;

const HIDDEN_LAYER: &str = "Hidden";

/// XML cannot hold every string. A name that it cannot is also given as JSON, in this property.
const EXACT_NAME: &str = "exact name";
