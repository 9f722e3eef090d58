//! What each action does.

use super::App;
use crate::editor::{Document, Operation, Tab};
use crate::error::Result;
use crate::storage::{self, Entry, Source};
use crate::ui::action::{Action, AfterSave, View};
use crate::ui::explore::ExploreView;

impl App {
    pub(super) fn perform(&mut self, action: Action) -> Result<()> {
        let workspace = &mut self.editor.workspace;
        match action {
            Action::Run(command) => self.run(command)?,
            Action::All(actions) => {
                actions.into_iter().try_for_each(|action| self.perform(action))?
            }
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

            Action::Edit(operation) => {
                workspace.active_mut().map_or(Ok(()), |tab| tab.apply(&operation))?
            }
            Action::Paste(text) => workspace.paste(text.as_deref())?,
            Action::Travel(done) => {
                workspace.active_mut().into_iter().for_each(|tab| tab.travel(done))
            }
            Action::ActivateTab(id) => workspace.activate(id),
            Action::CloseTab(id) => self.close_tab(id, AfterSave::CloseTab),
            Action::DiscardTab(id) => self.editor.close(id),

            Action::Save(save) => self.save(save)?,
            Action::SaveAs(save) => self.save_as(save),
            Action::Write(output, path) => self.write(output, path)?,
            Action::Encoded { path, bytes, warnings } => {
                storage::write(&path, &bytes)?;
                self.report("Exported", &path);
                warnings.iter().for_each(|warning| self.warn(format!("Note that {warning}")));
            }
            Action::Reload(id) => self.reload(id)?,
            Action::KeepMine(id, stamp) => {
                workspace.tab_mut(id).into_iter().for_each(|tab| tab.document.overrule(stamp));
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

            Action::Duplicate(entry) => {
                entry.duplicate(&self.shell.folders.saves).map(|()| self.upkeep.look_now())?
            }
            Action::Rename(entry, name) => self.rename(&entry, name)?,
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

    /// A tab on the same file takes the name too, and keeps its other changes to itself.
    fn rename(&mut self, entry: &Entry, name: String) -> Result<()> {
        entry.rename(&name)?;
        self.upkeep.look_now();
        let edited = self.tab_of(&entry.source).filter(|tab| tab.document.is_modified());
        if let Some(tab) = edited.map(|tab| tab.id).and_then(|id| self.editor.workspace.tab_mut(id))
        {
            tab.apply(&Operation::Describe { name, sight: tab.board().sight })?;
            tab.document
                .outside_change()
                .into_iter()
                .for_each(|stamp| tab.document.overrule(stamp));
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
