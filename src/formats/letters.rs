//! Boards as one letter a tile: the letters of the board file, and a reader for any such format.

use std::sync::{Arc, LazyLock};

use super::text_body::TextLine;
use crate::error::{Error, Result, invalid};
use crate::limits::MAX_ITEM_PLACES;
use crate::model::{Board, Details, Direction, Goal, Grid, Seat, Size, TileFlags, check_text};

/// A tile is written as the first of these that applies.
const LETTERS: [(char, TileFlags); 8] = [
    ('O', TileFlags::PLAYER.union(TileFlags::EXIT)),
    ('P', TileFlags::PLAYER),
    ('X', TileFlags::EXIT),
    ('#', TileFlags::OBSTACLE),
    ('2', TileFlags::start(Seat::ALL[1])),
    ('3', TileFlags::start(Seat::ALL[2])),
    ('4', TileFlags::start(Seat::ALL[3])),
    ('.', TileFlags::empty()),
];

/// The letter for a tile, and the marks that the letter stands for.
fn entry_for(marks: TileFlags) -> (char, TileFlags) {
    static TABLE: LazyLock<Vec<(char, TileFlags)>> = LazyLock::new(|| {
        let first_that_applies =
            |marks: TileFlags| LETTERS.into_iter().find(|&(_, said)| marks.contains(said));
        TileFlags::every().filter_map(first_that_applies).collect()
    });
    TABLE[usize::from(marks.bits())]
}

pub fn letter_for(marks: TileFlags) -> char {
    entry_for(marks).0
}

/// The items among `marks` that the tile's letter does not show.
pub fn unsaid(marks: TileFlags) -> TileFlags {
    marks - entry_for(marks).1 - TileFlags::HIDDEN - TileFlags::NAMED
}

pub fn marks_of(letter: char) -> Option<TileFlags> {
    let letter = match letter {
        ' ' | '\u{a0}' => '.',
        '1' => 'P',
        other => other.to_ascii_uppercase(),
    };
    LETTERS.into_iter().find(|&(known, _)| known == letter).map(|(_, marks)| marks)
}

/// Refuses a board that no file may hold.
pub fn check_limits(board: &Board) -> Result<()> {
    let Details { name, author, notes, look, .. } = &board.details;
    let texts = [("the name", name), ("the author", author), ("a note", notes), ("the look", look)];
    let items = board.grid.names().keys().map(|name| ("an item's name", name));
    texts.into_iter().chain(items).try_for_each(|(what, text)| check_text(what, text))?;
    board.details.goal.iter().try_for_each(Goal::check)?;
    check_item_places(&board.grid)
}

/// Parses a board's `intended` walk, written in the letters N, E, S and W.
pub fn read_walk(text: &str) -> Result<Arc<[Direction]>> {
    let step = |letter: char| {
        Direction::of_letter(letter.to_ascii_uppercase())
            .ok_or_else(|| invalid!("`intended` has {letter:?}, but its steps are N, E, S and W"))
    };
    text.chars().filter(|letter| !letter.is_whitespace()).map(step).collect()
}

/// Refuses a grid whose file would list too many places under `items`.
pub fn check_item_places(grid: &Grid) -> Result<()> {
    let common: usize = grid
        .census()
        .map(|(marks, tiles)| tiles * unsaid(marks).bits().count_ones() as usize)
        .sum();
    if common + grid.names().values().sum::<usize>() > MAX_ITEM_PLACES {
        return Err(Error::TooManyItems);
    }
    Ok(())
}

/// Returns a function that writes a row of tiles as letters. `letter` must return only ASCII.
pub fn speller(letter: impl Fn(TileFlags) -> char) -> impl Fn(&[TileFlags]) -> String {
    let table: [u8; 256] =
        std::array::from_fn(|bits| letter(TileFlags::from_bits_retain(bits as u8)) as u8);
    move |row| {
        let letters = row.iter().map(|marks| table[usize::from(marks.bits())]);
        String::from_utf8(letters.collect()).expect("the letters are ASCII")
    }
}

/// Every row of `grid`, each with a newline.
pub fn spell_lines(grid: &Grid, letter: impl Fn(TileFlags) -> char) -> String {
    grid.marks().rows().map(speller(letter)).map(|row| row + "\n").collect()
}

/// The size of the board that `rows` spell, going by the first.
pub fn size_of(rows: &[TextLine]) -> Result<Size> {
    Size::new(rows.first().map_or(0, |row| row.text.chars().count()), rows.len())
}

/// Row `y` of a board, as the meanings of its `width` letters.
pub fn parse_row<T>(
    text: &str,
    y: usize,
    width: usize,
    meaning: impl Fn(char) -> Option<T>,
) -> Result<Vec<T>> {
    let mut tiles = Vec::with_capacity(width);
    let mut letters = text.chars();
    for (x, letter) in letters.by_ref().take(width).enumerate() {
        match meaning(letter) {
            Some(tile) => tiles.push(tile),
            None => {
                return Err(invalid!(
                    "unknown character {letter:?} in row {}, at tile ({x}, {y})",
                    y + 1
                ));
            }
        }
    }
    match tiles.len() + letters.count() {
        length if length == width => Ok(tiles),
        length => Err(invalid!(
            "row {} (y = {y}) is {length} tiles long, but {width} are expected",
            y + 1
        )),
    }
}

/// Caches `meaning` in a lookup table, since a large board has millions of letters.
pub fn tabled(meaning: impl Fn(char) -> Option<TileFlags>) -> impl Fn(char) -> Option<TileFlags> {
    let table: [Option<TileFlags>; 256] =
        std::array::from_fn(|code| meaning(char::from(code as u8)));
    move |letter| *table.get(letter as usize)?
}

/// The grid of `size` that `rows` spell.
pub fn parse_grid(
    rows: &[TextLine],
    size: Size,
    meaning: impl Fn(char) -> Option<TileFlags>,
) -> Result<Grid> {
    let meaning = tabled(meaning);
    let mut grid = Grid::empty(size);
    for (row, span) in rows.iter().zip(size.area().spans_reported()) {
        let tiles = parse_row(row.text, span.y as usize, grid.width(), &meaning)
            .map_err(|cause| row.error(cause))?;
        grid.change_marks(span, |pos, _| tiles[pos.x as usize]);
    }
    Ok(grid)
}

/// Checks the number of rows against a header's.
pub fn check_row_count(found: usize, size: Size) -> Result<()> {
    if found != size.height() as usize {
        return Err(invalid!("the header promises {} rows, but {found} were found", size.height()));
    }
    Ok(())
}
