//! Saves, exports and renames in the background, and updates the tabs afterwards.

use std::path::{Path, PathBuf};

use super::saving::{self, Renamed, Saved, Written};
use super::{DocumentRequest, Event, Output, Save, Tabs};
use crate::editor::{Document, Edit, Operation, Origin, TabId};
use crate::error::{Error, Result};
use crate::formats::{self, Format};
use crate::job::{Jobs, Task};
use crate::model::{Board, Details};
use crate::notice::Notice;
use crate::storage::{self, Folders, file_name, folder_of, is_same_file};

enum SaveResult {
    Board(TabId, Result<Written<Saved>>),
    Renamed(Written<Renamed>),
    Other(Vec<Notice>),
}

pub struct Saver {
    folders: Folders,
    task: Task<SaveResult>,
}

impl Saver {
    pub fn new(jobs: &Jobs, folders: &Folders) -> Self {
        Self { folders: folders.clone(), task: Task::new(jobs) }
    }

    pub fn is_running(&self) -> bool {
        self.task.is_running()
    }

    /// Starts the save, or returns an event that asks for a file if the board has none.
    pub fn save(&mut self, save: Save, tabs: &mut Tabs) -> Option<Event> {
        match tabs.get(save.tab)?.document.origin().clone() {
            Origin::File(path, _) => self.write(Output::Board(save), path, tabs),
            Origin::Level(level) => {
                self.start_save(save, file_name(&level.pack), tabs, |board, _, save| {
                    saving::save_level(board, level, save)
                })
            }
            _ => return self.ask_for_file(save.tab, Format::Ron, Output::Board(save), tabs),
        }
        None
    }

    /// Suggests an unused name beside the board's own file, or else in the saves folder.
    pub fn ask_for_file(
        &self,
        id: TabId,
        format: Format,
        output: Output,
        tabs: &Tabs,
    ) -> Option<Event> {
        let document = &tabs.get(id)?.document;
        let folder =
            document.file().and_then(|(file, _)| file.parent()).unwrap_or(&self.folders.saves);
        let suggestion = storage::unused_path(folder, &document.title(), format.extension());
        Some(Event::AskForFile { output, suggestion })
    }

    pub fn suggestion(&self, title: &str, format: Format) -> PathBuf {
        storage::unused_path(&self.folders.saves, title, format.extension())
    }

    pub fn write(&mut self, output: Output, path: PathBuf, tabs: &mut Tabs) {
        let (folders, name) = (self.folders.clone(), file_name(&path));
        match output {
            Output::Board(save) => self.start_save(save, name, tabs, move |board, origin, save| {
                folders.prepare(&path).and_then(|()| saving::save(board, origin, path, save))
            }),
            Output::Game(game) => self.task.start(format!("Saving {name}"), move || {
                let saved = folders
                    .prepare(&path)
                    .and_then(|()| storage::write(&path, &formats::write_game(&game)?));
                let notice =
                    saved.map_or_else(Notice::error, |()| Notice::done(format!("Saved {name}")));
                Ok(SaveResult::Other(vec![notice.about("the saved game")]))
            }),
            Output::Pictures(sources, style) => {
                self.task.start(format!("Exporting {name}"), move || {
                    folders.prepare(&path)?;
                    Ok(SaveResult::Other(vec![Notice::done(saving::export_pictures(
                        &sources, &path, style,
                    )?)]))
                })
            }
            Output::Export(id, format, style) => {
                let Some(board) = tabs.get(id).map(|tab| tab.board().clone()) else { return };
                self.task.start(format!("Exporting {name}"), move || {
                    let exported = folders
                        .prepare(&path)
                        .and_then(|()| storage::export(&board, &path, format, style));
                    let (notice, losses) = match exported {
                        Ok(losses) => (Notice::done(format!("Exported {name}")), losses),
                        Err(error) => (Notice::error(error), Vec::new()),
                    };
                    let losses =
                        losses.iter().map(|loss| Notice::warning(format!("Note that {loss}")));
                    Ok(SaveResult::Other(
                        [notice.about(path.display())].into_iter().chain(losses).collect(),
                    ))
                });
            }
        }
    }

    fn start_save(
        &mut self,
        save: Save,
        name: String,
        tabs: &mut Tabs,
        write: impl FnOnce(Board, &Origin, Save) -> Result<Written<Saved>> + Send + 'static,
    ) {
        let Some(tab) = tabs.get_mut(save.tab) else { return };
        let released = tab.perform(&Edit::Release);
        let id = tab.id;
        let board = tab.board().clone();
        let origin = tab.document.origin().clone();
        let write =
            move || Ok(SaveResult::Board(id, released.and_then(|()| write(board, &origin, save))));
        self.task.start(format!("Saving {name}"), write);
    }

    pub fn rename(&mut self, path: PathBuf, name: String, drops_comments: bool) {
        let title = format!("Renaming {}", file_name(&path));
        self.task.start(title, move || {
            saving::rename(path, name, drops_comments).map(SaveResult::Renamed)
        });
    }

    /// Collects a finished write, and returns the request that was waiting for the save.
    pub fn collect(&mut self, tabs: &mut Tabs, events: &mut Vec<Event>) -> Option<DocumentRequest> {
        match self.task.result()? {
            Ok(SaveResult::Board(_, Ok(Written::Yes(Saved { save, path, origin })))) => {
                if let Some(other) = tabs.on_file(&path).filter(|tab| tab.id != save.tab) {
                    tabs.change(other.id, Document::detach);
                }
                tabs.change(save.tab, |document| document.mark_saved(origin));
                let notice = Notice::done(format!("Saved {}", file_name(&path)));
                events.extend([
                    Event::Notice(notice.about(save.tab.subject())),
                    Event::UsedFile(path),
                ]);
                return save.then.map(|next| *next);
            }
            Ok(SaveResult::Board(tab, Err(error))) => events.push(not_saved(tab, &error)),
            Ok(SaveResult::Renamed(Written::Yes(renamed))) => {
                events.push(Event::Moved(renamed.path.clone(), renamed.new_path.clone()));
                let failure = follow_renaming(renamed, tabs).err();
                events.extend(failure.map(Notice::error).map(Event::Notice));
            }
            Ok(
                SaveResult::Board(_, Ok(Written::NotYet(question)))
                | SaveResult::Renamed(Written::NotYet(question)),
            ) => events.push(Event::Ask(question)),
            Ok(SaveResult::Other(notices)) => events.extend(notices.into_iter().map(Event::Notice)),
            Err(error) => events.push(Event::Notice(Notice::error(error))),
        }
        None
    }
}

fn not_saved(tab: TabId, error: &Error) -> Event {
    Event::Notice(Notice::error(format!("The board is not saved. {error}")).about(tab.subject()))
}

/// The tab of a renamed file takes its new name and its new path.
fn follow_renaming(
    Renamed { path, new_path, name, before, after }: Renamed,
    tabs: &mut Tabs,
) -> Result<()> {
    let was_there = |file: &Path| {
        let is_there =
            file.file_name() == path.file_name() && is_same_file(folder_of(file), folder_of(&path));
        is_there || is_same_file(file, &new_path)
    };
    let tab =
        tabs.all().iter().find(|tab| tab.document.file().is_some_and(|(file, _)| was_there(file)));
    let Some(tab) = tab.map(|tab| tab.id).and_then(|id| tabs.get_mut(id)) else { return Ok(()) };
    let was_saved = !tab.document.is_modified();
    let known = tab.document.file().map(|(_, known)| known);
    let details = Details { name: name.into(), ..tab.board().details.clone() };
    tab.perform(&Operation::Describe(details).into())?;
    // If the file had changed outside before the renaming, the old fingerprint keeps that visible.
    let known = known.filter(|&known| known != before).unwrap_or(after);
    tab.document.mark_saved(Origin::File(new_path, known));
    if !was_saved {
        tab.document.mark_unsaved();
    }
    Ok(())
}
