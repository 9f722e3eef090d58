//! The boards, saved games and packs that the library lists.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use super::built_in::{built_in_boards, built_in_packs};
use super::content::Source;
use super::entry::{Entry, EntryKind, Tag};
use super::paths::with_its_folder;
use crate::formats::Content;
use crate::pack::BoardKey;

/// Cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct Listing {
    entries: Arc<[Arc<Entry>]>,
    /// How many files have been found and are still to be read.
    pub unread: usize,
    /// Whether some subfolders were not looked into.
    pub is_cut_short: bool,
}

impl Listing {
    pub fn built_in() -> Self {
        static ENTRIES: LazyLock<Arc<[Arc<Entry>]>> = LazyLock::new(|| {
            let packs = built_in_packs().iter().cloned().map(Content::Pack);
            let contents = packs.chain(built_in_boards().iter().cloned().map(Content::Board));
            contents.map(|content| Arc::new(Entry::built_in(&content))).collect()
        });
        Self { entries: ENTRIES.clone(), ..Self::default() }
    }

    /// This listing with `files` sorted in front, except for files identical to a built-in entry.
    pub(super) fn after<'a>(&self, files: impl Iterator<Item = &'a Arc<Entry>>) -> Self {
        let mut entries = Vec::from_iter(
            files
                .filter(|entry| !entry.is_copy_of_built_in)
                .map(|entry| (entry.title.to_lowercase(), entry)),
        );
        entries.sort_by(|(a, first), (b, second)| {
            alphanumeric_sort::compare_str(a, b)
                .then_with(|| first.source.file().cmp(&second.source.file()))
        });
        let entries = entries.into_iter().map(|(_, entry)| entry).chain(self.entries());
        Self { entries: entries.cloned().collect(), ..Self::default() }
    }

    /// The user's files by name, then what is built in.
    pub fn entries(&self) -> std::slice::Iter<'_, Arc<Entry>> {
        self.entries.iter()
    }

    pub fn entry(&self, source: &Source) -> Option<&Entry> {
        self.entries().map(|entry| &**entry).find(|entry| entry.source == *source)
    }

    /// The title on the source's card, or else its file name.
    pub fn title_of(&self, source: &Source) -> String {
        self.entry(source).map_or_else(|| source.name(), |entry| entry.title.clone())
    }

    /// The entry that the level `key` was copied from, if its board has changed since.
    pub fn changed_origin(&self, key: BoardKey, origins: &[(BoardKey, PathBuf)]) -> Option<&Entry> {
        let (_, path) = origins.iter().find(|(known, _)| *known == key)?;
        let entry = self.entries().find(|entry| entry.source.file() == Some(path))?;
        matches!(entry.kind(), Some(&EntryKind::Board(now)) if now != key).then_some(entry)
    }

    /// `title`, followed by the file's name if another board or pack has the same title.
    pub fn label_of(&self, title: &str, file: Option<&Path>) -> String {
        let is_other = |entry: &Arc<Entry>| {
            entry.title == title && !entry.is(Tag::SavedGame) && entry.source.file() != file
        };
        match file.filter(|_| self.entries().any(is_other)) {
            Some(path) => format!("{title} ({})", with_its_folder(path)),
            None => title.into(),
        }
    }

    /// Whether one is a clone of the other.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.entries, &other.entries)
    }
}
