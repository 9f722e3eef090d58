//! Whether the riders are apart for good, and how much room each has then.
//!
//! A verdict must be safe whatever the items do. So for meeting, and for the room of a loser,
//! doors whose key is within reach are open and arrows are floor. For the room of the winner,
//! doors are as they are and arrows are walls.

use super::rule_set::WalledIn;
use crate::analysis::{StepTable, room};
use crate::model::{Arrows, LiveItem, Pos, Seat, StepRules, TileFlags, TronState};

/// The room of each rider who is left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rooms {
    pub sizes: Vec<(Seat, usize)>,
    pub winner: Option<Seat>,
}

pub struct Survey<'a> {
    pub step_rules: StepRules<'a>,
    pub state: &'a TronState,
    /// With the wrecks and trails gone that may yet vanish.
    pub emptiest: &'a TronState,
    pub riding: &'a [(Seat, Pos)],
    pub is_race: bool,
}

impl Survey<'_> {
    /// `None` while two may still meet, or one may still win the Race.
    pub fn rooms(&self, rule: WalledIn) -> Option<Rooms> {
        let most = self.field_if_apart()?;
        let mut sizes =
            Vec::from_iter(self.riding.iter().map(|&(seat, head)| (seat, room(&most, head))));
        let leader = (0..sizes.len()).max_by_key(|&index| sizes[index].1)?;
        let least = room(
            &StepTable::between_riders(self.step_rules.with_arrows(Arrows::Walls), self.state),
            self.riding[leader].1,
        );
        let mut others = sizes.iter().filter(|&&(seat, _)| seat != sizes[leader].0);
        let winner =
            others.all(|&(_, size)| rule.is_clear_lead(least, size)).then_some(sizes[leader].0);
        if winner.is_some() {
            sizes[leader].1 = least;
        }
        Some(Rooms { sizes, winner })
    }

    fn field_if_apart(&self) -> Option<StepTable> {
        let mut step_rules = self.step_rules.with_arrows(Arrows::Floor);
        loop {
            let open = StepTable::between_riders(step_rules, self.emptiest);
            let (mut unreached, mut keys, mut finds_an_exit) =
                (open.clone(), step_rules.keys(), false);
            let has_keys =
                step_rules.has(|item| matches!(item, LiveItem::Key(_) | LiveItem::Plate(_)));
            for &(_, head) in self.riding {
                if open.beside(head).any(|next| !unreached.is_open(next)) {
                    return None;
                }
                unreached.consume(head, |pos| {
                    finds_an_exit |=
                        self.is_race && step_rules.grid().is_marked(pos, TileFlags::EXIT);
                    if has_keys {
                        keys = keys | step_rules.keys_at(pos);
                    }
                });
            }
            if finds_an_exit || keys == step_rules.keys() {
                return (!finds_an_exit).then_some(open);
            }
            step_rules = step_rules.with_keys(keys);
        }
    }
}
