//! The moves of a Crate that are worth trying from a position.

use std::collections::VecDeque;

use super::arrangements::{Arrangements, Key, Known};
use super::matching::Matching;
use super::{CratePosition, Push, TileNumber, UNREACHED, WALL, WalkableFloor, Warehouse};
use crate::model::Direction;

/// The cost of a goal that a Crate can never reach. It exceeds the sum of all real costs.
const NEVER: i32 = 1 << 21;

/// Storing and looking up a position takes about as long as flooding this many tiles.
const LOOKUP_COST: usize = 40;
/// Longer chains of Crates that block each other are rare, and slow to follow.
const LONGEST_CHAIN: usize = 8;

/// Pushes lead from the start to the Targets, and pulls from the Targets back to the start.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sense {
    Push,
    Pull,
}

impl Sense {
    /// For a Crate that moves from `from`: its next tile, and the Player's tile before and after.
    fn tiles(self, warehouse: &Warehouse, from: TileNumber, way: Direction) -> [TileNumber; 3] {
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

pub struct CrateMove {
    pub position: CratePosition,
    /// The push itself, or for a pull, the push that undoes it.
    pub push: Push,
    /// The Player's steps for this move, including the walk to the Crate.
    pub steps: u32,
    /// A lower bound on the Crate moves that are still needed to win.
    pub bound: u32,
}

pub struct Mover<'a> {
    pub sense: Sense,
    floor: WalkableFloor<'a>,
    /// For each tile, how many moves take a lone Crate from there to each goal.
    costs: Vec<Vec<i32>>,
    /// For each tile, the cost of the nearest goal.
    nearest: Vec<i32>,
    arrangements: Arrangements,
    before: Matching,
    after: Matching,
    /// The work done so far, counted in tiles flooded and pairs of the matching looked at.
    pub spent: usize,
}

impl<'a> Mover<'a> {
    pub fn new(warehouse: &'a Warehouse, sense: Sense) -> Self {
        let Warehouse { crates, targets, .. } = warehouse;
        let (start, goals) =
            if sense == Sense::Push { (crates, targets) } else { (targets, crates) };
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
        Self {
            sense,
            floor: WalkableFloor::new(warehouse),
            costs,
            nearest,
            arrangements: Arrangements::new(start, warehouse.neighbours.len()),
            before,
            after,
            spent: 0,
        }
    }

    /// The first positions: the level's start for pushing, and for pulling, every Crate on a Target
    /// with the Player beside any one of them.
    pub fn starts(&self) -> Vec<CratePosition> {
        let Warehouse { neighbours, player, targets, .. } = self.floor.warehouse;
        let beside = targets.iter().flat_map(|&target| neighbours[usize::from(target)]);
        let ends = beside.filter(|tile| *tile != WALL && !targets.contains(tile));
        let players = if self.sense == Sense::Push { vec![*player] } else { ends.collect() };
        players.into_iter().map(|player| CratePosition { arrangement: 0, player }).collect()
    }

    pub fn crates(&self, position: CratePosition) -> &[TileNumber] {
        self.arrangements.crates(position.arrangement)
    }

    /// The number of this arrangement of Crates, if the search has seen it and it is not lost.
    pub fn arrangement(&self, crates: &[TileNumber]) -> Option<u32> {
        Some(self.arrangements.get(self.arrangements.key(crates))??.number)
    }

    /// Does `work` with the floor flooded from the Player of `position`.
    fn flooded<T>(
        &mut self,
        position: CratePosition,
        work: impl FnOnce(&mut Self, &[TileNumber]) -> T,
    ) -> T {
        let crates = self.crates(position).to_vec();
        self.floor.set_crates(&crates, true);
        self.floor.flood(position.player);
        self.spent += self.floor.reached.len();
        let result = work(self, &crates);
        self.floor.set_crates(&crates, false);
        result
    }

    /// The moves from `position`, or none if `is_needless` holds for the Player's distances there.
    pub fn moves(
        &mut self,
        position: CratePosition,
        is_needless: impl FnOnce(&WalkableFloor) -> bool,
    ) -> Vec<CrateMove> {
        self.before.clear();
        self.flooded(position, |mover, crates| {
            let mut moves = Vec::with_capacity(2 * crates.len());
            let key = mover.arrangements.key(crates);
            for moved in 0..if is_needless(&mover.floor) { 0 } else { crates.len() } {
                for way in Direction::ALL {
                    moves.extend(mover.try_move(crates, key, moved, way));
                }
            }
            moves
        })
    }

    fn try_move(
        &mut self,
        crates: &[TileNumber],
        key: Key,
        moved: usize,
        way: Direction,
    ) -> Option<CrateMove> {
        let from = crates[moved];
        let [to, stand, player] = self.sense.tiles(self.floor.warehouse, from, way);
        let (ahead, push) = match self.sense {
            Sense::Push => (to, Push { from, way }),
            Sense::Pull => (player, Push { from: to, way: way.opposite() }),
        };
        let walk = self.floor.distance(stand);
        if walk == UNREACHED || !self.floor.is_free(ahead) || self.is_dead(to) {
            return None;
        }
        self.spent += LOOKUP_COST;
        let key = self.arrangements.toggled(key, &[from, to]);
        let Known { number, bound } = self.arrangements.get(key).unwrap_or_else(|| {
            let bound = self.bound(crates, moved, to);
            self.arrangements.add(
                key,
                crates.iter().map(|&tile| if tile == from { to } else { tile }),
                bound,
            )
        })?;
        Some(CrateMove {
            position: CratePosition { arrangement: number, player },
            push,
            steps: u32::from(walk) + 1,
            bound,
        })
    }

    /// A lower bound on the moves left once Crate `moved` has gone to `to`. `None` if that loses.
    fn bound(&mut self, crates: &[TileNumber], moved: usize, to: TileNumber) -> Option<u32> {
        self.floor.move_crate(crates[moved], to);
        let is_jammed = self.sense == Sense::Push
            && self.frozen(to, &mut Vec::new()) == Some(Frozen::OffTargets);
        self.floor.move_crate(to, crates[moved]);
        if is_jammed {
            return None;
        }
        let costs = |tile: TileNumber| &self.costs[usize::from(tile)][..];
        if self.before.is_clear() {
            self.before.match_all(crates.len(), |number| costs(crates[number]));
            self.spent += 2 * crates.len().pow(2);
        }
        self.after.copy(&self.before);
        self.after
            .rematch(moved, |number| costs(if number == moved { to } else { crates[number] }));
        self.spent += LOOKUP_COST + crates.len().pow(2) / 2;
        Some(self.after.cost()).filter(|&cost| cost < NEVER).map(|cost| cost as u32)
    }

    /// Whether a Crate on `tile` can come to no goal.
    fn is_dead(&self, tile: TileNumber) -> bool {
        self.nearest[usize::from(tile)] == NEVER
    }

    pub fn is_goal(&self, tile: TileNumber) -> bool {
        self.nearest[usize::from(tile)] == 0
    }

    /// `Some` if the Crate on `tile` can never be pushed again, with those on `fixed` as walls.
    fn frozen(&mut self, tile: TileNumber, fixed: &mut Vec<TileNumber>) -> Option<Frozen> {
        self.spent += 4;
        fixed.push(tile);
        let mut along = |way: Direction| {
            let sides = [way, way.opposite()].map(|way| self.floor.warehouse.beside(tile, way));
            let is_wall = |side: &TileNumber| *side == WALL || fixed.contains(side);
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
    pub fn normalised(&mut self, position: CratePosition) -> CratePosition {
        let first = |mover: &mut Self, _: &[TileNumber]| {
            mover.floor.reached.iter().copied().fold(position.player, TileNumber::min)
        };
        CratePosition { player: self.flooded(position, first), ..position }
    }

    /// How many steps the Player must still walk to finish. `None` unless every Crate is on a goal
    /// and that walk is possible.
    pub fn steps_to_finish(&mut self, position: CratePosition) -> Option<u32> {
        let player = self
            .crates(position)
            .iter()
            .all(|&tile| self.is_goal(tile))
            .then_some(self.floor.warehouse.player)?;
        let walk = self.flooded(position, |mover, _| mover.floor.distance(player));
        if self.sense == Sense::Push { Some(0) } else { (walk != UNREACHED).then_some(walk.into()) }
    }
}

/// Whether a group of Crates that can never be pushed again stands wholly on Targets.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Frozen {
    OnTargets,
    /// At least one of the Crates is off the Targets, so the position is lost.
    OffTargets,
}
