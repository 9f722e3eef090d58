use std::path::PathBuf;

use crate::documents::DocumentRequest;
use crate::play::PlayArguments;

/// What the window shows first.
pub enum Launch {
    /// The files to open. If there are none, the library is shown.
    Open(Vec<DocumentRequest>),
    /// The Tron set-up, and the file in which each round is recorded.
    Play(Box<PlayArguments>, Option<PathBuf>),
}
