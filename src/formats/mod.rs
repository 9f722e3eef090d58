//! Every file format: bytes in, bytes out.

mod contest;
mod detect;
mod dump;
mod letters;
mod line;
mod losses;
mod movingai;
mod png;
mod printed_grid;
mod ron;
mod rows;
mod sheet;
#[cfg(test)]
mod tests;
mod text;
mod tmx;

use std::path::Path;

pub use self::contest::{contest_header, contest_map, read_contest_rows};
pub use self::letters::check_item_places;
pub use self::losses::{losses, unreadable_line};
pub use self::ron::write_game;
pub use self::text::{decode, printable};
use crate::error::{Result, invalid};
use crate::limits::MAX_FILE_BYTES;
use crate::model::{Board, TronState};
use crate::rules::Game;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Gridlight's own boards and saved games
    Ron,
    /// The printed grid, with borders between the tiles
    Grid,
    /// A Tron position, one line a row
    Dump,
    /// A Tron position, as one line of integers
    Line,
    /// The rows of a board file, without quotes
    Rows,
    /// A map of the 2010 Google AI Challenge
    Contest,
    /// A Moving AI benchmark map
    Movingai,
    /// A Tiled map
    Tmx,
    /// A picture; export only
    Png,
}

impl Format {
    /// The format that a file of this name is taken to want.
    pub fn for_extension(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        let distinct = [Self::Ron, Self::Tmx, Self::Png, Self::Movingai];
        distinct.into_iter().find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Ron => "ron",
            Self::Tmx => "tmx",
            Self::Png => "png",
            Self::Movingai => "map",
            Self::Grid | Self::Dump | Self::Line | Self::Rows | Self::Contest => "txt",
        }
    }
}

/// What settles a file that does not speak for itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, clap::Args)]
pub struct Hints {
    /// Read the file as this format, instead of recognising it by its content
    #[arg(long, value_name = "F", ignore_case = true)]
    pub from: Option<Format>,
    /// The layer of a Tiled map that holds the obstacles
    #[arg(long, value_name = "LAYER")]
    pub obstacles: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    Board(Board),
    Game(Box<Game>),
}

impl Content {
    /// The board, or a game's last position.
    pub fn into_board(self) -> Board {
        match self {
            Self::Board(board) => board,
            Self::Game(game) => game.round.to_board(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Import {
    pub content: Content,
    pub format: Format,
    /// What the file held and a board cannot.
    pub warnings: Vec<String>,
}

pub fn read(bytes: &[u8], hints: &Hints) -> Result<Import> {
    check_length(bytes.len() as u64)?;
    let text = text::decode(bytes)?;
    let (format, sheet) = detect::recognise(&text, hints.from)?;
    let mut warnings = Vec::new();
    let mut board = match format {
        Format::Ron => match ron::read(&sheet)? {
            Content::Board(board) => board,
            game @ Content::Game(_) => return Ok(Import { content: game, format, warnings }),
        },
        Format::Tmx => tmx::read(&sheet, hints.obstacles.as_deref(), &mut warnings)?,
        Format::Grid => Board::new(printed_grid::read(&sheet)?),
        Format::Dump => Board::new(dump::read(&sheet)?),
        Format::Line => Board::new(line::read(&sheet)?),
        Format::Rows => Board::new(rows::read(&sheet)?),
        Format::Contest => Board::new(contest::read(&sheet)?),
        Format::Movingai => Board::new(movingai::read(&sheet)?),
        Format::Png => return Err(text::picture_refusal()),
    };
    if let (None, Some(title)) = (board.name(), sheet.title) {
        board.set_name(title);
    }
    check_item_places(&board.grid)?;
    Ok(Import { content: Content::Board(board), format, warnings })
}

/// `tile_size` is for pictures, in pixels. Without it, one that suits the board is chosen.
pub fn write(board: &Board, format: Format, tile_size: Option<u32>) -> Result<Vec<u8>> {
    let grid = &board.grid;
    let bytes = match format {
        Format::Ron => ron::write_board(board)?,
        Format::Grid => grid.to_string().into(),
        Format::Dump => (TronState::from_grid(grid).dump() + "\n").into(),
        Format::Line => format!("{}\n", TronState::from_grid(grid)).into(),
        Format::Rows => rows::write(grid).into(),
        Format::Contest => contest::write(grid).into(),
        Format::Movingai => movingai::write(grid).into(),
        Format::Tmx => tmx::write(board)?,
        Format::Png => png::write(grid, tile_size)?,
    };
    check_length(bytes.len() as u64)?;
    Ok(bytes)
}

/// A board in one of the text formats, to show or to copy.
pub fn to_text(board: &Board, format: Format) -> Result<String> {
    write(board, format, None).map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
}

pub fn check_length(bytes: u64) -> Result<()> {
    if bytes > MAX_FILE_BYTES as u64 {
        return Err(invalid!("the file is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20));
    }
    Ok(())
}

impl Board {
    /// Reads a board file, or any other format that Gridlight recognises by its content. A saved
    /// game gives its last position.
    ///
    /// # Errors
    /// If the bytes are no board. The message gives the place and the cause.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Ok(read(bytes, &Hints::default())?.content.into_board())
    }
}
