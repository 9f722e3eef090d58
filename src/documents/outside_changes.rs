//! Noticing that something else has written to the file of an open board.

use std::collections::HashMap;
use std::path::PathBuf;

use super::Tabs;
use super::pack_change::StoredPack;
use crate::editor::{Origin, TabId};
use crate::job::{Job, JobOutcome, Jobs};
use crate::storage::{self, Fingerprint, FolderWatch, Modification};

/// A tab, with the file that its board was last read from or saved to.
#[derive(Clone, PartialEq, Eq)]
struct Watched {
    tab: TabId,
    path: PathBuf,
    origin: Origin,
}

/// The result of checking one tab's file.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Seen {
    modification: Option<Modification>,
    change: Option<FileChange>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileChange {
    /// The board's file has other content, with this fingerprint.
    Rewritten(Fingerprint),
    /// The file is gone or cannot be read, or the pack no longer holds the level.
    Lost,
}

pub struct OutsideChange {
    pub tab: TabId,
    pub path: PathBuf,
    pub change: FileChange,
}

/// Watches the tabs' files. Only those that the system reports as changed are read, in a job.
pub struct OutsideChanges {
    jobs: Jobs,
    watch: FolderWatch,
    files: Vec<Watched>,
    seen: HashMap<TabId, Seen>,
    look: Option<Job<Vec<(Watched, Seen)>>>,
    findings: Vec<(Watched, Seen)>,
}

impl OutsideChanges {
    pub fn new(jobs: &Jobs) -> Self {
        let (watch, seen) = (FolderWatch::new(jobs), HashMap::new());
        Self {
            jobs: jobs.clone(),
            watch,
            files: Vec::new(),
            seen,
            look: None,
            findings: Vec::new(),
        }
    }

    pub fn look_again(&self) {
        self.watch.renew();
    }

    /// Returns a change that has not been reported yet, if there is one.
    pub fn next(&mut self, tabs: &Tabs) -> Option<OutsideChange> {
        self.follow(tabs);
        if let Some(JobOutcome::Done(findings)) = Job::collect(&mut self.look) {
            self.findings = findings;
        }
        while let Some((file, seen)) = self.findings.pop() {
            // A check that began before the tab was saved or reloaded is out of date.
            if !self.files.contains(&file) {
                continue;
            }
            let before = self.seen.insert(file.tab, seen).and_then(|seen| seen.change);
            if let Some(change) = seen.change.filter(|&change| before != Some(change)) {
                return Some(OutsideChange { tab: file.tab, path: file.path, change });
            }
        }
        if self.look.is_none() && self.watch.take_change() {
            let (files, seen) = (self.files.clone(), self.seen.clone());
            let look =
                move || Ok(files.into_iter().filter_map(|file| look_at(file, &seen)).collect());
            self.look = Some(self.jobs.spawn("Looking for changes on the disk", look));
        }
        None
    }

    fn follow(&mut self, tabs: &Tabs) {
        let files = tabs.all().iter().filter_map(|tab| {
            let origin = tab.document.origin();
            Some(Watched { tab: tab.id, path: origin.path()?.into(), origin: origin.clone() })
        });
        let files: Vec<Watched> = files.collect();
        if files != self.files {
            let is_unchanged = |file: &&Watched| self.files.contains(file);
            self.seen
                .retain(|&tab, _| files.iter().filter(is_unchanged).any(|file| file.tab == tab));
            self.watch.follow_files(files.iter().map(|file| &*file.path));
            self.watch.renew();
            self.files = files;
        }
    }
}

fn look_at(file: Watched, seen: &HashMap<TabId, Seen>) -> Option<(Watched, Seen)> {
    let modification = Modification::of(&file.path);
    if seen.get(&file.tab).is_some_and(|seen| seen.modification == modification) {
        return None;
    }
    let change = match &file.origin {
        Origin::File(path, known) => match storage::read_regular(path) {
            Ok(bytes) => {
                Some(Fingerprint::of(&bytes)).filter(|now| now != known).map(FileChange::Rewritten)
            }
            Err(_) => Some(FileChange::Lost),
        },
        Origin::Level(level) => {
            let place = StoredPack::read(&level.pack).ok().and_then(|it| level.place_in(&it.pack));
            place.is_none().then_some(FileChange::Lost)
        }
        _ => modification.is_none().then_some(FileChange::Lost),
    };
    Some((file, Seen { modification, change }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_the_system_calls_unchanged_is_not_read_again() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let origin = Origin::File(file.path().into(), Fingerprint::of(b""));
        let watched = Watched { tab: TabId(1), path: file.path().into(), origin };
        let (_, seen) = look_at(watched.clone(), &HashMap::new()).unwrap();
        let seen = HashMap::from([(TabId(1), seen)]);
        assert!(look_at(watched.clone(), &seen).is_none());
        std::fs::write(file.path(), "new").unwrap();
        assert_eq!(
            look_at(watched, &seen).unwrap().1.change,
            Some(FileChange::Rewritten(Fingerprint::of(b"new")))
        );
    }
}
