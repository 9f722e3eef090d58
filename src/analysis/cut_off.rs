//! A quick test of whether the Player's own trail has made a win impossible.

use super::small_board::{SmallBoard, Tiles};
use crate::model::{Area, LiveItem, Pos, TileChange, TileFlags, WalkLevel, WalkState};

pub struct CutOff {
    board: SmallBoard,
    /// The top left corner of the smallest rectangle that holds all the floor.
    corner: Pos,
    floor: Tiles,
    gems: Tiles,
    exits: Tiles,
}

impl CutOff {
    /// `None` unless the level is small, has a trail and an Exit, and has no portals or wrapping.
    pub fn new(level: &WalkLevel) -> Option<Self> {
        let step_rules = level.step_rules(&level.opening());
        let applies = level.has_trail
            && level.has_an_exit()
            && !step_rules.wraps()
            && step_rules.portals().is_empty();
        let marks = applies.then_some(step_rules.grid().marks())?;
        let floor = || marks.find(|marks| !marks.contains(TileFlags::OBSTACLE));
        let area = floor()
            .chain([level.opening().player])
            .map(|pos| Area::around(pos, 0))
            .reduce(Area::union)?;
        let board = SmallBoard::new(area.size())?;
        let such_that = |test: &dyn Fn(Pos) -> bool| {
            board.tiles(floor().filter(|&pos| test(pos)).map(|pos| pos - area.min))
        };
        Some(Self {
            board,
            corner: area.min,
            floor: such_that(&|_| true),
            gems: such_that(&|pos| step_rules.items(pos).any(|item| item == LiveItem::Gem)),
            exits: such_that(&|pos| step_rules.grid().is_marked(pos, TileFlags::EXIT)),
        })
    }

    /// Whether walls and holes leave no way in and out of a Gem, or no way to an Exit.
    pub fn is_plain(&self, state: &WalkState) -> bool {
        self.is_seen_within(1, state)
    }

    /// Like `is_plain`, but also rules out every tile of a long dead end, and not only its last.
    pub fn is_proved(&self, state: &WalkState) -> bool {
        self.is_seen_within(usize::MAX, state)
    }

    fn is_seen_within(&self, depth: usize, state: &WalkState) -> bool {
        let holes =
            self.board.tiles(state.tiles_with(TileChange::Fallen).map(|pos| pos - self.corner));
        let player = self.board.tiles([state.player - self.corner]);
        let mut left = self.board.flood(player, self.floor & !holes);
        for _ in 0..depth {
            let [a, b, c, d] = self.board.shifts(left);
            let has_two_ways = (a | b) & (c | d) | a & b | c & d;
            let dead_ends = left & !(has_two_ways | self.exits | player);
            if dead_ends == 0 {
                break;
            }
            left ^= dead_ends;
        }
        left & self.exits == 0 || self.gems & !holes & !left != 0
    }
}
