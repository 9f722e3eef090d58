use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use crate::formats::Format;
use crate::job::Jobs;

/// The wait after a change, since other programs write a file in several steps.
const SETTLING: Duration = Duration::from_millis(200);
/// Setting a watch is retried, since the folder may appear or vanish at that moment.
const MOST_ATTEMPTS: usize = 16;

#[derive(Clone, Default, PartialEq, Eq)]
struct Followed {
    folders: BTreeSet<PathBuf>,
    /// The names of files to watch even if they do not end in `.ron`.
    names: BTreeSet<OsString>,
}

enum WatchMessage {
    Follow(Followed),
    Touched(Vec<PathBuf>),
    Stop,
}

/// Notices when a RON file or a folder in a set of folders changes, on a thread of its own. The
/// folders need not exist, and may be deleted and made again.
pub struct FolderWatch {
    messages: Sender<WatchMessage>,
    followed: Followed,
    has_changed: Arc<AtomicBool>,
}

impl FolderWatch {
    pub fn new(jobs: &Jobs) -> Self {
        let (messages, inbox) = channel();
        let has_changed = Arc::new(AtomicBool::new(false));
        let events = messages.clone();
        let flag = Arc::clone(&has_changed);
        let jobs = jobs.clone();
        std::thread::spawn(move || {
            let system = notify::recommended_watcher(move |event: notify::Result<Event>| {
                // Our own reading must not count as a change.
                if let Some(event) = event.ok().filter(|event| !event.kind.is_access()) {
                    let _ = events.send(WatchMessage::Touched(event.paths));
                }
            });
            Watches { system: system.ok(), watched: Vec::new(), wanted: Vec::new() }.serve(
                &inbox,
                || {
                    flag.store(true, Ordering::Relaxed);
                    jobs.wake();
                },
            );
        });
        Self { messages, followed: Followed::default(), has_changed }
    }

    /// Watches `folders`. A different set than before is reported as a change, once it is watched.
    pub fn follow(&mut self, folders: BTreeSet<PathBuf>) {
        self.set(Followed { folders, names: BTreeSet::new() });
    }

    /// Watches the folders of `files`. For a symbolic link, its target's folder is watched too.
    pub fn follow_files<'a>(&mut self, files: impl IntoIterator<Item = &'a Path>) {
        let paths =
            files.into_iter().flat_map(|file| [Some(file.into()), file.canonicalize().ok()]);
        let split = |path: PathBuf| Some((path.parent()?.to_owned(), path.file_name()?.to_owned()));
        let (folders, names) = paths.flatten().filter_map(split).unzip();
        self.set(Followed { folders, names });
    }

    fn set(&mut self, followed: Followed) {
        if followed != self.followed {
            self.followed = followed;
            self.renew();
        }
    }

    /// Sets the watches again and reports a change, for disks that report none, as on a network.
    pub fn renew(&self) {
        // Sending cannot fail, since the thread runs until `self` is dropped.
        let _ = self.messages.send(WatchMessage::Follow(self.followed.clone()));
    }

    /// Whether anything has changed since the last call.
    pub fn take_change(&self) -> bool {
        self.has_changed.swap(false, Ordering::Relaxed)
    }
}

impl Drop for FolderWatch {
    fn drop(&mut self) {
        let _ = self.messages.send(WatchMessage::Stop);
    }
}

struct Watches {
    /// `None` where the system has no watches to spare.
    system: Option<RecommendedWatcher>,
    watched: Vec<PathBuf>,
    /// The followed folders with their links resolved, which is how events name them.
    wanted: Vec<PathBuf>,
}

impl Watches {
    fn serve(mut self, inbox: &Receiver<WatchMessage>, announce: impl Fn()) {
        let (mut followed, mut due) = (Followed::default(), None);
        loop {
            let left = |due: Instant| due.saturating_duration_since(Instant::now());
            match inbox.recv_timeout(due.map_or(Duration::MAX, left)) {
                Ok(WatchMessage::Stop) => return,
                Ok(WatchMessage::Follow(others)) => {
                    followed = others;
                    due = Some(Instant::now());
                }
                Ok(WatchMessage::Touched(paths)) if self.concerns_us(&paths, &followed.names) => {
                    due.get_or_insert(Instant::now() + SETTLING);
                }
                _ => {}
            }
            if due.take_if(|due| left(*due).is_zero()).is_some() {
                self.watch(&followed.folders);
                announce();
            }
        }
    }

    /// An event without paths means that events were missed, so it counts as a change.
    fn concerns_us(&self, paths: &[PathBuf], names: &BTreeSet<OsString>) -> bool {
        // Other files are ignored, since a log or a download may grow beside a board for hours.
        let is_foreign = |path: &Path| {
            Format::for_extension(path) != Some(Format::Ron)
                && !path.file_name().is_some_and(|name| names.contains(name))
                && path.is_file()
        };
        let concerns = |path: &PathBuf| {
            self.wanted.iter().any(|folder| {
                (path.starts_with(folder) && !is_foreign(path)) || folder.starts_with(path)
            })
        };
        paths.is_empty() || paths.iter().any(concerns)
    }

    /// Sets all watches again, since a watch dies with its folder even if the folder is made again.
    /// For a missing folder, the nearest existing folder above it is watched.
    fn watch(&mut self, folders: &BTreeSet<PathBuf>) {
        let Some(system) = &mut self.system else { return };
        for folder in &self.watched {
            let _ = system.unwatch(folder);
        }
        let mut watch_nearest = |folder: &Path| {
            let nearest = || folder.ancestors().find(|above| above.is_dir());
            (0..MOST_ATTEMPTS).find_map(|_| {
                let found = nearest()?;
                let real = found.canonicalize().ok()?;
                system.watch(&real, RecursiveMode::NonRecursive).ok()?;
                // Try again if a folder was made before the watch took hold, as it sent no event.
                let below = folder.strip_prefix(found).ok().filter(|_| nearest() == Some(found))?;
                Some((real.join(below), real))
            })
        };
        (self.wanted, self.watched) = folders.iter().filter_map(|f| watch_nearest(f)).unzip();
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_folder_that_is_deleted_and_made_again_is_still_watched() {
        let home = tempfile::tempdir().unwrap();
        let (wake, woken) = channel();
        let folder = home.path().join("deep/saves");
        let mut watch = FolderWatch::new(&Jobs::new(move || wake.send(()).unwrap_or_default()));
        watch.follow(BTreeSet::from([folder.clone()]));
        let notices = |change: &dyn Fn() -> std::io::Result<()>| {
            change().unwrap();
            woken.recv_timeout(Duration::from_secs(60)).unwrap();
            while woken.recv_timeout(2 * SETTLING).is_ok() {}
            assert!(watch.take_change());
        };
        notices(&|| Ok(()));
        notices(&|| fs::create_dir_all(&folder));
        notices(&|| fs::remove_dir(&folder).and_then(|()| fs::create_dir(&folder)));
        notices(&|| fs::write(folder.join("a.ron"), ""));
        notices(&|| fs::remove_dir_all(home.path().join("deep")));
        notices(&|| fs::create_dir_all(&folder));
        notices(&|| fs::write(folder.join("b.ron"), ""));
    }

    #[test]
    fn only_boards_and_the_followed_files_count() {
        let home = tempfile::tempdir().unwrap();
        let watches =
            Watches { system: None, watched: Vec::new(), wanted: vec![home.path().into()] };
        let names = BTreeSet::from(["open.txt".into()]);
        for (name, counts) in [("a.ron", true), ("open.txt", true), ("download.part", false)] {
            let path = home.path().join(name);
            fs::write(&path, "").unwrap();
            assert_eq!(watches.concerns_us(&[path], &names), counts, "{name}");
        }
    }
}
