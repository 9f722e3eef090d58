//! Boards, games and packs, from files and to files.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::built_in::{built_in_boards, built_in_packs};
use super::paths::file_name;
use super::read::{Fingerprint, Modification, read, read_all, read_regular};
use super::replaced::ReplacedFile;
use super::write::{write, write_after};
use crate::error::{Result, invalid};
use crate::formats::{self, Comments, Content, Format, Hints, Import, PictureStyle};
use crate::job;
use crate::model::Board;

/// Where a board, a game or a pack can be loaded from.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Source {
    /// The name of a built-in board or pack.
    BuiltIn(String),
    File(PathBuf),
}

impl Source {
    pub fn load(&self) -> Result<Content> {
        match self {
            Self::BuiltIn(name) => {
                let board = built_in_boards().iter().find(|board| board.name() == Some(name));
                let pack = || built_in_packs().iter().find(|pack| pack.name == *name);
                let found = board
                    .cloned()
                    .map(Content::Board)
                    .or_else(|| pack().cloned().map(Content::Pack));
                found.ok_or_else(|| invalid!("there is no built-in board called {name:?}"))
            }
            Self::File(path) => Ok(RawFile::read(path)?.import(&Hints::default())?.content),
        }
    }

    /// A file's name, or that of something built in.
    pub fn name(&self) -> String {
        match self {
            Self::BuiltIn(name) => name.clone(),
            Self::File(path) => file_name(path),
        }
    }

    pub fn file(&self) -> Option<&Path> {
        match self {
            Self::BuiltIn(_) => None,
            Self::File(path) => Some(path),
        }
    }
}

/// The bytes of a board or a game in any format, before they are read as one.
#[derive(Clone)]
pub struct RawFile {
    /// `None` for standard input and the clipboard.
    pub path: Option<PathBuf>,
    pub bytes: Arc<Vec<u8>>,
}

impl RawFile {
    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self { path: Some(path.into()), bytes: Arc::new(job::part(0.0..0.1, || read(path))?) })
    }

    pub fn without_path(bytes: Vec<u8>) -> Self {
        Self { path: None, bytes: Arc::new(bytes) }
    }

    pub fn standard_input() -> Result<Self> {
        read_all(std::io::stdin().lock(), 0).map(Self::without_path)
    }

    pub fn import(&self, hints: &Hints) -> Result<Import> {
        job::part(0.1..1.0, || {
            let Some(path) = &self.path else { return formats::read(&self.bytes, hints) };
            let is_sokoban = Format::is_named_sokoban(path)
                && hints.legend.is_empty()
                && !formats::is_own_file(&self.bytes);
            let hints = &Hints {
                from: hints.from.or(is_sokoban.then_some(Format::Sokoban)),
                ..hints.clone()
            };
            let beside = |other: &Path| read_regular(&path.with_file_name("").join(other));
            formats::read_beside(&self.bytes, hints, &beside).map_err(|error| error.in_file(path))
        })
    }
}

impl fmt::Debug for RawFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} bytes of {:?}", self.bytes.len(), self.path)
    }
}

/// Writes a new RON file, under the `comments` that stood above its content.
pub fn save_content(content: &Content, comments: &Comments, path: &Path) -> Result<Fingerprint> {
    save_content_over(Modification::of(path), content, comments, path)
}

/// As [`save_content`], but only if the file is still as it was `seen`. If something else has
/// changed it or is saving it, nothing is written, so neither change silently undoes the other.
pub fn save_content_over(
    seen: Option<Modification>,
    content: &Content,
    comments: &Comments,
    path: &Path,
) -> Result<Fingerprint> {
    let bytes = job::part(0.0..0.8, || formats::write_ron(content, comments));
    let bytes = bytes.map_err(|error| error.in_file(path))?;
    let check = |has_rival| {
        if has_rival || Modification::of(path) != seen {
            return Err(invalid!(
                "something else has changed it meanwhile; look at it, and try again"
            ));
        }
        Ok(())
    };
    let fingerprint = Fingerprint::of(&bytes);
    job::part(0.8..1.0, || write_after(path, &bytes, check)).map(|()| fingerprint)
}

/// Writes without asking, as the command line does. A board, game or pack that this replaces is
/// kept in `folder`, and returned.
pub fn write_keeping(path: &Path, bytes: &[u8], folder: &Path) -> Result<Option<ReplacedFile>> {
    let mut kept = None;
    write_after(path, bytes, |_| ReplacedFile::keep(path, bytes, folder).map(|file| kept = file))?;
    Ok(kept)
}

/// Writes a board in any format, and returns warnings about what that leaves out.
pub fn export(
    board: &Board,
    path: &Path,
    format: Format,
    style: PictureStyle,
) -> Result<Vec<String>> {
    let bytes = job::part(0.0..0.6, || formats::write_styled(board, format, style));
    let bytes = bytes.map_err(|error| error.in_file(path))?;
    let losses = job::part(0.6..0.9, || formats::losses(board, format, &bytes));
    job::part(0.9..1.0, || write(path, &bytes)).map(|()| losses)
}

impl Board {
    /// Reads a board file, or any other format that Gridlight recognises by its content. A saved
    /// game gives its last position.
    ///
    /// # Errors
    /// If the bytes are no board. The message gives the place and the cause.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        formats::read(bytes, &Hints::default())?.content.into_board()
    }

    /// Reads a board from a file, as [`Board::from_bytes`] does.
    ///
    /// # Errors
    /// If the file cannot be read or is no board. The message gives the file, the place and the
    /// cause.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let content = Source::File(path.as_ref().into()).load()?;
        content.into_board().map_err(|error| error.in_file(path.as_ref()))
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
        export(self, path.as_ref(), Format::Ron, PictureStyle::default()).map(drop)
    }
}
