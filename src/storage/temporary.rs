//! The temporary file of a save.
//!
//! The file is locked while its save runs, and the system unlocks it however the process ends. So
//! an unlocked file was left by a killed process, and a locked one belongs to a running save.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::Path;

use tempfile::NamedTempFile;
use xxhash_rust::xxh3::xxh3_64;

use super::paths::{file_name, folder_of};

const PREFIX: &str = ".gridlight-";
/// The prefix is followed by a hash of the target's name, and then by random letters.
const HASH_LENGTH: usize = 16;
const RANDOM_LENGTH: usize = 6;

/// The target's name is hashed, since it may already be as long as a name can be.
fn prefix_for(target: &Path) -> String {
    format!("{PREFIX}{:0HASH_LENGTH$x}", xxh3_64(file_name(target).to_lowercase().as_bytes()))
}

/// A locked file beside `target`. Unless it `is_private`, it has the permissions of any new file.
pub fn create(target: &Path, _is_private: bool) -> io::Result<NamedTempFile> {
    let mut options = File::options();
    options.read(true).write(true).create_new(true);
    #[cfg(unix)]
    if _is_private {
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    let open = |path: &Path| {
        let file = options.open(path)?;
        // Failure is harmless: on a disk without locks, `sweep` removes nothing.
        let _ = file.lock();
        // Another save may have swept the file away before the lock. This error forces a retry.
        if path.exists() { Ok(file) } else { Err(io::ErrorKind::AlreadyExists.into()) }
    };
    let prefix = prefix_for(target);
    tempfile::Builder::new()
        .prefix(&prefix)
        .rand_bytes(RANDOM_LENGTH)
        .make_in(folder_of(target), open)
}

/// Removes what killed saves have left beside `target`. Returns whether a save of it is under way,
/// other than the one that writes `own`.
pub fn sweep(target: &Path, own: &Path) -> bool {
    let (mut has_rival, rivals_prefix) = (false, prefix_for(target));
    for entry in fs::read_dir(folder_of(target)).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_temporary = name.starts_with(PREFIX)
            && name.len() == PREFIX.len() + HASH_LENGTH + RANDOM_LENGTH
            && entry.file_type().is_ok_and(|kind| kind.is_file());
        if is_temporary
            && name != file_name(own)
            && let Ok(file) = File::open(entry.path())
        {
            match file.try_lock_shared() {
                Ok(()) => _ = fs::remove_file(entry.path()),
                Err(TryLockError::WouldBlock) => has_rival |= name.starts_with(&rivals_prefix),
                Err(TryLockError::Error(_)) => {}
            }
        }
    }
    has_rival
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_running_save_is_seen_and_left_alone_and_a_killed_one_is_cleared_away() {
        let folder = tempfile::tempdir().unwrap();
        let [target, other] = ["a.ron", "b.ron"].map(|name| folder.path().join(name));
        let own = create(&target, false).unwrap();
        let running = create(&target, false).unwrap();
        assert!(sweep(&target, own.path()) && !sweep(&other, own.path()));

        let (file, left) = running.keep().unwrap();
        file.unlock().unwrap();
        assert!(!sweep(&target, own.path()) && !left.exists() && own.path().exists());
    }
}
