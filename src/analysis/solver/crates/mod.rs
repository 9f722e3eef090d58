//! The fast path for Sokoban: walls, Crates, as many Targets, and nothing else.
//!
//! It searches from push to push, with the walk between two pushes as the cost. [`shortest`] proves
//! the fewest steps, and if that search runs out of effort, [`meeting`] looks for any win.

mod arrangements;
mod matching;
mod meeting;
mod mover;
mod shortest;

use rustc_hash::FxHashMap;

use super::{Effort, Solution};
use crate::job;
use crate::model::{Direction, LiveItem, Pos, WalkLevel, WalkState};

/// The number of a tile that the Player could reach if there were no Crates.
type TileNumber = u16;
/// Stands for every tile that the Player can never reach.
const WALL: TileNumber = 0;
const UNREACHED: u16 = u16::MAX;

const MOST_TILES: usize = 100 * 100;
const MOST_CRATES: usize = 128;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct CratePosition {
    /// Which tiles the Crates are on, as a number in the search's [`arrangements`].
    arrangement: u32,
    player: TileNumber,
}

#[derive(Clone, Copy)]
struct Push {
    /// Where the Crate stands before the push.
    from: TileNumber,
    way: Direction,
}

/// The result of a search.
enum Finding {
    Win(Vec<Push>),
    Impossible,
    OutOfEffort,
}

pub struct Warehouse {
    neighbours: Vec<[TileNumber; 4]>,
    player: TileNumber,
    crates: Vec<TileNumber>,
    targets: Vec<TileNumber>,
}

impl Warehouse {
    /// `None` if the level is not plain Sokoban, or is too large.
    pub fn new(level: &WalkLevel, state: &WalkState) -> Option<Self> {
        let step_rules = level.step_rules(state);
        let is_other =
            |item| !matches!(item, LiveItem::Crate | LiveItem::Target | LiveItem::Signpost);
        if level.has_trail || level.has_an_exit() || step_rules.wraps() || step_rules.has(is_other)
        {
            return None;
        }
        if level.targets == 0
            || !step_rules.can_stand_on(state.player)
            || level.has_crate(state, state.player)
        {
            return None;
        }
        let mut places = vec![Pos::ORIGIN, state.player];
        let mut neighbours = vec![[WALL; 4]];
        let mut tiles = FxHashMap::from_iter([(state.player, 1)]);
        while let Some(&pos) = places.get(neighbours.len()).filter(|_| places.len() <= MOST_TILES) {
            neighbours.push(Direction::ALL.map(|way| {
                let Ok(next) = step_rules.step(pos, way) else { return WALL };
                *tiles.entry(next).or_insert_with(|| {
                    places.push(next);
                    places.len() as TileNumber - 1
                })
            }));
        }
        let numbered = |places: &mut dyn Iterator<Item = Pos>| {
            let mut numbers = Vec::from_iter(places.filter_map(|pos| tiles.get(&pos).copied()));
            numbers.sort_unstable();
            numbers
        };
        let crates = numbered(&mut level.crates(state).into_iter());
        let targets = numbered(&mut level.places_of(LiveItem::Target));
        let is_seen_to = |pos| tiles.contains_key(&pos) || level.has_crate(state, pos);
        let fits = places.len() <= MOST_TILES && (1..=MOST_CRATES).contains(&crates.len());
        (fits && crates.len() == targets.len() && level.places_of(LiveItem::Target).all(is_seen_to))
            .then_some(Self { neighbours, player: 1, crates, targets })
    }

    pub fn solve(&self, effort: Effort) -> Solution {
        let proved = job::part(0.0..0.5, || self.prove(effort));
        proved.unwrap_or_else(|| job::part(0.5..1.0, || self.solve_by_meeting(effort)))
    }

    /// `None` if the effort runs out.
    pub fn prove(&self, effort: Effort) -> Option<Solution> {
        Some(self.solution(shortest::search(self, effort), true))
            .filter(|solution| solution.is_exact)
    }

    pub fn solve_by_meeting(&self, effort: Effort) -> Solution {
        self.solution(meeting::search(self, effort), false)
    }

    fn solution(&self, finding: Finding, is_exact: bool) -> Solution {
        match finding {
            Finding::Win(pushes) => Solution { steps: Some(self.steps(&pushes)), is_exact },
            Finding::Impossible => Solution::IMPOSSIBLE,
            Finding::OutOfEffort => Solution { steps: None, is_exact: false },
        }
    }

    fn beside(&self, tile: TileNumber, way: Direction) -> TileNumber {
        self.neighbours[usize::from(tile)][way as usize]
    }

    /// `pushes`, with the shortest walk before each.
    fn steps(&self, pushes: &[Push]) -> Vec<Direction> {
        let mut floor = WalkableFloor::new(self);
        let mut player = self.player;
        let mut steps = Vec::new();
        floor.set_crates(&self.crates, true);
        for &Push { from, way } in pushes {
            floor.flood(self.beside(from, way.opposite()));
            let is_nearer = |at, way| floor.distance(self.beside(at, way)) < floor.distance(at);
            while let Some(next) = Direction::ALL.into_iter().find(|&way| is_nearer(player, way)) {
                steps.push(next);
                player = self.beside(player, next);
            }
            steps.push(way);
            player = from;
            floor.move_crate(from, self.beside(from, way));
        }
        steps
    }
}

/// Where the Player can walk among some Crates.
struct WalkableFloor<'a> {
    warehouse: &'a Warehouse,
    is_taken: Vec<bool>,
    distances: Vec<u16>,
    /// The tiles of the last flood.
    reached: Vec<TileNumber>,
}

impl<'a> WalkableFloor<'a> {
    fn new(warehouse: &'a Warehouse) -> Self {
        let tiles = 0..warehouse.neighbours.len() as TileNumber;
        let is_taken = tiles.clone().map(|tile| tile == WALL).collect();
        Self { warehouse, is_taken, distances: vec![UNREACHED; tiles.len()], reached: Vec::new() }
    }

    fn is_free(&self, tile: TileNumber) -> bool {
        !self.is_taken[usize::from(tile)]
    }

    fn set_crates(&mut self, tiles: &[TileNumber], is_taken: bool) {
        for &tile in tiles {
            self.is_taken[usize::from(tile)] = is_taken;
        }
    }

    fn move_crate(&mut self, from: TileNumber, to: TileNumber) {
        self.is_taken.swap(from.into(), to.into());
    }

    /// The steps to `tile` from where the last flood began.
    fn distance(&self, tile: TileNumber) -> u16 {
        self.distances[usize::from(tile)]
    }

    fn is_reached(&self, tile: TileNumber) -> bool {
        self.distance(tile) != UNREACHED
    }

    fn flood(&mut self, from: TileNumber) {
        self.reached.drain(..).for_each(|tile| self.distances[usize::from(tile)] = UNREACHED);
        self.reached.push(from);
        self.distances[usize::from(from)] = 0;
        let mut done = 0;
        while let Some(&tile) = self.reached.get(done) {
            for next in self.warehouse.neighbours[usize::from(tile)] {
                if self.is_free(next) && self.distance(next) == UNREACHED {
                    self.distances[usize::from(next)] = self.distance(tile) + 1;
                    self.reached.push(next);
                }
            }
            done += 1;
        }
    }
}
