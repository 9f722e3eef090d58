//! Writing a file so that a failure loses nothing, and its owner, permissions and links are kept.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::paths::{folder_of, unused_beside};
use super::read::BLOCK;
use super::{identity, temporary};
use crate::error::{Error, Result};
use crate::{job, signals};

/// Writes a temporary file and syncs it, and only then touches `path`. Up to that moment a job can
/// be cancelled without a trace.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    write_after(path, bytes, |_| Ok(()))
}

/// As [`write()`], with a `last_step` just before a regular file is touched, whose error stops the
/// save. That step is told whether another save of the same file is under way.
pub fn write_after(
    path: &Path,
    bytes: &[u8],
    last_step: impl FnOnce(bool) -> Result<()>,
) -> Result<()> {
    let write = || match fs::metadata(path) {
        // The path is our own redirected output. Replacing it would destroy the shell's log.
        Ok(old) if let Some(mut stream) = own_stream(&old) => Ok(stream.write_all(bytes)?),
        // A device or a pipe must be written to and not replaced.
        Ok(old) if !old.is_file() => Ok(fs::write(path, bytes)?),
        _ => replace(&link_target(path)?, bytes, last_step),
    };
    write().map_err(|error: Error| error.in_file(path))
}

/// Standard output or standard error, if that is this file.
#[cfg(unix)]
fn own_stream(file: &fs::Metadata) -> Option<File> {
    use std::os::fd::AsFd;
    use std::os::unix::fs::MetadataExt;
    let streams =
        [io::stdout().as_fd().try_clone_to_owned(), io::stderr().as_fd().try_clone_to_owned()];
    let is_it = |stream: &File| {
        stream.metadata().is_ok_and(|own| (own.dev(), own.ino()) == (file.dev(), file.ino()))
    };
    streams.into_iter().flatten().map(File::from).find(is_it)
}

#[cfg(not(unix))]
fn own_stream(_: &fs::Metadata) -> Option<File> {
    None
}

fn replace(path: &Path, bytes: &[u8], last_step: impl FnOnce(bool) -> Result<()>) -> Result<()> {
    let old = open_old(path)?;
    let (mut new, _removal) = signals::removed_on_signal(|| {
        let new = temporary::create(path, old.is_some())?;
        let name = new.path().to_owned();
        Ok((new, move || drop(fs::remove_file(name))))
    })?;
    let has_rival = temporary::sweep(path, new.path());
    // The old file is closed here, since Windows refuses to rename over one that is open.
    let may_rename = match old {
        Some(old) => identity::pass_on((&old, path), (new.as_file(), new.path()))?,
        None => true,
    };
    for (block, number) in bytes.chunks(BLOCK).zip(0..) {
        job::report(number * BLOCK, bytes.len());
        new.as_file_mut().write_all(block)?;
    }
    sync(new.as_file())?;

    job::forbid_cancelling();
    last_step(has_rival)?;
    signals::uninterrupted(|| match may_rename.then(|| fs::rename(new.path(), path)) {
        Some(Ok(())) => {
            new.disable_cleanup(true);
            drop(new);
            // This makes the new name last through a power cut, where a folder can be synced.
            let _ = File::open(folder_of(path)).and_then(|folder| sync(&folder));
            Ok(())
        }
        Some(Err(error)) if !path.exists() => Err(error.into()),
        // If renaming fails or would lose the file's identity, write in place. That works even on a
        // mount point, or while another program holds the file open.
        _ => Ok(overwrite(path, bytes, new)?),
    })
}

fn sync(file: &File) -> io::Result<()> {
    let synced = file.sync_all();
    // On macOS `sync_all` also flushes the drive's cache, which most network shares refuse.
    #[cfg(target_os = "macos")]
    let synced = synced.or_else(|_| Ok(rustix::fs::fsync(file)?));
    synced
}

/// Opens any old file for writing to check its permission, since a rename checks only the folder's.
fn open_old(path: &Path) -> io::Result<Option<File>> {
    match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Ok(old) if old.permissions().readonly() => {
            Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"))
        }
        _ => File::options().write(true).open(path).map(Some),
    }
}

/// Writes into the old file itself. `copy` holds the same bytes, in case this is cut short.
fn overwrite(path: &Path, bytes: &[u8], copy: NamedTempFile) -> io::Result<()> {
    let mut old = File::options().write(true).open(path)?;
    // After a kill, `copy` may be the only whole version, so it gets a name that no save removes.
    let rescue = unused_beside(path, "rescued", "txt");
    copy.into_temp_path().persist(&rescue)?;

    // Append first: a full disk fails here, while truncating can still restore the old content.
    let length = old.seek(SeekFrom::End(0))?;
    let (head, tail) = bytes.split_at(bytes.len().min(length as usize));
    if let Err(error) = old.write_all(tail) {
        old.set_len(length)?;
        fs::remove_file(rescue)?;
        return Err(error);
    }
    let mut write_head = || {
        old.rewind()?;
        old.write_all(head)?;
        old.set_len(bytes.len() as u64)?;
        sync(&old)
    };
    write_head().map_err(|error| {
        io::Error::other(format!("{error}; the new content is in {}", rescue.display()))
    })?;
    fs::remove_file(rescue)
}

/// Where `path` leads, even if nothing is there yet. Renaming onto a link would replace the link.
fn link_target(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("its symbolic links form a loop"))
}
