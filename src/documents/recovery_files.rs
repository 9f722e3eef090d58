//! Recovery copies of the unsaved boards, and those that an earlier run left.

use std::path::Path;
use std::sync::Arc;

use super::{Event, Tabs, questions};
use crate::editor::{Document, Tab, UnsavedBoard};
use crate::job::{Job, JobOutcome, Jobs};
use crate::notice::Notice;
use crate::storage::{Lost, LostWork, Recovery};

pub struct RecoveryFiles {
    recovery: Recovery<UnsavedBoard>,
    search: Option<Job<LostWork<UnsavedBoard>>>,
    /// An earlier run's work. Unless recovered or discarded, it is offered again at the next start.
    lost: Vec<Lost<UnsavedBoard>>,
}

impl RecoveryFiles {
    pub fn start(jobs: &Jobs, folder: &Path) -> Self {
        let root = folder.to_owned();
        let search = jobs.spawn("Looking for unsaved work", move || Ok(LostWork::claim(&root)));
        Self { recovery: Recovery::start(jobs, folder), search: Some(search), lost: Vec::new() }
    }

    /// Keeps a recovery copy of each unsaved tab in `tabs`, and deletes this run's other copies.
    pub fn keep(&mut self, tabs: &[Tab]) {
        let copy = |tab: &Tab| {
            let is_current = |old: &&Arc<UnsavedBoard>| {
                old.board == *tab.board() && old.origin == *tab.document.origin()
            };
            let old = self
                .recovery
                .kept(tab.id.0)
                .filter(|_| tab.document.is_modified())
                .filter(is_current);
            Some((tab.id.0, old.cloned().or_else(|| tab.document.unsaved_work().map(Arc::new))?))
        };
        self.recovery.keep(tabs.iter().filter_map(copy).collect());
    }

    pub fn flush(&self) {
        self.recovery.flush();
    }

    pub fn events(&mut self) -> Vec<Event> {
        let mut warnings: Vec<String> = self.recovery.failures().collect();
        let mut offer = None;
        if let Some(JobOutcome::Done(LostWork { found, failures })) = Job::collect(&mut self.search)
        {
            warnings.extend(
                failures.iter().map(|why| format!("Unsaved work could not be recovered: {why}")),
            );
            self.lost = found;
            offer = (!self.lost.is_empty())
                .then(|| questions::recovering(self.lost.iter().map(|lost| &lost.work)));
        }
        warnings
            .into_iter()
            .map(Notice::warning)
            .map(Event::Notice)
            .chain(offer.map(Event::Ask))
            .collect()
    }

    /// Opens the lost work in tabs. A file may have only one tab, so a tab on the same file is
    /// closed, or if that tab has unsaved changes, the recovered board gets no file.
    pub fn recover_into(&mut self, tabs: &mut Tabs) {
        for Lost { work, copy } in self.lost.drain(..) {
            let mut document = Document::recovered(work.clone());
            match document.file().and_then(|(path, _)| tabs.on_file(path)) {
                Some(tab) if tab.document.is_modified() => document.detach(),
                Some(tab) => tabs.close(tab.id),
                None => {}
            }
            self.recovery.adopt(tabs.open(document).0, Arc::new(work), copy);
        }
    }

    pub fn discard_lost(&mut self) {
        for lost in self.lost.drain(..) {
            lost.copy.discard();
        }
    }
}
