//! Offers back the boards, games and packs that the command line has replaced.

use std::path::PathBuf;

use crate::error::Result;
use crate::job::{Job, JobOutcome, Jobs, Task};
use crate::storage::{FolderWatch, Folders, ReplacedFile};

pub struct ReplacedFiles {
    jobs: Jobs,
    folders: Folders,
    files: Vec<ReplacedFile>,
    watch: FolderWatch,
    listing: Option<Job<Vec<ReplacedFile>>>,
    task: Task<Option<PathBuf>>,
}

impl ReplacedFiles {
    pub fn new(jobs: &Jobs, folders: &Folders) -> Self {
        Self {
            jobs: jobs.clone(),
            folders: folders.clone(),
            files: Vec::new(),
            watch: FolderWatch::new(jobs),
            listing: None,
            task: Task::new(jobs),
        }
    }

    /// The newest first.
    pub fn all(&self) -> &[ReplacedFile] {
        &self.files
    }

    pub fn look_again(&self) {
        self.watch.renew();
    }

    pub fn bring_back(&mut self, file: ReplacedFile) {
        let saves = self.folders.saves.clone();
        self.task.start("Bringing the file back", move || file.bring_back(&saves).map(Some));
    }

    pub fn discard(&mut self, files: Vec<ReplacedFile>) {
        let discard = move || files.iter().try_for_each(ReplacedFile::discard).map(|()| None);
        self.task.start("Discarding replaced files", discard);
    }

    /// Keeps the list current, and returns the path of a file that has just been brought back.
    pub fn update(&mut self) -> Option<Result<PathBuf>> {
        if let Some(JobOutcome::Done(files)) = Job::collect(&mut self.listing) {
            self.files = files;
        }
        self.watch.follow([self.folders.replaced.clone()].into());
        if self.listing.is_none() && self.watch.take_change() {
            let folder = self.folders.replaced.clone();
            let list = move || Ok(ReplacedFile::all_in(&folder));
            self.listing = Some(self.jobs.spawn("Listing replaced files", list));
        }
        let result = self.task.collect()?.into_result()?;
        self.look_again();
        result.transpose()
    }
}
