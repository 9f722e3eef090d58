//! Reading and writing files so that a failure loses nothing.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::formats::{self, Format, Hints, Import};
use crate::limits::MAX_FILE_BYTES;
use crate::model::Board;
use crate::rules::Game;

/// What a file held when it was read or written, to notice a change from outside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    length: usize,
    checksum: u32,
}

impl Stamp {
    pub fn of(bytes: &[u8]) -> Self {
        let mut checksum = flate2::Crc::new();
        checksum.update(bytes);
        Self { length: bytes.len(), checksum: checksum.sum() }
    }
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        let file = File::open(path)?;
        let length = file.metadata()?.len();
        formats::check_length(length)?;
        // A pipe has no length to check, so it is cut off just past the limit.
        let mut bytes = Vec::with_capacity(length as usize);
        file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    read().map_err(|error: Error| error.in_file(path))
}

/// A write of which all is done but the last, quick step. Dropping it leaves the old file alone.
pub struct Staged {
    path: PathBuf,
    stamp: Stamp,
    /// `None` for a device or a pipe, which has had its bytes already.
    temporary: Option<AtomicWriteFile>,
}

impl Staged {
    pub fn commit(self) -> Result<Stamp> {
        if let Some(file) = self.temporary {
            file.commit().map_err(|error| Error::from(error).in_file(&self.path))?;
        }
        Ok(self.stamp)
    }
}

/// Writes a temporary file, syncs it and renames it, so `path` is always either old or new.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    stage(path, bytes)?.commit()?;
    Ok(())
}

fn stage(path: &Path, bytes: &[u8]) -> Result<Staged> {
    let temporary = write_beside(path, bytes).map_err(|error| Error::from(error).in_file(path))?;
    Ok(Staged { path: path.to_owned(), stamp: Stamp::of(bytes), temporary })
}

fn write_beside(path: &Path, bytes: &[u8]) -> io::Result<Option<AtomicWriteFile>> {
    match fs::metadata(path) {
        // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
        Ok(old) if !old.is_file() => return fs::write(path, bytes).map(|()| None),
        // Renaming would get round the protection that its owner asked for.
        Ok(old) if old.permissions().readonly() => {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        _ => {}
    }
    let mut file = AtomicWriteFile::open(link_target(path)?)?;
    file.write_all(bytes)?;
    file.sync_all()?;
    Ok(Some(file))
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

/// Reads a file of any format.
pub fn open(path: &Path, hints: &Hints) -> Result<(Import, Stamp)> {
    let bytes = read(path)?;
    let import = formats::read(&bytes, hints).map_err(|error| error.in_file(path))?;
    Ok((import, Stamp::of(&bytes)))
}

pub fn stage_board(board: &Board, path: &Path) -> Result<Staged> {
    stage(path, &formats::write(board, Format::Ron, None).map_err(|error| error.in_file(path))?)
}

pub fn stage_game(game: &Game, path: &Path) -> Result<Staged> {
    stage(path, &formats::write_game(game).map_err(|error| error.in_file(path))?)
}

pub fn save_game(game: &Game, path: &Path) -> Result<()> {
    stage_game(game, path)?.commit()?;
    Ok(())
}

/// A board in any format, and warnings about what that leaves out.
pub fn stage_export(
    board: &Board,
    path: &Path,
    format: Format,
    tile_size: Option<u32>,
) -> Result<(Staged, Vec<String>)> {
    let bytes = formats::write(board, format, tile_size).map_err(|error| error.in_file(path))?;
    Ok((stage(path, &bytes)?, formats::losses(board, format, &bytes)))
}

/// Writes a board in any format, and returns warnings about what that leaves out.
pub fn export(
    board: &Board,
    path: &Path,
    format: Format,
    tile_size: Option<u32>,
) -> Result<Vec<String>> {
    let (file, warnings) = stage_export(board, path, format, tile_size)?;
    file.commit()?;
    Ok(warnings)
}

/// What to call a board that came from `path`: its name, else the file's stem.
pub fn title_of(board: &Board, path: &Path) -> String {
    let stem = || path.file_stem().unwrap_or_default().to_string_lossy().into();
    board.name().map_or_else(stem, String::from)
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

impl Board {
    /// Reads a board from a file, as [`Board::from_bytes`] does.
    ///
    /// # Errors
    /// If the file cannot be read or is no board. The message gives the file, the place and the cause.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Ok(open(path.as_ref(), &Hints::default())?.0.content.into_board())
    }

    /// Saves the board as RON. The same board always gives the same bytes.
    ///
    /// ```
    /// use gridlight::{Board, Grid};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("hall.ron");
    /// let mut board = Board::new(Grid::new(9, 4)?);
    /// board.set_name("Hall");
    /// board.save(&path)?;
    /// assert_eq!(Board::load(&path)?, board);
    /// # Ok::<(), gridlight::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the file cannot be written, or the board is past the limits of a file. An old file at
    /// `path` is then left whole.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        stage_board(self, path.as_ref())?.commit()?;
        Ok(())
    }
}
