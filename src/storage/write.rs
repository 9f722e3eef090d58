//! Writing a file so that a failure loses nothing, and the file stays the file that it was.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::read::BLOCK;
use crate::error::{Error, Result};
use crate::{job, signals};

/// Writes a temporary file and syncs it, and only then touches `path`. Up to that moment a job can
/// be cancelled without a trace.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let written = match fs::metadata(path) {
        // Replacing it would destroy the log that the shell is appending to.
        Ok(old) if let Some(mut stream) = own_stream(&old) => stream.write_all(bytes),
        // A device or a pipe must be written to and not replaced.
        Ok(old) if !old.is_file() => fs::write(path, bytes),
        _ => link_target(path).and_then(|target| replace(&target, bytes)),
    };
    written.map_err(|error| Error::from(error).in_file(path))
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

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = open_old(path)?;
    let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    let (mut new, _removal) = signals::removed_on_signal(|| {
        let new = temporary_in(folder)?;
        let name = new.path().to_owned();
        Ok((new, move || drop(fs::remove_file(name))))
    })?;
    let must_stay = match old {
        Some(old) if !pass_on_identity(&old, new.as_file())? => Some(old),
        _ => None,
    };
    for (block, number) in bytes.chunks(BLOCK).zip(0..) {
        job::report(number * BLOCK, bytes.len());
        new.as_file_mut().write_all(block)?;
    }
    new.as_file().sync_all()?;

    job::forbid_cancelling();
    signals::uninterrupted(|| match must_stay {
        Some(old) => overwrite(old, bytes, new),
        None => {
            new.persist(path)?;
            // This makes the new name last through a power cut, where a folder can be synced.
            let _ = File::open(folder).and_then(|folder| folder.sync_all());
            Ok(())
        }
    })
}

/// A rename asks only for the folder's permission, so opening the file asks for the file's.
fn open_old(path: &Path) -> io::Result<Option<File>> {
    match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Ok(old) if old.permissions().readonly() => {
            Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"))
        }
        _ => File::options().write(true).open(path).map(Some),
    }
}

/// Its name is not made from the file's, which may already be as long as a name can be.
fn temporary_in(folder: &Path) -> io::Result<NamedTempFile> {
    // Opening it here gives it the permissions of any new file, and errors without its name.
    tempfile::Builder::new().prefix(".gridlight-").make_in(folder, |path| File::create_new(path))
}

/// Gives `new` the permissions, owner and group of `old`. Returns whether it can then take the
/// place of `old` with nothing lost.
#[cfg(unix)]
fn pass_on_identity(old: &File, new: &File) -> io::Result<bool> {
    use std::os::unix::fs::{MetadataExt, fchown};
    let (was, is) = (old.metadata()?, new.metadata()?);
    let has_owner = (was.uid(), was.gid()) == (is.uid(), is.gid())
        || fchown(new, Some(was.uid()), Some(was.gid())).is_ok();
    let has_permissions = new.set_permissions(was.permissions()).is_ok();
    Ok(has_owner && has_permissions && was.nlink() == 1 && attributes(old) == attributes(new))
}

#[cfg(not(unix))]
fn pass_on_identity(_: &File, _: &File) -> io::Result<bool> {
    Ok(true)
}

/// The length of the names of its extended attributes, among which are access lists.
#[cfg(unix)]
fn attributes(_file: &File) -> Option<usize> {
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    return rustix::fs::flistxattr(_file, &mut [0_u8; 0][..]).ok();
    #[cfg(not(any(target_os = "linux", target_os = "macos")))]
    None
}

/// Writes into the old file itself. `copy` holds the same bytes, in case this is cut short.
fn overwrite(mut old: File, bytes: &[u8], copy: NamedTempFile) -> io::Result<()> {
    // The file grows first, since that is what a full disk refuses, and it can be taken back.
    let length = old.seek(SeekFrom::End(0))?;
    let (head, tail) = bytes.split_at(bytes.len().min(length as usize));
    if let Err(error) = old.write_all(tail) {
        old.set_len(length)?;
        return Err(error);
    }
    let mut write_head = || {
        old.rewind()?;
        old.write_all(head)?;
        old.set_len(bytes.len() as u64)?;
        old.sync_all()
    };
    write_head().or_else(|error| {
        let (_, kept) = copy.keep()?;
        Err(io::Error::other(format!("{error}; the new content is in {}", kept.display())))
    })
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
