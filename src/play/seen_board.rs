use std::collections::BTreeMap;

use crate::analysis::reveal_from;
use crate::model::{Board, BoardInPlay, Grid, Item, LiveItem, Name, Pos, Seat, Travel, WalkState};

/// A board as a walk shows it: what has been seen is open, and what has been picked up is gone.
#[derive(Clone)]
pub struct SeenBoard {
    pub in_play: BoardInPlay,
    /// The tiles before anything was picked up.
    whole: Grid,
    sight: usize,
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

    /// Follows the Player onto a tile, and returns the names that are picked up there. Those are the
    /// items that can be taken, and all that are mere names.
    pub fn enter(&mut self, state: &WalkState) -> Vec<Name> {
        let (pos, step_rules) = (state.player, self.in_play.step_rules());
        let is_mere = |name: &&Name| {
            LiveItem::named(name).is_none_or(|item| !step_rules.has(|it| it == item))
        };
        let mut names =
            Vec::from_iter(self.in_play.grid.names_at(pos).iter().filter(is_mere).cloned());
        let mut contents = self.in_play.grid.contents(pos);
        // From the last, so that a tile with many names is emptied without moving them.
        names.iter().rev().for_each(|name| contents.set(&Item::Named(name.clone()), false));
        self.in_play.grid.put(pos, contents);
        names.extend(
            self.in_play.take(pos, Travel::OnFoot).iter().map(|item| item.row().name.clone()),
        );
        reveal_from(&mut self.in_play, pos, self.sight.saturating_add(state.gains.sight));
        names
    }

    /// Puts `names` back on `pos`, as the walk goes back to `state`. What has been seen stays seen.
    pub fn put_back(&mut self, pos: Pos, names: Vec<Name>, state: &WalkState) {
        for name in names {
            self.in_play.grid.set(pos, &Item::Named(name), true);
        }
        self.in_play.keys = state.gains.keys;
    }

    /// How many of each item have been picked up.
    pub fn inventory(&self) -> BTreeMap<&Name, usize> {
        let left = |name| self.in_play.grid.names().get(name).map_or(0, |&count| count);
        let taken = self.whole.names().iter().map(|(name, all)| (name, all - left(name)));
        taken.filter(|&(_, count)| count > 0).collect()
    }
}
