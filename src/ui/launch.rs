use std::path::PathBuf;

use crate::documents::Request;
use crate::model::Board;
use crate::rules::{Driver, Pace};

/// What the window shows first.
pub enum Launch {
    /// With nothing to open, the library.
    Open(Vec<Request>),
    Play(Box<PlayRequest>),
}

/// The arguments of `gridlight play`. What is `None` is as it was last time.
pub struct PlayRequest {
    pub board: Board,
    pub file: PathBuf,
    pub drivers: Option<Vec<Driver>>,
    pub pace: Option<Pace>,
    pub record: Option<PathBuf>,
}
