//! Selections that are kept by name, to be pasted into any board. Each is a board file.

use crate::editor::TabId;
use crate::job::{Jobs, Task};
use crate::model::{Area, Board, Grid};
use crate::notice::Notice;
use crate::storage::{self, Entry, Folders, Listing, WatchedListing};

pub enum StampEvent {
    Taken(TabId, Grid),
    Notice(Notice),
}

pub struct Stamps {
    folders: Folders,
    kept: WatchedListing,
    task: Task<StampEvent>,
}

impl Stamps {
    pub fn new(jobs: &Jobs, folders: &Folders) -> Self {
        let kept = WatchedListing::new(jobs, folders, Listing::default());
        Self { folders: folders.clone(), kept, task: Task::new(jobs) }
    }

    pub fn listing(&self) -> &Listing {
        self.kept.listing()
    }

    /// Saves `area` of `grid` as a stamp. An older stamp of the same name is not replaced.
    pub fn keep(&mut self, name: String, grid: Grid, area: Area) {
        let folders = self.folders.clone();
        self.task.start(format!("Keeping {name}"), move || {
            let path = storage::unused_path(&folders.stamps(), &name, "ron");
            folders.prepare(&path)?;
            let mut stamp = Board::new(grid.reframed(area));
            stamp.set_name(&name);
            stamp.save(path)?;
            Ok(StampEvent::Notice(Notice::done(format!("Kept {name} under Stamps"))))
        });
    }

    /// Starts reading a stamp's tiles, to be pasted into `tab`.
    pub fn take(&mut self, entry: &Entry, tab: TabId) {
        let source = entry.source.clone();
        let read = move || Ok(StampEvent::Taken(tab, source.load()?.into_board()?.grid));
        self.task.start(format!("Reading {}", entry.title), read);
    }

    pub fn update(&mut self) -> Option<StampEvent> {
        let result = match self.kept.update([self.folders.stamps()].into()) {
            Ok(()) => self.task.collect()?.into_result()?,
            Err(error) => return Some(StampEvent::Notice(Notice::error(error))),
        };
        self.kept.look_again();
        Some(result.unwrap_or_else(|error| StampEvent::Notice(Notice::error(error))))
    }
}
