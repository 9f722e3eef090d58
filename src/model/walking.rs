//! The rules of Explore: a level that never changes, and the one step from a state to the next.

use rustc_hash::FxHashMap;

use super::{
    Barrier, Blocked, Board, BoardInPlay, Colour, Direction, Gains, Gates, Grid, Item, Keys,
    LiveItem, Pos, Seat, StepRules, TileChange, TileFlags, Travel, WalkState,
};

/// The part of a walk that steps do not change.
#[derive(Clone, Debug)]
pub struct WalkLevel {
    in_play: BoardInPlay,
    features: FxHashMap<Pos, Features>,
    /// A cache of each tile, in reading order. Empty unless the board is small and things move.
    known: Vec<KnownTile>,
    opening: WalkState,
    /// Whether every tile is Cracked floor.
    pub has_trail: bool,
    has_moving_parts: bool,

    /// How many Gems and Targets the board has.
    pub gems: usize,
    pub targets: usize,
}

/// The items that a tile was drawn with, limited to those that every step must check.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Features {
    keys: Keys,
    plates: Keys,
    gem: bool,
    has_crate: bool,
    target: bool,
    switch: bool,
    ice: bool,
    cracked: bool,
}

/// A tile's cached features and steps, which a search would otherwise work out millions of times.
#[derive(Clone, Copy, Debug)]
struct KnownTile {
    features: Features,
    /// By direction, where a step from the tile leads. `None` where a door or a gate decides that.
    steps: [Option<Result<Pos, Blocked>>; 4],
}

const MOST_KNOWN_TILES: usize = 32 * 32;

impl Features {
    fn add(&mut self, item: LiveItem) {
        let gains = Gains::of([item], Travel::OnFoot);
        self.keys = self.keys | gains.keys;
        self.gem |= gains.gems > 0;
        match item {
            LiveItem::Plate(colour) => self.plates = self.plates | colour.into(),
            LiveItem::Crate => self.has_crate = true,
            LiveItem::Target => self.target = true,
            LiveItem::Switch => self.switch = true,
            LiveItem::Ice => self.ice = true,
            LiveItem::CrackedFloor => self.cracked = true,
            _ => {}
        }
    }
}

/// What a step has led to.
#[derive(Clone, Debug)]
pub struct Step {
    pub state: WalkState,
    /// The tiles that the Player slid over, before the one on which it stands.
    pub slid_over: Vec<Pos>,
    /// The tiles that a pushed Crate entered. It set off from where the Player stands.
    pub crate_path: Vec<Pos>,
}

impl Step {
    /// The tiles that the Player entered.
    pub fn path(&self) -> impl Iterator<Item = Pos> {
        self.slid_over.iter().copied().chain([self.state.player])
    }
}

impl WalkLevel {
    pub fn new(board: &Board, start: Pos) -> Self {
        let in_play = BoardInPlay::new(board);
        let mut features = FxHashMap::<Pos, Features>::default();
        for (pos, item) in in_play.step_rules().places(|item| !item.affects_steps()) {
            features.entry(pos).or_default().add(item);
        }
        let gems = features.values().filter(|tile| tile.gem).count();
        let targets = features.values().filter(|tile| tile.target).count();
        let mut opening = WalkState::new(start, gems, targets);
        features
            .values()
            .filter(|tile| tile.has_crate)
            .for_each(|&tile| count_crate(&mut opening, tile, 1));
        take(&mut opening, features.get(&start).copied().unwrap_or_default());
        let has_trail = board.details.trail;
        let has_moving_parts =
            has_trail || in_play.step_rules().places(LiveItem::is_a_moving_part).next().is_some();
        let mut level = Self {
            in_play,
            features,
            known: Vec::new(),
            opening,
            has_trail,
            has_moving_parts,
            gems,
            targets,
        };
        if level.has_moving_parts() && board.grid.size().tiles() <= MOST_KNOWN_TILES {
            level.known =
                board.grid.size().area().positions().map(|pos| level.learn(pos)).collect();
        }
        level
    }

    fn learn(&self, pos: Pos) -> KnownTile {
        let locked = self.in_play.step_rules().with_keys(Keys::NONE);
        let steps = Direction::ALL.map(|way| {
            let [step, swapped] = [Gates::AsDrawn, Gates::Swapped]
                .map(|gates| locked.with_gates(gates).step(pos, way));
            let can_open =
                matches!(step, Err(Blocked { by: Barrier::Door(_) | Barrier::Gate, .. }));
            (step == swapped && !can_open).then_some(step)
        });
        KnownTile { features: self.at(pos), steps }
    }

    fn known(&self, pos: Pos) -> Option<&KnownTile> {
        self.known.get(pos.y as usize * self.in_play.grid.width() + pos.x as usize)
    }

    /// The state in which a walk begins. What lies under the start is taken.
    pub fn opening(&self) -> WalkState {
        self.opening.clone()
    }

    /// Whether anything moves or falls in, beyond what keys, doors, Gems, portals and arrows do.
    pub fn has_moving_parts(&self) -> bool {
        self.has_moving_parts
    }

    pub fn step(&self, from: &WalkState, way: Direction) -> Result<Step, Blocked> {
        let first = self.next_tile(from, from, from.player, way)?;
        let mut step = Step { state: from.clone(), slid_over: Vec::new(), crate_path: Vec::new() };
        self.enter(&mut step.state, first);
        if self.has_crate(from, first) {
            self.push(from, &mut step, way)?;
        } else {
            self.slide(from, &mut step, way)?;
        }
        Ok(step)
    }

    fn falls_in(&self, pos: Pos) -> bool {
        self.has_trail || self.at(pos).cracked
    }

    fn enter(&self, state: &mut WalkState, pos: Pos) {
        if self.falls_in(state.player) && !state.has(TileChange::Fallen, state.player) {
            state.toggle(TileChange::Fallen, state.player);
        }
        let tile = self.at(pos);
        state.player = pos;
        take(state, tile);
        if tile.switch {
            state.gates =
                if state.gates == Gates::AsDrawn { Gates::Swapped } else { Gates::AsDrawn };
        }
    }

    fn slide(&self, before: &WalkState, step: &mut Step, way: Direction) -> Result<(), Blocked> {
        let (first, mut laps) = (step.state.player, 0);
        while let Some(next) = self.slides_to(before, &step.state, step.state.player, way) {
            step.slid_over.push(step.state.player);
            self.enter(&mut step.state, next);
            // Only a second lap proves a loop endless: floor that fell in the first may stop it.
            laps += u8::from(next == first);
            if laps == 2 {
                return Err(Blocked { by: Barrier::EndlessIce, place: first });
            }
        }
        Ok(())
    }

    /// Pushes the Crate whose tile the Player has just entered. Its slide always ends, since a loop
    /// would lead back to the Player.
    fn push(&self, before: &WalkState, step: &mut Step, way: Direction) -> Result<(), Blocked> {
        let Step { state, crate_path, .. } = step;
        let first = self.free_tile(before, state, state.player, way);
        let mut end = first.ok_or(Blocked { by: Barrier::Crate, place: state.player })?;
        crate_path.push(end);
        while let Some(next) = self.slides_to(before, state, end, way) {
            crate_path.push(next);
            end = next;
        }
        for (pos, crates) in [(state.player, -1), (end, 1)] {
            state.toggle(TileChange::Crate, pos);
            count_crate(state, self.at(pos), crates);
        }
        Ok(())
    }

    fn slides_to(
        &self,
        before: &WalkState,
        state: &WalkState,
        from: Pos,
        way: Direction,
    ) -> Option<Pos> {
        self.at(from).ice.then(|| self.free_tile(before, state, from, way))?
    }

    fn free_tile(
        &self,
        before: &WalkState,
        state: &WalkState,
        from: Pos,
        way: Direction,
    ) -> Option<Pos> {
        self.next_tile(before, state, from, way).ok().filter(|&next| !self.has_crate(state, next))
    }

    /// Doors and gates stay for a whole step as they were `before` it.
    fn next_tile(
        &self,
        before: &WalkState,
        state: &WalkState,
        from: Pos,
        way: Direction,
    ) -> Result<Pos, Blocked> {
        let known = self.known(from).and_then(|tile| tile.steps[way as usize]);
        let place = known.unwrap_or_else(|| self.step_rules(before).step(from, way))?;
        // Portals can lead back to the tile that the Player is leaving.
        let is_being_left = place == state.player && self.falls_in(place);
        if is_being_left || state.has(TileChange::Fallen, place) {
            Err(Blocked { by: Barrier::Hole, place })
        } else {
            Ok(place)
        }
    }

    /// `pos` is on the board.
    fn at(&self, pos: Pos) -> Features {
        if let Some(tile) = self.known(pos) {
            return tile.features;
        }
        let is_named = self.in_play.grid.is_marked(pos, TileFlags::NAMED);
        is_named.then(|| self.features.get(&pos).copied()).flatten().unwrap_or_default()
    }

    pub fn has_crate(&self, state: &WalkState, pos: Pos) -> bool {
        self.at(pos).has_crate != state.has(TileChange::Crate, pos)
    }

    /// Where the Crates stand in `state`. Equal states give the same order.
    pub fn crates(&self, state: &WalkState) -> Vec<Pos> {
        let drawn = self.places_of(LiveItem::Crate);
        let places = drawn.chain(state.tiles_with(TileChange::Crate));
        places.filter(|&pos| self.has_crate(state, pos)).collect()
    }

    /// Where `item` was drawn, in reading order.
    pub fn places_of(&self, item: LiveItem) -> impl Iterator<Item = Pos> {
        self.in_play.step_rules().places(move |other| other == item).map(|(pos, _)| pos)
    }

    /// The steps that `ways` make from `state`. They stop before a blocked one, or after a win.
    pub fn follow<'a>(
        &'a self,
        state: &WalkState,
        ways: &'a [Direction],
    ) -> impl Iterator<Item = Step> + use<'a> {
        ways.iter().scan(state.clone(), |state, &way| {
            let step = self.step(state, way).ok().filter(|_| !self.is_won(state))?;
            *state = step.state.clone();
            Some(step)
        })
    }

    /// Each tile that `ways` enter from the opening, with the direction of that step.
    pub fn tiles_of(&self, ways: &[Direction]) -> Vec<(Direction, Pos)> {
        let steps = ways.iter().zip(self.follow(&self.opening, ways));
        let tiles = |(&way, step): (_, Step)| {
            step.slid_over.into_iter().chain([step.state.player]).map(move |pos| (way, pos))
        };
        steps.flat_map(tiles).collect()
    }

    /// The board in `state`: the Player and the Crates have moved, the keys and Gems that were
    /// taken are gone, and holes are Obstacles.
    pub fn tiles_in(&self, state: &WalkState) -> Grid {
        let mut grid = self.in_play.grid.clone();
        grid.move_start(Seat::FIRST, Some(state.player));
        state
            .tiles_with(TileChange::Crate)
            .for_each(|pos| grid.set(pos, &LiveItem::Crate.into(), self.has_crate(state, pos)));
        state
            .tiles_with(TileChange::GemTaken)
            .for_each(|pos| grid.set(pos, &LiveItem::Gem.into(), false));
        state.tiles_with(TileChange::Fallen).for_each(|pos| grid.set(pos, &Item::Obstacle, true));
        for key in
            Colour::ALL.into_iter().filter(|&colour| state.keys.contains(colour)).map(LiveItem::Key)
        {
            self.places_of(key).for_each(|pos| grid.set(pos, &key.into(), false));
        }
        grid
    }

    pub fn has_an_exit(&self) -> bool {
        self.in_play.grid.has_any(TileFlags::EXIT)
    }

    pub fn is_on_an_exit(&self, state: &WalkState) -> bool {
        self.in_play.grid.is_marked(state.player, TileFlags::EXIT)
    }

    pub fn is_won(&self, state: &WalkState) -> bool {
        state.are_exits_open()
            && (self.is_on_an_exit(state) || (self.targets > 0 && !self.has_an_exit()))
    }

    /// The colours of the doors that are open in `state`, by keys or by plates.
    pub fn open_doors(&self, state: &WalkState) -> Keys {
        let held = Colour::ALL.into_iter().filter(|&colour| state.pressed[colour as usize] > 0);
        state.keys | self.at(state.player).plates | held.map(Keys::from).collect()
    }

    /// Where steps lead in `state`, ignoring Crates and holes.
    pub fn step_rules(&self, state: &WalkState) -> StepRules<'_> {
        self.in_play.step_rules().with_keys(self.open_doors(state)).with_gates(state.gates)
    }

    /// The items to pick up, in reading order, without the Gems that `state` has taken.
    pub fn left_in(&self, state: &WalkState) -> impl Iterator<Item = (Pos, Gains)> {
        let is_left =
            |&(pos, item): &_| item != LiveItem::Gem || !state.has(TileChange::GemTaken, pos);
        let left = self.in_play.step_rules().places(LiveItem::can_be_picked_up).filter(is_left);
        left.map(|(pos, item)| (pos, Gains::of([item], Travel::OnFoot)))
    }
}

/// Takes what lies on `tile`, where the Player stands.
fn take(state: &mut WalkState, tile: Features) {
    state.keys = state.keys | tile.keys;
    if tile.gem && !state.has(TileChange::GemTaken, state.player) {
        state.toggle(TileChange::GemTaken, state.player);
        state.gems_left -= 1;
    }
}

/// Updates the counts of Targets and plates when a Crate enters `tile` (1) or leaves it (-1).
fn count_crate(state: &mut WalkState, tile: Features, crates: i8) {
    if tile.target {
        state.targets_left = state.targets_left.wrapping_add_signed((-crates).into());
    }
    for colour in Colour::ALL.into_iter().filter(|&colour| tile.plates.contains(colour)) {
        let pressed = &mut state.pressed[colour as usize];
        *pressed = pressed.wrapping_add_signed(crates.into());
    }
}
