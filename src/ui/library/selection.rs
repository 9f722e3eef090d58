use std::collections::HashSet;
use std::sync::Arc;

use crate::documents::Card;
use crate::storage::{Entry, Source};

#[derive(Default)]
pub struct Selection {
    sources: HashSet<Source>,
    /// The card that was last toggled, where a range selected with Shift begins.
    anchor: Option<Source>,
}

impl Selection {
    pub fn len(&self) -> usize {
        self.sources.len()
    }

    pub fn is_empty(&self) -> bool {
        self.sources.is_empty()
    }

    pub fn has(&self, entry: &Entry) -> bool {
        self.sources.contains(&entry.source)
    }

    pub fn toggle(&mut self, entry: &Entry) {
        if !self.sources.remove(&entry.source) {
            self.sources.insert(entry.source.clone());
        }
        self.anchor = Some(entry.source.clone());
    }

    /// Adds the cards from the one that was last toggled to the one at `end`.
    pub fn extend_to(&mut self, cards: &[Card], end: usize) {
        let is_anchor = |card: &Card| {
            card.entry().is_some_and(|entry| Some(&entry.source) == self.anchor.as_ref())
        };
        let start = cards.iter().position(is_anchor).unwrap_or(end);
        self.add(&cards[start.min(end)..=start.max(end)]);
    }

    pub fn add(&mut self, cards: &[Card]) {
        self.sources.extend(cards.iter().filter_map(Card::entry).map(|entry| entry.source.clone()));
    }

    /// The selected entries, in the order of `cards`.
    pub fn among(&self, cards: &[Card]) -> Vec<Arc<Entry>> {
        cards.iter().filter_map(Card::entry).filter(|entry| self.has(entry)).cloned().collect()
    }

    /// Deselects whatever is not among `cards`, so that no command acts on a hidden card.
    pub fn keep_only(&mut self, cards: &[Card]) {
        self.sources = self.among(cards).iter().map(|entry| entry.source.clone()).collect();
    }
}
