//! A position as far as the screen shows it, which is all that bots may know.

use super::collisions::user_of;
use super::position::Position;
use crate::analysis::{StepTable, Territory};
use crate::limits::MAX_SIDE;
use crate::model::{Direction, Pos, Seat, StepRules, TileFlags};

#[derive(Clone, Copy)]
pub struct VisiblePosition<'a>(&'a Position);

impl<'a> VisiblePosition<'a> {
    pub fn on(position: &'a Position) -> Self {
        Self(position)
    }

    pub fn step_rules(self) -> StepRules<'a> {
        self.0.in_play().step_rules().as_shown()
    }

    pub fn is_covered(self, pos: Pos) -> bool {
        self.0.in_play().grid.is_marked(pos, TileFlags::HIDDEN)
    }

    /// Whether `pos` looks free to ride on. Fog may still hide an obstacle there.
    pub fn is_free(self, pos: Pos) -> bool {
        self.is_unused(pos) && self.step_rules().can_stand_on(pos)
    }

    /// Whether there is neither a head nor a trail on `pos`.
    pub fn is_unused(self, pos: Pos) -> bool {
        self.is_covered(pos) || user_of(self.0.state(), pos).is_none()
    }

    /// Whether entering `pos` wins the Race.
    pub fn is_goal(self, pos: Pos) -> bool {
        self.0.is_on_goal(pos) && !self.is_covered(pos)
    }

    /// Where a step would end, unless it would crash.
    pub fn ahead(self, from: Pos, direction: Direction) -> Option<Pos> {
        self.step_rules().step(from, direction).ok().filter(|&to| self.is_unused(to))
    }

    /// The tiles that a rider on `from` can step to without crashing.
    pub fn beside(self, from: Pos) -> impl Iterator<Item = Pos> {
        Direction::ALL.into_iter().filter_map(move |way| self.ahead(from, way))
    }

    /// Whether to accept a key press in turn-by-turn play. A step that would crash is taken for a
    /// mistyped key, unless every step would crash.
    pub fn is_meant(self, seat: Seat, way: Direction) -> bool {
        let is_meant = |head| self.ahead(head, way).is_some() || self.beside(head).next().is_none();
        self.0.head(seat).is_some_and(is_meant)
    }

    /// The free tiles in a straight line from `from`. Portals could make the line endless, so its
    /// length is capped.
    pub fn run(self, from: Pos, direction: Direction) -> impl Iterator<Item = Pos> {
        std::iter::successors(Some(from), move |&pos| self.ahead(pos, direction))
            .skip(1)
            .take(MAX_SIDE)
    }

    /// Who reaches each tile first. A tile under Fog gets no owner, since the owners would give
    /// away the walls hidden there.
    pub fn territory(self) -> Territory {
        let in_play = self.0.in_play();
        let heads = Vec::from_iter(self.0.riding());
        let mut territory =
            Territory::new(&StepTable::rideable(in_play.step_rules(), self.0.state()), &heads);
        for pos in in_play.grid.marks().find(|marks| marks.contains(TileFlags::HIDDEN)) {
            territory.owners.set(pos, None);
        }
        territory
    }

    /// The direction of the longest straight run from `from`.
    pub fn longest_run(self, from: Pos) -> Direction {
        // A run that is known to be free beats any guess.
        let length = |&direction: &Direction| {
            let count = |(seen, all), pos| (seen + usize::from(!self.is_covered(pos)), all + 1);
            self.run(from, direction).fold((0, 0), count)
        };
        Direction::ALL.into_iter().max_by_key(length).unwrap_or(Direction::North)
    }
}
