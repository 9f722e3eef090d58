//! What a blank line among the rows of a map is: spacing, an empty row, or the end of the map.

use super::prose::is_a_sentence;
use super::split::{SEPARATORS, values};
use crate::error::Result;
use crate::formats::text_body::TextLine;

/// Splits `lines` into blocks wherever `is_gap` holds, and joins blocks that make one map.
pub fn blocks<'a>(
    lines: &[TextLine<'a>],
    is_gap: impl Fn(&TextLine) -> bool,
) -> Result<Vec<Vec<TextLine<'a>>>> {
    let blocks = Vec::from_iter(lines.split(&is_gap).filter(|it| !it.is_empty()).map(Vec::from));
    let rows = blocks.concat();
    let is_double_spaced = blocks.len() > 2 && blocks[1..].iter().all(|block| block.len() == 1);
    let is_a_note = |block: &&Vec<TextLine>| block.iter().all(is_a_sentence);
    let titles = blocks.iter().take_while(is_a_note).count();
    let notes = blocks[titles..].iter().rev().take_while(is_a_note).count();
    let drawn = &blocks[titles..blocks.len() - notes];
    let has_sky = drawn.len() > 1
        && has_open_sky(&drawn.concat())
        && drawn.iter().all(|it| has_open_sky(it) || !is_closed(it));
    let has_rows_of_spaces = lines.iter().any(|line| line.is_blank() && !line.text.is_empty());
    Ok(match &drawn.concat()[..] {
        [first, ..] if has_sky && is_double_spaced && !has_rows_of_spaces => {
            let gap = TextLine { number: first.number + 1, text: "" };
            return Err(gap.error(
                "this and the other blank lines may be empty rows, or only spacing; fill them \
                 with spaces to keep them, or delete them",
            ));
        }
        [first, .., last] if has_sky => {
            let is_between = |line: &&TextLine| (first.number..=last.number).contains(&line.number);
            let map = lines.iter().filter(is_between).copied().collect();
            [&blocks[..titles], &[map], &blocks[blocks.len() - notes..]].concat()
        }
        _ if is_double_spaced || are_parts_of_one_table(&blocks, &rows) => vec![rows],
        _ => blocks,
    })
}

/// Whether the map begins with a row of spaces, or has ledges with no wall beside them, as a
/// platform game does. Blank lines in such a map are empty rows.
fn has_open_sky(rows: &[TextLine]) -> bool {
    let is_of_one_kind = |row: &TextLine| is_one_symbol(row.text.chars().filter(|&it| it != ' '));
    let indent = |row: &TextLine| row.text.len() - row.text.trim_start().len();
    // Several ledges in a row are told from the side walls of an indented maze by where they begin.
    let is_a_ledge = |row: &TextLine| {
        let is_within = rows.last().is_some_and(|ground| indent(row) > indent(ground));
        (indent(row) > 0 && is_one_symbol(row.text.trim().chars()))
            || (is_within && is_of_one_kind(row))
    };
    let is_drawn = |row: &TextLine| !row.text.contains(SEPARATORS);
    match rows {
        [top, middle @ .., ground] => {
            rows.iter().all(is_drawn)
                && (top.is_blank() || (middle.iter().any(is_a_ledge) && is_of_one_kind(ground)))
        }
        _ => false,
    }
}

/// Whether `block` has a top and a bottom wall, and so could be a whole map.
fn is_closed(block: &[TextLine]) -> bool {
    matches!(block, [top, _, .., bottom] if [top, bottom].iter().all(|it| is_one_symbol(it.text.trim().chars())))
}

/// Whether the blocks together run from a top wall to a bottom wall, with no wall where they meet.
/// A spreadsheet writes an empty row with its separators, so the blank lines are not lost rows.
fn are_parts_of_one_table(blocks: &[Vec<TextLine>], rows: &[TextLine]) -> bool {
    let is_wall = |row: &TextLine| is_one_symbol(row.values());
    let lengths = |row: &TextLine| SEPARATORS.map(|mark| values(row.text, mark).len());
    let is_even = || {
        rows.iter().all(|row| row.text.contains(SEPARATORS) && lengths(row) == lengths(&rows[0]))
    };
    let meet_at_no_wall = |[above, below]: &[Vec<TextLine>; 2]| {
        !above.last().into_iter().chain(below.first()).any(is_wall)
    };
    matches!(rows, [top, .., bottom] if is_wall(top) && top.text == bottom.text)
        && blocks.len() > 1
        && is_even()
        && blocks.array_windows().all(meet_at_no_wall)
}

fn is_one_symbol(mut symbols: impl Iterator<Item: PartialEq>) -> bool {
    symbols.next().is_some_and(|first| symbols.all(|other| other == first))
}
