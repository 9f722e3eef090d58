//! `gridlight play --record`: each finished round goes to one file.

use std::path::PathBuf;
use std::time::Duration;

use crate::error::Result;
use crate::formats;
use crate::job::{Autosave, Jobs};
use crate::rules::Game;
use crate::storage::{self, Folders};

pub struct Recorder(Autosave<Game>);

impl Recorder {
    pub fn start(jobs: &Jobs, folders: &Folders, path: PathBuf) -> Self {
        let (replaced, mut last) = (folders.replaced.clone(), None);
        let mut record = move |game: &Game| -> Result<()> {
            let bytes = formats::write_game(game)?;
            match &last {
                Some(last) if *last == bytes => {}
                // Only the first write makes a backup, or later rounds would push that one out.
                Some(_) => storage::write(&path, &bytes)?,
                None => {
                    storage::write_keeping(&path, &bytes, &replaced)?;
                }
            }
            last = Some(bytes);
            Ok(())
        };
        Self(Autosave::start(jobs, move |game| {
            Vec::from_iter(record(game).err().map(|error| error.to_string()))
        }))
    }

    pub fn record(&self, game: &Game) {
        self.0.write_within(Duration::ZERO, game.alone());
    }

    pub fn failures(&self) -> impl Iterator<Item = String> {
        self.0.failures()
    }
}
