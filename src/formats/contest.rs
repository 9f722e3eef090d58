//! `contest`: the maps of the 2010 Google AI Challenge, which are also its protocol.

use super::letters::{check_row_count, parse_grid};
use super::text_body::{TextBody, TextLine, gather};
use crate::error::{Result, invalid};
use crate::model::{Area, Grid, Pos, Seat, Size, Square, TileFlags, TronState};

/// The width and height in a line of exactly two integers.
pub fn contest_header(text: &str) -> Option<(usize, usize)> {
    let mut values = TextLine { number: 1, text }.values().map(|value| {
        // A number too long to hold is still a header, and far over the limit.
        value.bytes().all(|byte| byte.is_ascii_digit()).then(|| value.parse().unwrap_or(usize::MAX))
    });
    let header = (values.next()??, values.next()??);
    values.next().is_none().then_some(header)
}

pub fn read(input: &TextBody) -> Result<Grid> {
    let mut lines = input.lines().skip_while(TextLine::is_blank);
    let first = lines.next().ok_or_else(|| invalid!("the file is empty"))?;
    let (width, height) = contest_header(first.text)
        .ok_or_else(|| first.error("a contest map starts with WIDTH HEIGHT"))?;
    let size = Size::new(width, height)?;

    let mut rows = gather(lines.clone().take(height))?;
    if lines.clone().skip(height).any(|line| !line.is_blank()) {
        // Too many lines: the map is double-spaced, or its header is wrong.
        let filled = gather(lines.filter(|line| !line.is_blank()))?;
        check_row_count(filled.len().max(height + usize::from(filled.len() != height)), size)?;
        rows = filled;
    }
    check_row_count(rows.len(), size)?;

    let indent = &first.text[..first.text.len() - first.text.trim_start().len()];
    let is_indented = rows.iter().any(|row| row.text.trim_end().chars().count() > width);
    if is_indented {
        for row in &mut rows {
            row.text = row.text.strip_prefix(indent).unwrap_or(row.text);
        }
    }
    parse(&rows, size)
}

/// A map from the lines after its header.
pub fn read_contest_rows(rows: &[String], size: Size) -> Result<Grid> {
    parse(&gather(rows.iter().zip(2..).map(|(text, number)| TextLine { number, text }))?, size)
}

fn parse(rows: &[TextLine], size: Size) -> Result<Grid> {
    let width = size.width() as usize;
    let padded: Vec<String> =
        rows.iter().map(|row| format!("{:width$}", row.text.trim_end())).collect();
    let rows: Vec<TextLine> =
        rows.iter().zip(&padded).map(|(row, text)| TextLine { text, ..*row }).collect();
    parse_grid(&rows, size, |letter| match letter {
        '#' => Some(TileFlags::OBSTACLE),
        ' ' | '.' | '\u{a0}' => Some(TileFlags::empty()),
        '1' => Some(TileFlags::PLAYER),
        '2' => Some(TileFlags::start(Seat::SECOND)),
        _ => None,
    })
}

pub fn write(grid: &Grid) -> String {
    let mut state = TronState::from_grid(grid);
    state.heads[2..].fill(None);
    spell(&state, Seat::FIRST, state.squares.size().area())
}

/// The two-rider map that is sent to the program in `seat`: its head is `1`, and trails are walls.
/// Programs assume an outer wall, so a board without one gets one.
pub fn contest_map(state: &TronState, seat: Seat) -> String {
    let board = state.squares.size().area();
    let is_walled =
        board.outline().all(|pos| state.squares.get(pos).is_some_and(Square::is_obstacle));
    let margin = if is_walled { Pos::ORIGIN } else { Pos::new(1, 1) };
    spell(state, seat, Area { min: board.min - margin, end: board.end + margin })
}

fn spell(state: &TronState, seat: Seat, area: Area) -> String {
    let mut map = format!("{} {}\n", area.width(), area.height());
    for row in area.spans_reported() {
        map.extend(row.positions().map(|pos| match Some(pos) {
            here if here == state.heads[seat.index()] => '1',
            here if state.heads.contains(&here) => '2',
            _ if state.squares.get(pos).is_some_and(Square::is_free) => ' ',
            _ => '#',
        }));
        map.push('\n');
    }
    map
}
