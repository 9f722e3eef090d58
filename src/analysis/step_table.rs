//! Breadth-first search over the open tiles of a board.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use crate::job;
use crate::model::{
    Direction, Grid, LiveItem, Passage, Plane, Pos, Size, Span, StepRules, TileFlags, TronState,
};

const TILES_BETWEEN_REPORTS: usize = 1 << 14;

/// A tile's place in a [`StepTable`].
pub type Index = usize;

/// A corner of the border, which no step can enter.
const NOWHERE: Index = 0;

/// The bits of a tile's byte that say, for each direction, whether a step may enter the tile.
const ENTRANCES: u8 = 0b1111;
/// Set where a step from the tile may end elsewhere than beside it.
const JUMPS: u8 = 1 << 4;
/// The shift to the two bits in which a search notes the direction that entered the tile.
const ENTERED_BY: u8 = 6;

/// By direction, where a step from a tile ends, and where a step onto it began.
struct Jumps {
    to: [Index; 4],
    from: [Index; 4],
}

/// A tile that a search starts from, which joins the search once it is `steps` steps deep.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Seed {
    pub steps: u32,
    pub index: Index,
}

/// How a search goes on from a tile.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Onward {
    Through,
    NotThrough,
    Stop,
}

/// The answers of [`StepRules::step`], laid out flat inside a closed border, so that a search
/// needs no bounds checks of its own.
#[derive(Clone)]
pub struct StepTable {
    size: Size,
    tiles: Vec<u8>,
    jumps: Arc<BTreeMap<Index, Jumps>>,
    has_arrows: bool,
}

impl StepTable {
    pub fn new<T: Copy + Eq>(plane: &Plane<T>, is_open: impl Fn(T) -> bool) -> Self {
        let tiles = flatten(plane, |value| ENTRANCES * u8::from(is_open(value)));
        Self { size: plane.size(), tiles, jumps: Arc::default(), has_arrows: false }
    }

    /// A table in which only Obstacles block.
    pub fn floor(grid: &Grid) -> Self {
        Self::new(grid.marks(), |marks| !marks.contains(TileFlags::OBSTACLE))
    }

    pub fn walkable(step_rules: StepRules) -> Self {
        Self::floor(step_rules.grid()).on(step_rules)
    }

    /// A table for bikes, in which trails block as well as walls.
    pub fn rideable(step_rules: StepRules, state: &TronState) -> Self {
        Self::new(&state.squares, |square| square.is_free()).on(step_rules)
    }

    /// Like `rideable`, but the riders' heads block too.
    pub fn between_riders(step_rules: StepRules, state: &TronState) -> Self {
        let mut table = Self::rideable(step_rules, state);
        state.heads.into_iter().flatten().for_each(|head| table.close(head));
        table
    }

    /// This table with the doors, arrows, portals and wrapping edges of `step_rules`.
    pub fn on(mut self, step_rules: StepRules) -> Self {
        for (pos, _) in step_rules.places(LiveItem::affects_steps) {
            job::checkpoint();
            let barred = step_rules.barriers(pos).into_iter().zip(0..);
            let index = self.index(pos);
            self.tiles[index] &= !barred.map(|(by, bit)| u8::from(by.is_some()) << bit).sum::<u8>();
        }
        let beside_portals = step_rules.portals().iter().flatten().flat_map(|pos| pos.neighbours());
        let edges = step_rules.wraps().then(|| self.size.area().outline()).into_iter().flatten();
        let mut jumps = BTreeMap::new();
        for pos in beside_portals.map(|pos| step_rules.wrapped(pos)).chain(edges) {
            if self.size.contains(pos) {
                let end = |way| step_rules.step(pos, way).map_or(NOWHERE, |to| self.index(to));
                let from = Direction::ALL.map(|way| self.index(pos.step(way.opposite())));
                jumps.insert(self.index(pos), Jumps { to: Direction::ALL.map(end), from });
            }
        }
        for (index, ends) in Vec::from_iter(jumps.iter().map(|(&index, jump)| (index, jump.to))) {
            self.tiles[index] |= JUMPS;
            for (way, end) in ends.into_iter().enumerate().filter(|_| self.is_open_at(index)) {
                jumps.entry(end).and_modify(|jump| jump.from[way] = index);
            }
        }
        let has_arrows = step_rules.has(|item| matches!(item.row().passage, Passage::OneWay(_)));
        Self { jumps: Arc::new(jumps), has_arrows, ..self }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn is_open(&self, pos: Pos) -> bool {
        self.size.contains(pos) && self.is_open_at(self.index(pos))
    }

    /// `pos` must be on the board.
    pub fn close(&mut self, pos: Pos) {
        self.close_at(self.index(pos));
    }

    /// The tiles on which a step from `pos` can end.
    pub fn beside(&self, pos: Pos) -> impl Iterator<Item = Pos> {
        let ahead = self.ahead(self.index(pos)).into_iter().enumerate();
        ahead.filter(|&(way, next)| self.admits(next, way)).map(|(_, next)| self.pos(next))
    }

    pub fn open_tiles(&self) -> impl Iterator<Item = Pos> {
        let tiles = self.size.area().spans_reported().flat_map(Span::positions);
        tiles.filter(|&pos| self.is_open_at(self.index(pos)))
    }

    /// The open tile nearest to `pos` that passes `test`, walls or no walls between them.
    pub fn nearest_open(&self, pos: Pos, test: impl Fn(Pos) -> bool) -> Option<Pos> {
        let farthest =
            self.size.width() + self.size.height() + self.size.area().clamp(pos).distance(pos);
        let ring = |radius: i32| {
            (-radius..=radius).flat_map(move |dy| {
                let dx = radius - dy.abs();
                [pos + Pos::new(-dx, dy), pos + Pos::new(dx, dy)]
            })
        };
        (0..=farthest)
            .inspect(|_| job::checkpoint())
            .flat_map(ring)
            .find(|&near| self.is_open(near) && test(near))
    }

    /// The steps of a shortest way from `from` to a tile that passes `is_goal`.
    pub fn path(&self, from: Pos, is_goal: impl Fn(Pos) -> bool) -> Option<Vec<Direction>> {
        let seeds = [Seed { steps: 0, index: self.index(from) }];
        let found = self.clone().trace(&seeds, |index, _| {
            if is_goal(self.pos(index)) { Onward::Stop } else { Onward::Through }
        });
        found.map(|(_, steps)| steps)
    }

    /// Closes the tiles that can be reached from `from`, and calls `visit` on each, nearest first.
    pub fn consume(&mut self, from: Pos, mut visit: impl FnMut(Pos)) {
        let size = self.size;
        self.flood(&[Seed { steps: 0, index: self.index(from) }], |index, _| {
            visit(pos_of(index, size));
            Onward::Through
        });
    }

    /// Closes the region around `from`, and returns how many tiles it had.
    pub fn close_region(&mut self, from: Pos) -> usize {
        let mut tiles = 0;
        self.consume(from, |_| tiles += 1);
        tiles
    }

    /// The first tile and the size of each connected region.
    pub fn regions(&self) -> impl Iterator<Item = (Pos, usize)> {
        let mut unseen = self.clone();
        let tiles = self.size.area().spans_reported().flat_map(Span::positions);
        tiles.filter_map(move |pos| {
            let first = Some(pos).filter(|&pos| unseen.is_open(pos))?;
            Some((first, unseen.close_region(first)))
        })
    }
}

/// For the searches that work on indices.
impl StepTable {
    /// `pos` must be on the board or its border.
    pub(super) fn index(&self, pos: Pos) -> Index {
        index_of(pos, self.size)
    }

    pub(super) fn pos(&self, index: Index) -> Pos {
        pos_of(index, self.size)
    }

    /// One more than the highest index.
    pub(super) fn indices(&self) -> usize {
        self.tiles.len()
    }

    /// For each index, whether its tile is open.
    pub(super) fn openings(&self) -> impl Iterator<Item = bool> {
        self.tiles.iter().map(|tile| tile & ENTRANCES != 0)
    }

    pub(super) fn is_open_at(&self, index: Index) -> bool {
        self.tiles[index] & ENTRANCES != 0
    }

    pub(super) fn close_at(&mut self, index: Index) {
        self.tiles[index] &= !ENTRANCES;
    }

    /// Whether some tile may be entered from some sides only.
    pub(super) fn has_arrows(&self) -> bool {
        self.has_arrows
    }

    /// Whether a step in direction `Direction::ALL[way]` may enter the tile.
    pub(super) fn admits(&self, index: Index, way: usize) -> bool {
        self.tiles[index] >> way & 1 == 1
    }

    /// The tile that a step in each direction would have to enter.
    #[inline(always)]
    pub(super) fn ahead(&self, index: Index) -> [Index; 4] {
        let stride = self.size.width() as usize + 2;
        if self.jumps.is_empty() || self.tiles[index] & JUMPS == 0 {
            [index - stride, index + 1, index + stride, index - 1]
        } else {
            self.jumps[&index].to
        }
    }

    /// The tile from which a step in each direction would come.
    fn behind(&self, index: Index) -> [Index; 4] {
        let stride = self.size.width() as usize + 2;
        match self.tiles[index] & JUMPS {
            0 => [index + stride, index - 1, index - stride, index + 1],
            _ => self.jumps[&index].from,
        }
    }

    /// Closes the tiles that can be reached from `seeds`, which must be sorted, and calls `visit`
    /// on each with its number of steps, nearest first. Returns the tile where `visit` stopped it.
    #[inline(always)]
    pub(super) fn flood(
        &mut self,
        mut seeds: &[Seed],
        mut visit: impl FnMut(Index, u32) -> Onward,
    ) -> Option<Seed> {
        let (mut wave, mut next_wave) = (Vec::new(), Vec::new());
        let (mut steps, mut visited, mut reported) = (0, 0, 0);
        while !(wave.is_empty() && seeds.is_empty()) {
            if wave.is_empty() {
                steps = seeds[0].steps;
            }
            while let [seed, later @ ..] = seeds
                && seed.steps == steps
            {
                // A start may lie on a closed tile.
                wave.extend((steps == 0 || self.is_open_at(seed.index)).then_some(seed.index));
                self.close_at(seed.index);
                seeds = later;
            }
            next_wave.resize(4 * wave.len(), NOWHERE);
            let mut found = 0;
            for &index in &wave {
                match visit(index, steps) {
                    Onward::Through => {}
                    Onward::NotThrough => continue,
                    Onward::Stop => return Some(Seed { steps, index }),
                }
                // Without branches, since the processor cannot foresee where the walls are.
                for (next, way) in self.ahead(index).into_iter().zip(0..) {
                    let tile = self.tiles[next];
                    let enters = tile >> way & 1;
                    let entered = tile & JUMPS | way << ENTERED_BY;
                    self.tiles[next] = std::hint::select_unpredictable(enters == 1, entered, tile);
                    next_wave[found] = next;
                    found += usize::from(enters);
                }
            }
            visited += wave.len();
            if visited > reported + TILES_BETWEEN_REPORTS {
                reported = visited;
                job::report(visited, self.tiles.len());
            }
            next_wave.truncate(found);
            std::mem::swap(&mut wave, &mut next_wave);
            steps += 1;
        }
        None
    }

    /// Floods until `visit` stops it, and returns the way there and the seed that it came from.
    pub(super) fn trace(
        &mut self,
        seeds: &[Seed],
        visit: impl FnMut(Index, u32) -> Onward,
    ) -> Option<(Seed, Vec<Direction>)> {
        let mut at = self.flood(seeds, visit)?;
        let mut steps = Vec::new();
        while at.steps > 0 && seeds.binary_search(&at).is_err() {
            let way = usize::from(self.tiles[at.index] >> ENTERED_BY);
            steps.push(Direction::ALL[way]);
            at = Seed { steps: at.steps - 1, index: self.behind(at.index)[way] };
        }
        steps.reverse();
        Some((at, steps))
    }

    /// Undoes a flood of a clone of `original`, restoring only the tiles at and beside `visited`.
    pub(super) fn reopen(&mut self, original: &Self, visited: &[Index]) {
        for index in
            visited.iter().flat_map(|&index| original.ahead(index).into_iter().chain([index]))
        {
            self.tiles[index] = original.tiles[index];
        }
    }

    /// Calls `mark` on each tile that leads to `goal`. `mark` must return whether the tile is new.
    pub(super) fn flood_backwards(&self, goal: Index, mut mark: impl FnMut(Index) -> bool) {
        let mut queue = VecDeque::from_iter(mark(goal).then_some(goal));
        while let Some(index) = queue.pop_front() {
            if index.is_multiple_of(TILES_BETWEEN_REPORTS) {
                job::checkpoint();
            }
            for (way, from) in self.behind(index).into_iter().enumerate() {
                if self.admits(index, way) && self.is_open_at(from) && mark(from) {
                    queue.push_back(from);
                }
            }
        }
    }
}

/// Lays `plane` out as a step table is: a byte for each tile, inside a border of zeros.
pub(super) fn flatten<T: Copy + Eq>(plane: &Plane<T>, byte: impl Fn(T) -> u8) -> Vec<u8> {
    let stride = plane.size().width() as usize + 2;
    let mut bytes = Vec::with_capacity(stride * (plane.size().height() as usize + 2));
    bytes.resize(stride + 1, 0);
    for row in plane.rows() {
        bytes.extend(row.iter().map(|&value| byte(value)));
        bytes.extend([0; 2]);
    }
    bytes.resize(bytes.len() + stride - 1, 0);
    bytes
}

pub(super) fn index_of(pos: Pos, size: Size) -> Index {
    (pos.y + 1) as usize * (size.width() as usize + 2) + (pos.x + 1) as usize
}

pub(super) fn pos_of(index: Index, size: Size) -> Pos {
    let (index, stride) = (index as u32, size.width() as u32 + 2);
    Pos::new((index % stride) as i32 - 1, (index / stride) as i32 - 1)
}
