//! Telling the formats apart by their content.

use super::text::decode;
use super::text_body::{TextBody, is_double_spaced};
use super::{Format, code, contest_header, letters, line, movingai, ron, sokoban, tiled};
use crate::error::{Error, Result, invalid};

/// The format of `text`, and its body without a title. `forced` overrides the guess.
pub fn recognise(text: &str, forced: Option<Format>) -> Result<(Format, TextBody<'_>)> {
    let whole = TextBody::new(text.trim_start_matches('\u{feff}'));
    if whole.body.trim().is_empty() && forced != Some(Format::Rows) {
        return Err(invalid!("the file is empty"));
    }
    let signed = [whole, whole.titled()].into_iter().find_map(|input| {
        let format =
            signature(&input).filter(|&format| forced.is_none_or(|forced| forced == format))?;
        // Two integers under a first row are a row too, not a header under a title.
        let is_a_row = format == Format::Contest && input.title.is_some_and(looks_like_a_row);
        (!is_a_row).then_some((format, input))
    });
    match (signed, forced) {
        (Some(found), _) => Ok(found),
        (None, Some(format @ (Format::Rows | Format::Dump))) => Ok((format, without_title(whole))),
        (None, Some(format)) => Ok((format, whole)),
        (None, None) => {
            let input = without_title(whole);
            Ok((rows_or_dump(&input)?, input))
        }
    }
}

/// Whether `bytes` look like a board, a game or a pack in RON, even a damaged one.
pub fn is_own_file(bytes: &[u8]) -> bool {
    decode(bytes).is_ok_and(|text| matches!(recognise(&text, None), Ok((Format::Ron, _))))
}

/// The formats that announce themselves in their first line.
fn signature(input: &TextBody) -> Option<Format> {
    let first = input.filled_lines().next()?;
    let body = input.body.trim_start();
    match first.text {
        _ if ron::has_signature(body) => Some(Format::Ron),
        _ if code::has_signature(body) => Some(Format::Code),
        _ if sokoban::has_xml_signature(body) => Some(Format::Sokoban),
        _ if tiled::has_json_signature(body) => Some(Format::Tmj),
        _ if ["<?xml", "<map", "<!"].iter().any(|opening| body.starts_with(opening)) => {
            Some(Format::Tmx)
        }
        text if text.starts_with("+-+") => Some(Format::Grid),
        _ if movingai::has_signature(first) => Some(Format::Movingai),
        text if contest_header(text).is_some() => Some(Format::Contest),
        _ if line::has_signature(first) => Some(Format::Line),
        _ => None,
    }
}

fn is_tile(letter: char) -> bool {
    letters::marks_of(letter).is_some() || "*0".contains(letter)
}

fn looks_like_a_row(line: &str) -> bool {
    line.chars().all(is_tile)
}

/// In `rows` and `dump`, a title has a blank line after it and cannot be taken for a row.
fn without_title(whole: TextBody) -> TextBody {
    let mut lines = whole.filled_lines();
    let (Some(first), Some(second)) = (lines.next(), lines.next()) else { return whole };
    let width = |number: usize| {
        whole.lines().find(|line| line.number == number).map(|line| line.text.chars().count())
    };
    let as_wide = width(first.number) == width(second.number);
    let is_row = if is_double_spaced(whole.filled_lines()) {
        as_wide || looks_like_a_row(first.text)
    } else {
        as_wide && looks_like_a_row(first.text)
    };
    // A line of spaces as wide as the board is a row, not a gap.
    let is_set_apart =
        second.number > first.number + 1 && width(first.number + 1) != width(second.number);
    if is_set_apart && !is_row { whole.titled() } else { whole }
}

fn rows_or_dump(input: &TextBody) -> Result<Format> {
    let letters =
        || input.lines().flat_map(|line| line.text.chars()).filter(|&letter| letter != '\t');
    let sample = || letters().filter(|&letter| letter != ' ').take(4096);
    if 2 * sample().filter(|&letter| is_tile(letter)).count() < sample().count() {
        Err(invalid!(
            "this is not a board in any format that Gridlight knows; if it is a map, say what its \
             symbols are with --legend"
        ))
    } else if input.body.contains('*') || input.body.contains('0') {
        Ok(Format::Dump)
    } else if letters().any(|letter| "#PXO4 ".contains(letter))
        || letters().all(|letter| letter == '.')
    {
        Ok(Format::Rows)
    } else {
        Err(Error::UnclearFormat)
    }
}
