use serde::{Deserialize, Serialize};

use crate::documents::ChosenBoard;
use crate::error::{Result, invalid};
use crate::formats::Content;
use crate::storage::{Source, title_of};

/// The boards and packs that were picked for a match, and how far it has come through them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Playlist {
    pub sources: Vec<Source>,
    /// The index of the source that is being ridden, and of the board within it.
    place: (usize, usize),
}

impl Playlist {
    pub fn begin(sources: Vec<Source>) -> Result<(ChosenBoard, Self)> {
        Self { sources, place: (0, 0) }.load()
    }

    /// Moves to the next board and loads it. After the last board comes the first again.
    pub fn advanced(mut self) -> Result<(ChosenBoard, Self)> {
        self.place.1 += 1;
        self.load()
    }

    /// Loads the board at `place`, or else the next that can still be read.
    fn load(mut self) -> Result<(ChosenBoard, Self)> {
        for _ in 0..=self.sources.len() {
            let Some(source) = self.sources.get(self.place.0) else { break };
            let content = source.load();
            let is_alone = matches!(content, Ok(Content::Board(_)));
            let boards = content.map(Content::into_boards).unwrap_or_default();
            if let Some(board) = boards.into_iter().nth(self.place.1) {
                let title = title_of(board.name(), source.file().unwrap_or("".as_ref()));
                let file = source.file().filter(|_| is_alone).map(Into::into);
                return Ok((ChosenBoard { file, ..ChosenBoard::new(title, board) }, self));
            }
            self.place = ((self.place.0 + 1) % self.sources.len(), 0);
        }
        Err(invalid!("none of the boards that were picked can be read"))
    }
}
