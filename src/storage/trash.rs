//! The system's trash.

use std::path::{Path, PathBuf};

use super::paths::file_name;
use crate::error::{Result, invalid};

/// Returns the name by which the trash knows it.
pub fn move_to_trash(path: &Path) -> Result<PathBuf> {
    let folder = path.with_file_name(".").canonicalize()?;
    trash::delete(path)
        .map_err(|cause| invalid!("cannot be moved to the trash: {cause}").in_file(path))?;
    Ok(folder.join(path.file_name().unwrap_or_default()))
}

/// Puts back the last file that was thrown away under that name. It replaces nothing.
#[cfg(not(target_os = "macos"))]
pub fn take_from_trash(paths: &[PathBuf]) -> Result<()> {
    use trash::os_limited::{list, restore_all};
    let items = list().map_err(|cause| invalid!("the trash cannot be read: {cause}"))?;
    let restore = |path: &PathBuf| {
        let item = items.iter().filter(|item| item.original_path() == *path);
        match item.max_by_key(|item| item.time_deleted) {
            _ if path.exists() => {
                Err(invalid!("{} stays in the trash: another has its name", file_name(path)))
            }
            Some(item) => {
                restore_all([item.clone()]).map_err(|cause| invalid!("{cause}").in_file(path))
            }
            None => Err(invalid!("{} is no longer in the trash", file_name(path))),
        }
    };
    // One that fails keeps no other in the trash.
    Vec::from_iter(paths.iter().map(restore)).into_iter().collect()
}

/// macOS lets no program look into its trash.
#[cfg(target_os = "macos")]
pub fn take_from_trash(paths: &[PathBuf]) -> Result<()> {
    let names = Vec::from_iter(paths.iter().map(|path| file_name(path))).join(", ");
    Err(invalid!("open the Trash in the Finder, and choose Put Back for {names}"))
}
