use std::collections::BTreeMap;

use crate::analysis::reveal_from;
use crate::model::{
    Board, BoardInPlay, Gains, Grid, Item, ItemName, LiveItem, Pos, Seat, Travel, WalkLevel,
    WalkState,
};

/// A board as a walk shows it: what has been seen is open, and what has been picked up is gone.
#[derive(Clone)]
pub struct SeenBoard {
    pub in_play: BoardInPlay,
    /// The tiles before anything was picked up.
    whole: Grid,
    sight: usize,
}

/// What the Player took from one tile.
#[derive(Clone)]
pub struct PickedUp {
    pub pos: Pos,
    /// The live items among `names`.
    pub items: Vec<LiveItem>,
    pub names: Vec<ItemName>,
    sight_before: usize,
}

impl SeenBoard {
    /// Starts and trails mean nothing on a walk, so they are left out.
    pub fn new(board: &Board) -> Self {
        let mut in_play = BoardInPlay::new(board);
        for seat in Seat::ALL {
            in_play.grid.move_start(seat, None);
            if board.grid.names().contains_key(Item::trail(seat).name()) {
                for (pos, _) in board.grid.names_in(board.grid.size().area()) {
                    in_play.grid.set(pos, &Item::trail(seat), false);
                }
            }
        }
        Self { whole: in_play.grid.clone(), in_play, sight: board.details.sight }
    }

    /// Moves the Player onto `pos`, and picks up the items there that can be taken or do not act.
    pub fn enter(&mut self, pos: Pos) -> PickedUp {
        let step_rules = self.in_play.step_rules();
        let is_mere = |name: &&ItemName| {
            LiveItem::named(name).is_none_or(|item| !step_rules.has(|it| it == item))
        };
        let mut names =
            Vec::from_iter(self.in_play.grid.names_at(pos).iter().filter(is_mere).cloned());
        let mut contents = self.in_play.grid.contents(pos);
        // Remove the last name first, so that the others need not be shifted each time.
        names.iter().rev().for_each(|name| contents.set(&Item::Named(name.clone()), false));
        self.in_play.grid.put(pos, contents);
        let items = self.in_play.take(pos, Travel::OnFoot);
        names.extend(items.iter().map(|item| item.row().name.clone()));
        let sight_before = self.sight;
        self.sight =
            self.sight.saturating_add(Gains::of(items.iter().copied(), Travel::OnFoot).sight);
        self.look_from(pos);
        PickedUp { pos, items, names, sight_before }
    }

    pub fn look_from(&mut self, pos: Pos) {
        reveal_from(&mut self.in_play, pos, self.sight);
    }

    /// Undoes a pick-up. Tiles that have been seen stay visible.
    pub fn put_back(&mut self, PickedUp { pos, names, sight_before, .. }: PickedUp) {
        for name in names {
            self.in_play.grid.set(pos, &Item::Named(name), true);
        }
        self.sight = sight_before;
    }

    pub fn move_crate(&mut self, from: Pos, to: Pos) {
        self.in_play.grid.set(from, &LiveItem::Crate.into(), false);
        self.in_play.grid.set(to, &LiveItem::Crate.into(), true);
    }

    pub fn set_doors_and_gates(&mut self, level: &WalkLevel, state: &WalkState) {
        self.in_play.keys = level.open_doors(state);
        self.in_play.gates = state.gates;
    }

    /// How many of each item have been picked up.
    pub fn inventory(&self) -> BTreeMap<&ItemName, usize> {
        let left = |name| self.in_play.grid.names().get(name).map_or(0, |&count| count);
        let taken = self.whole.names().iter().map(|(name, all)| (name, all - left(name)));
        taken.filter(|&(_, count)| count > 0).collect()
    }
}
