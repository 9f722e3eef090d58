use std::io;
use std::path::{Path, PathBuf};

use crate::limits::{MAX_ITEM_PLACES, MAX_SIDE};

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Everything that can go wrong in Gridlight. Its `Display` is a whole message for a person.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A side of a board is 0 or more than 4096.
    #[error("a board of {width} × {height} is not possible: each side is 1 to {MAX_SIDE} tiles")]
    #[non_exhaustive]
    Size {
        /// The width asked for.
        width: usize,
        /// The height asked for.
        height: usize,
    },

    /// A cell, or part of an obstacle, is not on the board.
    #[error("row {row}, column {col} is outside the board")]
    #[non_exhaustive]
    OutsideBoard {
        /// The cell's row.
        row: usize,
        /// The cell's column.
        col: usize,
    },

    /// A player number is not 0 to 3.
    #[error("there is no such player: players are numbered 0 to 3")]
    NoSuchPlayer,

    /// A board holds more items than its file may.
    #[error("a board holds items in at most {MAX_ITEM_PLACES} places")]
    TooManyItems,

    /// Text could be read as more than one format.
    #[error("this could be `rows` or `dump`, where x and the digits differ: say which with --from")]
    UnclearFormat,

    /// A Tiled map does not say which of its layers holds the obstacles.
    #[error(
        "say which layer holds the obstacles with --obstacles; the layers are {layers:?}{advice}"
    )]
    #[non_exhaustive]
    UnclearLayer {
        /// The names of the layers to choose from.
        layers: Vec<String>,
        /// The end of the message, with the flags for the likeliest of them.
        advice: String,
    },

    /// A file's content, or a request, makes no sense.
    #[error("{message}")]
    #[non_exhaustive]
    Invalid {
        /// The place and the cause.
        message: String,
    },

    /// The operating system refused a read or a write.
    #[error(transparent)]
    Io(#[from] io::Error),

    /// Another error, met in a file.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    InFile {
        /// The file.
        path: PathBuf,
        /// What went wrong with it.
        cause: Box<Error>,
    },
}

impl Error {
    pub(crate) fn in_file(self, path: &Path) -> Self {
        Self::InFile { path: path.to_owned(), cause: Box::new(self) }
    }

    /// The error without the name of its file.
    pub(crate) fn root(&self) -> &Self {
        match self {
            Self::InFile { cause, .. } => cause.root(),
            other => other,
        }
    }
}

/// An [`Error::Invalid`] with a message written as for `format!`.
macro_rules! invalid {
    ($($message:tt)+) => {
        $crate::Error::Invalid { message: format!($($message)+) }
    };
}
pub(crate) use invalid;
