//! Lists the boards, games and packs in the user's folders, and copies or deletes them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::error::Result;
use crate::formats::Comments;
use crate::job::{self, Jobs, Task};
use crate::notice::Notice;
use crate::storage::{self, Entry, Folders, Listing, Settings, Source, WatchedListing};

pub struct Library {
    folders: Folders,
    boards: WatchedListing,
    /// The moves to the trash that can be taken back, the oldest first.
    deletions: Vec<Deletion>,
    task: Task<(Notice, Option<Deletion>)>,
}

struct Deletion {
    what: String,
    paths: Vec<PathBuf>,
}

impl Library {
    /// The built-in boards are there at once, and the user's as soon as they have been read.
    pub fn new(jobs: &Jobs, folders: &Folders) -> Self {
        Self {
            folders: folders.clone(),
            boards: WatchedListing::new(jobs, folders, Listing::built_in()),
            deletions: Vec::new(),
            task: Task::new(jobs),
        }
    }

    pub fn listing(&self) -> &Listing {
        self.boards.listing()
    }

    pub fn look_again(&self) {
        self.boards.look_again();
    }

    /// Keeps the listing current, and returns the notice of a task that has ended. The listing
    /// covers the data folder, and the folders and files that `settings` remember.
    pub fn update(&mut self, settings: &Settings) -> Option<Notice> {
        self.boards.list_too(&settings.known_files);
        let folders = settings.saves_folders.iter().chain([&self.folders.data]).cloned().collect();
        if let Err(error) = self.boards.update(folders) {
            return Some(Notice::error(error));
        }
        let result = self.task.collect()?.into_result()?;
        self.look_again();
        let (notice, deletion) = result.unwrap_or_else(|error| (Notice::error(error), None));
        self.deletions.extend(deletion);
        Some(notice)
    }

    /// A file is copied into its own folder, and a built-in entry into the saves folder.
    pub fn duplicate(&mut self, entries: Vec<Arc<Entry>>) {
        let (folders, what) = (self.folders.clone(), describe(&entries));
        let mut taken =
            HashSet::<String>::from_iter(self.listing().entries().map(|entry| entry.title.clone()));
        self.task.start(format!("Copying {what}"), move || {
            for Entry { source, title, .. } in entries.iter().map(Arc::as_ref) {
                let name = storage::name_for_a_copy(title, |name| taken.contains(name));
                let folder = source.file().and_then(Path::parent);
                taken.insert(name.clone());
                let path = storage::unused_path(folder.unwrap_or(&folders.saves), &name, "ron");
                folders.prepare(&path)?;
                copy(source, &name, &path)?;
            }
            Ok((Notice::done(format!("Made a copy of {what}")), None))
        });
    }

    /// Built-in entries are skipped, since they have no file.
    pub fn move_to_trash(&mut self, mut entries: Vec<Arc<Entry>>) {
        entries.retain(|entry| entry.source.file().is_some());
        let what = describe(&entries);
        self.task.start(format!("Moving {what} to the trash"), move || {
            job::forbid_cancelling();
            let mut paths = Vec::new();
            let mut notice = Notice::done(format!("Moved {what} to the trash"));
            for path in entries.iter().filter_map(|entry| entry.source.file()) {
                match storage::move_to_trash(path) {
                    Ok(()) => paths.push(path.to_owned()),
                    Err(error) => notice = Notice::error(error),
                }
            }
            Ok((notice, (!paths.is_empty()).then_some(Deletion { what, paths })))
        });
    }

    /// What [`Self::take_back`] would bring back.
    pub fn last_deleted(&self) -> Option<&str> {
        self.deletions.last().map(|deletion| deletion.what.as_str())
    }

    pub fn take_back(&mut self) {
        let Some(Deletion { what, paths }) = self.deletions.pop() else { return };
        self.task.start(format!("Bringing back {what}"), move || {
            job::forbid_cancelling();
            storage::take_from_trash(&paths)
                .map(|()| (Notice::done(format!("Brought back {what}")), None))
        });
    }
}

fn describe(entries: &[Arc<Entry>]) -> String {
    match entries {
        [only] => only.title.clone(),
        _ => format!("{} files", entries.len()),
    }
}

fn copy(source: &Source, name: &str, to: &Path) -> Result<()> {
    let bytes = source.file().map(storage::read_regular).transpose()?;
    let mut content = source.load()?;
    content.set_name(name);
    storage::save_content(&content, &Comments::of(&bytes.unwrap_or_default()), to).map(drop)
}
