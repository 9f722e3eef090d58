//! Gridlight's own files: boards, saved games and packs.

mod board_file;
mod game_file;
mod lists;
mod outline;
mod pack_file;
mod version;

use ron::error::SpannedError;
use serde::Serialize;
use serde::de::DeserializeOwned;

use self::board_file::BoardFile;
pub use self::game_file::BareGame;
use self::game_file::GameFile;
pub use self::outline::{Comments, has_signature};
use self::outline::{Kind, Outline};
use self::pack_file::PackFile;
use self::version::check_version;
use super::Content;
use super::sheet::Sheet;
use super::text::check_length;
use crate::error::{Error, Result, invalid};
use crate::job;
use crate::limits::MAX_NESTING;
use crate::model::Board;
use crate::rules::Game;

pub fn read(sheet: &Sheet) -> Result<Content> {
    let outline = job::part(0.0..0.1, || Outline::of(sheet.body));
    let newest = match outline.kind {
        Kind::Board => board_file::VERSION,
        Kind::Game => game_file::VERSION,
        Kind::Pack => pack_file::VERSION,
    };
    check_version(outline.version.unwrap_or(1), newest)?;
    if outline.deepest > MAX_NESTING {
        return Err(invalid!("the brackets nest deeper than the limit of {MAX_NESTING}"));
    }
    Ok(match outline.kind {
        Kind::Board => {
            let file: BoardFile = parse(sheet, &outline)?;
            Content::Board(job::part(0.4..1.0, || file.into_board())?)
        }
        Kind::Game => {
            let file: GameFile = parse(sheet, &outline)?;
            Content::Game(Box::new(job::part(0.4..1.0, || file.into_game())?))
        }
        Kind::Pack => {
            let file: PackFile = parse(sheet, &outline)?;
            Content::Pack(job::part(0.4..1.0, || file.into_pack())?)
        }
    })
}

/// The outermost `version` of a RON text, whatever else is in it.
pub fn version_of(text: &str) -> Option<u64> {
    Outline::of(text).version
}

pub fn write_board(board: &Board) -> Result<Vec<u8>> {
    let file = BoardFile::new(board)?;
    serialise(&file, file.length(), 2)
}

pub fn write_game(game: &Game) -> Result<Vec<u8>> {
    let file = GameFile::new(game)?;
    serialise(&file, file.length(), 3)
}

/// Under the comments that stood above it.
pub fn write_ron(content: &Content, comments: &Comments) -> Result<Vec<u8>> {
    let mut bytes = match content {
        Content::Board(board) => write_board(board)?,
        Content::Game(game) => write_game(game)?,
        Content::Pack(pack) => {
            let file = PackFile::new(pack)?;
            serialise(&file, file.length(), 5)?
        }
    };
    bytes.splice(..0, comments.above.bytes());
    check_length(bytes.len() as u64).map(|()| bytes)
}

fn parse<T: DeserializeOwned>(sheet: &Sheet, outline: &Outline) -> Result<T> {
    ron::from_str(sheet.body).map_err(|error| explain(&error, sheet, outline))
}

fn explain(error: &SpannedError, sheet: &Sheet, outline: &Outline) -> Error {
    let place = error.span.end;
    match &error.code {
        // Whatever ron makes of the last token of a cut-off file, the cut is the cause.
        _ if outline
            .unclosed_from
            .is_some_and(|offset| sheet.line_at(offset) <= sheet.skipped + place.line) =>
        {
            invalid!("the file ends early, on line {}", sheet.line_at(sheet.body.trim_end().len()))
        }
        ron::Error::Message(cause) => invalid!("line {}: {cause}", sheet.skipped + place.line),
        cause => invalid!("line {}, column {}: {cause}", sheet.skipped + place.line, place.col),
    }
}

/// What lies deeper than `depth` stays on one line.
fn serialise(file: &impl Serialize, expected: usize, depth: usize) -> Result<Vec<u8>> {
    let layout = ron::ser::PrettyConfig::new().struct_names(true).depth_limit(depth).new_line("\n");
    let mut out = ReportedText { text: String::new(), expected, reported: 0 };
    ron::ser::to_writer_pretty(&mut out, file, layout).map_err(|error| invalid!("{error}"))?;
    let text = out.text + "\n";
    check_length(text.len() as u64)?;
    Ok(text.into())
}

/// Text that reports the progress of its job as it grows.
struct ReportedText {
    text: String,
    expected: usize,
    reported: usize,
}

impl std::fmt::Write for ReportedText {
    fn write_str(&mut self, more: &str) -> std::fmt::Result {
        if self.text.len() > self.reported + (1 << 16) {
            self.reported = self.text.len();
            job::report(self.reported, self.expected);
        }
        self.text.write_str(more)
    }

    fn write_char(&mut self, more: char) -> std::fmt::Result {
        self.text.write_char(more)
    }
}
