//! `grid`: what [`Grid`] prints.

use super::letters::{marks_of, parse_grid, size_of};
use super::text_body::{TextBody, TextLine, gather};
use crate::error::{Error, Result};
use crate::limits::{MAX_ITEM_PLACES, MAX_SIDE};
use crate::model::{Grid, Item, Pos, TileFlags};

pub const UNKNOWN_ITEM: &str = "Unknown Item";

pub fn read(input: &TextBody) -> Result<Grid> {
    let lines = gather(input.filled_lines())?;
    let mut letters = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        if index % 2 == 1 {
            letters.push((line.number, between_bars(line)?));
        } else if !line.text.starts_with("+-") || line.text != lines[0].text {
            return Err(line.error("expected a border like +-+-+, as wide as the board"));
        }
    }
    if let Some(last) = lines.last().filter(|_| lines.len() % 2 == 0 || letters.is_empty()) {
        return Err(last.error("the grid ends early, without its last border"));
    }
    let rows: Vec<TextLine> =
        letters.iter().map(|(number, text)| TextLine { number: *number, text }).collect();
    let size = size_of(&rows)?;
    if lines[0].text != "+-".repeat(size.width() as usize) + "+" {
        return Err(rows[0].error("this row and its border differ in width"));
    }
    let mut grid = parse_grid(&rows, size, |letter| match letter {
        '~' => Some(TileFlags::HIDDEN),
        '?' => Some(TileFlags::empty()),
        other => marks_of(other),
    })?;

    if input.body.matches('?').count() > MAX_ITEM_PLACES {
        return Err(Error::TooManyItems);
    }
    let unknown = Item::new(UNKNOWN_ITEM);
    for (row, y) in rows.iter().zip(0..) {
        for (_, x) in row.text.chars().zip(0..).filter(|&(letter, _)| letter == '?') {
            grid.set(Pos::new(x, y), &unknown, true);
        }
    }
    Ok(grid)
}

fn between_bars(line: &TextLine) -> Result<String> {
    let letters = line.text.chars();
    let length = letters.clone().count();
    if length > 2 * MAX_SIDE + 1 {
        return Err(
            line.error(format_args!("the row is longer than the limit of {MAX_SIDE} tiles"))
        );
    }
    if length.is_multiple_of(2) || letters.clone().step_by(2).any(|bar| bar != '|') {
        return Err(line.error("expected a row like |P| |#|, with one character between the bars"));
    }
    Ok(letters.skip(1).step_by(2).collect())
}
