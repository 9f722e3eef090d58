//! Saving, exporting, and closing without losing anything.

use std::path::{Path, PathBuf};

use egui::ViewportCommand;

use super::App;
use super::opening::file_name;
use crate::editor::Origin;
use crate::error::{Result, invalid};
use crate::ui::action::{Action, AfterSave, Output, TabSave, View};
use crate::ui::command::AppCommand;
use crate::ui::dialogs::{Question, SaveFile};
use crate::{formats, storage};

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
        match output {
            Output::Tab(save) => return self.write_tab(save, &path),
            Output::Game(game) => {
                storage::save_game(&game, &path)?;
                self.report("Saved", &path);
            }
            Output::Export(board, format) => {
                // The file is written only when the job is back, so cancelling leaves none.
                self.shell.in_background(format!("Exporting {}", file_name(&path)), move || {
                    match formats::write(&board, format, None) {
                        Ok(bytes) => Action::Encoded {
                            warnings: formats::losses(&board, format, &bytes),
                            path,
                            bytes,
                        },
                        Err(error) => Action::Fail(error.in_file(&path)),
                    }
                });
            }
        }
        Ok(())
    }

    fn write_tab(&mut self, save: TabSave, path: &Path) -> Result<()> {
        let displaced =
            self.editor.workspace.tab_of(path).map(|tab| tab.id).filter(|&id| id != save.tab);
        let Some(tab) = self.editor.workspace.tab_mut(save.tab) else { return Ok(()) };
        if let (Origin::Imported(source), Ok(target)) = (tab.document.origin(), path.canonicalize())
            && source.canonicalize().is_ok_and(|source| source == target)
        {
            return Err(invalid!(
                "the board was imported from this file; save it under another name"
            )
            .in_file(path));
        }
        tab.release()?;
        tab.document.save_to(path).map_err(|error| invalid!("The board is not saved. {error}"))?;
        if let Some(other) = displaced.and_then(|id| self.editor.workspace.tab_mut(id)) {
            other.document.detach();
        }
        self.shell.settings.remember_file(path);
        self.report("Saved", path);
        match save.then {
            AfterSave::Stay => {}
            AfterSave::CloseTab => self.editor.close(save.tab),
            AfterSave::Quit => self.quit(),
        }
        Ok(())
    }

    pub(super) fn report(&mut self, done: &str, path: &Path) {
        self.shell.notices.done(format!("{done} {}", file_name(path)));
        self.upkeep.look_now();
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
        if is_closing && !self.may_close && !self.editor.workspace.unsaved_work().is_empty() {
            self.ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
            if self.shell.dialogs.is_empty() {
                self.quit();
            }
        }
    }
}
