//! A pack: its levels to play, the list to arrange them in, and the bar above a level.

mod arrangement;
pub mod level_bar;
mod view;

pub use view::PackView;
