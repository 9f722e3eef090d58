use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use crate::job::Wake;

/// Notices when something in a set of folders changes.
pub struct FolderWatch {
    /// `None` where the system has no watches to spare. The window then looks when it is focused.
    watcher: Option<RecommendedWatcher>,
    folders: BTreeSet<PathBuf>,
    changed: Arc<AtomicBool>,
}

impl FolderWatch {
    pub fn new(wake: Wake) -> Self {
        let changed = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&changed);
        let watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            // Our own reading of the folder must not count as a change.
            if event.is_ok_and(|event| !event.kind.is_access())
                && !flag.swap(true, Ordering::Relaxed)
            {
                wake();
            }
        });
        Self { watcher: watcher.ok(), folders: BTreeSet::new(), changed }
    }

    /// Watches exactly those of `wanted` that exist. The others are tried again at the next call.
    pub fn follow(&mut self, wanted: &BTreeSet<PathBuf>) {
        let Some(watcher) = &mut self.watcher else { return };
        self.folders.retain(|folder| {
            let is_kept = wanted.contains(folder) && folder.is_dir();
            if !is_kept {
                // A deleted folder's watch has gone with it.
                let _ = watcher.unwatch(folder);
            }
            is_kept
        });
        for folder in wanted {
            if !self.folders.contains(folder)
                && watcher.watch(folder, RecursiveMode::NonRecursive).is_ok()
            {
                self.folders.insert(folder.clone());
            }
        }
    }

    /// Whether anything has changed since the last call.
    pub fn take_change(&self) -> bool {
        self.changed.swap(false, Ordering::Relaxed)
    }
}
