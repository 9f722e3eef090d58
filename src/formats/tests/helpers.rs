use crate::formats::{Hints, Import, read};
use crate::model::{Board, Grid};

#[track_caller]
pub fn tiles_of(text: &str) -> Grid {
    Board::from_bytes(text.as_bytes()).unwrap_or_else(|error| panic!("{error}\n{text}")).grid
}

#[track_caller]
pub fn refused(text: &str, cause: &str) {
    let message = Board::from_bytes(text.as_bytes()).unwrap_err().to_string();
    assert!(message.contains(cause), "{message}");
}

/// Entries are divided by spaces.
pub fn legend(entries: &str) -> Hints {
    Hints {
        legend: entries.split_whitespace().map(|entry| entry.parse().unwrap()).collect(),
        ..Hints::default()
    }
}

#[track_caller]
pub fn imported(bytes: impl AsRef<[u8]>, hints: &Hints) -> Import {
    let bytes = bytes.as_ref();
    read(bytes, hints).unwrap_or_else(|error| panic!("{error}\n{}", String::from_utf8_lossy(bytes)))
}

impl Import {
    pub fn grid(&self) -> &Grid {
        &self.content.board().unwrap().grid
    }
}
