//! Conversions between a `Grid` and a `TronState`.

use super::{Grid, Item, Seat, Square, TileFlags, TronState};

impl TronState {
    /// The position that a grid describes: `Obstacle`s, the heads `Player` and `Player 2` to
    /// `Player 4`, and the cells `Trail 1` to `Trail 4`. All else is floor. Of a repeated start,
    /// the first in reading order counts; of several trails on a tile, the lowest.
    ///
    /// ```
    /// use gridlight::{Board, TronState};
    ///
    /// let board = Board::from_bytes(br#"(tiles: ["P.#.2"])"#)?;
    /// let state = TronState::from_grid(board.grid());
    /// assert_eq!(state.dump(), "*.x.*");
    /// assert_eq!(&state.to_grid(), board.grid());
    /// # Ok::<(), gridlight::Error>(())
    /// ```
    pub fn from_grid(grid: &Grid) -> Self {
        let mut state = Self {
            squares: grid
                .marks()
                .map(|marks| Square::new(marks.contains(TileFlags::OBSTACLE), None)),
            heads: Seat::ALL.map(|seat| grid.start(seat)),
        };
        for (pos, names) in grid.names_in(grid.size().area()) {
            state.set_trail(pos, names.iter().find_map(|name| Item::trail_owner(name)));
        }
        state
    }

    /// The grid that [`TronState::from_grid`] turns back into this position.
    pub fn to_grid(&self) -> Grid {
        let mut grid = Grid::empty(self.squares.size());
        for (span, row) in grid.size().area().spans().zip(self.squares.rows()) {
            grid.change_marks(span, |pos, mut marks| {
                marks.set(TileFlags::OBSTACLE, row[pos.x as usize].is_obstacle());
                marks
            });
        }
        self.draw_riders(&mut grid);
        grid
    }

    /// Adds the trails to `grid`, and moves its starts to the heads.
    pub(crate) fn draw_riders(&self, grid: &mut Grid) {
        for seat in Seat::ALL {
            grid.move_start(seat, self.heads[seat.index()]);
        }
        for pos in self.squares.find(|square| square.trail().is_some()) {
            if let Some(seat) = self.squares.get(pos).and_then(Square::trail) {
                grid.set(pos, &Item::trail(seat), true);
            }
        }
    }
}
