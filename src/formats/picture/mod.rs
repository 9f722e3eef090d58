//! `png`: a picture of a board, and a board from a picture, whose colours are its symbols.

mod colours;
mod flat;
mod guess;
mod pixels;
mod read;
mod tile_image;
mod tiles;
mod write;

pub use read::{has_signature, read};
pub use write::{PictureStyle, write};

const MOST_PIXELS_A_SIDE: u32 = 16_384;

/// The key of the PNG text chunk that gives an export's tile size, which its shapes would obscure.
const TILE_SIZE_NOTE: &str = "Gridlight tile size";
