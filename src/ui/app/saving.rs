//! Saving, exporting, and closing without losing anything.

use std::path::{Path, PathBuf};

use egui::ViewportCommand;

use super::App;
use super::opening::file_name;
use crate::editor::{Edit, Origin};
use crate::error::{Result, invalid};
use crate::storage::{self, Staged};
use crate::ui::action::{Action, AfterSave, Output, TabSave, View};
use crate::ui::command::AppCommand;
use crate::ui::dialogs::{Question, SaveFile};

impl App {
    pub(super) fn save(&mut self, save: TabSave) -> Result<()> {
        let Some(tab) = self.editor.workspace.tab(save.tab) else { return Ok(()) };
        let Some(path) = tab.document.file().map(|(path, _)| path.to_owned()) else {
            self.save_as(save);
            return Ok(());
        };
        if tab.document.outside_change().is_none() {
            return self.write(Output::Tab(save), path);
        }
        let text =
            format!("Something else has written to {} since it was opened here.", file_name(&path));
        self.shell.ask(
            Question::new("The file has changed", text)
                .or("Save as…", Action::SaveAs(save))
                .or("Overwrite it", Action::Write(Output::Tab(save), path)),
        );
        Ok(())
    }

    pub(super) fn save_as(&mut self, save: TabSave) {
        if let Some(tab) = self.editor.workspace.tab(save.tab) {
            let folder = tab.document.file().and_then(|(file, _)| file.parent());
            let folder = folder.unwrap_or(&self.shell.folders.saves);
            self.shell.ask(SaveFile::new(Output::Tab(save), &tab.document.title(), folder));
        }
    }

    pub(super) fn write(&mut self, output: Output, path: PathBuf) -> Result<()> {
        if path.parent() == Some(&self.shell.folders.saves) {
            // If this fails, so does the write, with the better message.
            let _ = std::fs::create_dir_all(&self.shell.folders.saves);
        }
        let name = file_name(&path);
        match output {
            Output::Tab(save) => self.write_tab(save, path)?,
            Output::Game(game) => self.shell.in_background(format!("Saving {name}"), move || {
                let commit = Action::Commit(Box::new(storage::stage_game(&game, &path)?));
                Ok(Action::All(vec![commit, Action::Report(format!("Saved {name}"))]))
            }),
            Output::Export(board, format) => {
                self.shell.in_background(format!("Exporting {name}"), move || {
                    let (file, losses) = storage::stage_export(&board, &path, format, None)?;
                    let news = Action::Report(format!("Exported {name}"));
                    let mut actions = vec![Action::Commit(Box::new(file)), news];
                    actions.extend(
                        losses.iter().map(|loss| Action::Warn(format!("Note that {loss}"))),
                    );
                    Ok(Action::All(actions))
                });
            }
        }
        Ok(())
    }

    fn write_tab(&mut self, save: TabSave, path: PathBuf) -> Result<()> {
        let Some(tab) = self.editor.workspace.tab_mut(save.tab) else { return Ok(()) };
        if let (Origin::Imported(source), Ok(target)) = (tab.document.origin(), path.canonicalize())
            && source.canonicalize().is_ok_and(|source| source == target)
        {
            let cause =
                invalid!("the board was imported from this file; save it under another name");
            return Err(cause.in_file(&path));
        }
        tab.perform(&Edit::Release)?;
        let board = tab.board().clone();
        self.shell.in_background(format!("Saving {}", file_name(&path)), move || {
            let file = storage::stage_board(&board, &path).map(Box::new);
            Ok(Action::CommitTab(save, path, file))
        });
        Ok(())
    }

    pub(super) fn commit_tab(
        &mut self,
        save: TabSave,
        path: &Path,
        file: Result<Box<Staged>>,
    ) -> Result<()> {
        let stamp = file
            .and_then(|file| file.commit())
            .map_err(|error| invalid!("The board is not saved. {error}"))?;
        let workspace = &mut self.editor.workspace;
        let displaced = workspace.tab_of(path).map(|tab| tab.id).filter(|&id| id != save.tab);
        if let Some(other) = displaced.and_then(|id| workspace.tab_mut(id)) {
            other.document.detach();
        }
        if let Some(tab) = workspace.tab_mut(save.tab) {
            tab.document.mark_saved(path, stamp);
        }
        self.shell.settings.remember_file(path);
        self.shell.notices.done(format!("Saved {}", file_name(path)));
        self.upkeep.look_now();
        match save.then {
            AfterSave::Stay => {}
            AfterSave::CloseTab => self.editor.close(save.tab),
            AfterSave::Quit => self.quit(),
        }
        Ok(())
    }

    pub(super) fn close_tab(&mut self, id: u64, then: AfterSave) {
        let Some(tab) = self.editor.workspace.tab(id).filter(|tab| tab.document.is_modified())
        else {
            return self.editor.close(id);
        };
        let mut discard = vec![Action::DiscardTab(id)];
        discard.extend((then == AfterSave::Quit).then(|| AppCommand::Quit.into()));
        let text = format!("{} has changes that are not saved.", tab.document.title());
        self.shell.ask(
            Question::new("Save the changes?", text)
                .or("Save", Action::Save(TabSave { tab: id, then }))
                .or("Don't save", Action::All(discard)),
        );
        self.editor.workspace.activate(id);
        self.show(View::Editor);
    }

    /// Asks about each unsaved board in turn, and closes the window once none is left.
    pub(super) fn quit(&mut self) {
        match self.editor.workspace.unsaved_work().keys().next() {
            Some(&id) => self.close_tab(id, AfterSave::Quit),
            None => {
                self.may_close = true;
                self.upkeep.secure(Default::default());
                self.ctx.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }

    pub(super) fn guard_closing(&mut self) {
        let is_closing = self.ctx.input(|input| input.viewport().close_requested());
        let has_work_to_lose =
            || self.shell.waiting.is_some() || !self.editor.workspace.unsaved_work().is_empty();
        if is_closing && !self.may_close && has_work_to_lose() {
            self.ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
            if self.shell.dialogs.is_empty() {
                self.shell.emit(AppCommand::Quit);
            }
        }
    }
}
