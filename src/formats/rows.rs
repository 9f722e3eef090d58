//! `rows`: the strings of a board file's `tiles`, one a line.

use super::letters::{letter_for, marks_of, parse_grid, size_of, spell_lines};
use super::text_body::{TextBody, TextLine, check_spacing, gather};
use crate::error::Result;
use crate::model::Grid;

pub fn read(input: &TextBody) -> Result<Grid> {
    let lines = input.lines().map(|line| TextLine { text: line.text.trim_matches('\t'), ..line });
    let filled = gather(lines.clone().filter(|line| !line.is_blank()))?;

    // Spaces are floor. Trailing spaces are trimmed only if they make the rows uneven, or if every
    // row has some although the floor is written as dots.
    let width = |line: &TextLine| line.text.chars().count();
    let is_even =
        |rows: &[TextLine]| rows.windows(2).all(|pair| width(&pair[0]) == width(&pair[1]));
    let trimmed: Vec<TextLine> =
        filled.iter().map(|&line| TextLine { text: line.text.trim_end(), ..line }).collect();
    let is_dotted = trimmed.iter().any(|line| line.text.contains('.'))
        && !trimmed.iter().any(|line| line.text.contains(' '))
        && filled.iter().all(|line| line.text.ends_with(' '));
    let rows = if (is_dotted || !is_even(&filled)) && is_even(&trimmed) {
        trimmed
    } else {
        let board_width = filled.first().map(width);
        let is_row = |line: &TextLine| {
            !line.is_blank() || board_width.map_or(width(line) > 0, |all| all == width(line))
        };
        gather(lines.filter(is_row))?
    };
    check_spacing(&rows)?;
    parse_grid(&rows, size_of(&rows)?, marks_of)
}

pub fn write(grid: &Grid) -> String {
    spell_lines(grid, letter_for)
}
