//! Gridlight's own files: boards and saved games.

mod board_file;
mod game_file;
mod lists;
mod outline;

use ron::error::SpannedError;
use serde::Serialize;
use serde::de::DeserializeOwned;

use self::board_file::BoardFile;
use self::game_file::GameFile;
use self::outline::Outline;
pub use self::outline::has_signature;
use super::Content;
use super::sheet::Sheet;
use crate::error::{Error, Result, invalid};
use crate::limits::MAX_NESTING;
use crate::model::Board;
use crate::rules::Game;

pub fn read(sheet: &Sheet) -> Result<Content> {
    let outline = Outline::of(sheet.body);
    let newest = if outline.is_game { game_file::VERSION } else { board_file::VERSION };
    check_version(outline.version.unwrap_or(1), newest)?;
    if outline.deepest > MAX_NESTING {
        return Err(invalid!("the brackets nest deeper than the limit of {MAX_NESTING}"));
    }
    Ok(if outline.is_game {
        Content::Game(Box::new(parse::<GameFile>(sheet, &outline)?.into_game()?))
    } else {
        Content::Board(parse::<BoardFile>(sheet, &outline)?.into_board()?)
    })
}

pub fn write_board(board: &Board) -> Result<Vec<u8>> {
    serialise(&BoardFile::new(board)?, 2)
}

pub fn write_game(game: &Game) -> Result<Vec<u8>> {
    serialise(&GameFile::new(game)?, 3)
}

fn check_version(version: u64, newest: u64) -> Result<()> {
    match version {
        0 => Err(invalid!("there is no version 0: the first is 1")),
        _ if version > newest => Err(invalid!(
            "version {version} comes from a newer Gridlight; this one reads up to version {newest}"
        )),
        _ => Ok(()),
    }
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
fn serialise(file: &impl Serialize, depth: usize) -> Result<Vec<u8>> {
    let layout = ron::ser::PrettyConfig::new().struct_names(true).depth_limit(depth).new_line("\n");
    let text =
        ron::ser::to_string_pretty(file, layout).map_err(|error| invalid!("{error}"))? + "\n";
    super::check_length(text.len() as u64)?;
    Ok(text.into())
}
