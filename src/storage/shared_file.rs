//! What the settings, the progress and the standings have in common: files that several running
//! copies write.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::paths::unused_beside;
use super::write::write;
use crate::error::{Error, Result, invalid};

/// Gives `$merged` each of the fields that differ from `$old` to `$new`.
macro_rules! take_changed {
    ($merged:ident, $old:ident, $new:ident: $($($field:ident).+),+) => {$(
        if $new.$($field).+ != $old.$($field).+ {
            $merged.$($field).+.clone_from(&$new.$($field).+);
        }
    )+};
}
pub(super) use take_changed;

/// Locks the file against other running copies until the result is dropped, waiting if need be. On
/// a disk without locks it goes ahead, and two writes at the same moment may then lose a change.
pub fn take_turn(path: &Path) -> Result<Option<File>> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).map_err(|error| Error::from(error).in_file(folder))?;
    }
    Ok(File::create(path.with_extension("lock")).ok().inspect(|lock| drop(lock.lock())))
}

/// Renames a damaged file so that it is not overwritten, and returns its new path.
pub fn set_aside(path: &Path) -> Result<PathBuf> {
    let aside = unused_beside(path, "unreadable", "txt");
    fs::rename(path, &aside).map(|()| aside).map_err(|error| Error::from(error).in_file(path))
}

pub fn write_value(path: &Path, value: &impl Serialize) -> Result<()> {
    let layout = ron::ser::PrettyConfig::new().depth_limit(3);
    let text = ron::ser::to_string_pretty(value, layout).map_err(|cause| invalid!("{cause}"))?;
    write(path, text.as_bytes())
}

/// If `new` differs from `old`, `stored` becomes `new` followed by what other copies have added.
pub fn merge<T: Clone + PartialEq>(stored: &mut Vec<T>, old: &[T], new: &[T]) {
    if new != old {
        stored.retain(|item| !old.contains(item) && !new.contains(item));
        stored.splice(..0, new.iter().cloned());
    }
}
