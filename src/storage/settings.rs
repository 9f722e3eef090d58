//! What the window remembers from one run to the next.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{read, unused_path, write};
use crate::error::{Error, Result, invalid};
use crate::model::Seat;
use crate::rules::{Driver, Level, Pace, Rider};

const VERSION: u64 = 1;
const MOST_RECENT_FILES: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ThemeChoice {
    Dark,
    Light,
}

/// In points at an interface scale of 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WindowPlace {
    pub size: [f32; 2],
    pub position: Option<[f32; 2]>,
    pub maximised: bool,
}

/// The choices that start a match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Setup {
    pub riders: Vec<Rider>,
    pub pace: Pace,
    pub first_to: u32,
    /// Both apply only where the board and the riders allow them.
    pub fog: bool,
    pub race: bool,
}

impl Setup {
    pub fn with_drivers(drivers: impl IntoIterator<Item = Driver>) -> Self {
        let riders = drivers.into_iter().map(Rider::new).collect();
        Self { riders, pace: Pace::default(), first_to: 3, fog: true, race: false }
    }

    pub fn one_player() -> Self {
        Self::with_drivers([Driver::Human, Driver::Bot(Level::Easy)])
    }

    pub fn two_players() -> Self {
        Self::with_drivers([Driver::Human, Driver::Human])
    }
}

impl Default for Setup {
    fn default() -> Self {
        Self::one_player()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    version: u64,
    pub theme: ThemeChoice,
    pub scale: f32,
    pub window: Option<WindowPlace>,
    pub grid_lines: bool,
    pub reduced_motion: bool,
    pub muted: bool,
    /// For each key set, the names of the keys for north, east, south and west.
    pub keys: [[String; 4]; Seat::COUNT],
    pub setup: Setup,
    /// Newest first.
    pub recent_files: Vec<PathBuf>,
    /// Every saves folder used so far, so that no board vanishes from the library.
    pub saves_folders: Vec<PathBuf>,
}

impl Default for Settings {
    fn default() -> Self {
        let keys = [
            ["W", "D", "S", "A"],
            ["Up", "Right", "Down", "Left"],
            ["I", "L", "K", "J"],
            ["T", "H", "G", "F"],
        ];
        Self {
            version: VERSION,
            theme: ThemeChoice::Dark,
            scale: 1.0,
            window: None,
            grid_lines: true,
            reduced_motion: false,
            muted: false,
            keys: keys.map(|set| set.map(String::from)),
            setup: Setup::default(),
            recent_files: Vec::new(),
            saves_folders: Vec::new(),
        }
    }
}

impl Settings {
    pub const SCALES: std::ops::RangeInclusive<f32> = 0.75..=3.0;

    /// The stored settings. A damaged file is set aside, and gives the defaults and a notice.
    pub fn load(path: &Path) -> (Self, Option<String>) {
        match Self::parse(path) {
            Ok(settings) => (settings, None),
            Err(_) if !path.exists() => (Self::default(), None),
            Err(error) => {
                let aside =
                    unused_path(path.parent().unwrap_or(path), "settings unreadable", "txt");
                let kept = fs::rename(path, &aside)
                    .map(|()| format!(" The file is kept as {}.", aside.display()));
                let cause = error.root();
                let notice =
                    format!("The settings could not be read ({cause}), so the defaults apply.");
                (Self::default(), Some(notice + &kept.unwrap_or_default()))
            }
        }
    }

    fn parse(path: &Path) -> Result<Self> {
        let bytes = read(path)?;
        let settings: Self =
            ron::from_str(&crate::formats::decode(&bytes)?).map_err(|cause| invalid!("{cause}"))?;
        if settings.version > VERSION {
            return Err(invalid!("they come from a newer Gridlight"));
        }
        let Setup { riders, pace, first_to, .. } = &settings.setup;
        let is_sane = Self::SCALES.contains(&settings.scale)
            && settings.window.is_none_or(|window| {
                window.size.iter().all(|side| (1.0..=16_384.0).contains(side))
            })
            && (2..=Seat::COUNT).contains(&riders.len())
            && pace.is_possible()
            && *first_to > 0;
        if is_sane { Ok(settings) } else { Err(invalid!("a value is out of range")) }
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        let mut stored = self.clone();
        // Another running copy may have added a folder meanwhile.
        for folder in Self::parse(path).map(|other| other.saves_folders).unwrap_or_default() {
            stored.remember_folder(&folder);
        }
        // RON holds only Unicode, and one odd path must not cost all the other settings.
        stored.recent_files.retain(|path| path.to_str().is_some());
        stored.saves_folders.retain(|path| path.to_str().is_some());
        let text =
            ron::ser::to_string_pretty(&stored, ron::ser::PrettyConfig::new().depth_limit(3));
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder).map_err(|error| Error::from(error).in_file(folder))?;
        }
        write(path, text.map_err(|cause| invalid!("{cause}"))?.as_bytes())
    }

    pub fn remember_file(&mut self, path: &Path) {
        self.recent_files.retain(|known| known != path);
        self.recent_files.insert(0, path.to_owned());
        self.recent_files.truncate(MOST_RECENT_FILES);
    }

    pub fn remember_folder(&mut self, folder: &Path) {
        if !self.saves_folders.iter().any(|known| known == folder) {
            self.saves_folders.push(folder.to_owned());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_running_copies_keep_each_others_folders() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("config/settings.ron");
        assert_eq!(Settings::load(&path), (Settings::default(), None));
        for saves in ["one", "two"] {
            let mut settings = Settings { theme: ThemeChoice::Light, ..Settings::default() };
            settings.remember_folder(Path::new(saves));
            settings.save(&path).unwrap();
        }
        let (settings, _) = Settings::load(&path);
        assert_eq!(settings.theme, ThemeChoice::Light);
        assert_eq!(settings.saves_folders, [Path::new("two"), Path::new("one")]);
    }

    #[test]
    fn a_damaged_file_means_defaults_and_a_notice_and_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.ron");
        let damaged =
            ["(theme: Da", "(scale: 0.0)", "(scale: NaN)", "(setup: (riders: []))", "(version: 2)"];
        for text in damaged {
            fs::write(&path, text).unwrap();
            let (settings, notice) = Settings::load(&path);
            assert!(settings == Settings::default() && notice.is_some(), "{text}");
        }
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), damaged.len());
    }
}
