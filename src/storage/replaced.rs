//! The boards, games and packs that the command line has replaced by something else.
//!
//! Each is kept byte for byte under a hash of its path, so a path has at most one. A file beside it
//! holds that path.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64;

use super::paths::{folder_of, title_of, unused_beside, unused_path};
use super::read::{Modification, read_regular};
use super::write::write;
use crate::error::{Error, Result, invalid};
use crate::formats;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReplacedFile {
    /// The path of the file that was overwritten.
    pub path: PathBuf,
    /// The path of the kept copy.
    pub copy: PathBuf,
}

impl ReplacedFile {
    /// Keeps the file at `path` in `folder`, if it is one of Gridlight's own and does not hold
    /// `new` already. Where that folder cannot be written, it is kept beside `path`.
    pub(super) fn keep(path: &Path, new: &[u8], folder: &Path) -> Result<Option<Self>> {
        let old = read_regular(path).unwrap_or_default();
        if old == new || !formats::is_own_file(&old) {
            return Ok(None);
        }
        let path = path.canonicalize()?;
        let name = format!("{:016x}.ron", xxh3_64(path.as_os_str().as_encoded_bytes()));
        let mut kept = Self { path, copy: folder.join(name) };
        if kept.store(&old).is_err() {
            kept.copy = unused_beside(&kept.path, "earlier", "ron");
            fs::copy(&kept.path, &kept.copy)?;
        }
        Ok(Some(kept))
    }

    fn store(&self, bytes: &[u8]) -> Result<()> {
        let mut folder = fs::DirBuilder::new();
        // The folder is private, since the replaced file may have been.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        folder.recursive(true).create(folder_of(&self.copy))?;
        let label = ron::to_string(self.path.as_os_str()).map_err(|cause| invalid!("{cause}"))?;
        write(&label_of(&self.copy), label.as_bytes())?;
        write(&self.copy, bytes)
    }

    /// The replaced files that `folder` keeps, the newest first.
    pub fn all_in(folder: &Path) -> Vec<Self> {
        let copies = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let copies = copies.filter(|copy| copy.extension().is_some_and(|it| it == "ron"));
        let mut all = Vec::from_iter(copies.filter_map(|copy| {
            let path: OsString = ron::de::from_bytes(&read_regular(&label_of(&copy)).ok()?).ok()?;
            Some(Self { path: path.into(), copy })
        }));
        all.sort_by_cached_key(|file| std::cmp::Reverse(Modification::of(&file.copy)));
        all
    }

    /// Restores the copy under an unused name, and returns its path. It goes beside the file that
    /// replaced it, or into `spare_folder` if that fails.
    pub fn bring_back(&self, spare_folder: &Path) -> Result<PathBuf> {
        let bytes = read_regular(&self.copy)?;
        let name = format!("{} earlier", title_of(None, &self.path));
        let write_in = |folder: &Path| {
            let path = unused_path(folder, &name, "ron");
            write(&path, &bytes).map(|()| path)
        };
        let path = write_in(folder_of(&self.path)).or_else(|_| {
            fs::create_dir_all(spare_folder)?;
            write_in(spare_folder)
        })?;
        self.discard().map(|()| path)
    }

    pub fn discard(&self) -> Result<()> {
        fs::remove_file(&self.copy).map_err(|error| Error::from(error).in_file(&self.copy))?;
        let _ = fs::remove_file(label_of(&self.copy));
        Ok(())
    }
}

fn label_of(copy: &Path) -> PathBuf {
    copy.with_extension("path")
}
