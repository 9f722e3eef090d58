use super::{Acting, Details, Grid, Item, LiveItem, TileFlags};

/// What a board file holds: a name, a sight radius and a [`Grid`]. Whatever else the file says,
/// such as its author or that its edges wrap, is kept from loading to saving.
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
    pub(crate) details: Details,
    pub(crate) grid: Grid,
}

impl Board {
    /// A board with no name and a sight radius of 3.
    pub fn new(grid: Grid) -> Self {
        Self { details: Details::default(), grid }
    }

    /// Its name, if it has one.
    pub fn name(&self) -> Option<&str> {
        Some(&*self.details.name).filter(|name| !name.is_empty())
    }

    /// Renames it. An empty name is no name.
    pub fn set_name(&mut self, name: &str) {
        self.details.name = name.into();
    }

    /// How far one sees in Explore and under Fog, in tiles.
    pub fn sight(&self) -> usize {
        self.details.sight
    }

    /// Sets how far one sees. At 0, a hidden tile opens only when it is entered or bumped.
    pub fn set_sight(&mut self, sight: usize) {
        self.details.sight = sight;
    }

    /// Its tiles.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Its tiles, to change.
    pub fn grid_mut(&mut self) -> &mut Grid {
        &mut self.grid
    }

    /// This board's details with other tiles.
    pub(crate) fn with_grid(&self, grid: Grid) -> Self {
        Self { details: self.details.clone(), grid }
    }

    /// Whether the board's settings allow moving items or falling floor in Explore.
    pub(crate) fn may_move(&self) -> bool {
        self.details.trail || self.details.acting >= Acting::Moving
    }

    /// The board's `Acting`, raised as far as is needed for all of its items to act.
    pub(crate) fn acting_for_all(&self) -> Acting {
        self.details.acting.raised_for(LiveItem::all_in(&self.grid))
    }

    /// Its tiles, with an Obstacle under each Crate and Gate that acts.
    pub(crate) fn grid_for_riding(&self) -> Grid {
        let mut grid = self.grid.clone();
        let is_solid = |item: LiveItem| item.stops_bikes() && item.acts_under(self.details.acting);
        for (pos, _) in LiveItem::places(&self.grid, is_solid) {
            grid.set(pos, &Item::Obstacle, true);
        }
        grid
    }

    /// Whether a walk on it has anything to reach: an Exit, or a Target to fill.
    pub(crate) fn has_a_finish(&self) -> bool {
        self.grid.has_any(TileFlags::EXIT)
            || (self.details.acting >= Acting::Moving && LiveItem::Target.count_in(&self.grid) > 0)
    }

    /// Whether it has neither wrapping edges nor items that act.
    pub(crate) fn is_plain(&self) -> bool {
        let acts = LiveItem::all_in(&self.grid).any(|item| item.acts_under(self.details.acting));
        !(acts || self.details.wrap)
    }
}
