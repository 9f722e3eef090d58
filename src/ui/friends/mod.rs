//! What outlasts a match between friends: the cup and the standings.

mod cup_board;
mod cup_form;
mod cup_view;
mod fireworks;
mod standings_view;
mod table;

pub use cup_view::CupView;
pub use standings_view::StandingsView;
