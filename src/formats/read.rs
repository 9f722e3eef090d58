//! Chooses the reader for a file's bytes.

use std::collections::HashSet;

use super::hints::{Beside, nothing_beside};
use super::letters::check_limits;
use super::table::ForeignMap;
use super::text::check_length;
use super::text_body::TextBody;
use super::{
    Content, Format, Hints, Import, code, contest, detect, dump, legend, line, movingai, picture,
    printed_grid, ron, rows, sense, sokoban, text, tiled,
};
use crate::error::{Error, Result, invalid};
use crate::limits::MAX_SIDE;
use crate::model::Board;

pub fn read(bytes: &[u8], hints: &Hints) -> Result<Import> {
    read_beside(bytes, hints, &nothing_beside)
}

/// `beside` reads the templates and tilesets of a Tiled map.
pub fn read_beside(bytes: &[u8], hints: &Hints, beside: Beside) -> Result<Import> {
    check_length(bytes.len() as u64)?;
    let warnings = legend::check(&hints.legend)?;
    let mut import = match hints.from {
        Some(Format::Png) => picture::read(bytes, &hints.legend)?,
        None if picture::has_signature(bytes) => picture::read(bytes, &hints.legend)?,
        _ => read_text(&text::decode(bytes)?, hints, beside)?,
    };
    if let Some(choices) = import.choices.as_mut().filter(|_| !hints.is_preview)
        && let Some(refusal) = choices.take_refusal()
    {
        return Err(refusal);
    }
    import.warnings.extend(warnings);
    if let Some(number) = hints.level.filter(|_| import.format != Format::Sokoban) {
        import.content = import.content.into_level(number)?;
    }
    if let Ok(board) = import.content.board() {
        check_limits(board)?;
    }
    Ok(import)
}

fn read_text(text: &str, hints: &Hints, beside: Beside) -> Result<Import> {
    let whole = TextBody::new(text.trim_start_matches('\u{feff}'));
    let own = match detect::recognise(text, hints.from) {
        Ok((
            format @ (Format::Ron | Format::Code | Format::Tmx | Format::Tmj | Format::Sokoban),
            input,
        )) => {
            return read_as(format, &input, hints, beside);
        }
        _ if hints.from == Some(Format::Table) || !hints.legend.is_empty() => {
            return Ok(ForeignMap::of(&whole, &hints.legend)?.read(&hints.legend, None));
        }
        _ if hints.from.is_none()
            && let Some(import) = sokoban::recognise(&whole, hints) =>
        {
            return import;
        }
        _ if hints.from.is_none() && code::is_in(text) => {
            return read_as(Format::Code, &whole, hints, beside);
        }
        Ok((format, input)) if hints.from.is_some() || format == Format::Movingai => {
            return read_as(format, &input, hints, beside);
        }
        Err(error) if hints.from.is_some() => return Err(error),
        own => own,
    };
    match own {
        Ok((format, input)) => match read_as(format, &input, hints, beside) {
            Ok(import) if sense::makes_sense(&import.content.board()?.grid, format, &input) => {
                match sense::pellets(&import.content.board()?.grid)
                    .filter(|_| format == Format::Rows)
                {
                    Some(cause) => Ok(ForeignMap::of(&whole, &[])?.read(&[], Some(cause))),
                    None => Ok(import),
                }
            }
            Ok(_) => guess(&whole, Some(format), nonsense(format), false),
            Err(error @ Error::Size { width, height })
                if format == Format::Contest
                    && width.max(height) > MAX_SIDE
                    && !sense::is_a_row_of_digits(&input) =>
            {
                Err(error)
            }
            Err(error) => guess(&whole, Some(format), error, true),
        },
        Err(Error::UnclearFormat) => match detect::recognise(text, Some(Format::Rows))
            .and_then(|(_, input)| Ok((rows::read(&input)?, input)))
        {
            Ok((grid, input)) if sense::makes_sense(&grid, Format::Rows, &input) => {
                Err(Error::UnclearFormat)
            }
            _ => guess(&whole, None, Error::UnclearFormat, false),
        },
        Err(error) => guess(&whole, None, error, true),
    }
}

fn nonsense(format: Format) -> Error {
    let name = format!("{format:?}").to_lowercase();
    invalid!(
        "this makes no sense as a `{name}`, nor as a map: say which it is with --from {name} or \
         --legend"
    )
}

/// Tries a file that is not valid as `format` as a foreign map. Fails with `cause` if it is no map.
fn guess(
    whole: &TextBody,
    format: Option<Format>,
    cause: Error,
    may_be_a_slip: bool,
) -> Result<Import> {
    let table = match ForeignMap::of(whole, &[]) {
        Ok(table) => table,
        // If the text is drawn like a map but not like one of ours, the map's error helps more.
        Err(error) if !has_our_signs(whole, format) && looks_drawn(whole) => return Err(error),
        Err(_) => return Err(cause),
    };
    if may_be_a_slip && sense::has_a_slip(&table, format, whole) {
        Ok(table.read(&[], Some(cause)))
    } else if table.looks_like_a_map() {
        Ok(table.read(&[], None))
    } else {
        Err(cause)
    }
}

fn has_our_signs(input: &TextBody, format: Option<Format>) -> bool {
    match format {
        None => false,
        Some(Format::Line) => input.body.contains('-'),
        Some(Format::Rows) => input.body.contains(['P', 'X', 'O']) || !input.body.contains('\t'),
        Some(_) => true,
    }
}

fn looks_drawn(input: &TextBody) -> bool {
    let sample = || input.body.chars().filter(|c| !c.is_whitespace()).take(4096);
    let has_few_symbols = HashSet::<char>::from_iter(sample()).len() <= 4;
    has_few_symbols || 2 * sample().filter(|c| c.is_alphabetic()).count() < sample().count()
}

fn read_as(format: Format, input: &TextBody, hints: &Hints, beside: Beside) -> Result<Import> {
    let plain = |grid| Import::of(Board::new(grid), format);
    let mut import = match format {
        Format::Ron => Import::of_content(ron::read(input)?, format),
        Format::Sokoban => return sokoban::read(input, hints),
        Format::Tmx | Format::Tmj => tiled::read(input, format, hints, beside)?,
        Format::Code => return Ok(Import::of_content(code::read(input.body)?, format)),
        Format::Grid => plain(printed_grid::read(input)?),
        Format::Dump => plain(dump::read(input)?),
        Format::Line => plain(line::read(input)?),
        Format::Rows => plain(rows::read(input)?),
        Format::Contest => plain(contest::read(input)?),
        Format::Movingai => plain(movingai::read(input)?),
        Format::Table | Format::Png => {
            ForeignMap::of(input, &hints.legend)?.read(&hints.legend, None)
        }
    };
    if let (Content::Board(board), Some(title)) = (&mut import.content, input.title)
        && board.name().is_none()
    {
        board.set_name(title);
    }
    Ok(import)
}
