//! The boards and games in the user's folders: kept current, copied and thrown away.

use std::path::{Path, PathBuf};

use crate::error::{Result, invalid};
use crate::formats::Comments;
use crate::job::{self, Jobs, Task};
use crate::notice::Notice;
use crate::storage::{self, Entry, Folders, Listing, Source, WatchedListing};

pub struct Library {
    folders: Folders,
    boards: WatchedListing,
    task: Task<Notice>,
}

impl Library {
    /// The built-in boards are there at once, and the user's as soon as they have been read.
    pub fn new(jobs: &Jobs, folders: &Folders) -> Self {
        Self {
            folders: folders.clone(),
            boards: WatchedListing::new(jobs, folders, Listing::built_in()),
            task: Task::new(jobs),
        }
    }

    pub fn listing(&self) -> &Listing {
        self.boards.listing()
    }

    pub fn look_again(&self) {
        self.boards.look_again();
    }

    /// `saves_folders` are listed beside the data folder.
    pub fn update(&mut self, saves_folders: &[PathBuf]) -> Option<Notice> {
        let folders = saves_folders.iter().chain([&self.folders.data]).cloned().collect();
        if let Err(error) = self.boards.update(folders) {
            return Some(Notice::error(error));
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
