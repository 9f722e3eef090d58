//! A listing that follows its folders, and reads them in the background.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use super::entry::Entry;
use super::folders::Folders;
use super::listing::Listing;
use super::scan::{FoundFile, Scan};
use super::watch::FolderWatch;
use crate::error::Result;
use crate::job::{Job, JobOutcome, Jobs};

/// Files longer than this are read on a second thread, so that they do not delay the short ones.
const SHORT_FILE_BYTES: u64 = 256 << 10;
/// The listing is rebuilt after each batch of files. A batch ends at either of these limits.
const MOST_FILES_AT_ONCE: usize = 200;
const MOST_BYTES_AT_ONCE: u64 = 8 << 20;

pub struct WatchedListing {
    jobs: Jobs,
    unlisted: Vec<PathBuf>,
    /// Files that are listed wherever they lie.
    others: Vec<PathBuf>,
    without_files: Listing,
    listing: Listing,
    watch: FolderWatch,
    found: Scan,
    read: HashMap<PathBuf, Arc<Entry>>,
    scan: Option<Job<Scan>>,
    /// One job reads the short files, and the other the long ones.
    readers: [Option<Job<Vec<Entry>>>; 2],
}

impl WatchedListing {
    /// `listing` holds the entries that are always listed, such as the built-in ones.
    pub fn new(jobs: &Jobs, folders: &Folders, listing: Listing) -> Self {
        Self {
            jobs: jobs.clone(),
            unlisted: folders.unlisted(),
            others: Vec::new(),
            without_files: listing.clone(),
            listing,
            watch: FolderWatch::new(jobs),
            found: Scan::default(),
            read: HashMap::new(),
            scan: None,
            readers: [None, None],
        }
    }

    pub fn listing(&self) -> &Listing {
        &self.listing
    }

    pub fn look_again(&self) {
        self.watch.renew();
    }

    pub fn list_too(&mut self, files: &[PathBuf]) {
        if self.others != files {
            self.others = files.into();
            self.look_again();
        }
    }

    pub fn update(&mut self, roots: BTreeSet<PathBuf>) -> Result<()> {
        let mut has_news = false;
        if let Some(found) = Job::collect(&mut self.scan).and_then(JobOutcome::into_result) {
            self.found = found?;
            has_news = true;
        }
        for entries in self.readers.iter_mut().filter_map(|job| Job::collect(job)?.into_result()) {
            let by_path = |entry: Entry| Some((entry.source.file()?.to_owned(), Arc::new(entry)));
            self.read.extend(entries?.into_iter().filter_map(by_path));
            has_news = true;
        }
        if has_news {
            self.read_on();
        }
        let beside_others = self.others.iter().filter_map(|file| file.parent().map(PathBuf::from));
        self.watch
            .follow(roots.union(&self.found.subfolders).cloned().chain(beside_others).collect());
        if self.scan.is_none() && self.watch.take_change() {
            let (others, unlisted) = (self.others.clone(), self.unlisted.clone());
            self.scan = Some(
                self.jobs
                    .spawn("Listing a folder", move || Ok(Scan::of(&roots, others, &unlisted))),
            );
        }
        Ok(())
    }

    /// Lists what has been read, and begins on the next files that are new or changed.
    fn read_on(&mut self) {
        let present: HashSet<&PathBuf> = self.found.files.iter().map(|file| &file.path).collect();
        self.read.retain(|path, _| present.contains(path));
        let known = |file: &FoundFile| self.read.get(&file.path);
        let is_unread =
            |file: &&FoundFile| known(file).is_none_or(|it| it.seen != Some(file.modification));
        let (short, long): (Vec<_>, Vec<_>) = (self.found.files.iter().filter(is_unread))
            .partition(|file| file.modification.length() <= SHORT_FILE_BYTES);
        self.listing = self.without_files.after(self.read.values());
        self.listing.unread = short.len() + long.len();
        self.listing.is_cut_short = self.found.is_cut_short;

        for (reader, files) in self.readers.iter_mut().zip([short, long]) {
            if reader.is_none() && !files.is_empty() {
                let mut bytes = 0;
                let fits = |file: &&&FoundFile| {
                    bytes += file.modification.length();
                    bytes <= MOST_BYTES_AT_ONCE
                };
                let at_once = files.iter().take_while(fits).count().clamp(1, MOST_FILES_AT_ONCE);
                let dated =
                    |file: &FoundFile| (file.clone(), known(file).and_then(|it| it.first_dated));
                let batch = Vec::from_iter(files.into_iter().take(at_once).map(dated));
                let read =
                    || Ok(batch.into_iter().map(|(file, date)| Entry::read(file, date)).collect());
                *reader = Some(self.jobs.spawn("Reading a folder", read));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;
    use std::time::{Duration, Instant};

    use super::*;
    use crate::storage::{built_in_boards, built_in_packs};

    fn until(listed: &mut WatchedListing, root: &Path, is_so: impl Fn(&WatchedListing) -> bool) {
        let limit = Instant::now() + Duration::from_secs(60);
        while !is_so(listed) {
            assert!(Instant::now() < limit, "it never happened");
            listed.update(["", "below/..", "missing"].map(|name| root.join(name)).into()).unwrap();
            std::thread::yield_now();
        }
    }

    fn entry(listed: &WatchedListing, title: &str) -> Option<Arc<Entry>> {
        listed.listing().entries().find(|entry| entry.title == title).cloned()
    }

    #[test]
    fn lists_each_board_once_with_those_of_subfolders_and_none_of_its_own_files() {
        let home = tempfile::tempdir().unwrap();
        let path = |name: &str| home.path().join(name);
        for name in &["below", "recovery", ".git"] {
            fs::create_dir(path(name)).unwrap();
        }
        built_in_boards()[0].save(path("same.ron")).unwrap();
        for name in ["mine.ron", "below/deep.ron", "recovery/1.ron", ".git/old.ron", "notes.txt"] {
            fs::write(path(name), r#"(tiles: ["P.X"])"#).unwrap();
        }
        for name in ["broken.ron", "settings.ron", "progress.ron"] {
            fs::write(path(name), "Board(tiles: [").unwrap();
        }
        let listed = &mut WatchedListing::new(
            &Jobs::default(),
            &Folders::under(home.path()),
            Listing::built_in(),
        );
        until(listed, home.path(), |it| entry(it, "mine").is_some() && it.listing().unread == 0);
        assert_eq!(
            listed.listing().entries().count(),
            built_in_boards().len() + built_in_packs().len() + 3
        );
        assert_eq!(entry(listed, "deep").unwrap().subfolder, Path::new("below"));
        let broken = entry(listed, "broken").unwrap();
        let mine = entry(listed, "mine").unwrap();
        assert!(broken.summary.as_ref().unwrap_err().to_string().contains("ends early"));

        fs::write(path("below/later.ron"), r#"(tiles: ["P.X"])"#).unwrap();
        fs::write(path("mine.ron"), r#"(name: "Edited", tiles: ["P..X"])"#).unwrap();
        until(listed, home.path(), |it| entry(it, "later").and(entry(it, "Edited")).is_some());
        assert!(Arc::ptr_eq(&broken, &entry(listed, "broken").unwrap()), "it was read again");
        assert_eq!(entry(listed, "Edited").unwrap().first_dated, mine.first_dated);
    }

    #[test]
    fn short_files_do_not_wait_for_a_long_one() {
        let home = tempfile::tempdir().unwrap();
        let jobs = Jobs::default();
        fs::create_dir(home.path().join("below")).unwrap();
        fs::write(home.path().join("long.ron"), " ".repeat(1 << 20)).unwrap();
        fs::write(home.path().join("short.ron"), r#"(tiles: ["P.X"])"#).unwrap();
        let listed =
            &mut WatchedListing::new(&jobs, &Folders::under(home.path()), Listing::default());
        let endless = Jobs::default();
        let _hold = endless.hold();
        listed.readers[1] = Some(endless.spawn("A long read", || Ok(Vec::new())));
        until(listed, home.path(), |it| entry(it, "short").is_some());
        assert_eq!((listed.listing().entries().count(), listed.listing().unread), (1, 1));
    }
}
