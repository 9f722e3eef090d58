use std::path::{Path, PathBuf};

use directories::ProjectDirs;

/// The places that the window reads and writes by itself.
#[derive(Clone, Debug)]
pub struct Folders {
    /// Where new boards and games go.
    pub saves: PathBuf,
    /// The user's own boards folder, which the library always lists.
    pub data: PathBuf,
    pub settings_file: PathBuf,
    pub recovery: PathBuf,
}

impl Folders {
    /// The platform's folders. New boards go to `saves`, else to `./saves` where that exists.
    pub fn locate(saves: Option<&Path>) -> Self {
        let mut folders = match ProjectDirs::from("", "", "Gridlight") {
            Some(user) => Self {
                saves: user.data_dir().to_owned(),
                data: user.data_dir().to_owned(),
                settings_file: user.config_dir().join("settings.ron"),
                recovery: user.state_dir().unwrap_or(user.data_local_dir()).join("recovery"),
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
        }
    }
}
