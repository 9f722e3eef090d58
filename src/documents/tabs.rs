use std::path::Path;

use crate::editor::{Document, Origin, Tab, TabId};
use crate::storage::{LastTabs, Source, is_same_file, with_its_folder};

/// The open boards in their order, and which of them is in front.
#[derive(Debug, Default)]
pub struct Tabs {
    list: Vec<Tab>,
    active: usize,
    ever_opened: u64,
}

pub struct TabLabel {
    pub title: String,
    /// Tells apart tabs with the same title, as in " (old/hall.ron)". Empty if the title is unique.
    pub hint: String,
}

impl Tabs {
    pub fn label_of(&self, tab: &Tab) -> TabLabel {
        let title = tab.document.title();
        let namesakes =
            Vec::from_iter(self.list.iter().filter(|other| other.document.title() == title));
        let hint = match tab.document.origin().path() {
            _ if namesakes.len() < 2 => String::new(),
            Some(path) => format!(" ({})", with_its_folder(path)),
            None => format!(
                " ({})",
                1 + namesakes.iter().take_while(|other| other.id != tab.id).count()
            ),
        };
        TabLabel { title, hint }
    }

    pub fn all(&self) -> &[Tab] {
        &self.list
    }

    pub fn active(&self) -> Option<&Tab> {
        self.list.get(self.active)
    }

    pub fn active_mut(&mut self) -> Option<&mut Tab> {
        self.list.get_mut(self.active)
    }

    pub fn get(&self, id: TabId) -> Option<&Tab> {
        self.list.iter().find(|tab| tab.id == id)
    }

    pub fn get_mut(&mut self, id: TabId) -> Option<&mut Tab> {
        self.list.iter_mut().find(|tab| tab.id == id)
    }

    /// The tab that saves to this file, even if it reaches the file through a symbolic link.
    pub fn on_file(&self, path: &Path) -> Option<&Tab> {
        let saves_there =
            |tab: &&Tab| tab.document.file().is_some_and(|(file, _)| is_same_file(file, path));
        self.list.iter().find(saves_there)
    }

    /// The tab that edits `level`. Levels can move within a pack, so they are matched by board, and
    /// by index too only if the board `is_repeated` in the pack.
    pub fn on_level(&self, level: &Origin, is_repeated: bool) -> Option<&Tab> {
        self.list.iter().find(|tab| match (tab.document.origin(), level) {
            (Origin::Level(a), Origin::Level(b)) => {
                a.board == b.board
                    && is_same_file(&a.pack, &b.pack)
                    && (!is_repeated || a.index == b.index)
            }
            _ => false,
        })
    }

    /// Goes to the tab `steps` to the right, round the ends.
    pub fn cycle(&mut self, steps: isize) {
        self.active =
            (self.active as isize + steps).rem_euclid(self.list.len().max(1) as isize) as usize;
    }

    pub(super) fn change(&mut self, id: TabId, change: impl FnOnce(&mut Document)) {
        if let Some(tab) = self.get_mut(id) {
            change(&mut tab.document);
        }
    }

    pub(super) fn activate(&mut self, id: TabId) {
        self.active = self.list.iter().position(|tab| tab.id == id).unwrap_or(self.active);
    }

    /// Opens a tab at the end, and brings it to the front.
    pub(super) fn open(&mut self, document: Document) -> TabId {
        self.active = self.list.len();
        self.insert(self.active, document)
    }

    /// Puts the `documents` that are not open yet before the other tabs. The active tab stays so.
    pub(super) fn reopen(&mut self, documents: Vec<Document>, was_active: Option<&Source>) {
        let mut active = self.active().map(|tab| tab.id);
        for document in documents.into_iter().rev() {
            let source = document.source();
            let is_open = self.list.iter().any(|tab| tab.document.source() == source)
                || document.file().is_some_and(|(path, _)| self.on_file(path).is_some());
            if !is_open {
                let id = self.insert(0, document);
                active = active.or((source.as_ref() == was_active).then_some(id));
            }
        }
        if let Some(id) = active {
            self.activate(id);
        }
    }

    fn insert(&mut self, index: usize, document: Document) -> TabId {
        self.ever_opened += 1;
        let id = TabId(self.ever_opened);
        self.list.insert(index, Tab::new(id, document));
        id
    }

    /// Closes a tab, saved or not.
    pub(super) fn close(&mut self, id: TabId) {
        if let Some(index) = self.list.iter().position(|tab| tab.id == id) {
            self.list.remove(index);
            self.active -= usize::from(index < self.active);
            self.active = self.active.min(self.list.len().saturating_sub(1));
        }
    }

    pub(super) fn sources(&self) -> LastTabs {
        LastTabs {
            open: self.list.iter().filter_map(|tab| tab.document.source()).collect(),
            active: self.active().and_then(|tab| tab.document.source()),
        }
    }
}
