use super::{
    Acting, Area, Arrows, Board, Contents, Details, Gains, Gates, Grid, Item, Keys, LiveItem,
    PORTALS, Pos, Span, StepRules, TileFlags, Travel,
};

/// A board in play: what has been seen is open, what has been taken is gone, and keys have
/// opened their doors.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardInPlay {
    pub grid: Grid,
    pub keys: Keys,
    pub gates: Gates,
    wrap: bool,
    acting: Acting,
    portals: Vec<[Pos; 2]>,
}

impl BoardInPlay {
    pub fn new(board: &Board) -> Self {
        let Details { acting, wrap, .. } = board.details;
        let portals = if acting == Acting::None { Vec::new() } else { portal_pairs(&board.grid) };
        Self {
            grid: board.grid.clone(),
            keys: Keys::NONE,
            gates: Gates::AsDrawn,
            wrap,
            acting,
            portals,
        }
    }

    /// The board at the start of a round of Tron, where Crates and Gates are Obstacles. A key under
    /// a start or a trail counts as taken, so a position saved as a board keeps its doors open.
    pub fn for_riding(board: &Board, starts: &[Pos]) -> Self {
        let mut in_play = Self::new(&board.with_grid(board.grid_for_riding()));
        let has_trail =
            |pos| board.grid.names_at(pos).iter().any(|name| Item::trail_owner(name).is_some());
        let taken = in_play
            .step_rules()
            .key_places()
            .filter(|&(pos, _)| starts.contains(&pos) || has_trail(pos));
        in_play.keys = taken.map(|(_, keys)| keys).collect();
        in_play
    }

    pub fn step_rules(&self) -> StepRules<'_> {
        let Self { ref grid, keys, gates, wrap, acting, ref portals } = *self;
        StepRules {
            grid,
            wrap,
            acting,
            gates,
            portals,
            keys,
            arrows: Arrows::OneWay,
            takes_hidden_for_floor: false,
        }
    }

    /// Picks up and returns the items at `pos` that can be taken. Keys and the Map act at once.
    pub fn take(&mut self, pos: Pos, travel: Travel) -> Vec<LiveItem> {
        let taken = Vec::from_iter(
            self.step_rules().items(pos).filter(|&item| travel.gift_of(item).is_some()),
        );
        for &item in &taken {
            self.grid.set(pos, &item.into(), false);
        }
        let gains = Gains::of(taken.iter().copied(), travel);
        self.keys = self.keys | gains.keys;
        if gains.has_sight_of_all {
            self.grid.remove_everywhere(TileFlags::HIDDEN);
        }
        taken
    }

    /// Turns the outline of `area` into visible wall. A portal whose twin is covered is removed.
    pub fn wall_round(&mut self, area: Area) {
        for pos in area.outline() {
            self.grid.put(pos, Contents::default());
            self.grid.set(pos, &Item::Obstacle, true);
        }
        let broken =
            self.portals.extract_if(.., |pair| !pair.iter().all(|&pos| self.grid.is_floor(pos)));
        for pos in Vec::from_iter(broken.flatten()) {
            LiveItem::remove_portals(&mut self.grid, pos);
        }
    }

    /// Makes a tile bare floor.
    pub fn clear(&mut self, pos: Pos) {
        self.grid.put(pos, Contents::default());
        self.portals.retain(|pair| !pair.contains(&pos));
    }

    /// Reveals hidden tiles. A visible portal also reveals its twin.
    pub fn reveal(&mut self, places: impl IntoIterator<Item = Pos>) {
        let open = |grid: &mut Grid, pos| {
            if grid.is_marked(pos, TileFlags::HIDDEN) {
                grid.change_marks(Span::of(pos), |_, marks| marks - TileFlags::HIDDEN);
            }
        };
        for pos in places {
            open(&mut self.grid, pos);
        }
        for pair in &self.portals {
            if !pair.iter().all(|&pos| self.grid.is_marked(pos, TileFlags::HIDDEN)) {
                for &pos in pair {
                    open(&mut self.grid, pos);
                }
            }
        }
    }
}

/// The portal pairs that work: exactly two of a number, with no Obstacle or other portal on either.
pub fn portal_pairs(grid: &Grid) -> Vec<[Pos; 2]> {
    let mut ends = [const { Vec::new() }; PORTALS as usize];
    for (pos, portal) in LiveItem::places(grid, LiveItem::is_portal) {
        if let (LiveItem::Portal(number), true) = (portal, grid.is_floor(pos)) {
            ends[usize::from(number) - 1].push(pos);
        }
    }
    let is_alone = |&pos: &Pos| {
        LiveItem::among(grid.names_at(pos)).filter(|item| item.is_portal()).count() == 1
    };
    let pairs = ends.into_iter().filter_map(|ends| <[Pos; 2]>::try_from(ends).ok());
    pairs.filter(|pair| pair.iter().all(is_alone)).collect()
}
