//! Cards, as the library and the packs show them. A card is itself the button.

mod face;
mod grid;
pub mod stars;

pub use self::face::{Face, Thumbnails, more_button, small_button};
pub use self::grid::{CardGrid, Slot};
