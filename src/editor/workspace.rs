use std::collections::BTreeMap;
use std::path::Path;

use super::{Clip, Document, Ink, Tab, Tool, Toolbox};
use crate::storage::Recovered;

/// The open boards, and what they share.
#[derive(Debug, Default)]
pub struct Workspace {
    tabs: Vec<Tab>,
    active: usize,
    opened: u64,
    pub toolbox: Toolbox,
    /// What was last copied or pasted.
    pub clip: Option<Clip>,
}

impl Workspace {
    pub fn tabs(&self) -> &[Tab] {
        &self.tabs
    }

    pub fn active(&self) -> Option<&Tab> {
        self.tabs.get(self.active)
    }

    pub fn active_mut(&mut self) -> Option<&mut Tab> {
        self.tabs.get_mut(self.active)
    }

    pub fn active_with_tools(&mut self) -> Option<(&mut Tab, &mut Toolbox)> {
        Some((self.tabs.get_mut(self.active)?, &mut self.toolbox))
    }

    pub fn tab(&self, id: u64) -> Option<&Tab> {
        self.tabs.iter().find(|tab| tab.id == id)
    }

    pub fn tab_mut(&mut self, id: u64) -> Option<&mut Tab> {
        self.tabs.iter_mut().find(|tab| tab.id == id)
    }

    pub fn documents_mut(&mut self) -> impl Iterator<Item = &mut Document> {
        self.tabs.iter_mut().map(|tab| &mut tab.document)
    }

    /// The tab that saves to this file, under whatever name.
    pub fn tab_of(&self, path: &Path) -> Option<&Tab> {
        let real = path.canonicalize().ok()?;
        self.tabs.iter().find(|tab| {
            tab.document
                .file()
                .is_some_and(|(file, _)| file.canonicalize().is_ok_and(|file| file == real))
        })
    }

    /// Opens a new tab, with the Obstacle brush in hand.
    pub fn open(&mut self, document: Document) {
        self.opened += 1;
        self.active = self.tabs.len();
        self.tabs.push(Tab::new(self.opened, document));
        self.toolbox = Toolbox { tool: Tool::Brush, ink: Ink::OBSTACLE, ..self.toolbox };
    }

    pub fn activate(&mut self, id: u64) {
        self.active = self.tabs.iter().position(|tab| tab.id == id).unwrap_or(self.active);
    }

    /// Goes to the tab `steps` to the right, round the ends.
    pub fn cycle(&mut self, steps: isize) {
        self.active =
            (self.active as isize + steps).rem_euclid(self.tabs.len().max(1) as isize) as usize;
    }

    /// Closes a tab, saved or not.
    pub fn close(&mut self, id: u64) {
        if let Some(index) = self.tabs.iter().position(|tab| tab.id == id) {
            self.tabs.remove(index);
            self.active -= usize::from(index < self.active);
            self.active = self.active.min(self.tabs.len().saturating_sub(1));
        }
    }

    pub fn unsaved_work(&self) -> BTreeMap<u64, Recovered> {
        self.tabs.iter().filter_map(|tab| Some((tab.id, tab.document.unsaved_work()?))).collect()
    }

    /// Whether the system clipboard's `text` stands for the clip, which then has more to give.
    pub fn has_clip_for(&self, text: &str) -> bool {
        self.clip.as_ref().is_some_and(|clip| clip.text.trim() == text.trim())
    }

    /// Floats the clip over the active board.
    pub fn paste(&mut self) {
        if let (Some(clip), Some(tab)) = (&self.clip, self.tabs.get_mut(self.active)) {
            tab.float(clip.tiles.clone());
        }
    }
}
