//! What outlasts a match between friends: the standings and the cup.

use std::path::Path;
use std::time::SystemTime;

use super::match_plan::MatchPlan;
use super::standings::Standings;
use crate::error::Result;
use crate::job::Jobs;
use crate::rules::Game;
use crate::storage::{
    Folders, JournalFile, LogChange, LoggedMatch, LoggedTeam, MatchLog, RiderName, Source,
};

pub struct Friends {
    file: JournalFile<MatchLog>,
    /// The revision of the log that the standings were worked out from, and the standings.
    standings: (u64, Standings),
}

impl Friends {
    pub(super) fn start(jobs: &Jobs, folders: &Folders) -> Self {
        let file = JournalFile::start(jobs, &folders.standings_file());
        Self { file, standings: Default::default() }
    }

    pub fn log(&self) -> &MatchLog {
        self.file.get()
    }

    pub fn standings(&self) -> &Standings {
        &self.standings.1
    }

    /// Logs the match that the round `game` has decided. Outside a cup, levels and matches with
    /// only bots are not logged.
    pub(super) fn note(&mut self, plan: &MatchPlan, game: &Game) {
        let has_a_person = game.riders.iter().any(|rider| rider.driver.is_human());
        if plan.in_cup.is_none() && (plan.is_level || !has_a_person) {
            return;
        }
        let names = RiderName::of_all(&game.riders);
        let team = |captain| LoggedTeam {
            names: game.teams().members(captain).map(|seat| names[seat.index()].clone()).collect(),
            points: game.points(captain),
        };
        self.file.add(LogChange::Add(LoggedMatch {
            ended_at: SystemTime::now(),
            board: plan.board.title.clone(),
            teams: game.captains().map(team).collect(),
            had_handicaps: game.has_handicaps(),
            in_cup: plan.in_cup,
        }));
        self.count_again();
    }

    pub(super) fn change(&mut self, change: LogChange) -> Result<()> {
        self.log().check(&change)?;
        self.file.add(change);
        self.count_again();
        Ok(())
    }

    /// Keeps a board in the cup when its file is renamed.
    pub fn follow_file(&mut self, old: &Path, new: &Path) {
        let [old, new] = [old, new].map(|path| Source::File(path.into()));
        if self.log().open_cup().is_some_and(|cup| cup.boards.contains(&old)) {
            self.file.add(LogChange::MoveBoard { old, new });
        }
    }

    /// Fetches what other running copies have logged.
    pub fn look_again(&self) {
        self.file.look_again();
    }

    /// Takes in what has been read, and returns warnings.
    pub(super) fn update(&mut self) -> Vec<String> {
        let warnings = self.file.update();
        self.count_again();
        warnings
    }

    fn count_again(&mut self) {
        if self.standings.0 != self.file.revision() {
            self.standings = (self.file.revision(), Standings::of(self.log()));
        }
    }
}
