//! The pack that is open. Each change is written to its file at once, so none is ever unsaved.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::open_pack::OpenPack;
use super::pack_change::{PackChange, StoredPack};
use super::{Event, PackEdit, Purpose, questions};
use crate::error::{Result, invalid};
use crate::job::{Job, JobOutcome, Jobs, Task};
use crate::limits::MAX_HISTORY_BYTES;
use crate::model::{Board, Goal};
use crate::notice::Notice;
use crate::pack::{BoardKey, Pack, PackLevel};
use crate::storage::{self, FolderWatch, Folders, Modification, Source};

const MOST_STEPS: usize = 100;
const PUZZLES_NAME: &str = "My puzzles";
const PUZZLES_FILE: &str = "my-puzzles.ron";

enum PackResult {
    Made(Arc<OpenPack>),
    /// The edited pack, the edit, and the file's state after the write, which spares a reload.
    Edited(Arc<OpenPack>, PackEdit, Option<Modification>),
    /// Something else had changed the file, so the edit was not made.
    Outdated(Arc<OpenPack>),
    Tell(Event),
}

/// The state of the pack's file, and the pack if the file has changed and could be read.
type FileLook = (Option<Modification>, Option<Arc<OpenPack>>);

pub struct Packs {
    jobs: Jobs,
    folders: Folders,
    open: Option<Arc<OpenPack>>,
    undone: Vec<Pack>,
    done: Vec<Pack>,
    /// The task's result comes with the files that any new levels came from.
    task: Task<(PackResult, Vec<(BoardKey, PathBuf)>)>,
    watch: FolderWatch,
    seen: Option<Modification>,
    look: Option<Job<FileLook>>,
}

impl Packs {
    pub(super) fn new(jobs: &Jobs, folders: &Folders) -> Self {
        Self {
            jobs: jobs.clone(),
            folders: folders.clone(),
            open: None,
            undone: Vec::new(),
            done: Vec::new(),
            task: Task::new(jobs),
            watch: FolderWatch::new(jobs),
            seen: None,
            look: None,
        }
    }

    pub fn open(&self) -> Option<&Arc<OpenPack>> {
        self.open.as_ref()
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub(super) fn look_again(&self) {
        self.watch.renew();
    }

    /// Makes `pack` the open pack. If it is a new version of that pack, the change can be undone.
    pub(super) fn show(&mut self, pack: Arc<OpenPack>) {
        self.watch.follow_files(pack.file());
        match self.open.replace(pack.clone()) {
            Some(old) if old.source == pack.source && old.pack == pack.pack => {
                self.open = Some(old)
            }
            Some(old) if old.source == pack.source => {
                self.done.drain(..self.done.len().saturating_sub(most_steps(&old.pack) - 1));
                self.done.push(old.pack.clone());
                self.undone.clear();
            }
            _ => {
                self.done.clear();
                self.undone.clear();
                self.seen = None;
                self.look = None;
            }
        }
    }

    /// Writes `pack`, with `boards` added as levels, to a new file in the saves folder.
    pub(super) fn create(&mut self, pack: Pack, boards: Vec<Source>) {
        let folders = self.folders.clone();
        self.task.start("Making the pack", move || {
            let path = storage::unused_path(&folders.saves, pack.name().unwrap_or("pack"), "ron");
            folders.prepare(&path)?;
            let mut new = StoredPack::new(path.clone(), pack);
            let origins = PackChange::Add(boards).apply(&mut new.pack)?;
            new.write()?;
            Ok((PackResult::Made(OpenPack::new(Some(Source::File(path)), new.pack)), origins))
        });
    }

    pub(super) fn edit(&mut self, edit: PackEdit, drops_comments: bool) {
        let Some(open) = self.open.clone() else { return };
        let base = match edit {
            PackEdit::Change(_) => Some(&open.pack),
            PackEdit::Undo => self.done.last(),
            PackEdit::Redo => self.undone.last(),
        };
        let (Some(mut pack), Some(path)) = (base.cloned(), open.file().map(Path::to_owned)) else {
            return;
        };
        self.look = None;
        self.task.start(format!("Saving {}", storage::file_name(&path)), move || {
            let mut stored = StoredPack::read(&path)?;
            if stored.pack != open.pack {
                return Ok((
                    PackResult::Outdated(OpenPack::new(open.source.clone(), stored.pack)),
                    Vec::new(),
                ));
            }
            if stored.comments.has_others && !drops_comments {
                let question = questions::editing_drops_comments(&path, edit);
                return Ok((PackResult::Tell(Event::Ask(question)), Vec::new()));
            }
            let origins = match edit.clone() {
                PackEdit::Change(change) => change.apply(&mut pack)?,
                PackEdit::Undo | PackEdit::Redo => Vec::new(),
            };
            stored.pack = pack;
            stored.write()?;
            let written = Modification::of(&path);
            let pack = OpenPack::new(open.source.clone(), stored.pack);
            Ok((PackResult::Edited(pack, edit, written), origins))
        });
    }

    /// Adds a board to a pack that need not be open.
    pub(super) fn add_to(&mut self, path: PathBuf, board: Source) {
        self.task.start(format!("Saving {}", storage::file_name(&path)), move || {
            let mut stored = without_comments(StoredPack::read(&path)?, &path)?;
            let origins = PackChange::Add(vec![board]).apply(&mut stored.pack)?;
            stored.write()?;
            Ok((kept_as(stored.pack.levels.len() - 1, &stored.pack, &path), origins))
        });
    }

    /// Adds a puzzle to the pack "My puzzles", which is created when first needed.
    pub(super) fn keep_puzzle(&mut self, board: Board) {
        let folders = self.folders.clone();
        let path = self.folders.saves.join(PUZZLES_FILE);
        self.task.start("Keeping the puzzle", move || {
            folders.prepare(&path)?;
            let mut stored = if path.exists() {
                without_comments(StoredPack::read(&path)?, &path)?
            } else {
                StoredPack::new(path.clone(), Pack { name: PUZZLES_NAME.into(), ..Pack::default() })
            };
            let level = PackLevel { goal: Goal::Puzzle, board };
            let levels = &mut stored.pack.levels;
            let index = levels.iter().position(|known| *known == level).unwrap_or_else(|| {
                levels.push(level);
                levels.len() - 1
            });
            stored.write()?;
            Ok((kept_as(index, &stored.pack, &path), Vec::new()))
        });
    }

    pub(super) fn update(&mut self) -> Vec<Event> {
        if !self.task.is_running() {
            self.follow_the_file();
        }
        match self.task.result() {
            Some(Ok((finished, origins))) => {
                self.finish(finished).into_iter().chain([Event::Added(origins)]).collect()
            }
            Some(Err(error)) => {
                vec![Event::Notice(Notice::error(format!("The pack is not saved. {error}")))]
            }
            None => Vec::new(),
        }
    }

    fn finish(&mut self, finished: PackResult) -> Option<Event> {
        match finished {
            PackResult::Made(pack) => {
                self.show(pack);
                Some(Event::ShowPack(Purpose::Arrange))
            }
            PackResult::Edited(pack, PackEdit::Change(_), written) => {
                self.show(pack);
                self.seen = written;
                None
            }
            PackResult::Edited(pack, edit, written) => {
                self.seen = written;
                let (from, to) = match edit {
                    PackEdit::Undo => (&mut self.done, &mut self.undone),
                    _ => (&mut self.undone, &mut self.done),
                };
                from.pop();
                to.extend(self.open.replace(pack).map(|old| old.pack.clone()));
                None
            }
            PackResult::Outdated(pack) => {
                let text =
                    format!("Something else has changed {}. Look at it, and try again", pack.title);
                self.show(pack);
                Some(Event::Notice(Notice::warning(text)))
            }
            PackResult::Tell(event) => Some(event),
        }
    }

    /// Reloads the pack when its file changes. An unreadable file is reported by the next edit.
    fn follow_the_file(&mut self) {
        if let Some(JobOutcome::Done((seen, pack))) = Job::collect(&mut self.look) {
            self.seen = seen;
            if let Some(pack) = pack {
                self.show(pack);
            }
        }
        if let Some(path) = self.open.as_ref().and_then(|open| open.file()).map(Path::to_owned)
            && self.look.is_none()
            && self.watch.take_change()
        {
            let seen = self.seen;
            self.look = Some(self.jobs.spawn("Looking at the pack", move || look_at(&path, seen)));
        }
    }
}

fn without_comments(stored: StoredPack, path: &Path) -> Result<StoredPack> {
    if stored.comments.has_others {
        return Err(invalid!("adding a level here would drop its comments; edit the pack instead")
            .in_file(path));
    }
    Ok(stored)
}

fn kept_as(index: usize, pack: &Pack, path: &Path) -> PackResult {
    let text = format!("Kept as level {} of {}", index + 1, storage::title_of(pack.name(), path));
    PackResult::Tell(Event::Notice(Notice::done(text)))
}

/// How many undo steps fit in memory. Steps may share no data, so each counts as a whole pack.
pub(super) fn most_steps(pack: &Pack) -> usize {
    (MAX_HISTORY_BYTES / pack.rough_bytes().max(1)).clamp(1, MOST_STEPS)
}

fn look_at(path: &Path, seen: Option<Modification>) -> Result<FileLook> {
    let now = Modification::of(path);
    let stored = (now != seen).then(|| StoredPack::read(path).ok()).flatten();
    Ok((now, stored.map(|stored| OpenPack::new(Some(Source::File(path.into())), stored.pack))))
}
