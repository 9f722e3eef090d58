//! The names of files.

use std::path::{Path, PathBuf};

use crate::error::{Result, invalid};

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

/// What to call something that came from `path`: its name, else the file's stem.
pub fn title_of(name: Option<&str>, path: &Path) -> String {
    let stem = || path.file_stem().unwrap_or_default().to_string_lossy().into();
    name.map_or_else(stem, String::from)
}

/// Whether both lead to one file, through whatever symbolic links.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    a == b || a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

/// Refuses a pipe, a device or a folder, of which the first two can keep one waiting for ever.
pub fn require_regular(path: &Path) -> Result<()> {
    match path.metadata() {
        Ok(file) if !file.is_file() => Err(invalid!("this is not a regular file").in_file(path)),
        _ => Ok(()),
    }
}

/// A file in `folder` that is named after `title` and does not exist yet.
pub fn unused_path(folder: &Path, title: &str, extension: &str) -> PathBuf {
    let words: Vec<&str> =
        title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let stem: String = words.join("-").to_lowercase().chars().take(48).collect();
    let stem = if stem.is_empty() { "board" } else { &stem };
    let mut path = folder.join(format!("{stem}.{extension}"));
    for number in 2.. {
        if path.symlink_metadata().is_err() {
            break;
        }
        path = folder.join(format!("{stem}-{number}.{extension}"));
    }
    path
}
