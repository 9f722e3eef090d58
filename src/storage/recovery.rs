//! Copies of unsaved work, for after a crash.
//!
//! Each running Gridlight has a folder of its own, and holds a lock on a file in it. The system
//! lets go of that lock however the process ends, so a folder that can be locked has no owner.
//! A copy is an ordinary board file whose first line, a comment, says which file it belongs to.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant, SystemTime};

use super::{Stamp, read, write};
use crate::error::{Error, Result, invalid};
use crate::formats::{self, Format};
use crate::job::Wake;
use crate::model::Board;

/// Edits are gathered for this long before they are written.
const DELAY: Duration = Duration::from_secs(1);
const LOCK_FILE: &str = "lock";
const HEADER: &str = "// Unsaved work on: ";

/// A board with unsaved changes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recovered {
    pub board: Board,
    /// The file that it was opened from, and what that held.
    pub file: Option<(PathBuf, Stamp)>,
}

/// The unsaved boards, by the number of their document.
type Unsaved = BTreeMap<u64, Recovered>;

enum Request {
    Keep(Unsaved),
    Flush(Sender<bool>),
}

/// Keeps this process's copies up to date, in the background.
pub struct Recovery {
    requests: Option<Sender<Request>>,
    failures: Receiver<Error>,
    writer: Option<JoinHandle<()>>,
    requested: Unsaved,
}

impl Recovery {
    pub fn start(root: &Path, wake: Wake) -> Self {
        let since_epoch = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let folder = root.join(format!("{}-{}", since_epoch.as_nanos(), std::process::id()));
        let (requests, inbox) = channel();
        let (report, failures) = channel();
        let writer = std::thread::spawn(move || {
            Writer { folder, lock: None, written: Unsaved::new() }.serve(&inbox, |failure| {
                if report.send(failure).is_ok() {
                    wake();
                }
            });
        });
        Self { requests: Some(requests), failures, writer: Some(writer), requested: Unsaved::new() }
    }

    /// Says which boards are unsaved now. Copies of any others are deleted.
    pub fn keep(&mut self, unsaved: Unsaved) {
        if unsaved != self.requested {
            self.requested = unsaved.clone();
            self.send(Request::Keep(unsaved));
        }
    }

    /// Writes at once, and returns whether every copy is on the disk.
    pub fn flush(&self) -> bool {
        let (reply, done) = channel();
        self.send(Request::Flush(reply));
        done.recv().unwrap_or(false)
    }

    pub fn failure(&self) -> Option<Error> {
        self.failures.try_recv().ok()
    }

    fn send(&self, request: Request) {
        if let Some(requests) = &self.requests {
            // The writer stops only once this sender is dropped.
            let _ = requests.send(request);
        }
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        self.requests = None;
        let _ = self.writer.take().map(JoinHandle::join);
    }
}

struct Writer {
    folder: PathBuf,
    /// Taken with the first copy, so that a run without edits writes nothing.
    lock: Option<File>,
    written: Unsaved,
}

impl Writer {
    fn serve(mut self, inbox: &Receiver<Request>, report: impl Fn(Error)) {
        let mut wanted = Unsaved::new();
        let mut due: Option<Instant> = None;
        let mut was_well = true;
        loop {
            let wait =
                due.map_or(Duration::MAX, |due| due.saturating_duration_since(Instant::now()));
            let request = inbox.recv_timeout(wait);
            if let Ok(Request::Keep(unsaved)) = request {
                // A saved or discarded board's copy goes at once, or a kill would bring it back.
                let delay = if unsaved.len() < self.written.len() { Duration::ZERO } else { DELAY };
                due =
                    Some(due.map_or(Instant::now() + delay, |due| due.min(Instant::now() + delay)));
                wanted = unsaved;
                continue;
            }
            let failure = self.sync(&wanted).err();
            let is_well = failure.is_none();
            due = (!is_well).then(|| Instant::now() + 4 * DELAY);
            if was_well && let Some(failure) = failure {
                report(failure);
            }
            was_well = is_well;
            match request {
                Ok(Request::Flush(reply)) => {
                    let _ = reply.send(is_well);
                }
                Err(RecvTimeoutError::Disconnected) => break,
                _ => {}
            }
        }
        if self.lock.take().is_some() && wanted.is_empty() {
            let _ = fs::remove_dir_all(&self.folder);
        }
    }

    fn sync(&mut self, wanted: &Unsaved) -> Result<()> {
        if self.lock.is_none() && !wanted.is_empty() {
            self.lock =
                Some(self.take_lock().map_err(|error| Error::from(error).in_file(&self.folder))?);
        }
        let path = |number: &u64| self.folder.join(format!("{number}.ron"));
        for (number, work) in wanted {
            if self.written.get(number) != Some(work) {
                write(&path(number), &work.to_bytes()?)?;
                self.written.insert(*number, work.clone());
            }
        }
        self.written.retain(|number, _| {
            wanted.contains_key(number) || fs::remove_file(path(number)).is_err()
        });
        Ok(())
    }

    fn take_lock(&self) -> std::io::Result<File> {
        fs::create_dir_all(&self.folder)?;
        let lock = File::create(self.folder.join(LOCK_FILE))?;
        lock.lock()?;
        Ok(lock)
    }
}

impl Recovered {
    fn to_bytes(&self) -> Result<Vec<u8>> {
        let file = self.file.as_ref().map(|(path, stamp)| (path.as_os_str(), stamp));
        let file = ron::to_string(&file).map_err(|cause| invalid!("{cause}"))?;
        Ok([
            format!("{HEADER}{file}\n").into_bytes(),
            formats::write(&self.board, Format::Ron, None)?,
        ]
        .concat())
    }

    fn read(path: &Path) -> Result<Self> {
        let bytes = read(path)?;
        let first_line = bytes.split(|&byte| byte == b'\n').next().unwrap_or_default();
        let file = first_line
            .strip_prefix(HEADER.as_bytes())
            .and_then(|file| ron::de::from_bytes(file).ok());
        let file: Option<(OsString, Stamp)> = file.flatten();
        let board = Board::from_bytes(&bytes).map_err(|error| error.in_file(path))?;
        Ok(Self { board, file: file.map(|(path, stamp)| (path.into(), stamp)) })
    }
}

/// The work that ended processes left behind. While this is held, no other process is offered it.
#[derive(Default)]
pub struct Orphans {
    pub work: Vec<Recovered>,
    /// Copies that cannot be read. They stay where they are.
    pub failures: Vec<Error>,
    files: Vec<PathBuf>,
    folders: Vec<(PathBuf, File)>,
}

impl Orphans {
    pub fn claim(root: &Path) -> Self {
        let mut orphans = Self::default();
        for folder in sorted_entries(root) {
            let Some(lock) =
                File::open(folder.join(LOCK_FILE)).ok().filter(|lock| lock.try_lock().is_ok())
            else {
                continue;
            };
            let copies: Vec<PathBuf> = copies_in(&folder).collect();
            // One with no copies may belong to a process that is just about to lock it.
            if copies.is_empty() {
                continue;
            }
            for path in copies {
                match Recovered::read(&path) {
                    Ok(work) => {
                        orphans.work.push(work);
                        orphans.files.push(path);
                    }
                    Err(failure) => orphans.failures.push(failure),
                }
            }
            orphans.folders.push((folder, lock));
        }
        orphans
    }

    /// Deletes the copies. One that cannot be deleted is only offered once more.
    pub fn discard(self) {
        for file in self.files {
            let _ = fs::remove_file(file);
        }
        for (folder, lock) in self.folders {
            drop(lock);
            if copies_in(&folder).next().is_none() {
                let _ = fs::remove_dir_all(folder);
            }
        }
    }
}

fn sorted_entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> =
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

fn copies_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    sorted_entries(folder)
        .into_iter()
        .filter(|path| Format::for_extension(path) == Some(Format::Ron))
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::model::testing::grid;

    fn running(root: &Path, work: &Recovered) -> Recovery {
        let mut recovery = Recovery::start(root, Arc::new(|| ()));
        recovery.keep(Unsaved::from([(1, work.clone())]));
        assert!(recovery.flush());
        recovery
    }

    #[test]
    fn only_the_work_of_ended_copies_is_offered_and_only_to_one() {
        let root = tempfile::tempdir().unwrap();
        let lost = Recovered {
            board: Board::new(grid("P.k")),
            file: Some(("é 鍵\n.ron".into(), Stamp::of(b"old"))),
        };
        let live = Recovered { board: Board::new(grid("##")), file: None };
        drop(running(root.path(), &lost));
        let mut other = running(root.path(), &live);

        let orphans = Orphans::claim(root.path());
        assert_eq!(orphans.work, [lost]);
        assert_eq!(Orphans::claim(root.path()).work, []);
        orphans.discard();
        assert_eq!(sorted_entries(root.path()).len(), 1, "the running copy keeps its folder");

        other.keep(Unsaved::new());
        drop(other);
        assert_eq!(sorted_entries(root.path()).len(), 0);
    }
}
