//! Tile maps and Tron positions: the model behind the Gridlight editor and game.
//!
//! A [`Grid`] of [`Tile`]s is what the editor draws, a [`TronState`] is what the game advances,
//! and a [`Board`] is a grid with a name, as a file holds it. `x` grows to the right and `y`
//! downwards from (0, 0) at the top left; a [`Cell`] is (row, column), which is (y, x).
//!
//! ```
//! use gridlight::{Cell, Grid, TronState};
//!
//! let mut grid = Grid::new(4, 2)?;
//! for (x, y, item) in [(0, 0, "Player"), (1, 1, "Obstacle"), (3, 1, "Player 2")] {
//!     grid.tile_mut(x, y).unwrap().add_item(item);
//! }
//! let state = TronState::from_grid(&grid);
//! assert_eq!(state.head(1), Some(Cell { row: 1, col: 3 }));
//! assert_eq!(state.dump(), "*...\n.x.*");
//! # Ok::<(), gridlight::Error>(())
//! ```

#![warn(missing_docs)]
#![deny(unsafe_code)]

// Each group imports only from those above it; see docs/architecture.md.
mod dice;
mod error;
mod limits;
mod manual;
mod notice;
mod signals;

mod job;

mod model;

mod analysis;
mod palette;

mod rules;

mod pack;

mod formats;
mod generate;

mod bots;

mod puzzles;
mod storage;

mod editor;

mod documents;

mod play;

mod devices;

mod ui;

mod cli;

#[doc(hidden)]
#[allow(missing_docs, reason = "it is no part of the documented library")]
pub mod internals;

pub use cli::run;
pub use error::Error;
pub use model::{
    Board, CELL_EMPTY, Cell, Grid, STATE_EMPTY, STATE_HEAD, STATE_OBSTACLE, Tile, TileMut, TileRef,
    TronObstacle, TronState,
};
