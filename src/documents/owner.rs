use super::opener::{Arrival, Opener};
use super::outside_changes::{FileChange, OutsideChange, OutsideChanges};
use super::packs::Packs;
use super::recovery_files::RecoveryFiles;
use super::saver::Saver;
use super::{
    DocumentRequest, Event, Output, Purpose, Question, Quit, Save, Tabs, opening, questions,
};
use crate::editor::{Document, Edit, Tab, TabId};
use crate::error::Result;
use crate::formats::Format;
use crate::job::{Job, JobOutcome, Jobs, Task};
use crate::limits::MAX_HISTORY_BYTES;
use crate::notice::Notice;
use crate::storage::{Folders, LastTabs, Listing, Source, file_name, name_for_a_copy};

/// A copy of a tab that a background job has changed, and that replaces the tab.
enum ChangedTab {
    Edited(Tab),
    Reloaded { tab: TabId, name: String, result: Result<Tab> },
}

/// Owns the tabs: which are open, and what changes them. It hands opening, saving, packs and
/// recovery to parts of their own.
pub struct Documents {
    pub tabs: Tabs,
    pub packs: Packs,
    opener: Opener,
    saver: Saver,
    task: Task<ChangedTab>,
    outside_changes: OutsideChanges,
    recovery_files: RecoveryFiles,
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
            opener: Opener::new(jobs, folders),
            saver: Saver::new(jobs, folders),
            task: Task::new(jobs),
            outside_changes: OutsideChanges::new(jobs),
            recovery_files: RecoveryFiles::start(jobs, &folders.recovery),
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

    /// Opens a copy in a new tab, under a name that no tab and no entry of `listing` has.
    pub fn duplicate_the_active_board(&mut self, listing: &Listing) {
        let Some(tab) = self.tabs.active() else { return };
        let is_taken = |name: &str| {
            self.tabs.all().iter().any(|tab| tab.document.title() == name)
                || listing.entries().any(|entry| entry.title == name)
        };
        let mut board = tab.board().clone();
        board.set_name(&name_for_a_copy(&tab.document.title(), is_taken));
        self.add(Document::unsaved(board));
    }

    /// The next request must wait until the work that this one starts has been collected.
    pub fn handle(&mut self, request: DocumentRequest) {
        match request {
            DocumentRequest::Open(path, hints) => self.opener.open(path, hints, &self.tabs),
            DocumentRequest::Import { file, hints, is_accepted } => {
                self.opener.import(file, hints, is_accepted)
            }
            DocumentRequest::Use(source, purpose) => self.opener.load(source, purpose, &self.tabs),
            DocumentRequest::Show(chosen) => self.opener.edit(*chosen, &self.tabs),
            DocumentRequest::Generate { recipe, name } => self.opener.generate(recipe, name),
            DocumentRequest::Add(document) => self.add(*document),
            DocumentRequest::Activate(id) => self.activate(id),
            DocumentRequest::Edit(id, edit) => self.edit(id, edit),
            DocumentRequest::Float(id, tiles) => {
                if let Some(tab) = self.tabs.get_mut(id) {
                    tab.float(*tiles);
                }
            }

            DocumentRequest::Save(save) => {
                self.events.extend(self.saver.save(save, &mut self.tabs))
            }
            DocumentRequest::SaveAs(save) => self.events.extend(self.saver.ask_for_file(
                save.tab,
                Format::Ron,
                Output::Board(save),
                &self.tabs,
            )),
            DocumentRequest::Export(id, format, style) => {
                let output = Output::Export(id, format, style);
                self.events.extend(self.saver.ask_for_file(id, format, output, &self.tabs));
            }
            DocumentRequest::SaveGame(title, game) => {
                let suggestion = self.saver.suggestion(&format!("{title} game"), Format::Ron);
                self.events.push(Event::AskForFile { output: Output::Game(game), suggestion });
            }
            DocumentRequest::ExportPictures(title, sources, style) => {
                let suggestion = self.saver.suggestion(&title, Format::Png);
                self.events.push(Event::AskForFile {
                    output: Output::Pictures(sources, style),
                    suggestion,
                });
            }
            DocumentRequest::Write(output, path) => self.saver.write(output, path, &mut self.tabs),
            DocumentRequest::Rename { path, name, drops_comments } => {
                self.saver.rename(path, name, drops_comments)
            }

            DocumentRequest::ShowPack(pack) => match pack.source.clone() {
                Some(source) if self.packs.open().is_none_or(|open| open.source != pack.source) => {
                    self.opener.load(source, Purpose::Ride, &self.tabs)
                }
                Some(_) => self.events.push(Event::ShowPack(Purpose::Ride)),
                None => self.take_in(Arrival::Pack(pack, Purpose::Ride)),
            },
            DocumentRequest::NewPack(pack, boards) => self.packs.create(pack, boards),
            DocumentRequest::EditPack { edit, drops_comments } => {
                self.packs.edit(edit, drops_comments)
            }
            DocumentRequest::AddToPack(path, board) => self.packs.add_to(path, board),
            DocumentRequest::KeepPuzzle(board) => self.packs.keep_puzzle(*board),

            DocumentRequest::Reload(id) => self.reload(id),
            DocumentRequest::KeepMine(id, now) => {
                self.tabs.change(id, |document| document.supersede(now))
            }
            DocumentRequest::Recover => {
                self.recovery_files.recover_into(&mut self.tabs);
                self.events.push(Event::ShowTab { is_new: true });
            }
            DocumentRequest::DiscardLostWork => self.recovery_files.discard_lost(),

            DocumentRequest::Close(id) => self.close(id),
            DocumentRequest::Discard(id) => self.tabs.close(id),
            DocumentRequest::Quit(quit) => self.quit(quit),
        }
    }

    /// Collects the results of background work, and returns the events since the last call.
    pub fn update(&mut self) -> Vec<Event> {
        for arrival in self.opener.collect() {
            self.take_in(arrival);
        }
        if let Some(next) = self.saver.collect(&mut self.tabs, &mut self.events) {
            self.handle(next);
        }
        match self.task.result() {
            Some(Ok(changed)) => self.replace(changed),
            Some(Err(error)) => self.tell(Notice::error(error)),
            None => {}
        }
        // These steps wait for running jobs, which may be about to replace a tab or its file.
        if !self.task.is_running() && !self.saver.is_running() && !self.has_quit {
            if let Some(JobOutcome::Done((documents, warnings))) = Job::collect(&mut self.reopening)
            {
                self.tabs.reopen(documents, self.was_active.as_ref());
                self.events.extend(warnings.into_iter().map(Event::Notice));
            }
            while !self.task.is_running()
                && let Some(change) = self.outside_changes.next(&self.tabs)
            {
                self.notice(change);
            }
            self.events.extend(self.recovery_files.events());
            self.recovery_files.keep(self.tabs.all());
        }
        if self.tabs.active_mut().is_some_and(|tab| tab.document.take_has_forgotten()) {
            let most = MAX_HISTORY_BYTES >> 20;
            self.tell(Notice::warning(format!(
                "The history keeps {most} MiB, so its oldest steps can no longer be undone"
            )));
        }
        if self.events.iter().any(|event| matches!(event, Event::UsedFile(_))) {
            self.packs.look_again();
        }
        self.events.extend(self.packs.update());
        std::mem::take(&mut self.events)
    }

    fn take_in(&mut self, arrival: Arrival) {
        match arrival {
            Arrival::NewTab(document) => self.add(document),
            Arrival::OpenTab(id) => self.activate(id),
            Arrival::Level { document, is_repeated } => {
                match self.tabs.on_level(document.origin(), is_repeated) {
                    Some(tab) => self.activate(tab.id),
                    None => self.add(document),
                }
            }
            Arrival::Pack(pack, purpose) => {
                self.packs.show(pack);
                self.events.push(Event::ShowPack(purpose));
            }
            Arrival::Tell(event) => self.events.push(event),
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
                copy.perform(&edit).map(|()| ChangedTab::Edited(copy))
            });
        } else if let Err(error) = tab.perform(&edit) {
            self.tell(Notice::error(error));
        }
    }

    fn notice(&mut self, OutsideChange { tab, path, change }: OutsideChange) {
        let has_edits = |tab: &Tab| tab.document.is_modified() || tab.drag_extent().is_some();
        match change {
            FileChange::Rewritten(now) if self.tabs.get(tab).is_some_and(has_edits) => {
                self.events.push(Event::Ask(questions::outside_change(tab, &path, now)))
            }
            FileChange::Rewritten(_) => self.reload(tab),
            FileChange::Lost => {
                self.tabs.change(tab, Document::mark_unsaved);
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
            Ok(ChangedTab::Reloaded { tab: id, name, result: opening::reload(copy, &path) })
        });
    }

    fn close(&mut self, id: TabId) {
        match self.tabs.get(id).filter(|tab| tab.document.is_modified()).map(questions::closing) {
            Some(question) => self.ask_about(id, question),
            None => self.tabs.close(id),
        }
    }

    /// Quitting closes no tab, so cancelling at a later question loses nothing.
    fn quit(&mut self, quit: Quit) {
        let is_at_risk =
            |tab: &&Tab| tab.document.is_modified() && !quit.given_up.contains(&tab.id);
        match Vec::from_iter(self.tabs.all().iter().filter(is_at_risk))[..] {
            [] => {
                self.has_quit = true;
                self.recovery_files.keep(&[]);
                self.recovery_files.flush();
                self.events.push(Event::MayQuit);
            }
            [first, ..] if quit.saves_all => {
                let id = first.id;
                self.activate(id);
                self.handle(DocumentRequest::Save(
                    Save::of(id).followed_by(DocumentRequest::Quit(quit)),
                ));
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

    fn replace(&mut self, changed: ChangedTab) {
        let copy = match changed {
            ChangedTab::Edited(copy) => copy,
            ChangedTab::Reloaded { tab, name, result: Ok(copy) } => {
                self.tell(
                    Notice::done(format!("Reloaded {name}, which has changed"))
                        .about(tab.subject()),
                );
                copy
            }
            ChangedTab::Reloaded { tab, result: Err(error), .. } => {
                // The tab now has the only copy of its board.
                self.tabs.change(tab, Document::mark_unsaved);
                return self.tell(Notice::error(error).about(tab.subject()));
            }
        };
        if let Some(tab) = self.tabs.get_mut(copy.id) {
            *tab = copy;
        }
    }

    fn tell(&mut self, notice: Notice) {
        self.events.push(Event::Notice(notice));
    }
}
