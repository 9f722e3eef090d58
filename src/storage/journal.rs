//! A file that several running copies of Gridlight change. Each applies its changes to the file's
//! latest content, so no change is lost. Reading and writing happen in the background.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use serde::Serialize;

use super::read::read_regular;
use super::shared_file::{set_aside, take_turn, write_value};
use crate::error::{Result, invalid};
use crate::formats;
use crate::job::{Autosave, Jobs};

/// What such a file holds.
pub trait Journal: Clone + Default + PartialEq + Send + 'static {
    type Change: Clone + Send;
    /// What messages call the file, such as "Your progress".
    const TITLE: &str;
    /// The newest version of the file that can be read.
    const VERSION: u64;

    fn apply(&mut self, change: &Self::Change);
    fn parse(text: &str) -> Result<Self>;
    fn stored(&self) -> impl Serialize;
}

/// The background writer's report after it has read the file and added the pending changes.
struct JournalReading<T> {
    held: T,
    /// How many of this process's changes were written since the previous report.
    written: usize,
    warning: Option<String>,
}

pub struct JournalFile<T: Journal> {
    /// The file's last known content, with the unwritten changes applied.
    value: T,
    /// Grows whenever `value` changes.
    revision: u64,
    unwritten: VecDeque<T::Change>,
    changes: Sender<T::Change>,
    readings: Receiver<JournalReading<T>>,
    pub(super) autosave: Autosave<()>,
}

impl<T: Journal> JournalFile<T> {
    pub fn start(jobs: &Jobs, path: &Path) -> Self {
        let ((changes, inbox), (tell, readings)) = (channel(), jobs.channel());
        let mut writer =
            JournalWriter { path: path.into(), last_seen: T::default(), unwritten: Vec::new() };
        let autosave = Autosave::start(jobs, move |()| {
            writer.unwritten.extend(inbox.try_iter());
            let (before, mut warning) = (writer.unwritten.len(), None);
            let failure = writer.sync(&mut warning).err();
            let written = before - writer.unwritten.len();
            tell(JournalReading { held: writer.last_seen.clone(), written, warning });
            Vec::from_iter(failure.map(|error| format!("{} cannot be kept: {error}", T::TITLE)))
        });
        let (value, unwritten) = Default::default();
        let file = Self { value, revision: 0, unwritten, changes, readings, autosave };
        file.look_again();
        file
    }

    pub fn get(&self) -> &T {
        &self.value
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn add(&mut self, change: T::Change) {
        self.value.apply(&change);
        self.revision += 1;
        self.unwritten.push_back(change.clone());
        // Sending cannot fail, since the writer runs until `self` is dropped.
        let _ = self.changes.send(change);
        self.look_again();
    }

    /// Rereads the file in the background, to get the changes of other running copies.
    pub fn look_again(&self) {
        self.autosave.write_within(Duration::ZERO, ());
    }

    /// Takes in what has been read, and returns warnings.
    pub fn update(&mut self) -> Vec<String> {
        let mut warnings: Vec<String> = self.autosave.failures().collect();
        for JournalReading { mut held, written, warning } in self.readings.try_iter() {
            self.unwritten.drain(..written);
            for change in &self.unwritten {
                held.apply(change);
            }
            self.value = held;
            self.revision += 1;
            warnings.extend(warning);
        }
        warnings
    }
}

struct JournalWriter<T: Journal> {
    path: PathBuf,
    /// The file's last known content, which is written back if the file is gone or damaged.
    last_seen: T,
    unwritten: Vec<T::Change>,
}

impl<T: Journal> JournalWriter<T> {
    fn sync(&mut self, warning: &mut Option<String>) -> Result<()> {
        if self.unwritten.is_empty() && !self.path.exists() {
            return Ok(());
        }
        let _turn = take_turn(&self.path)?;
        let stored = self.read(warning)?;
        let is_lost = stored.is_none() && self.last_seen != T::default();
        self.last_seen = stored.unwrap_or_else(|| self.last_seen.clone());
        if !self.unwritten.is_empty() || is_lost {
            let mut changed = self.last_seen.clone();
            for change in &self.unwritten {
                changed.apply(change);
            }
            write_value(&self.path, &changed.stored())?;
            self.last_seen = changed;
            self.unwritten = Vec::new();
        }
        Ok(())
    }

    /// A damaged file is set aside. An inaccessible or newer file is an error, and is left alone.
    fn read(&self, warning: &mut Option<String>) -> Result<Option<T>> {
        if !self.path.exists() {
            return Ok(None);
        }
        let bytes = read_regular(&self.path)?;
        let text = formats::decode(&bytes);
        if text.as_ref().is_ok_and(|text| formats::version_of(text) > Some(T::VERSION)) {
            return Err(invalid!("it comes from a newer Gridlight").in_file(&self.path));
        }
        text.and_then(|text| T::parse(&text)).map(Some).or_else(|cause| {
            let aside = set_aside(&self.path)?;
            *warning = Some(format!(
                "{} could not be read ({cause}). The file is kept as {}.",
                T::TITLE,
                aside.display()
            ));
            Ok(None)
        })
    }
}
