//! The library, which is the first view: ways to start, and a card for each pack, board and game.

mod card;
mod card_menu;
mod selection;
mod starters;
mod toolbar;
mod view;

pub use view::LibraryView;
