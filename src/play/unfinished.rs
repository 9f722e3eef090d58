//! Play that has begun and is not over. It lasts through a quit and a crash, until it is finished
//! or given up.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::SystemTime;

use crate::job::{Job, JobOutcome, Jobs};
use crate::notice::Notice;
use crate::storage::{Lost, LostWork, Recoverable, Recovery};

/// Stands for one match, walk or puzzle while the program runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayId(u64);

impl PlayId {
    pub fn unused() -> Self {
        static LAST: AtomicU64 = AtomicU64::new(0);
        Self(LAST.fetch_add(1, Ordering::Relaxed) + 1)
    }
}

pub struct Kept<T> {
    pub id: PlayId,
    pub played_at: SystemTime,
    pub play: Arc<T>,
}

pub struct Unfinished<T> {
    kept: BTreeMap<u64, Kept<T>>,
    recovery: Recovery<T>,
    search: Option<Job<LostWork<T>>>,
}

impl<T: Recoverable> Unfinished<T> {
    pub fn start(jobs: &Jobs, folder: &Path) -> Self {
        let root = folder.to_owned();
        let search = jobs.spawn("Looking for unfinished play", move || Ok(LostWork::claim(&root)));
        Self {
            kept: BTreeMap::new(),
            recovery: Recovery::start(jobs, folder),
            search: Some(search),
        }
    }

    pub fn all(&self) -> impl Iterator<Item = &Kept<T>> {
        self.kept.values()
    }

    /// The most recently played entry that passes `test`.
    pub fn find(&self, test: impl Fn(PlayId, &T) -> bool) -> Option<(PlayId, Arc<T>)> {
        let found = self.all().filter(|it| test(it.id, &it.play)).max_by_key(|it| it.played_at)?;
        Some((found.id, found.play.clone()))
    }

    /// Stores the latest state of the play with this `id`, or with `None` forgets it.
    pub fn note(&mut self, id: PlayId, play: Option<T>) {
        let played_at = SystemTime::now();
        match play {
            Some(play) => self.kept.insert(id.0, Kept { id, played_at, play: Arc::new(play) }),
            None => self.kept.remove(&id.0),
        };
        self.store();
    }

    /// Changes every entry, but not the time at which it was last played.
    pub fn change_all(&mut self, change: impl Fn(&mut T))
    where
        T: Clone,
    {
        self.kept.values_mut().for_each(|kept| change(Arc::make_mut(&mut kept.play)));
        self.store();
    }

    fn store(&mut self) {
        self.recovery.keep(self.all().map(|kept| (kept.id.0, kept.play.clone())).collect());
    }

    /// Adds the play that earlier runs left unfinished, once it has been read. Returns warnings.
    pub fn update(&mut self) -> Vec<Notice> {
        let mut warnings: Vec<String> = self.recovery.failures().collect();
        if let Some(JobOutcome::Done(LostWork { found, failures })) = Job::collect(&mut self.search)
        {
            warnings.extend(
                failures.iter().map(|why| format!("Unfinished play cannot be continued: {why}")),
            );
            for Lost { work, copy } in found {
                let (id, play) = (PlayId::unused(), Arc::new(work));
                self.kept
                    .insert(id.0, Kept { id, played_at: copy.written_at(), play: play.clone() });
                self.recovery.adopt(id.0, play, copy);
            }
            self.store();
        }
        warnings.into_iter().map(Notice::warning).collect()
    }
}
