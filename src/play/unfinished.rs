//! The matches that have begun and are not won yet. They last through a quit and a crash.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use crate::error::{Result, invalid};
use crate::formats::{self, Content, Hints};
use crate::job::{Job, Jobs, Outcome};
use crate::rules::Game;
use crate::storage::{self, Lost, LostWork, Recoverable, Recovery, Rotation};

/// Past this many, the one that was begun or continued longest ago is forgotten.
const MOST_KEPT: usize = 12;
const LABEL: &str = "// Unfinished match on: ";

/// A later match has a higher one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MatchId(u64);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeptMatch {
    pub title: String,
    pub game: Game,
    pub rotation: Rotation,
}

pub struct Unfinished {
    kept: BTreeMap<u64, Arc<KeptMatch>>,
    last_id: u64,
    recovery: Recovery<KeptMatch>,
    search: Option<Job<LostWork<KeptMatch>>>,
}

impl Unfinished {
    pub fn start(jobs: &Jobs, folder: &Path) -> Self {
        let root = folder.to_owned();
        Self {
            kept: BTreeMap::new(),
            // The numbers up to this one are for the matches of earlier runs.
            last_id: MOST_KEPT as u64,
            recovery: Recovery::start(jobs, folder),
            search: Some(
                jobs.spawn("Looking for unfinished matches", move || Ok(LostWork::claim(&root))),
            ),
        }
    }

    pub fn new_id(&mut self) -> MatchId {
        self.last_id += 1;
        MatchId(self.last_id)
    }

    pub fn newest_first(&self) -> impl Iterator<Item = (MatchId, &KeptMatch)> {
        self.kept.iter().rev().map(|(&id, kept)| (MatchId(id), &**kept))
    }

    /// Notes how a match stands. One that is won, or has not begun, is not kept.
    pub fn note(&mut self, id: MatchId, kept: KeptMatch) {
        let game = &kept.game;
        let has_begun = game.round_number > 1 || game.round.position().tick() > 0;
        if !has_begun || game.match_winner().is_some() {
            return self.forget(id);
        }
        self.kept.retain(|_, other| other.game != *game);
        self.kept.insert(id.0, Arc::new(kept));
        self.store();
    }

    pub fn forget(&mut self, id: MatchId) {
        self.kept.remove(&id.0);
        self.store();
    }

    fn store(&mut self) {
        while self.kept.len() > MOST_KEPT {
            self.kept.pop_first();
        }
        self.recovery.keep(self.kept.clone());
    }

    /// Takes in the matches of earlier runs once they are read, and returns warnings.
    pub fn update(&mut self) -> Vec<String> {
        let mut warnings: Vec<String> = self.recovery.failures().collect();
        if let Some(Outcome::Done(LostWork { found, failures })) = Job::collect(&mut self.search) {
            warnings
                .extend(failures.iter().map(|why| format!("A match cannot be continued: {why}")));
            for (id, Lost { work, copy }) in
                (1..=MOST_KEPT as u64).rev().zip(found.into_iter().rev())
            {
                let work = Arc::new(work);
                self.kept.insert(id, work.clone());
                self.recovery.adopt(id, work, copy);
            }
            self.store();
        }
        warnings
    }
}

impl Recoverable for KeptMatch {
    fn title(&self) -> String {
        format!("The match on {}", self.title)
    }

    fn to_bytes(&self) -> Result<Vec<u8>> {
        storage::labelled(LABEL, &(&self.title, self.rotation), &formats::write_game(&self.game)?)
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let Content::Game(game) = formats::read(bytes, &Hints::default())?.content else {
            return Err(invalid!("this is a board, and no game"));
        };
        let (title, rotation) =
            storage::label_of(LABEL, bytes).unwrap_or((String::new(), Rotation::SameBoard));
        Ok(Self { title, game: *game, rotation })
    }
}
