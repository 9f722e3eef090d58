//! The one model behind the editor and the game: [`Tile`], [`Grid`] and [`TronState`].

mod board;
mod board_in_play;
mod board_rules;
mod bot_level;
mod bridge;
mod census;
mod details;
mod gains;
mod geometry;
mod goal;
mod grid;
mod item;
mod item_table;
mod keys;
mod live_item;
mod mirror;
mod named_items;
mod pace;
mod plane;
mod polyline;
mod region;
mod seat;
pub mod signs;
mod step_rules;
#[cfg(test)]
pub mod testing;
mod text;
mod tile;
mod tile_set;
mod tron_state;
mod walk_state;
mod walking;

pub use board::Board;
pub use board_in_play::{BoardInPlay, portal_pairs};
pub use board_rules::{BoardRules, Extras, Preset};
pub use bot_level::{BotLevel, Rank};
pub use details::{Acting, DEFAULT_SIGHT, Details};
pub use gains::{Gains, Travel};
pub use geometry::{Area, Direction, Pos, Size, Span};
pub use goal::Goal;
pub use grid::{Grid, TileMut, TileRef};
pub use item::{Contents, Item, ItemName, TileFlags};
pub use item_table::{ItemLayer, LiveItem, PORTALS, Passage};
pub use keys::{Colour, Keys};
pub use mirror::Mirror;
pub use pace::Pace;
pub use plane::Plane;
pub use polyline::Polyline;
pub use region::Transform;
pub use seat::Seat;
pub use step_rules::{Arrows, Barrier, Blocked, Gates, StepRules};
pub use text::{check_text, counted, listed, short_title};
pub use tile::Tile;
pub use tile_set::TileSet;
pub use tron_state::{
    CELL_EMPTY, Cell, STATE_EMPTY, STATE_HEAD, STATE_OBSTACLE, Square, TronObstacle, TronState,
};
pub use walk_state::{TileChange, WalkState};
pub use walking::{Step, WalkLevel};
