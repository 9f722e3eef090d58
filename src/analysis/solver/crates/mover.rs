//! The moves of a Crate that are worth trying from a position.

use std::collections::VecDeque;

use super::matching::Matching;
use super::{Floor, Position, Push, Tile, UNREACHED, WALL, Warehouse};
use crate::model::Direction;

/// The cost of a goal that a Crate can never come to. All real costs together are less.
const NEVER: i32 = 1 << 21;

/// Storing and looking up a position takes about as long as flooding this many tiles.
const MOVE_COST: usize = 40;
/// Longer chains of Crates that hold each other are rare, and slow to follow.
const LONGEST_CHAIN: usize = 8;

/// Pushes lead from the start to the Targets, and pulls from the Targets back to the start.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sense {
    Push,
    Pull,
}

impl Sense {
    /// For a Crate that moves that way: its next tile, and the Player's before and after.
    fn tiles(self, warehouse: &Warehouse, from: Tile, way: Direction) -> [Tile; 3] {
        let to = warehouse.beside(from, way);
        match self {
            Self::Push => [to, warehouse.beside(from, way.opposite()), from],
            Self::Pull => [to, to, warehouse.beside(to, way)],
        }
    }

    fn opposite(self) -> Self {
        if self == Self::Push { Self::Pull } else { Self::Push }
    }
}

pub struct Move {
    pub position: Position,
    /// For a pull, the push that undoes it.
    pub push: Push,
    /// With the walk to it.
    pub steps: u32,
    /// How many more moves a win takes at least.
    pub bound: u32,
}

pub struct Mover<'a> {
    sense: Sense,
    floor: Floor<'a>,
    /// For each tile, how many moves take a lone Crate from there to each goal.
    costs: Vec<Vec<i32>>,
    /// For each tile, the least of those.
    nearest: Vec<i32>,
    before: Matching,
    after: Matching,
    /// How many tiles and pairs of the matching it has looked at.
    pub spent: usize,
}

impl<'a> Mover<'a> {
    pub fn new(warehouse: &'a Warehouse, sense: Sense) -> Self {
        let goals = if sense == Sense::Push { &warehouse.targets } else { &warehouse.crates };
        let mut costs = vec![vec![NEVER; goals.len()]; warehouse.neighbours.len()];
        for (number, &goal) in goals.iter().enumerate() {
            let mut waiting = VecDeque::from([(goal, 0)]);
            while let Some((tile, cost)) = waiting.pop_front() {
                if costs[usize::from(tile)][number] == NEVER {
                    costs[usize::from(tile)][number] = cost;
                    let back =
                        Direction::ALL.map(|way| sense.opposite().tiles(warehouse, tile, way));
                    let possible = back.into_iter().filter(|tiles| !tiles.contains(&WALL));
                    waiting.extend(possible.map(|[to, ..]| (to, cost + 1)));
                }
            }
        }
        let nearest =
            costs.iter().map(|costs| costs.iter().copied().fold(NEVER, i32::min)).collect();
        let [before, after] = Default::default();
        Self { sense, floor: Floor::new(warehouse), costs, nearest, before, after, spent: 0 }
    }

    pub fn moves(&mut self, position: &[Tile]) -> Vec<Move> {
        let Some((&player, crates)) = position.split_last() else { return Vec::new() };
        self.floor.set_crates(crates, true);
        self.floor.flood(player);
        self.before.match_all(crates.len(), |number| &self.costs[usize::from(crates[number])]);
        self.spent += self.floor.reached.len() + 2 * crates.len().pow(2);
        let tries = (0..crates.len()).flat_map(|moved| Direction::ALL.map(|way| (moved, way)));
        let moves = tries.filter_map(|(moved, way)| self.try_move(crates, moved, way)).collect();
        self.floor.set_crates(crates, false);
        moves
    }

    fn try_move(&mut self, crates: &[Tile], moved: usize, way: Direction) -> Option<Move> {
        let from = crates[moved];
        let [to, stand, player] = self.sense.tiles(self.floor.warehouse, from, way);
        let ahead = if self.sense == Sense::Push { to } else { player };
        let walk = self.floor.distance(stand);
        if walk == UNREACHED || !self.floor.is_free(ahead) || self.is_dead(to) {
            return None;
        }
        self.floor.move_crate(from, to);
        let is_jammed = self.sense == Sense::Push
            && self.frozen(to, &mut Vec::new()) == Some(Frozen::OffTargets);
        self.floor.move_crate(to, from);
        if is_jammed {
            return None;
        }
        let tile_of = |number| if number == moved { to } else { crates[number] };
        self.after.copy(&self.before);
        self.after.rematch(moved, |number| &self.costs[usize::from(tile_of(number))]);
        self.spent += MOVE_COST + crates.len().pow(2) / 2;
        let bound = Some(self.after.cost()).filter(|&cost| cost < NEVER)? as u32;

        let mut position = Position::from_iter((0..crates.len()).map(tile_of).chain([player]));
        position[..crates.len()].sort_unstable();
        let push = match self.sense {
            Sense::Push => Push { from, way },
            Sense::Pull => Push { from: to, way: way.opposite() },
        };
        Some(Move { position, push, steps: u32::from(walk) + 1, bound })
    }

    /// Whether a Crate on `tile` can come to no goal.
    fn is_dead(&self, tile: Tile) -> bool {
        self.nearest[usize::from(tile)] == NEVER
    }

    pub fn is_goal(&self, tile: Tile) -> bool {
        self.nearest[usize::from(tile)] == 0
    }

    /// Whether the Crate on `tile` can never be pushed again, if those on `fixed` cannot.
    fn frozen(&mut self, tile: Tile, fixed: &mut Vec<Tile>) -> Option<Frozen> {
        self.spent += 4;
        fixed.push(tile);
        let mut along = |way: Direction| {
            let sides = [way, way.opposite()].map(|way| self.floor.warehouse.beside(tile, way));
            let is_wall = |side: &Tile| *side == WALL || fixed.contains(side);
            if sides.iter().any(is_wall) || sides.iter().all(|&side| self.is_dead(side)) {
                return Some(Frozen::OnTargets);
            }
            let may_go_on = fixed.len() < LONGEST_CHAIN;
            sides.into_iter().find_map(|side| {
                (may_go_on && !self.floor.is_free(side)).then(|| self.frozen(side, fixed))?
            })
        };
        let both =
            along(Direction::North).and_then(|first| Some(first.max(along(Direction::East)?)));
        fixed.pop();
        both.map(|others| if self.is_goal(tile) { others } else { Frozen::OffTargets })
    }

    /// Moves the Player to the first tile that it can walk to, so that positions which differ only
    /// by a walk are equal.
    pub fn normalise(&mut self, position: &mut [Tile]) {
        let Some((player, crates)) = position.split_last_mut() else { return };
        self.floor.set_crates(crates, true);
        self.floor.flood(*player);
        self.floor.set_crates(crates, false);
        self.spent += self.floor.reached.len();
        *player = self.floor.reached.iter().copied().fold(*player, Tile::min);
    }
}

/// Of Crates that hold each other fast.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Frozen {
    OnTargets,
    /// At least one is, so the position is lost.
    OffTargets,
}
