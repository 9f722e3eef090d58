//! Recovery copies of unsaved work, which the next start offers back.
//!
//! Each running Gridlight has a folder of its own, and holds a lock on a file in it. The system
//! lets go of that lock however the process ends, so a folder that can be locked has no owner.
//! A copy is an ordinary board or game whose first line, a comment, says where it belongs.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, SystemTime};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::paths::unused_path;
use super::read::read_regular;
use super::write::write;
use crate::error::{Error, Result, invalid};
use crate::formats::Format;
use crate::job::{Autosave, Jobs};

/// Changes are gathered for this long before they are written.
const DELAY: Duration = Duration::from_secs(1);
const LOCK_FILE: &str = "lock";

pub trait Recoverable: Eq + Send + Sync + Sized + 'static {
    fn title(&self) -> String;
    fn to_bytes(&self) -> Result<Vec<u8>>;
    fn from_bytes(bytes: &[u8]) -> Result<Self>;
}

/// `body` under a first line of `prefix` and `label`.
pub fn labelled(prefix: &str, label: &impl Serialize, body: &[u8]) -> Result<Vec<u8>> {
    let label = ron::to_string(label).map_err(|cause| invalid!("{cause}"))?;
    Ok([format!("{prefix}{label}\n").as_bytes(), body].concat())
}

pub fn label_of<Label: DeserializeOwned>(prefix: &str, bytes: &[u8]) -> Option<Label> {
    let first_line = bytes.split(|&byte| byte == b'\n').next()?;
    ron::de::from_bytes(first_line.strip_prefix(prefix.as_bytes())?).ok()
}

/// Each piece of work, under a number that the caller chooses.
type Copies<T> = BTreeMap<u64, Arc<T>>;

/// Tells the background writer what has happened to the work with this number.
enum News<T> {
    Adopted(u64, Arc<T>, OldCopy),
    /// The work needs no copy any more. An adopted copy is deleted too, even if it was never moved.
    Dropped(u64),
}

/// Keeps this process's copies up to date, in the background.
pub struct Recovery<T> {
    autosave: Autosave<Copies<T>>,
    wanted: Copies<T>,
    news: Sender<News<T>>,
    is_urgent: bool,
}

impl<T: Recoverable> Recovery<T> {
    pub fn start(jobs: &Jobs, root: &Path) -> Self {
        let since_epoch = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let path = root.join(format!("{}-{}", since_epoch.as_nanos(), std::process::id()));
        let (news, inbox) = channel();
        let mut writer =
            Writer { path, folder: None, written: Copies::new(), inbox, adopted: Vec::new() };
        let autosave = Autosave::start(jobs, move |wanted| writer.sync(wanted));
        Self { autosave, wanted: Copies::new(), news, is_urgent: false }
    }

    /// Sets the work to keep copies of. Copies of anything else are deleted.
    pub fn keep(&mut self, wanted: Copies<T>) {
        if wanted != self.wanted || self.is_urgent {
            // Delete the copy of saved or discarded work at once, or a crash would bring it back.
            let mut is_urgent = std::mem::take(&mut self.is_urgent);
            for &number in self.wanted.keys().filter(|number| !wanted.contains_key(number)) {
                let _ = self.news.send(News::Dropped(number));
                is_urgent = true;
            }
            let delay = if is_urgent { Duration::ZERO } else { DELAY };
            self.autosave.write_within(delay, wanted.clone());
            self.wanted = wanted;
        }
    }

    pub fn kept(&self, number: u64) -> Option<&Arc<T>> {
        self.wanted.get(&number)
    }

    /// Makes `old`, which holds `work`, this process's copy `number`. It is moved and not written
    /// again, so a full disk cannot lose it.
    pub fn adopt(&mut self, number: u64, work: Arc<T>, old: OldCopy) {
        // Sending cannot fail, since the writer runs until `self` is dropped.
        let _ = self.news.send(News::Adopted(number, work, old));
        self.is_urgent = true;
    }

    pub fn flush(&self) {
        self.autosave.flush();
    }

    pub fn failures(&self) -> impl Iterator<Item = String> {
        self.autosave.failures()
    }
}

struct Writer<T> {
    path: PathBuf,
    /// The folder exists only while it holds a copy, so a run without changes writes nothing.
    folder: Option<LockedFolder>,
    written: Copies<T>,
    inbox: Receiver<News<T>>,
    adopted: Vec<(u64, Arc<T>, OldCopy)>,
}

impl<T: Recoverable> Writer<T> {
    /// Updates the copies, and returns a message for each failure. A failure stops no other write.
    fn sync(&mut self, wanted: &Copies<T>) -> Vec<String> {
        for news in self.inbox.try_iter() {
            match news {
                News::Adopted(number, work, old) => self.adopted.push((number, work, old)),
                News::Dropped(dropped) => {
                    let stale = self.adopted.extract_if(.., |(number, ..)| *number == dropped);
                    stale.for_each(|(.., old)| old.discard());
                }
            }
        }
        // Somebody may have cleaned up the folder, or a part of it.
        self.written.retain(|&number, _| copy_in(&self.path, number).exists());
        if !self.path.join(LOCK_FILE).exists() {
            self.folder = None;
        }
        let mut failures = Vec::new();
        for (&number, work) in wanted {
            if let Err(error) = self.write(number, work) {
                failures.push(format!("{} is not being backed up: {error}", work.title()));
            }
        }
        self.written.retain(|number, _| {
            wanted.contains_key(number) || fs::remove_file(copy_in(&self.path, *number)).is_err()
        });
        self.folder.take_if(|_| self.written.is_empty());
        failures
    }

    fn write(&mut self, number: u64, work: &Arc<T>) -> Result<()> {
        if self.folder.is_none() {
            let folder = LockedFolder::create(&self.path);
            self.folder = Some(folder.map_err(|error| Error::from(error).in_file(&self.path))?);
        }
        let path = copy_in(&self.path, number);
        if let Some((_, held, old)) = self.adopted.iter().find(|(it, ..)| *it == number)
            && fs::rename(&old.path, &path).is_ok()
        {
            self.written.insert(number, Arc::clone(held));
        }
        if self.written.get(&number) != Some(work) {
            write(&path, &work.to_bytes()?)?;
            self.written.insert(number, Arc::clone(work));
        }
        self.adopted.extract_if(.., |(it, ..)| *it == number).for_each(|(.., old)| old.discard());
        Ok(())
    }
}

/// A process's folder of copies. It is deleted on drop if no copy is left in it.
struct LockedFolder {
    path: PathBuf,
    lock: Option<File>,
}

impl LockedFolder {
    fn create(path: &Path) -> io::Result<Self> {
        fs::create_dir_all(path)?;
        let lock = File::create(path.join(LOCK_FILE))?;
        lock.lock()?;
        Ok(Self { path: path.to_owned(), lock: Some(lock) })
    }

    fn take_over(path: PathBuf) -> Option<Self> {
        // A folder with only its lock file may belong to a process that is about to lock it.
        numbered_entries(&path).find(|entry| !entry.ends_with(LOCK_FILE))?;
        // NFS grants an exclusive lock only on a file that is open for writing.
        let lock = File::create(path.join(LOCK_FILE)).ok()?;
        lock.try_lock().ok()?;
        Some(Self { path, lock: Some(lock) })
    }
}

impl Drop for LockedFolder {
    fn drop(&mut self) {
        // Unlock explicitly, since a child process that is just starting shares the open file.
        let _ = self.lock.take().map(|lock| lock.unlock());
        if copies_in(&self.path).next().is_none() {
            let _ = fs::remove_dir_all(&self.path);
        }
    }
}

/// A copy that an ended process left. While this is held, no other process is offered it.
pub struct OldCopy {
    path: PathBuf,
    _folder: Arc<LockedFolder>,
}

impl OldCopy {
    pub fn written_at(&self) -> SystemTime {
        fs::metadata(&self.path).and_then(|file| file.modified()).unwrap_or(SystemTime::UNIX_EPOCH)
    }

    /// A failure is ignored: the copy is then merely offered again at the next start.
    pub fn discard(self) {
        let _ = fs::remove_file(self.path);
    }
}

pub struct Lost<T> {
    pub work: T,
    pub copy: OldCopy,
}

/// What ended processes left behind, oldest first.
pub struct LostWork<T> {
    pub found: Vec<Lost<T>>,
    /// Why some copies cannot be read. A damaged copy is set aside, so it is reported only once.
    pub failures: Vec<String>,
}

impl<T: Recoverable> LostWork<T> {
    pub fn claim(root: &Path) -> Self {
        let mut lost = Self { found: Vec::new(), failures: Vec::new() };
        for folder in numbered_entries(root).filter_map(LockedFolder::take_over).map(Arc::new) {
            for path in copies_in(&folder.path) {
                match read_regular(&path).and_then(|bytes| T::from_bytes(&bytes)) {
                    Ok(work) => {
                        let copy = OldCopy { path, _folder: Arc::clone(&folder) };
                        lost.found.push(Lost { work, copy });
                    }
                    // After an I/O error the copy stays, since it may be readable next time.
                    Err(error) if matches!(error.root(), Error::Io(_)) => {
                        lost.failures.push(error.to_string())
                    }
                    Err(error) => {
                        let aside = unused_path(root, "unreadable", "txt");
                        let place = if fs::rename(&path, &aside).is_ok() { aside } else { path };
                        lost.failures.push(format!(
                            "{}. The file is kept as {}",
                            error.root(),
                            place.display()
                        ));
                    }
                }
            }
        }
        lost
    }
}

fn copy_in(folder: &Path, number: u64) -> PathBuf {
    folder.join(format!("{number}.ron"))
}

/// The entries of `folder`, sorted by the number that each name starts with.
fn numbered_entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    paths.sort_by_cached_key(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        name.split(['-', '.']).next().and_then(|number| number.parse::<u128>().ok())
    });
    paths.into_iter()
}

fn copies_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    numbered_entries(folder).filter(|path| Format::for_extension(path) == Some(Format::Ron))
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Recoverable for String {
        fn title(&self) -> String {
            self.clone()
        }

        fn to_bytes(&self) -> Result<Vec<u8>> {
            Ok(self.clone().into())
        }

        fn from_bytes(bytes: &[u8]) -> Result<Self> {
            Ok(Self::from_utf8_lossy(bytes).into())
        }
    }

    fn running(root: &Path, work: &str) -> Recovery<String> {
        let mut recovery = Recovery::start(&Jobs::default(), root);
        recovery.keep(Copies::from([(1, Arc::new(work.into()))]));
        recovery.flush();
        recovery
    }

    fn claim(root: &Path) -> Vec<Lost<String>> {
        LostWork::claim(root).found
    }

    #[test]
    fn only_the_work_of_ended_copies_is_offered_and_only_to_one() {
        let root = tempfile::tempdir().unwrap();
        drop(running(root.path(), "lost"));
        let mut other = running(root.path(), "live");

        let mut lost = claim(root.path());
        assert!(lost.iter().map(|lost| &lost.work).eq(["lost"]));
        assert!(claim(root.path()).is_empty());
        lost.remove(0).copy.discard();
        assert_eq!(numbered_entries(root.path()).count(), 1, "the running copy keeps its folder");

        other.keep(Copies::new());
        drop(other);
        assert_eq!(numbered_entries(root.path()).count(), 0);
    }

    #[test]
    fn the_lock_is_open_for_writing_as_nfs_demands() {
        let root = tempfile::tempdir().unwrap();
        drop(running(root.path(), "lost"));
        let lost = claim(root.path());
        lost[0].copy._folder.lock.as_ref().unwrap().set_len(0).unwrap();
    }
}
