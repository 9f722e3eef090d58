use super::Grid;

/// How far one sees on a board that does not say.
pub const DEFAULT_SIGHT: usize = 3;

/// What a board file holds: a name, a sight radius and a [`Grid`].
///
/// ```
/// use gridlight::Board;
///
/// let board = Board::from_bytes(br#"Board(name: "Hall", tiles: ["P..X"])"#)?;
/// assert_eq!(board.name(), Some("Hall"));
/// assert_eq!(board.sight(), 3);
/// assert_eq!(board.grid().width(), 4);
/// # Ok::<(), gridlight::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub(crate) name: String,
    pub(crate) sight: usize,
    pub(crate) grid: Grid,
}

impl Board {
    /// A board with no name and a sight radius of 3.
    pub fn new(grid: Grid) -> Self {
        Self { name: String::new(), sight: DEFAULT_SIGHT, grid }
    }

    /// Its name, if it has one.
    pub fn name(&self) -> Option<&str> {
        Some(self.name.as_str()).filter(|name| !name.is_empty())
    }

    /// Renames it. An empty name is no name.
    pub fn set_name(&mut self, name: &str) {
        name.clone_into(&mut self.name);
    }

    /// How far one sees in Explore and under Fog, in tiles.
    pub fn sight(&self) -> usize {
        self.sight
    }

    /// Sets how far one sees. At 0, a hidden tile opens only when it is entered or bumped.
    pub fn set_sight(&mut self, sight: usize) {
        self.sight = sight;
    }

    /// Its tiles.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Its tiles, to change.
    pub fn grid_mut(&mut self) -> &mut Grid {
        &mut self.grid
    }

    /// This board's name and sight with other tiles.
    pub(crate) fn with_grid(&self, grid: Grid) -> Self {
        Self { name: self.name.clone(), sight: self.sight, grid }
    }
}
