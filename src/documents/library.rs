//! The boards and games in the user's folders: kept current, copied and thrown away.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::error::{Result, invalid};
use crate::formats::Comments;
use crate::job::{self, Job, Jobs, Outcome, Task};
use crate::notice::Notice;
use crate::storage::{self, Entry, FolderWatch, Folders, Listing, Source};

pub struct Library {
    jobs: Jobs,
    folders: Folders,
    listing: Listing,
    watch: FolderWatch,
    scan: Option<Job<Listing>>,
    task: Task<Notice>,
}

impl Library {
    /// The built-in boards are there at once, and the user's as soon as they have been read.
    pub fn new(jobs: &Jobs, folders: &Folders) -> Self {
        Self {
            jobs: jobs.clone(),
            folders: folders.clone(),
            listing: Listing::built_in(),
            watch: FolderWatch::new(jobs),
            scan: None,
            task: Task::new(jobs),
        }
    }

    pub fn listing(&self) -> &Listing {
        &self.listing
    }

    pub fn look_again(&self) {
        self.watch.renew();
    }

    /// `saves_folders` are listed beside the data folder.
    pub fn update(&mut self, saves_folders: &[PathBuf]) -> Option<Notice> {
        let folders: BTreeSet<PathBuf> =
            saves_folders.iter().chain([&self.folders.data]).cloned().collect();
        self.watch.follow(folders.clone());
        match Job::collect(&mut self.scan) {
            Some(Outcome::Done(listing)) => self.listing = listing,
            Some(Outcome::Failed(error)) => return Some(Notice::error(error)),
            _ => {}
        }
        if self.scan.is_none() && self.watch.take_change() {
            let (known, settings_file) = (self.listing.clone(), self.folders.settings_file.clone());
            let scan = move || Ok(known.rescanned(&folders, &settings_file));
            self.scan = Some(self.jobs.spawn("Reading the library", scan));
        }
        let result = self.task.collect()?.into_result()?;
        self.look_again();
        Some(result.unwrap_or_else(Notice::error))
    }

    /// Makes a copy in the saves folder.
    pub fn duplicate(&mut self, entry: &Entry) {
        let (source, folders) = (entry.source.clone(), self.folders.clone());
        let name = format!("{} copy", entry.title);
        self.task.start(format!("Copying {}", entry.title), move || {
            let path = storage::unused_path(&folders.saves, &name, "ron");
            folders.prepare(&path)?;
            copy(&source, &name, &path).map(|()| Notice::done(format!("Made {name}")))
        });
    }

    pub fn move_to_trash(&mut self, entry: &Entry) {
        let (Source::File(path), title) = (entry.source.clone(), entry.title.clone()) else {
            return;
        };
        self.task.start(format!("Moving {title} to the trash"), move || {
            job::forbid_cancelling();
            let refused = |cause| invalid!("cannot be moved to the trash: {cause}").in_file(&path);
            trash::delete(&path).map_err(refused)?;
            Ok(Notice::done(format!("Moved {title} to the trash")))
        });
    }
}

fn copy(source: &Source, name: &str, to: &Path) -> Result<()> {
    let bytes = source.file().map(storage::read_regular).transpose()?;
    let mut content = source.load()?;
    content.set_name(name);
    storage::save_content(&content, &Comments::of(&bytes.unwrap_or_default()), to).map(drop)
}
