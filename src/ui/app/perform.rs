//! What each action does.

use std::sync::Arc;

use egui::os::OperatingSystem;

use super::App;
use crate::editor::{Clip, Document, Edit, Operation, Tab};
use crate::error::Result;
use crate::storage::{Entry, Source};
use crate::ui::action::{Action, AfterSave, View};
use crate::ui::explore::ExploreView;

/// The clipboard's text goes to the X server in one request, which has 16 MiB with its header.
const LONGEST_X11_TEXT: usize = (16 << 20) - 32;

impl App {
    pub(super) fn perform(&mut self, action: Action) -> Result<()> {
        let workspace = &mut self.editor.workspace;
        match action {
            Action::Run(command) => self.run(command)?,
            Action::All(actions) => {
                for action in actions {
                    self.perform(action)?;
                }
            }
            Action::Report(news) => self.shell.notices.done(news),
            Action::Warn(warning) => self.warn(warning),
            Action::Fail(error) => return Err(error),

            Action::Open(path, hints) => self.open(path, hints),
            Action::Opened(path, hints, result) => self.opened(path, hints, result)?,
            Action::Use(entry, view) => self.use_entry(entry, view),
            Action::Visit(venue, view) => self.visit(*venue, view),
            Action::Resume { title, game } => {
                self.tron.open_game(title, *game)?;
                self.show(View::Tron);
            }
            Action::Generate(recipe, name) => self.generate(recipe, name),
            Action::OpenTab(document) => self.open_tab(*document),
            Action::Explore(venue, walk) => {
                let came_from =
                    if self.view == View::Editor { View::Editor } else { View::Library };
                self.explore = Some(ExploreView::new(*venue, *walk, came_from));
                self.show(View::Explore);
            }
            Action::Walked(walk) => {
                if let Some(explore) = &mut self.explore {
                    explore.walk = *walk;
                }
            }
            Action::Ride(game) => self.tron.begin(*game)?,

            Action::Edit(edit) => self.edit(edit)?,
            Action::Edited(tab) => self.take_back(*tab),
            Action::CopyText(text) => {
                self.copy_text(text);
                self.shell.notices.done("Copied");
            }
            Action::Copied(clip) => {
                let text = workspace.clip.insert(*clip).text.clone();
                self.copy_text(text);
            }
            Action::Paste(text) if workspace.has_clip_for(&text) => workspace.paste(),
            Action::Paste(text) => self.shell.in_background("Reading the clipboard", || {
                Ok(Action::Pasted(Box::new(Clip::parse(text)?)))
            }),
            Action::Pasted(clip) => {
                workspace.clip = Some(*clip);
                workspace.paste();
            }
            Action::ActivateTab(id) => workspace.activate(id),
            Action::CloseTab(id) => self.close_tab(id, AfterSave::CloseTab),
            Action::DiscardTab(id) => self.editor.close(id),

            Action::Save(save) => self.save(save)?,
            Action::SaveAs(save) => self.save_as(save),
            Action::Write(output, path) => self.write(output, path)?,
            Action::Commit(file) => {
                file.commit()?;
                self.upkeep.look_now();
            }
            Action::CommitTab(save, path, file) => self.commit_tab(save, &path, file)?,
            Action::Reload(id) => self.reload(id),
            Action::KeepMine(id, stamp) => {
                if let Some(tab) = workspace.tab_mut(id) {
                    tab.document.overrule(stamp);
                }
            }
            Action::Recover(mut orphans) => {
                for work in orphans.work.drain(..) {
                    self.open_tab(Document::unsaved(work));
                }
                // The old copies go only once this process has written its own.
                if self.upkeep.secure(self.editor.workspace.unsaved_work()) {
                    orphans.discard();
                }
            }
            Action::DiscardRecovered(orphans) => orphans.discard(),

            Action::Duplicate(entry) => self.duplicate(entry),
            Action::Rename(entry, name) => self.rename(entry, name),
            Action::Renamed(entry, name) => self.rename_tab(&entry, name)?,
            Action::Trash(entry) => self.trash(&entry)?,
        }
        Ok(())
    }

    pub(super) fn open_tab(&mut self, document: Document) {
        self.editor.workspace.open(document);
        self.show(View::Editor);
    }

    pub(super) fn tab_of(&self, source: &Source) -> Option<&Tab> {
        match source {
            Source::File(path) => self.editor.workspace.tab_of(path),
            Source::BuiltIn(_) => None,
        }
    }

    fn copy_text(&mut self, text: String) {
        if self.ctx.os() == OperatingSystem::Nix && text.len() > LONGEST_X11_TEXT {
            self.warn(
                "Under X11, other programs cannot paste this much. Export it for them.".into(),
            );
        }
        self.ctx.copy_text(text);
    }

    fn duplicate(&mut self, entry: Arc<Entry>) {
        let folder = self.shell.folders.saves.clone();
        self.shell.in_background(format!("Copying {}", entry.title), move || {
            Ok(Action::Commit(Box::new(entry.duplicate(&folder)?)))
        });
    }

    fn rename(&mut self, entry: Arc<Entry>, name: String) {
        self.shell.in_background(format!("Renaming {}", entry.title), move || {
            let commit = Action::Commit(Box::new(entry.rename(&name)?));
            Ok(Action::All(vec![commit, Action::Renamed(entry, name)]))
        });
    }

    /// A tab on a renamed file takes the name too, and keeps its other changes to itself.
    fn rename_tab(&mut self, entry: &Entry, name: String) -> Result<()> {
        let edited = self.tab_of(&entry.source).filter(|tab| tab.document.is_modified());
        let Some(tab) = edited.map(|tab| tab.id).and_then(|id| self.editor.workspace.tab_mut(id))
        else {
            return Ok(());
        };
        tab.perform(&Edit::Apply(Operation::Describe { name, sight: tab.board().sight }))?;
        if let Some(stamp) = tab.document.outside_change() {
            tab.document.overrule(stamp);
        }
        Ok(())
    }

    fn trash(&mut self, entry: &Entry) -> Result<()> {
        entry.move_to_trash()?;
        self.shell.notices.done(format!("Moved {} to the trash", entry.title));
        self.upkeep.look_now();
        Ok(())
    }
}
