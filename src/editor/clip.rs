//! Tiles on their way to and from the system clipboard.

use crate::error::{Error, Result};
use crate::formats::{self, Format, Hints};
use crate::model::{Board, Grid};

#[derive(Debug)]
pub struct Clip {
    pub tiles: Grid,
    /// What other programs see, which may lack items and visibility.
    pub text: String,
}

impl Clip {
    pub fn of(tiles: Grid) -> Result<Self> {
        let text = formats::to_text(&Board::new(tiles.clone()), Format::Rows)?;
        Ok(Self { tiles, text })
    }

    /// Takes any format, and `rows` where the text could be two.
    pub fn parse(text: String) -> Result<Self> {
        let read = |from| formats::read(text.as_bytes(), &Hints { from, obstacles: None });
        let import = match read(None) {
            Err(Error::UnclearFormat) => read(Some(Format::Rows)),
            other => other,
        };
        Ok(Self { tiles: import?.content.into_board().grid, text })
    }
}
