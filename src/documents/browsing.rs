//! Which cards the library shows, under which headings and in what order.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::sync::Arc;

use crate::storage::{Entry, EntryKind, Listing, Order, Source, Tag, built_in_packs};

/// What the user has asked the library to show. A search or a filter includes subfolders.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Query {
    pub search: String,
    pub filter: Option<Tag>,
    pub only_mine: bool,
    pub only_favourites: bool,
    pub subfolder: PathBuf,
}

#[derive(Clone, Debug)]
pub enum Card {
    /// The card that leads to the endless puzzles.
    Puzzles,
    /// A subfolder, with the number of files in and below it.
    Folder(PathBuf, usize),
    Entry {
        entry: Arc<Entry>,
        has_namesake: bool,
    },
}

pub struct CardSection {
    pub title: &'static str,
    pub cards: Vec<Card>,
}

impl Card {
    pub fn entry(&self) -> Option<&Arc<Entry>> {
        match self {
            Self::Puzzles | Self::Folder(..) => None,
            Self::Entry { entry, .. } => Some(entry),
        }
    }
}

/// Only the first few built-in packs are shown above the user's boards, to keep the boards in view.
fn is_at_the_top(name: &str) -> bool {
    built_in_packs().iter().take(3).any(|pack| pack.name == name)
}

impl Query {
    fn is_narrowed(&self) -> bool {
        self.filter.is_some() || self.only_favourites || !self.search.trim().is_empty()
    }

    /// Ends the search and the filter, or else leaves the subfolder.
    pub fn go_back(&mut self) {
        if !self.is_narrowed() && !self.only_mine {
            self.subfolder.pop();
        }
        *self = Self { subfolder: self.subfolder.clone(), ..Self::default() };
    }

    /// The cards that match this query, under their headings. Empty sections are left out.
    pub fn sections(
        &self,
        listing: &Listing,
        order: Order,
        favourites: &[Source],
    ) -> Vec<CardSection> {
        let mut entries = Vec::from_iter(listing.entries().filter(|entry| {
            entry.subfolder.starts_with(&self.subfolder)
                && self.filter.is_none_or(|tag| entry.is(tag))
                && (!self.only_mine || entry.source.file().is_some())
                && (!self.only_favourites || favourites.contains(&entry.source))
                && entry.matches(&self.search)
        }));
        match order {
            Order::Name => {}
            Order::Newest => entries.sort_by_key(|entry| Reverse(entry.first_dated)),
            Order::Size => {
                entries.sort_by_key(|entry| entry.summary.as_ref().ok().map(|it| it.size.tiles()))
            }
        }
        let mut titles: HashMap<&str, usize> = HashMap::new();
        // A saved game has the name of its board, and is told apart by its date.
        for entry in listing.entries().filter(|entry| !entry.is(Tag::SavedGame)) {
            *titles.entry(&entry.title).or_default() += 1;
        }

        let mut folders: BTreeMap<PathBuf, usize> = BTreeMap::new();
        let [mut packs, mut boards, mut games, mut more_packs, mut built_in] =
            [const { Vec::new() }; 5];
        for entry in entries {
            let below = entry.subfolder.iter().nth(self.subfolder.iter().count());
            let folder =
                below.filter(|_| !self.is_narrowed()).map(|name| self.subfolder.join(name));
            let card = Card::Entry {
                entry: entry.clone(),
                has_namesake: !entry.is(Tag::SavedGame) && titles[&*entry.title] > 1,
            };
            match (entry.kind(), folder, &entry.source) {
                (Some(EntryKind::Pack(_)), _, Source::BuiltIn(name)) if !is_at_the_top(name) => {
                    more_packs.push(card)
                }
                (Some(EntryKind::Pack(_)), ..) => packs.push(card),
                (_, Some(folder), _) => *folders.entry(folder).or_default() += 1,
                (Some(EntryKind::Game { .. }), ..) => games.push(card),
                (.., Source::File(_)) => boards.push(card),
                (.., Source::BuiltIn(_)) => built_in.push(card),
            }
        }
        // Built-in packs come first, so that they keep their places when the user adds packs.
        packs.sort_by_key(|card| card.entry().map(|entry| entry.source.file().is_some()));
        let is_sought = ["puzzles", "daily", "today's puzzle"]
            .iter()
            .any(|name| name.starts_with(&self.search.trim().to_lowercase()));
        if is_sought && *self == (Self { search: self.search.clone(), ..Self::default() }) {
            packs.insert(0, Card::Puzzles);
        }
        games.sort_by_key(|card| Reverse(card.entry().map(|entry| entry.first_dated)));
        boards.splice(..0, folders.into_iter().map(|(path, files)| Card::Folder(path, files)));
        let all = [
            ("Packs", packs),
            ("Your boards", boards),
            ("Saved games", games),
            ("More packs", more_packs),
            ("Built-in boards", built_in),
        ];
        all.into_iter()
            .filter(|(_, cards)| !cards.is_empty())
            .map(|(title, cards)| CardSection { title, cards })
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::time::{Duration, Instant};

    use super::*;
    use crate::job::Jobs;
    use crate::storage::{Folders, WatchedListing};

    fn listing() -> Listing {
        let home = tempfile::tempdir().unwrap();
        let files = [
            ("ten.ron", r#"(name: "Hall 10", tiles: ["P.X"])"#),
            ("two.ron", r#"(name: "hall 2", author: "Åsa", tiles: ["P...2"], hidden: [".~..."])"#),
            ("old/a.ron", r#"(name: "Hall 10", notes: "Mind the gap", tiles: ["P234"])"#),
            ("old/older/trip.ron", "(levels: [])"),
            ("old/older/b.ron", "(tiles: ["),
        ];
        fs::create_dir_all(home.path().join("old/older")).unwrap();
        for (name, text) in &files {
            fs::write(home.path().join(name), text).unwrap();
        }
        let mut listed =
            WatchedListing::new(&Jobs::default(), &Folders::under(home.path()), Listing::default());
        let limit = Instant::now() + Duration::from_secs(60);
        while listed.listing().entries().count() < files.len() && Instant::now() < limit {
            listed.update([home.path().into()].into()).unwrap();
        }
        listed.listing().clone()
    }

    fn shown(listing: &Listing, query: &Query, order: Order) -> String {
        let name = |card: &Card| match card {
            Card::Puzzles => "Puzzles".into(),
            Card::Folder(path, files) => format!("{}/{files}", path.file_name().unwrap().display()),
            Card::Entry { entry, has_namesake } => {
                entry.title.clone() + if *has_namesake { "!" } else { "" }
            }
        };
        let sections = query.sections(listing, order, &[]).into_iter();
        Vec::from_iter(sections.map(|it| Vec::from_iter(it.cards.iter().map(name)).join(", ")))
            .join("; ")
    }

    #[test]
    fn folders_come_first_and_a_search_or_a_filter_looks_into_them() {
        let (listing, mut query) = (listing(), Query::default());
        assert_eq!(shown(&listing, &query, Order::Name), "Puzzles, trip; old/2, hall 2, Hall 10!");
        assert_eq!(shown(&listing, &query, Order::Size), "Puzzles, trip; old/2, Hall 10!, hall 2");
        for (search, found) in
            [("åSA", "hall 2"), ("gap mind", "Hall 10!"), ("two.ron", "hall 2"), ("x y", "")]
        {
            assert_eq!(
                shown(&listing, &Query { search: search.into(), ..query.clone() }, Order::Name),
                found
            );
        }
        for (tag, found) in
            [(Tag::Fog, "hall 2"), (Tag::FourRiders, "Hall 10!"), (Tag::Pack, "trip")]
        {
            assert_eq!(
                shown(&listing, &Query { filter: Some(tag), ..query.clone() }, Order::Name),
                found
            );
        }
        query.subfolder = "old/older".into();
        assert_eq!(shown(&listing, &query, Order::Name), "trip; b");
        query.go_back();
        assert_eq!(shown(&listing, &query, Order::Name), "trip; older/1, Hall 10!");
    }
}
