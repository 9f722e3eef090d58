//! The system's trash.

use std::path::{Path, PathBuf};

use super::paths::file_name;
use crate::error::{Result, invalid};

pub fn move_to_trash(path: &Path) -> Result<()> {
    trash::delete(path)
        .map_err(|cause| invalid!("cannot be moved to the trash: {cause}").in_file(path))
}

/// Puts back the last file that was thrown away under each name. It replaces nothing.
#[cfg(not(target_os = "macos"))]
pub fn take_from_trash(paths: &[PathBuf]) -> Result<()> {
    use super::paths::{folder_of, is_same_file};
    let items =
        trash::os_limited::list().map_err(|cause| invalid!("the trash cannot be read: {cause}"))?;
    let take = |path: &PathBuf| {
        // The trash may spell the folder in another way, as Windows does.
        let was_there = |item: &&trash::TrashItem| {
            Some(&*item.name) == path.file_name()
                && is_same_file(&item.original_parent, folder_of(path))
        };
        match items.iter().filter(was_there).max_by_key(|item| item.time_deleted) {
            _ if path.exists() => {
                Err(invalid!("{} stays in the trash: another has its name", file_name(path)))
            }
            Some(item) => restore(item).map_err(|error| error.in_file(path)),
            None => Err(invalid!("{} is no longer in the trash", file_name(path))),
        }
    };
    // Try every file before returning an error, so that one failure does not stop the others.
    Vec::from_iter(paths.iter().map(take)).into_iter().collect()
}

#[cfg(not(target_os = "macos"))]
fn restore(item: &trash::TrashItem) -> Result<()> {
    match trash::os_limited::restore_all([item.clone()]) {
        // The `trash` crate makes an empty file under the old name and renames onto it. A rename
        // cannot cross file systems, so copy instead.
        #[cfg(unix)]
        Err(trash::Error::FileSystem { path, source })
            if source.kind() == std::io::ErrorKind::CrossesDevices =>
        {
            if let Err(error) = std::fs::copy(path, item.original_path()) {
                let _ = std::fs::remove_file(item.original_path());
                return Err(error.into());
            }
            let _ = trash::os_limited::purge_all([item]);
            Ok(())
        }
        other => other.map_err(|cause| invalid!("{cause}")),
    }
}

/// macOS lets no program look into its trash.
#[cfg(target_os = "macos")]
pub fn take_from_trash(paths: &[PathBuf]) -> Result<()> {
    let names = Vec::from_iter(paths.iter().map(|path| file_name(path))).join(", ");
    Err(invalid!("open the Trash in the Finder, and choose Put Back for {names}"))
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::fs;

    #[test]
    #[ignore = "needs /dev/shm, as a second file system"]
    fn a_file_comes_back_from_a_trash_on_another_file_system() {
        let trash = tempfile::tempdir_in("/dev/shm").unwrap();
        let home = tempfile::tempdir().unwrap();
        for (name, text) in [("files/a.ron", "the board"), ("info/a.ron.trashinfo", "")] {
            fs::create_dir(trash.path().join(name).parent().unwrap()).unwrap();
            fs::write(trash.path().join(name), text).unwrap();
        }
        let item = trash::TrashItem {
            id: trash.path().join("info/a.ron.trashinfo").into(),
            name: "a.ron".into(),
            original_parent: home.path().into(),
            time_deleted: 0,
        };
        super::restore(&item).unwrap();
        assert_eq!(fs::read_to_string(home.path().join("a.ron")).unwrap(), "the board");
        assert!(!trash.path().join("files/a.ron").exists());
    }
}
