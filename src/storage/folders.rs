use std::path::{Path, PathBuf};

use directories::ProjectDirs;

use super::paths::require_regular;
use crate::error::{Error, Result};

/// The places that the window reads and writes by itself.
#[derive(Clone, Debug)]
pub struct Folders {
    /// Where new boards and games go.
    pub saves: PathBuf,
    /// The user's own boards folder, which the library always lists.
    pub data: PathBuf,
    pub settings_file: PathBuf,
    /// Copies of unsaved boards.
    pub recovery: PathBuf,
    /// Copies of unfinished matches.
    pub matches: PathBuf,
    /// Copies of unfinished walks and puzzles.
    pub attempts: PathBuf,
    /// Copies of the files that the command line has overwritten.
    pub replaced: PathBuf,
}

impl Folders {
    /// The platform's folders. New boards go to `saves`, else to `./saves` where that exists.
    pub fn locate(saves: Option<&Path>) -> Self {
        let mut folders = match ProjectDirs::from("", "", "Gridlight") {
            Some(user) => Self {
                saves: user.data_dir().to_owned(),
                data: user.data_dir().to_owned(),
                settings_file: user.config_dir().join("settings.ron"),
                ..Self::under(user.state_dir().unwrap_or(user.data_local_dir()))
            },
            None => Self::under(Path::new(".gridlight")),
        };
        if let Some(saves) = saves.or(Some(Path::new("saves")).filter(|local| local.is_dir())) {
            folders.saves = std::path::absolute(saves).unwrap_or_else(|_| saves.to_owned());
        }
        folders
    }

    /// Everything in one folder, for a user without a home, and for tests.
    pub fn under(root: &Path) -> Self {
        Self {
            saves: root.join("saves"),
            data: root.join("saves"),
            settings_file: root.join("settings.ron"),
            recovery: root.join("recovery"),
            matches: root.join("unfinished"),
            attempts: root.join("attempts"),
            replaced: root.join("replaced"),
        }
    }

    pub fn stamps(&self) -> PathBuf {
        self.data.join("stamps")
    }

    pub fn progress_file(&self) -> PathBuf {
        self.settings_file.with_file_name("progress.ron")
    }

    pub fn standings_file(&self) -> PathBuf {
        self.settings_file.with_file_name("standings.ron")
    }

    /// The paths that the library must not list. On some platforms they all lie in the data folder.
    pub fn unlisted(&self) -> Vec<PathBuf> {
        let Self { settings_file, recovery, matches, attempts, replaced, .. } = self.clone();
        vec![
            settings_file,
            recovery,
            matches,
            attempts,
            replaced,
            self.progress_file(),
            self.standings_file(),
            self.stamps(),
        ]
    }

    /// Creates the saves or stamps folder if `path` is in it, and refuses a pipe, device or folder.
    pub fn prepare(&self, path: &Path) -> Result<()> {
        if let Some(own) = path.parent().filter(|&own| own == self.saves || own == self.stamps()) {
            std::fs::create_dir_all(own).map_err(|error| Error::from(error).in_file(own))?;
        }
        require_regular(path)
    }
}
