//! `movingai`: the grid maps of the Moving AI path-finding benchmarks.

use super::letters::{check_row_count, parse_grid, spell_lines};
use super::text_body::{TextBody, TextLine, gather};
use crate::error::{Result, invalid};
use crate::model::{Grid, Size, TileFlags};

pub fn has_signature(first: TextLine) -> bool {
    let words = first.values().take(3).map(str::to_lowercase);
    words.eq(["type", "octile"])
}

pub fn read(input: &TextBody) -> Result<Grid> {
    let mut lines = input.filled_lines();
    let (mut width, mut height) = (None, None);
    for line in lines.by_ref() {
        let mut words = line.values();
        let key = words.next().unwrap_or_default().to_lowercase();
        let number = words.next().and_then(|number| number.parse().ok());
        match (key.as_str(), number) {
            ("type", _) => {}
            ("width", Some(_)) => width = number,
            ("height", Some(_)) => height = number,
            ("map", _) => break,
            _ => return Err(line.error("expected `type octile`, `height H`, `width W` or `map`")),
        }
    }
    let (width, height) =
        width.zip(height).ok_or_else(|| invalid!("the header lacks the width or the height"))?;
    let size = Size::new(width, height)?;
    let rows = gather(lines)?;
    check_row_count(rows.len(), size)?;
    parse_grid(&rows, size, |letter| match letter.to_ascii_uppercase() {
        '.' | 'G' | 'S' => Some(TileFlags::empty()),
        '@' | 'O' | 'T' | 'W' => Some(TileFlags::OBSTACLE),
        _ => None,
    })
}

pub fn write(grid: &Grid) -> String {
    let rows =
        spell_lines(grid, |marks| if marks.contains(TileFlags::OBSTACLE) { '@' } else { '.' });
    format!("type octile\nheight {}\nwidth {}\nmap\n{rows}", grid.height(), grid.width())
}
