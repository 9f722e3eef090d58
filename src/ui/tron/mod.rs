//! The Tron view: the set-up, a match, and its replay.

mod key_table;
mod mark_art;
mod match_screen;
mod odds_graph;
mod panes;
mod replay_screen;
mod result_screen;
pub mod rider_form;
mod round_art;
mod round_banner;
mod scoreboard;
pub mod setup_form;
mod setup_screen;
mod view;

pub use match_screen::{PANEL_WIDTH, advice_label};
pub use round_art::{RoundArt, Scene};
pub use round_banner::controls_of;
pub use scoreboard::{driver_name, seat_badge};
pub use view::TronView;
