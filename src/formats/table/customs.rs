//! The symbols that people use by custom in a text map.

use crate::formats::legend::BLANK;
use crate::formats::symbols::{Symbol, Symbols};

/// These are walls in any map in which they occur at least twice.
pub const SURE_WALLS: [&str; 13] =
    ["#", "█", "▓", "▇", "▉", "■", "⬛", "🧱", "＃", "wall", "walls", "obstacle", "block"];
/// These are likely walls in a map that has no surer wall.
pub const USUAL_WALLS: [&str; 10] = ["x", "w", "%", "*", "@", "1", "+", "=", "▒", "|"];
/// In a map that has another wall symbol, these may be a second kind of wall.
pub const SECOND_WALLS: [&str; 8] = ["x", "w", "%", "=", "▒", "1", "-", "_"];
pub const SURE_FLOORS: [&str; 12] =
    [BLANK, "-1", ".", "·", "□", "⬜", "░", "floor", "empty", "path", "free", "open"];
pub const USUAL_FLOORS: [&str; 5] = ["0", "_", "-", "o", ","];
/// Coins, pellets and breakable bricks, which lie in rows as walls do.
pub const ITEMS_IN_ROWS: [&str; 4] = ["c", "$", "o", "b"];
pub const STARTS: [&str; 6] = ["s", "p", "@", "start", "player", "a"];
pub const EXITS: [&str; 9] = ["e", "g", "f", "b", "x", "exit", "goal", "end", "finish"];

pub fn is_among(symbols: &Symbols, symbol: Symbol, names: &[&str]) -> bool {
    names.iter().any(|name| name.eq_ignore_ascii_case(symbols.name(symbol)))
}

pub fn is_floor(symbols: &Symbols, symbol: Symbol) -> bool {
    is_among(symbols, symbol, &SURE_FLOORS) || is_among(symbols, symbol, &USUAL_FLOORS)
}

pub fn is_number(symbols: &Symbols, symbol: Symbol) -> bool {
    symbols.name(symbol).parse::<u32>().is_ok()
}

pub fn is_box_drawing(symbols: &Symbols, symbol: Symbol) -> bool {
    symbols.name(symbol).chars().all(|character| ('\u{2500}'..='\u{257f}').contains(&character))
}

/// A piece of a wall that is drawn as a line, like `+--+`.
pub fn is_line(symbols: &Symbols, symbol: Symbol) -> bool {
    is_among(symbols, symbol, &["+", "-", "|"]) || is_box_drawing(symbols, symbol)
}
