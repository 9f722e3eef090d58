//! The Tron view: the set-up, a match, and its replay.

mod key_table;
mod match_screen;
mod pads;
mod replay_screen;
mod round_art;
mod scoreboard;
mod setup_form;
mod setup_screen;
mod view;

pub use view::TronView;
