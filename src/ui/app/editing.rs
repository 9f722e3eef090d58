//! Changing the board of a tab. Slow changes are made on a copy of the tab, in the background.

use super::App;
use super::opening::{file_name, origin};
use crate::editor::{Edit, Tab};
use crate::error::{Result, invalid};
use crate::formats::{Content, Hints};
use crate::storage;
use crate::ui::action::Action;

impl App {
    pub(super) fn edit(&mut self, edit: Edit) -> Result<()> {
        let Some(tab) = self.editor.workspace.active_mut() else { return Ok(()) };
        if !tab.is_slow_to(&edit) {
            return tab.perform(&edit);
        }
        let mut copy = tab.hand_over();
        self.shell.in_background("Changing the board", move || {
            copy.perform(&edit)?;
            Ok(Action::Edited(Box::new(copy)))
        });
        Ok(())
    }

    pub(super) fn take_back(&mut self, copy: Tab) {
        if let Some(tab) = self.editor.workspace.tab_mut(copy.id) {
            *tab = copy;
        }
    }

    pub(super) fn reload(&mut self, id: u64) {
        let Some(tab) = self.editor.workspace.tab_mut(id) else { return };
        let Some(path) = tab.document.file().map(|(path, _)| path.to_owned()) else { return };
        // If the file is now unreadable, the tab has the only copy.
        tab.document.mark_unsaved();
        let (mut copy, name) = (tab.hand_over(), file_name(&path));
        self.shell.in_background(format!("Reloading {name}"), move || {
            let (import, stamp) = storage::open(&path, &Hints::default())?;
            let Content::Board(board) = import.content else {
                return Err(invalid!("this file now holds a saved game").in_file(&path));
            };
            copy.reload(board, origin(path, import.format, stamp))?;
            let news = Action::Report(format!("Reloaded {name}, which has changed"));
            Ok(Action::All(vec![Action::Edited(Box::new(copy)), news]))
        });
    }
}
