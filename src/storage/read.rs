//! Reading a file within the limit, and telling whether it has changed.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::paths::require_regular;
use crate::error::{Error, Result};
use crate::formats::check_length;
use crate::job;

/// How many bytes are handled between two checks for Cancel.
pub(super) const BLOCK: usize = 1 << 20;

/// What a file held when it was read or written, to notice a change from outside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint {
    length: usize,
    checksum: u32,
}

impl Fingerprint {
    pub fn of(bytes: &[u8]) -> Self {
        let mut checksum = flate2::Crc::new();
        for block in bytes.chunks(BLOCK) {
            job::checkpoint();
            checksum.update(block);
        }
        Self { length: bytes.len(), checksum: checksum.sum() }
    }
}

/// A file's time and length. As long as they are unchanged, the file need not be read again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Modification {
    time: Option<SystemTime>,
    length: u64,
    /// Unlike `time`, no program can set this back.
    #[cfg(unix)]
    status_changed: (i64, i64),
}

impl Modification {
    pub fn time(self) -> Option<SystemTime> {
        self.time
    }

    pub fn length(self) -> u64 {
        self.length
    }

    /// `None` unless there is a regular file at `path`.
    pub fn of(path: &Path) -> Option<Self> {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;
        let file = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
        Some(Self {
            time: file.modified().ok(),
            length: file.len(),
            #[cfg(unix)]
            status_changed: (file.ctime(), file.ctime_nsec()),
        })
    }
}

/// Reads a file that the user has named, which may be a pipe.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        let about = fs::metadata(path)?;
        check_length(about.len())?;
        #[cfg(unix)]
        if std::os::unix::fs::FileTypeExt::is_fifo(&about.file_type()) {
            return read_all(pipe::Pipe::open(path)?, 0);
        }
        read_all(File::open(path)?, about.len() as usize)
    };
    read().map_err(|error: Error| error.in_file(path))
}

/// Reads a file that the user has not named. It refuses a pipe or a device, which could block.
pub fn read_regular(path: &Path) -> Result<Vec<u8>> {
    require_regular(path)?;
    read(path)
}

pub(super) fn read_all(mut source: impl Read, expected: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(expected);
    while source.by_ref().take(BLOCK as u64).read_to_end(&mut bytes)? > 0 {
        check_length(bytes.len() as u64)?;
        job::report(bytes.len(), expected.max(bytes.len()));
    }
    Ok(bytes)
}

#[cfg(unix)]
mod pipe {
    use std::fs::File;
    use std::io::{self, Read};
    use std::path::Path;

    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    use rustix::fs::{Mode, OFlags};

    /// A pipe that can be cancelled while it waits for its writer.
    pub struct Pipe(File);

    impl Pipe {
        pub fn open(path: &Path) -> io::Result<Self> {
            let flags = OFlags::RDONLY | OFlags::NONBLOCK | OFlags::CLOEXEC;
            Ok(Self(rustix::fs::open(path, flags, Mode::empty())?.into()))
        }
    }

    impl Read for Pipe {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            const MOMENT: Timespec = Timespec { tv_sec: 0, tv_nsec: 30_000_000 };
            while poll(&mut [PollFd::new(&self.0, PollFlags::IN)], Some(&MOMENT))? == 0 {
                crate::job::checkpoint();
            }
            self.0.read(buffer)
        }
    }
}
