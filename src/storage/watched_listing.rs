//! A listing that follows its folders, and reads them in the background.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::folders::Folders;
use super::listing::Listing;
use super::watch::FolderWatch;
use crate::error::Result;
use crate::job::{Job, Jobs, Outcome};

pub struct WatchedListing {
    jobs: Jobs,
    settings_file: PathBuf,
    listing: Listing,
    watch: FolderWatch,
    scan: Option<Job<Listing>>,
}

impl WatchedListing {
    /// `listing` is what it holds before any folder has been read.
    pub fn new(jobs: &Jobs, folders: &Folders, listing: Listing) -> Self {
        let (settings_file, watch) = (folders.settings_file.clone(), FolderWatch::new(jobs));
        Self { jobs: jobs.clone(), settings_file, listing, watch, scan: None }
    }

    pub fn listing(&self) -> &Listing {
        &self.listing
    }

    pub fn look_again(&self) {
        self.watch.renew();
    }

    pub fn update(&mut self, folders: BTreeSet<PathBuf>) -> Result<()> {
        self.watch.follow(folders.clone());
        if let Some(scanned) = Job::collect(&mut self.scan).and_then(Outcome::into_result) {
            self.listing = scanned?;
        }
        if self.scan.is_none() && self.watch.take_change() {
            let (known, settings_file) = (self.listing.clone(), self.settings_file.clone());
            let scan = move || Ok(known.rescanned(&folders, &settings_file));
            self.scan = Some(self.jobs.spawn("Reading a folder", scan));
        }
        Ok(())
    }
}
