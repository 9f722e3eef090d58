//! The Tron view: the set-up, a match, and its replay.

mod key_table;
mod mark_art;
mod match_screen;
mod menu;
mod odds_graph;
mod panes;
mod replay_screen;
mod result_screen;
mod round_art;
mod round_banner;
mod scoreboard;
mod setup_form;
mod setup_screen;
mod view;

pub use match_screen::{PANEL_WIDTH, advice_label};
pub use round_art::{RoundArt, Scene};
pub use scoreboard::seat_badge;
pub use view::TronView;
