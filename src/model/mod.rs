//! The one model behind the editor and the game: [`Tile`], [`Grid`] and [`TronState`].

mod board;
mod bridge;
mod geometry;
mod grid;
mod item;
mod mirror;
mod named_items;
mod plane;
mod region;
mod seat;
#[cfg(test)]
pub mod testing;
mod tile;
mod tron_state;

pub use board::{Board, DEFAULT_SIGHT};
pub use geometry::{Area, Direction, Pos, Size, Span};
pub use grid::{Grid, TileMut, TileRef};
pub use item::{Contents, Item, Marks, Name};
pub use mirror::Mirror;
pub use plane::Plane;
pub use region::Transform;
pub use seat::Seat;
pub use tile::Tile;
pub use tron_state::{
    CELL_EMPTY, Cell, STATE_EMPTY, STATE_HEAD, STATE_OBSTACLE, Square, TronObstacle, TronState,
};
