//! The log of finished matches, and the cup. Standings are worked out from the log, and never
//! stored.

use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::journal::Journal;
use super::{Cup, CupMatch, RiderName, Source};
use crate::error::{Result, invalid};
use crate::model::listed;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MatchLog {
    version: u64,
    /// The oldest first.
    pub matches: Vec<LoggedMatch>,
    /// The stand-ins for removed names: "Former rider 1" and so on. They keep the other riders'
    /// results intact, and the standings leave them out.
    pub removed: Vec<RiderName>,
    /// The cup that is being played, or else the last one.
    pub cup: Option<Cup>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LoggedMatch {
    /// Also serves as the match's identifier.
    pub ended_at: SystemTime,
    pub board: String,
    pub teams: Vec<LoggedTeam>,
    pub had_handicaps: bool,
    pub in_cup: Option<CupMatch>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LoggedTeam {
    pub names: Vec<RiderName>,
    pub points: u32,
}

#[derive(Clone, Debug)]
pub enum LogChange {
    Add(LoggedMatch),
    /// Removes the match that ended at this time.
    TakeBack(SystemTime),
    /// If the new name is already in the log, the two riders' results are merged.
    Rename {
        old: RiderName,
        new: RiderName,
    },
    Remove(RiderName),
    /// Replaces the cup. `None` abandons it, and its matches stay in the standings.
    SetCup(Option<Box<Cup>>),
    /// A board of the cup has been renamed, and its file with it.
    MoveBoard {
        old: Source,
        new: Source,
    },
}

impl LoggedMatch {
    pub fn names(&self) -> impl Iterator<Item = &RiderName> {
        self.teams.iter().flat_map(|team| &team.names)
    }

    /// Such as "Ann beat Ben".
    pub fn describe(&self) -> String {
        let teams = self.by_points();
        let names =
            |teams: &[&LoggedTeam]| listed(&Vec::from_iter(teams.iter().flat_map(|it| &it.names)));
        format!("{} beat {}", names(&teams[..1]), names(&teams[1..]))
    }

    /// The winners' points first.
    pub fn score(&self) -> String {
        Vec::from_iter(self.by_points().iter().map(|team| team.points.to_string())).join(" : ")
    }

    fn by_points(&self) -> Vec<&LoggedTeam> {
        let mut teams = Vec::from_iter(&self.teams);
        teams.sort_by_key(|team| std::cmp::Reverse(team.points));
        teams
    }
}

impl MatchLog {
    /// The cup, if nobody has won it yet.
    pub fn open_cup(&self) -> Option<&Cup> {
        self.cup.as_ref().filter(|cup| !cup.is_won())
    }

    pub fn last_of_the_cup(&self) -> Option<&LoggedMatch> {
        let id = self.cup.as_ref()?.id;
        self.matches.iter().rfind(|it| it.in_cup.is_some_and(|it| it.cup == id))
    }

    /// Says why a change cannot be made.
    pub fn check(&self, change: &LogChange) -> Result<()> {
        match change {
            LogChange::TakeBack(ended_at) => {
                let taken = self.matches.iter().find(|it| it.ended_at == *ended_at);
                match taken.and_then(|it| it.in_cup).zip(self.cup.as_ref()) {
                    Some((it, cup)) if it.cup == cup.id && it.index + 1 < cup.scores.len() => Err(
                        invalid!("The cup has gone on since. Take back its later matches first"),
                    ),
                    _ => Ok(()),
                }
            }
            LogChange::Rename { new, .. } if self.removed.contains(new) => {
                Err(invalid!("{new} stands for a name that was removed"))
            }
            LogChange::Rename { old, new } if old != new && self.have_met([old, new]) => Err(
                invalid!("{old} and {new} have been in one match or cup, so they are two riders"),
            ),
            LogChange::Remove(name) if self.open_cup().is_some_and(|cup| cup.has_entrant(name)) => {
                Err(invalid!("{name} is in the cup. Finish it or give it up first"))
            }
            LogChange::SetCup(Some(new)) if self.open_cup().is_some_and(|cup| cup.id != new.id) => {
                Err(invalid!("Another cup is being played. Finish it or give it up first"))
            }
            _ => Ok(()),
        }
    }

    fn have_met(&self, both: [&RiderName; 2]) -> bool {
        let has_both = |it: &LoggedMatch| both.iter().all(|&name| it.names().any(|it| it == name));
        self.matches.iter().any(has_both)
            || self.cup.iter().any(|cup| both.iter().all(|name| cup.has_entrant(name)))
    }

    /// A cup match counts as an ordinary one unless it is the cup's next, which another running
    /// copy may have played.
    fn add(&mut self, mut new: LoggedMatch) {
        let cup = self.cup.as_mut().filter(|cup| Some(cup.next_match()) == new.in_cup);
        match (cup, &new.teams[..]) {
            (Some(cup), [first, second]) => {
                cup.scores.push([first.points, second.points]);
                cup.played_at = new.ended_at;
            }
            _ => new.in_cup = None,
        }
        self.matches.push(new);
    }

    fn take_back(&mut self, ended_at: SystemTime) {
        let Some(index) = self.matches.iter().rposition(|it| it.ended_at == ended_at) else {
            return;
        };
        if let Some((taken, cup)) = self.matches.remove(index).in_cup.zip(self.cup.as_mut())
            && taken.cup == cup.id
        {
            cup.scores.truncate(taken.index);
        }
    }

    fn rename(&mut self, old: &RiderName, new: &RiderName) {
        let teams = self.matches.iter_mut().flat_map(|it| &mut it.teams);
        teams
            .flat_map(|team| &mut team.names)
            .filter(|it| *it == old)
            .for_each(|it| *it = new.clone());
        if let Some(cup) = &mut self.cup {
            cup.setup.rename(old, Some(new));
        }
    }
}

impl Default for MatchLog {
    fn default() -> Self {
        Self { version: Self::VERSION, matches: Vec::new(), removed: Vec::new(), cup: None }
    }
}

impl Journal for MatchLog {
    type Change = LogChange;
    const TITLE: &str = "The standings";
    const VERSION: u64 = 1;

    fn apply(&mut self, change: &LogChange) {
        match change {
            // Another running copy may have made the change impossible since it was checked.
            _ if self.check(change).is_err() => {}
            LogChange::Add(new) => self.add(new.clone()),
            LogChange::TakeBack(ended_at) => self.take_back(*ended_at),
            LogChange::Rename { old, new } => self.rename(old, new),
            LogChange::Remove(name) => {
                let stand_in = RiderName::new(&format!("Former rider {}", self.removed.len() + 1));
                self.rename(name, &stand_in);
                self.removed.push(stand_in);
            }
            LogChange::SetCup(cup) => self.cup = cup.as_deref().cloned(),
            LogChange::MoveBoard { old, new } => {
                for board in
                    self.cup.iter_mut().flat_map(|cup| &mut cup.boards).filter(|it| *it == old)
                {
                    *board = new.clone();
                }
            }
        }
    }

    fn parse(text: &str) -> Result<Self> {
        let log: Self = ron::from_str(text).map_err(|cause| invalid!("{cause}"))?;
        let is_whole =
            |it: &LoggedMatch| it.teams.len() > 1 && it.teams.iter().all(|it| !it.names.is_empty());
        if !log.matches.iter().all(is_whole) {
            return Err(invalid!("a match has two teams or more, and each has a name"));
        }
        log.cup.iter().try_for_each(Cup::check)?;
        Ok(log)
    }

    fn stored(&self) -> impl Serialize {
        self
    }
}
