use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::backups::Backups;
use super::opening::{self, Opened};
use super::outside_changes::{FileChange, OutsideChange, OutsideChanges};
use super::packs::Packs;
use super::saving::{self, Renamed, Saved, Written};
use super::{
    ChosenBoard, Event, OpenPack, Output, Purpose, Question, Quit, Request, Save, Tabs, questions,
};
use crate::editor::{Document, Edit, LevelOrigin, Operation, Origin, Tab, TabId};
use crate::error::{Error, Result};
use crate::formats::{Content, Format, Hints, PictureStyle};
use crate::job::{Job, Jobs, Outcome, Task};
use crate::limits::MAX_HISTORY_BYTES;
use crate::model::{Board, Details};
use crate::notice::Notice;
use crate::rules::Game;
use crate::storage::{self, Folders, LastTabs, RawFile, Source, file_name};

/// What comes back from the background. Until it does, no tab has changed.
enum Finished {
    Opened(Opened),
    Board(ChosenBoard, Purpose),
    Game(String, Box<Game>),
    Pack(Arc<OpenPack>, Purpose),
    Level { origin: Origin, board: Board, is_repeated: bool },
    Made(Document),
    Edited(Tab),
    Reloaded { tab: TabId, name: String, result: Result<Tab> },
    Saved { tab: TabId, result: Result<Written<Saved>> },
    Renamed(Written<Renamed>),
    Exported { path: PathBuf, result: Result<Vec<String>> },
}

/// Owns the open boards and the open pack: opening, saving, closing, outside changes and recovery.
pub struct Documents {
    pub tabs: Tabs,
    pub packs: Packs,
    folders: Folders,
    task: Task<Finished>,
    outside_changes: OutsideChanges,
    backups: Backups,
    reopening: Option<Job<(Vec<Document>, Vec<Notice>)>>,
    was_active: Option<Source>,
    has_quit: bool,
    events: Vec<Event>,
}

impl Documents {
    /// Begins to reopen `last`, and to look for work that a crash left behind.
    pub fn start(jobs: &Jobs, folders: &Folders, last: &LastTabs) -> Self {
        let sources = last.open.clone();
        Self {
            tabs: Tabs::default(),
            packs: Packs::new(jobs, folders),
            folders: folders.clone(),
            task: Task::new(jobs),
            outside_changes: OutsideChanges::new(jobs),
            backups: Backups::start(jobs, &folders.recovery),
            reopening: Some(
                jobs.spawn("Reopening the last boards", move || Ok(opening::reopen(&sources))),
            ),
            was_active: last.active.clone(),
            has_quit: false,
            events: Vec::new(),
        }
    }

    /// What the next start should open. `None` until the last run's tabs are back.
    pub fn last_tabs(&self) -> Option<LastTabs> {
        self.reopening.is_none().then(|| self.tabs.sources())
    }

    pub fn has_unsaved_work(&self) -> bool {
        !self.has_quit && self.tabs.all().iter().any(|tab| tab.document.is_modified())
    }

    pub fn look_at_the_disk(&self) {
        self.outside_changes.look_again();
        self.packs.look_again();
    }

    /// The next request must wait until the work that this one starts has been collected.
    pub fn handle(&mut self, request: Request) {
        match request {
            Request::Open(path, hints) => self.open(path, hints),
            Request::Import { file, hints, is_accepted } => {
                self.task.start("Reading the map", move || {
                    opening::open(file, hints, is_accepted).map(Finished::Opened)
                });
            }
            Request::Use(source, purpose) => self.load(source, purpose),
            Request::Show(chosen) => self.show(*chosen),
            Request::Add(document) => self.add(*document),
            Request::Generate { recipe, name } => {
                self.task.start("Generating the board", move || {
                    let mut board = recipe.generate()?;
                    if !name.is_empty() {
                        board.set_name(&name);
                    }
                    Ok(Finished::Made(Document::unsaved(board)))
                })
            }
            Request::Activate(id) => self.activate(id),
            Request::Edit(id, edit) => self.edit(id, edit),
            Request::Float(id, tiles) => {
                if let Some(tab) = self.tabs.get_mut(id) {
                    tab.float(*tiles);
                }
            }

            Request::Save(save) => {
                match self.tabs.get(save.tab).map(|tab| tab.document.origin().clone()) {
                    Some(Origin::File(path, _)) => self.save_board(save, path),
                    Some(Origin::Level(level)) => {
                        self.save(save, file_name(&level.pack), |board, _, save| {
                            saving::save_level(board, level, save)
                        })
                    }
                    _ => self.handle(Request::SaveAs(save)),
                }
            }
            Request::SaveAs(save) => self.ask_for_file(save.tab, Format::Ron, Output::Board(save)),
            Request::Export(id, format, style) => {
                self.ask_for_file(id, format, Output::Export(id, format, style))
            }
            Request::Write(Output::Board(save), path) => self.save_board(save, path),
            Request::Write(Output::Export(id, format, style), path) => {
                self.export(id, format, style, path)
            }
            Request::Rename { path, name, drops_comments } => {
                let title = format!("Renaming {}", file_name(&path));
                self.task.start(title, move || {
                    saving::rename(path, name, drops_comments).map(Finished::Renamed)
                });
            }

            Request::ShowPack(pack) => match pack.source.clone() {
                Some(source) if self.packs.open().is_none_or(|open| open.source != pack.source) => {
                    self.load(source, Purpose::Ride)
                }
                Some(_) => self.events.push(Event::ShowPack(Purpose::Ride)),
                None => self.finish(Finished::Pack(pack, Purpose::Ride)),
            },
            Request::NewPack(pack, boards) => self.packs.create(pack, boards),
            Request::EditPack { edit, drops_comments } => self.packs.edit(edit, drops_comments),
            Request::KeepPuzzle(board) => self.packs.keep_puzzle(*board),

            Request::Reload(id) => self.reload(id),
            Request::KeepMine(id, now) => self.change(id, |document| document.supersede(now)),
            Request::Recover => {
                self.backups.recover_into(&mut self.tabs);
                self.events.push(Event::ShowTab { is_new: true });
            }
            Request::DiscardLostWork => self.backups.discard_lost(),

            Request::Close(id) => self.close(id),
            Request::Discard(id) => self.tabs.close(id),
            Request::Quit(quit) => self.quit(quit),
        }
    }

    /// Takes in what has happened in the background, and returns all that there is to tell.
    pub fn update(&mut self) -> Vec<Event> {
        match self.task.collect() {
            Some(Outcome::Done(finished)) => self.finish(finished),
            Some(Outcome::Failed(error)) => self.tell(Notice::error(error)),
            Some(Outcome::Cancelled) | None => {}
        }
        // Work under way may be about to replace a tab or its file.
        if !self.task.is_running() && !self.has_quit {
            if let Some(Outcome::Done((documents, warnings))) = Job::collect(&mut self.reopening) {
                self.tabs.reopen(documents, self.was_active.as_ref());
                self.events.extend(warnings.into_iter().map(Event::Notice));
            }
            while !self.task.is_running()
                && let Some(change) = self.outside_changes.next(&self.tabs)
            {
                self.notice(change);
            }
            self.events.extend(self.backups.events());
            self.backups.keep(self.tabs.all());
        }
        if self.tabs.active_mut().is_some_and(|tab| tab.document.take_has_forgotten()) {
            let most = MAX_HISTORY_BYTES >> 20;
            self.tell(Notice::warning(format!(
                "The history keeps {most} MiB, so its oldest steps can no longer be undone"
            )));
        }
        self.events.extend(self.packs.update());
        std::mem::take(&mut self.events)
    }

    fn finish(&mut self, finished: Finished) {
        match finished {
            Finished::Opened(Opened::File { path, content, origin, is_unsaved, warnings }) => {
                self.events.extend(warnings.into_iter().map(Notice::warning).map(Event::Notice));
                match content {
                    Content::Board(board) => {
                        let mut document = Document::new(board, origin);
                        if is_unsaved {
                            document.mark_unsaved();
                        }
                        self.add(document);
                    }
                    Content::Game(game) => {
                        let title = storage::title_of(
                            game.round.board().name(),
                            path.as_deref().unwrap_or(Path::new("Game")),
                        );
                        self.events.push(Event::Resume(title, game));
                    }
                    Content::Pack(pack) => {
                        let source = matches!(origin, Origin::File(..))
                            .then(|| path.clone())
                            .flatten()
                            .map(Source::File);
                        let open =
                            || Ok(Finished::Pack(OpenPack::new(source, pack), Purpose::Ride));
                        self.task.start("Opening the pack", open);
                    }
                }
                self.events.extend(path.map(Event::UsedFile));
            }
            Finished::Opened(Opened::Foreign(file, hints)) => {
                self.events.push(Event::AskForLegend(file, hints))
            }
            Finished::Board(chosen, purpose) => self.offer(chosen, purpose),
            Finished::Game(title, game) => self.events.push(Event::Resume(title, game)),
            Finished::Pack(pack, purpose) => {
                self.packs.show(pack);
                self.events.push(Event::ShowPack(purpose));
            }
            Finished::Level { origin, board, is_repeated } => {
                match self.tabs.on_level(&origin, is_repeated) {
                    Some(tab) => self.activate(tab.id),
                    None => self.add(Document::new(board, origin)),
                }
            }
            Finished::Made(document) => self.add(document),
            Finished::Edited(tab) => self.replace(tab),
            Finished::Reloaded { name, result: Ok(tab), .. } => {
                self.tell(
                    Notice::done(format!("Reloaded {name}, which has changed"))
                        .about(file_of(tab.id)),
                );
                self.replace(tab);
            }
            Finished::Reloaded { tab, result: Err(error), .. } => {
                // The tab now has the only copy of its board.
                self.change(tab, Document::mark_unsaved);
                self.tell(Notice::error(error).about(file_of(tab)));
            }
            Finished::Saved { result: Ok(Written::Yes(saved)), .. } => self.saved(saved),
            Finished::Saved { tab, result: Err(error) } => self.not_saved(tab, &error),
            Finished::Renamed(Written::Yes(renamed)) => self.renamed(renamed),
            Finished::Opened(Opened::Unclear(question))
            | Finished::Saved { result: Ok(Written::NotYet(question)), .. }
            | Finished::Renamed(Written::NotYet(question)) => {
                self.events.push(Event::Ask(question))
            }
            Finished::Exported { path, result: Ok(losses) } => {
                self.tell(
                    Notice::done(format!("Exported {}", file_name(&path))).about(path.display()),
                );
                for loss in losses {
                    self.tell(Notice::warning(format!("Note that {loss}")));
                }
            }
            Finished::Exported { path, result: Err(error) } => {
                self.tell(Notice::error(error).about(path.display()))
            }
        }
    }

    fn open(&mut self, path: PathBuf, hints: Hints) {
        let path = std::path::absolute(&path).unwrap_or(path);
        if let Some(tab) = self.tabs.on_file(&path) {
            return self.activate(tab.id);
        }
        let title = format!("Opening {}", file_name(&path));
        self.task.start(title, move || {
            opening::open(RawFile::read(&path)?, hints, false).map(Finished::Opened)
        });
    }

    fn load(&mut self, source: Source, purpose: Purpose) {
        if let Some(tab) = source.file().and_then(|path| self.tabs.on_file(path)) {
            return self.offer(ChosenBoard::of(tab), purpose);
        }
        let name = match (&source, purpose) {
            (Source::File(path), Purpose::Edit) => {
                return self.open(path.clone(), Hints::default());
            }
            (Source::File(path), _) => file_name(path),
            (Source::BuiltIn(name), _) => name.clone(),
        };
        self.task.start(format!("Opening {name}"), move || {
            let content = source.load()?;
            let title = source.file().map_or(name, |path| storage::title_of(content.name(), path));
            Ok(match content {
                Content::Board(board) => {
                    let file = source.file().map(Path::to_owned);
                    Finished::Board(ChosenBoard { file, ..ChosenBoard::new(title, board) }, purpose)
                }
                Content::Game(game) => Finished::Game(title, game),
                Content::Pack(pack) => Finished::Pack(OpenPack::new(Some(source), pack), purpose),
            })
        });
    }

    fn offer(&mut self, chosen: ChosenBoard, purpose: Purpose) {
        match purpose {
            Purpose::Edit | Purpose::Arrange => self.show(chosen),
            Purpose::Watch => self.events.push(Event::Watch(Box::new(chosen))),
            Purpose::Explore => self.events.push(Event::Explore(Box::new(chosen))),
            Purpose::Ride | Purpose::Continue | Purpose::Play(_) => {
                self.events.push(Event::Ride(Box::new(chosen)))
            }
        }
    }

    fn show(&mut self, ChosenBoard { board, tab, file, level, .. }: ChosenBoard) {
        if let Some((path, level)) =
            level.and_then(|level| Some((level.pack.file()?.to_owned(), level)))
        {
            return self.task.start("Opening the level", move || {
                let origin = Origin::Level(LevelOrigin::new(&path, level.index(), &board)?);
                let alike = level.pack.pack.levels.iter().filter(|other| other.board == board);
                Ok(Finished::Level { origin, is_repeated: alike.count() > 1, board })
            });
        }
        let own = tab.and_then(|id| self.tabs.get(id));
        let alike = self.tabs.all().iter().find(|tab| file.is_none() && *tab.board() == board);
        match (own.or(alike), file) {
            (Some(tab), _) => self.activate(tab.id),
            (None, Some(path)) => self.open(path, Hints::default()),
            (None, None) => {
                let is_built_in = storage::built_in_boards().contains(&board);
                let origin = if is_built_in {
                    Origin::BuiltIn(board.details.name.to_string())
                } else {
                    Origin::Nowhere
                };
                self.add(Document::new(board, origin));
            }
        }
    }

    fn add(&mut self, document: Document) {
        self.tabs.open(document);
        self.events.push(Event::ShowTab { is_new: true });
    }

    fn activate(&mut self, id: TabId) {
        self.tabs.activate(id);
        self.events.push(Event::ShowTab { is_new: false });
    }

    fn edit(&mut self, id: TabId, edit: Edit) {
        let Some(tab) = self.tabs.get_mut(id) else { return };
        if tab.is_slow_to(&edit) {
            let mut copy = tab.copy_for_job();
            self.task.start("Changing the board", move || {
                copy.perform(&edit).map(|()| Finished::Edited(copy))
            });
        } else if let Err(error) = tab.perform(&edit) {
            self.tell(Notice::error(error));
        }
    }

    fn ask_for_file(&mut self, id: TabId, format: Format, output: Output) {
        if let Some(tab) = self.tabs.get(id) {
            let suggestion = saving::suggestion(&tab.document, &self.folders.saves, format);
            self.events.push(Event::AskForFile { output, suggestion });
        }
    }

    fn save_board(&mut self, save: Save, path: PathBuf) {
        let folders = self.folders.clone();
        self.save(save, file_name(&path), move |board, origin, save| {
            folders.prepare(&path).and_then(|()| saving::save(board, origin, path, save))
        });
    }

    fn save(
        &mut self,
        save: Save,
        name: String,
        write: impl FnOnce(Board, &Origin, Save) -> Result<Written<Saved>> + Send + 'static,
    ) {
        let Some(tab) = self.tabs.get_mut(save.tab) else { return };
        if let Err(error) = tab.perform(&Edit::Release) {
            return self.not_saved(save.tab, &error);
        }
        let (tab, board, origin) = (tab.id, tab.board().clone(), tab.document.origin().clone());
        let write = move || Ok(Finished::Saved { tab, result: write(board, &origin, save) });
        self.task.start(format!("Saving {name}"), write);
    }

    fn saved(&mut self, Saved { save, path, origin }: Saved) {
        if let Some(other) = self.tabs.on_file(&path).filter(|tab| tab.id != save.tab) {
            self.change(other.id, Document::detach);
        }
        self.change(save.tab, |document| document.mark_saved(origin));
        self.packs.look_again();
        self.tell(Notice::done(format!("Saved {}", file_name(&path))).about(file_of(save.tab)));
        self.events.push(Event::UsedFile(path));
        if let Some(next) = save.then {
            self.handle(*next);
        }
    }

    fn not_saved(&mut self, tab: TabId, error: &Error) {
        self.tell(Notice::error(format!("The board is not saved. {error}")).about(file_of(tab)));
    }

    fn export(&mut self, id: TabId, format: Format, style: PictureStyle, path: PathBuf) {
        let Some(board) = self.tabs.get(id).map(|tab| tab.board().clone()) else { return };
        let folders = self.folders.clone();
        self.task.start(format!("Exporting {}", file_name(&path)), move || {
            let result =
                folders.prepare(&path).and_then(|()| storage::export(&board, &path, format, style));
            Ok(Finished::Exported { path, result })
        });
    }

    /// An edited tab on a renamed file takes the name too. One without edits is reloaded.
    fn renamed(&mut self, Renamed { path, name, before, after }: Renamed) {
        let Some(tab) = self.tabs.on_file(&path).filter(|tab| tab.document.is_modified()) else {
            return;
        };
        let (id, details) = (tab.id, Details { name: name.into(), ..tab.board().details.clone() });
        // An outside change from before the renaming is still to be asked about.
        if tab.document.file().is_some_and(|(_, known)| known == before) {
            self.change(id, |document| document.supersede(after));
        }
        self.edit(id, Edit::Apply(Operation::Describe(details)));
    }

    fn notice(&mut self, OutsideChange { tab, path, change }: OutsideChange) {
        let has_edits = |tab: &Tab| tab.document.is_modified() || tab.drag_extent().is_some();
        match change {
            FileChange::Rewritten(now) if self.tabs.get(tab).is_some_and(has_edits) => {
                self.events.push(Event::Ask(questions::outside_change(tab, &path, now)))
            }
            FileChange::Rewritten(_) => self.reload(tab),
            FileChange::Lost => {
                self.change(tab, Document::mark_unsaved);
                let name = file_name(&path);
                self.tell(Notice::warning(if path.is_file() {
                    format!("{name} no longer holds a board that is open, so that is now unsaved")
                } else {
                    format!("{name} is gone, so its open board is now unsaved")
                }));
            }
        }
    }

    fn reload(&mut self, id: TabId) {
        let Some(tab) = self.tabs.get_mut(id) else { return };
        let Some(path) = tab.document.file().map(|(path, _)| path.to_owned()) else { return };
        let (copy, name) = (tab.copy_for_job(), file_name(&path));
        self.task.start(format!("Reloading {name}"), move || {
            Ok(Finished::Reloaded { tab: id, name, result: opening::reload(copy, &path) })
        });
    }

    fn close(&mut self, id: TabId) {
        match self.tabs.get(id).filter(|tab| tab.document.is_modified()).map(questions::closing) {
            Some(question) => self.ask_about(id, question),
            None => self.tabs.close(id),
        }
    }

    /// No tab is closed on the way, so cancelling at a later question loses nothing.
    fn quit(&mut self, quit: Quit) {
        let is_at_risk =
            |tab: &&Tab| tab.document.is_modified() && !quit.given_up.contains(&tab.id);
        match Vec::from_iter(self.tabs.all().iter().filter(is_at_risk))[..] {
            [] => {
                self.has_quit = true;
                self.backups.keep(&[]);
                self.backups.flush();
                self.events.push(Event::MayQuit);
            }
            [first, ..] if quit.saves_all => {
                let id = first.id;
                self.activate(id);
                self.handle(Request::Save(Save::of(id).followed_by(Request::Quit(quit))));
            }
            [first, ref others @ ..] => {
                self.ask_about(first.id, questions::quitting(first, others.len(), quit))
            }
        }
    }

    fn ask_about(&mut self, id: TabId, question: Question) {
        self.activate(id);
        self.events.push(Event::Ask(question));
    }

    fn change(&mut self, id: TabId, change: impl FnOnce(&mut Document)) {
        if let Some(tab) = self.tabs.get_mut(id) {
            change(&mut tab.document);
        }
    }

    fn replace(&mut self, copy: Tab) {
        if let Some(tab) = self.tabs.get_mut(copy.id) {
            *tab = copy;
        }
    }

    fn tell(&mut self, notice: Notice) {
        self.events.push(Event::Notice(notice));
    }
}

/// The subject of notices about a tab's file, under whichever name it is saved.
fn file_of(tab: TabId) -> String {
    format!("the file of tab {}", tab.0)
}
