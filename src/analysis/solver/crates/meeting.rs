//! Looking for any win: pushing from the start and pulling from the Targets, until the two meet.
//!
//! A greedy search gets lost among positions that look nearly won and are not. So each side keeps
//! a queue for each number of Crates that are on its goals, and takes from them in turn.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::mover::{Move, Mover, Sense};
use super::{Finding, Position, Push, Tile, Warehouse};
use crate::analysis::solver::Effort;
use crate::job;

/// In what a [`Mover`] counts.
const EFFORT: usize = 700_000_000;

struct Side<'a> {
    mover: Mover<'a>,
    /// Each position, with the one before it and the push between them.
    came_by: IndexMap<Position, Option<(usize, Push)>, FxBuildHasher>,
    queues: Vec<BinaryHeap<Reverse<(u32, usize)>>>,
    turn: usize,
}

impl<'a> Side<'a> {
    /// Begins with the Player on each of `players`.
    fn new(
        warehouse: &'a Warehouse,
        sense: Sense,
        crates: &[Tile],
        players: impl Iterator<Item = Tile>,
    ) -> Self {
        let (mover, queues) =
            (Mover::new(warehouse, sense), vec![BinaryHeap::new(); crates.len() + 1]);
        let mut side = Self { mover, came_by: IndexMap::default(), queues, turn: 0 };
        for player in players {
            side.add([crates, &[player]].concat().into(), None, 0);
        }
        side
    }

    /// Returns its number, if it is new.
    fn add(
        &mut self,
        mut position: Position,
        came_by: Option<(usize, Push)>,
        bound: u32,
    ) -> Option<usize> {
        self.mover.normalise(&mut position);
        let placed =
            position.iter().rev().skip(1).filter(|&&tile| self.mover.is_goal(tile)).count();
        let number = self.came_by.len();
        self.came_by.entry(position).or_insert(came_by);
        (self.came_by.len() > number).then(|| {
            self.queues[placed].push(Reverse((bound, number)));
            number
        })
    }

    /// Goes on from one position, and returns the new ones. `None` if none is left.
    fn advance(&mut self) -> Option<Vec<usize>> {
        let count = self.queues.len();
        let mut turns = (1..=count).map(|later| (self.turn + later) % count);
        self.turn = turns.find(|&turn| !self.queues[turn].is_empty())?;
        let Reverse((_, number)) = self.queues[self.turn].pop()?;
        let moves = self.mover.moves(self.came_by.get_index(number)?.0);
        let add =
            |Move { position, push, bound, .. }| self.add(position, Some((number, push)), bound);
        Some(moves.into_iter().filter_map(add).collect())
    }

    /// From that position back to where this side began.
    fn pushes_from(&self, number: usize) -> Vec<Push> {
        let back = std::iter::successors(self.came_by[number], |&(before, _)| self.came_by[before]);
        back.map(|(_, push)| push).collect()
    }
}

pub fn search(warehouse: &Warehouse, effort: Effort) -> Finding {
    let Warehouse { neighbours, player, crates, targets } = warehouse;
    let beside_targets = targets.iter().flat_map(|&target| neighbours[usize::from(target)]);
    let ends = beside_targets.filter(|tile| *tile != super::WALL && !targets.contains(tile));
    let mut sides = [
        Side::new(warehouse, Sense::Push, crates, [*player].into_iter()),
        Side::new(warehouse, Sense::Pull, targets, ends),
    ];
    loop {
        let spent = sides.each_ref().map(|side| side.mover.spent);
        if spent[0] + spent[1] > effort.of(EFFORT) {
            return Finding::OutOfEffort;
        }
        job::report(spent[0] + spent[1], effort.of(EFFORT));
        let ours = usize::from(spent[1] < spent[0]);
        let Some(found) = sides[ours].advance() else { return Finding::Impossible };
        for number in found {
            let position = sides[ours].came_by.get_index(number).map(|(position, _)| position);
            let numbers = sides.each_ref().map(|side| side.came_by.get_index_of(position?));
            if let [Some(pushed), Some(pulled)] = numbers {
                let pushes = sides[0].pushes_from(pushed).into_iter().rev();
                return Finding::Win(pushes.chain(sides[1].pushes_from(pulled)).collect());
            }
        }
    }
}
