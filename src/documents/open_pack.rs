use std::path::Path;
use std::sync::Arc;

use crate::pack::{Pack, PackLevel};
use crate::storage::{LevelSummary, Source, title_of};

/// A pack as it was read or last saved.
#[derive(Debug)]
pub struct OpenPack {
    /// `None` for a pack from the clipboard or a pipe.
    pub source: Option<Source>,
    pub title: String,
    pub pack: Pack,
    pub summaries: Vec<LevelSummary>,
}

/// One level of an open pack.
#[derive(Clone, Debug)]
pub struct ChosenLevel {
    pub pack: Arc<OpenPack>,
    index: usize,
}

impl OpenPack {
    pub fn new(source: Option<Source>, pack: Pack) -> Arc<Self> {
        let title = title_of(
            pack.name(),
            source.as_ref().and_then(Source::file).unwrap_or(Path::new("Pack")),
        );
        Arc::new(Self { source, title, summaries: LevelSummary::all_in(&pack), pack })
    }

    /// Only a pack in a file can be changed.
    pub fn file(&self) -> Option<&Path> {
        self.source.as_ref()?.file()
    }

    pub fn level(self: &Arc<Self>, index: usize) -> Option<ChosenLevel> {
        (index < self.summaries.len()).then(|| ChosenLevel { pack: self.clone(), index })
    }
}

impl ChosenLevel {
    pub fn index(&self) -> usize {
        self.index
    }

    pub fn level(&self) -> &PackLevel {
        &self.pack.pack.levels[self.index]
    }

    pub fn summary(&self) -> &LevelSummary {
        &self.pack.summaries[self.index]
    }

    pub fn next(&self) -> Option<Self> {
        self.pack.level(self.index + 1)
    }
}
