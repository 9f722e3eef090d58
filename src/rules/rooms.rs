//! Whether the teams are apart for good, and how much room each has then.
//!
//! A verdict must hold whatever the items do. So in testing whether riders can meet, and in
//! counting a loser's room, arrows are floor and doors whose key is within reach are open. In
//! counting the winner's room, arrows are walls and shut doors stay shut.

use super::rule_set::{Rules, WalledIn};
use crate::analysis::{StepTable, room};
use crate::model::{Arrows, LiveItem, Pos, Seat, StepRules, TileFlags, TronState};

/// For each team that is left, its rider with most room, and that room. A team lasts as long as
/// that rider does, since a mate can always give way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rooms {
    pub sizes: Vec<(Seat, usize)>,
    /// The rider in `sizes` whose lead is large enough to win, if there is one.
    pub winner: Option<Seat>,
}

/// The seats and heads of one team's riders.
type Heads = Vec<(Seat, Pos)>;

pub struct Survey<'a> {
    pub step_rules: StepRules<'a>,
    pub state: &'a TronState,
    /// `state` without the wrecks and trails that may yet vanish.
    pub emptiest: &'a TronState,
    pub riding: &'a [(Seat, Pos)],
    pub rules: Rules,
}

impl Survey<'_> {
    /// `None` while two teams may still meet, or one may still win the Race.
    pub fn rooms(&self, rule: WalledIn) -> Option<Rooms> {
        let teams = self.teams();
        let most = self.field_if_apart(&teams)?;
        let mut sizes = Vec::from_iter(teams.iter().map(|team| roomiest(&most, team)));
        let leader = (0..sizes.len()).max_by_key(|&index| sizes[index].1)?;
        let least =
            StepTable::between_riders(self.step_rules.with_arrows(Arrows::Walls), self.state);
        let sure = roomiest(&least, &teams[leader]);
        let mut others = sizes.iter().filter(|&&other| other != sizes[leader]);
        let winner = others.all(|&(_, size)| rule.is_clear_lead(sure.1, size)).then_some(sure.0);
        if winner.is_some() {
            sizes[leader] = sure;
        }
        Some(Rooms { sizes, winner })
    }

    /// The teams that still have a rider who has not crashed.
    fn teams(&self) -> Vec<Heads> {
        let mut teams = vec![Heads::new(); Seat::COUNT];
        for &(seat, head) in self.riding {
            teams[self.rules.teams.captain(seat).index()].push((seat, head));
        }
        teams.retain(|team| !team.is_empty());
        teams
    }

    fn field_if_apart(&self, teams: &[Heads]) -> Option<StepTable> {
        let mut step_rules = self.step_rules.with_arrows(Arrows::Floor);
        loop {
            let open = StepTable::between_riders(step_rules, self.emptiest);
            let mut unreached = open.clone();
            let mut keys = step_rules.keys();
            let mut finds_an_exit = false;
            let has_keys =
                step_rules.has(|item| matches!(item, LiveItem::Key(_) | LiveItem::Plate(_)));
            for team in teams {
                let mut first_steps = team.iter().flat_map(|&(_, head)| open.beside(head));
                if first_steps.any(|next| !unreached.is_open(next)) {
                    return None;
                }
                for &(_, head) in team {
                    unreached.consume(head, |pos| {
                        finds_an_exit |=
                            self.rules.race && step_rules.grid().is_marked(pos, TileFlags::EXIT);
                        if has_keys {
                            keys = keys | step_rules.keys_at(pos);
                        }
                    });
                }
            }
            if finds_an_exit || keys == step_rules.keys() {
                return (!finds_an_exit).then_some(open);
            }
            step_rules = step_rules.with_keys(keys);
        }
    }
}

fn roomiest(field: &StepTable, team: &Heads) -> (Seat, usize) {
    let sizes = team.iter().rev().map(|&(seat, head)| (seat, room(field, head)));
    sizes.max_by_key(|&(_, size)| size).unwrap_or((Seat::FIRST, 0))
}
