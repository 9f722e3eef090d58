//! The library: every board and saved game as a card.

mod card;
mod view;

pub use view::LibraryView;
