//! What people would agree that the symbols of a text map mean.

use crate::formats::legend::{BLANK, Meaning};
use crate::formats::symbols::{Reading, Symbol, Symbols};
use crate::model::Pos;

/// These are walls wherever they are common.
const SURE_WALLS: [&str; 13] =
    ["#", "█", "▓", "▇", "▉", "■", "⬛", "🧱", "＃", "wall", "walls", "obstacle", "block"];
/// These are walls where nothing else is.
const LIKELY_WALLS: [&str; 10] = ["x", "w", "%", "*", "@", "1", "+", "=", "▒", "|"];
/// These are never walls, unless they enclose the map and a blank is its floor.
const SURE_FLOORS: [&str; 11] =
    [BLANK, ".", "·", "□", "⬜", "░", "floor", "empty", "path", "free", "open"];
const LIKELY_FLOORS: [&str; 5] = ["0", "_", "-", "o", ","];
const STARTS: [&str; 6] = ["s", "p", "@", "start", "player", "a"];
const EXITS: [&str; 9] = ["e", "g", "f", "b", "x", "exit", "goal", "end", "finish"];

/// The share of the outline that makes a symbol the border. Mazes have openings.
const BORDER: f64 = 0.75;
const CLOSED_BORDER: f64 = 0.9;
/// The share of all cells from which an unknown symbol could well be the wall or the floor.
const TOO_COMMON_FOR_AN_ITEM: f64 = 0.25;

/// `has_legend` says that a map without walls may be meant.
pub fn guess(reading: &mut Reading, has_legend: bool) {
    let border = reading.symbols.border_shares();
    if !reading.has(&Meaning::WALL) {
        guess_main_wall(reading, &border);
    }
    guess_other_walls(reading, &border);
    // A lone `#` could be an item, but not where it closes the border.
    for symbol in reading.open().into_iter().filter(|&symbol| border[usize::from(symbol)] > 0.0) {
        if is_among(reading.symbols, symbol, &SURE_WALLS) && reading.has(&Meaning::WALL) {
            reading.set(symbol, Meaning::WALL);
        }
    }
    guess_floor(reading);
    guess_start_and_exit(reading);

    let symbols = reading.symbols;
    let is_candidate = |&symbol: &Symbol| {
        let is_wall_like = is_among(symbols, symbol, &["x", "w", "%", "=", "▒", "1", "-", "_"]);
        symbols.count(symbol) > 3
            && symbols.share(symbol) >= if is_wall_like { 0.05 } else { TOO_COMMON_FOR_AN_ITEM }
    };
    let has_both = reading.has(&Meaning::WALL) && reading.has(&Meaning::Floor);
    if reading.open().iter().any(is_candidate)
        || !(has_legend || (has_both && !has_unknown_ground(reading)))
    {
        reading.cannot_tell();
    }
    // Even a doubtful legend should have a wall in it, to start from.
    if let (Some(_), Some(&symbol)) = (&reading.doubt, reading.open().first())
        && !reading.has(&Meaning::WALL)
        && symbols.count(symbol) > 1
    {
        reading.set(symbol, Meaning::WALL);
    }
}

/// Among numbered tiles, a number that comes in runs may as well be another kind of wall.
fn has_unknown_ground(reading: &Reading) -> bool {
    let symbols = reading.symbols;
    let is_number = |&symbol: &Symbol| symbols.name(symbol).parse::<u32>().is_ok();
    let mut is_unknown = vec![false; usize::from(Symbol::MAX) + 1];
    for symbol in reading.open().into_iter().filter(is_number) {
        is_unknown[usize::from(symbol)] = symbols.count(symbol) > 2;
    }
    let cells = symbols.cells();
    let is_in_a_run =
        |pos: Pos| pos.neighbours().into_iter().any(|next| cells.get(next) == cells.get(pos));
    reading.with(&Meaning::WALL).any(|wall| is_number(&wall))
        && cells.find(|symbol| is_unknown[usize::from(symbol)]).any(is_in_a_run)
}

/// Whether a few symbols make most of it, which is not so in prose or in a table of data.
pub fn looks_like_a_map(symbols: &Symbols) -> bool {
    let filled: Vec<Symbol> =
        symbols.all().into_iter().filter(|&symbol| symbols.name(symbol) != BLANK).collect();
    let cells = |some: &[Symbol]| some.iter().map(|&symbol| symbols.count(symbol)).sum::<usize>();
    let is_drawn = |&symbol: &Symbol| {
        is_among(symbols, symbol, &["+", "-", "|"])
            || symbols.name(symbol).chars().all(is_box_drawing)
    };
    let border = symbols.border_shares();
    let (drawn, others): (Vec<Symbol>, Vec<Symbol>) = filled.iter().copied().partition(is_drawn);
    let is_tile_ids = filled.iter().all(|&symbol| symbols.name(symbol).parse::<i16>().is_ok());
    let most = cells(&drawn) + cells(&others[..others.len().min(4)]);
    let is_framed =
        drawn.iter().map(|&line| border[usize::from(line)]).sum::<f64>() >= CLOSED_BORDER;
    10 * most >= if is_framed { 5 } else { 7 } * cells(&filled)
        || (is_tile_ids && filled.len() > 1 && symbols.share(filled[0]) > 0.2)
}

fn is_among(symbols: &Symbols, symbol: Symbol, names: &[&str]) -> bool {
    names.iter().any(|name| name.eq_ignore_ascii_case(symbols.name(symbol)))
}

fn is_box_drawing(character: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&character)
}

fn guess_main_wall(reading: &mut Reading, border: &[f64]) {
    let symbols = reading.symbols;
    let mut common = reading.open();
    common.retain(|&symbol| symbols.count(symbol) > 1);
    let named = |name: &str| symbols.find(name).filter(|symbol| common.contains(symbol));
    let among = |names: &[&str]| {
        common
            .iter()
            .copied()
            .filter(|&symbol| is_among(symbols, symbol, names))
            .collect::<Vec<_>>()
    };
    let encloses = common.iter().copied().find(|&symbol| border[usize::from(symbol)] >= BORDER);

    let walls = if let Some(lines) = thin_walls(reading) {
        lines
    } else if let sure @ [_, ..] = &among(&SURE_WALLS)[..] {
        sure.to_vec()
    } else if let (Some(zero), Some(one)) = (named("0"), named("1"))
        && common[..2].contains(&zero)
        && common[..2].contains(&one)
    {
        vec![zero_or_one(reading, border, zero, one)]
    } else if let Some(empty) = named("-1") {
        tile_ids(reading, border, empty)
    } else if let Some(wall) = encloses.filter(|&symbol| {
        !is_among(symbols, symbol, &SURE_FLOORS) && !is_among(symbols, symbol, &LIKELY_FLOORS)
    }) {
        vec![wall]
    } else if let Some(wall) = encloses
        && symbols.name(wall) != BLANK
        && among(&LIKELY_WALLS).is_empty()
        && named(BLANK).is_some()
    {
        vec![wall]
    } else if let [first, rest @ ..] = &among(&LIKELY_WALLS)[..] {
        if rest.first().is_some_and(|&second| 3 * symbols.count(second) > symbols.count(*first)) {
            reading.cannot_tell();
        }
        vec![*first]
    } else if let ([only], true) = (&common[..], reading.has(&Meaning::Floor))
        && !is_among(symbols, *only, &SURE_FLOORS)
    {
        vec![*only]
    } else if let ([floor], &[first, second]) = (&among(&SURE_FLOORS)[..], &common[..])
        && let other = if first == *floor { second } else { first }
        && symbols.share(other) >= 0.15
        && !is_among(symbols, other, &LIKELY_FLOORS)
    {
        vec![other]
    } else {
        Vec::new()
    };
    for wall in walls {
        reading.set(wall, Meaning::WALL);
    }
}

/// The pieces of walls that are drawn as lines, like `+--+`.
fn thin_walls(reading: &mut Reading) -> Option<Vec<Symbol>> {
    let (symbols, open) = (reading.symbols, reading.open());
    let is_box = |&symbol: &Symbol| symbols.name(symbol).chars().all(is_box_drawing);
    let has = |name| symbols.count_of(name) > 1;
    let has_floor = open
        .iter()
        .any(|&symbol| is_among(symbols, symbol, &SURE_FLOORS) || symbols.name(symbol) == "0");
    if has("|") && has("_") && !has("-") && has(BLANK) {
        // An underscore is a floor tile and the wall below it at once.
        reading.cannot_tell();
    } else if ["|", "-", ".", "#", BLANK].into_iter().all(has) {
        // Rogue and its heirs draw their corridors with `#`.
        reading.cannot_tell();
    } else if !(open.iter().any(is_box) || (has("|") && has("-") && has_floor)) {
        return None;
    }
    let is_line = |symbol: &Symbol| is_box(symbol) || is_among(symbols, *symbol, &["|", "-", "+"]);
    let mut lines: Vec<Symbol> = open.iter().copied().filter(is_line).collect();
    // Whatever stands at two corners is the post that the lines run between, such as `o` or `.`.
    let (first_row, size) = (symbols.cells().row(0), symbols.cells().size());
    let corner = first_row[0];
    if symbols.name(corner) != BLANK && symbols.cells().row(size.height() - 1)[0] == corner {
        lines.push(corner);
    }
    Some(lines)
}

/// 1 is the wall by custom, but as many mazes walk on it. The border and the floor's cohesion tell.
fn zero_or_one(reading: &mut Reading, border: &[f64], zero: Symbol, one: Symbol) -> Symbol {
    let symbols = reading.symbols;
    let is_closed = |symbol: Symbol| border[usize::from(symbol)] >= CLOSED_BORDER;
    if is_closed(one) {
        return one;
    }
    let (by_custom, reversed) = (symbols.cohesion(one), symbols.cohesion(zero));
    let has_markers = symbols.all().iter().any(|&symbol| symbols.count(symbol) == 1);
    let could_be_a_lone_obstacle =
        by_custom > 0.99 && symbols.share(one) < 0.25 && !(has_markers && reversed > 0.99);
    let wall = match is_closed(zero) {
        true if reversed >= 0.9 && !could_be_a_lone_obstacle => Some(zero),
        true if reversed < 0.6 && by_custom >= 0.9 => Some(one),
        false if border[usize::from(zero)] >= BORDER && reversed > 0.99 && by_custom < 0.9 => {
            Some(zero)
        }
        false if by_custom >= 0.9 || by_custom >= reversed + 0.1 => Some(one),
        _ => None,
    };
    wall.unwrap_or_else(|| {
        reading.cannot_tell();
        one
    })
}

/// Tiled writes -1 for an empty cell, and some programs write it for a wall.
fn tile_ids(reading: &mut Reading, border: &[f64], empty: Symbol) -> Vec<Symbol> {
    let symbols = reading.symbols;
    let mut ids: Vec<Symbol> = reading
        .open()
        .into_iter()
        .filter(|&symbol| symbols.name(symbol).parse::<u32>().is_ok())
        .collect();
    let has_only_low_ids = ids.iter().all(|&id| symbols.name(id).len() == 1);
    if border[usize::from(empty)] >= BORDER && has_only_low_ids {
        // It may be a void round a map of 0 and 1, which is the likelier reading to start from.
        reading.cannot_tell();
        let has_others = ids.len() > 1;
        ids.retain(|&id| !has_others || symbols.name(id) != "0");
        symbols
            .find("0")
            .filter(|_| has_others)
            .into_iter()
            .for_each(|zero| reading.set(zero, Meaning::Floor));
    }
    let is_enclosed = ids.iter().map(|&id| border[usize::from(id)]).sum::<f64>() >= CLOSED_BORDER;
    if !is_enclosed
        && ids
            .first()
            .is_some_and(|&id| symbols.name(id) == "0" && symbols.count(id) > symbols.count(empty))
    {
        reading.cannot_tell();
    }
    reading.set(empty, Meaning::Floor);
    ids
}

/// The usual symbols, and those that close the border together with the walls that are known.
fn guess_other_walls(reading: &mut Reading, border: &[f64]) {
    let symbols = reading.symbols;
    if !reading.has(&Meaning::WALL)
        || reading.open().iter().filter(|&&symbol| symbols.count(symbol) > 1).count()
            + usize::from(reading.has(&Meaning::Floor))
            < 2
    {
        return;
    }
    let on_border = |symbol: Symbol| border[usize::from(symbol)];
    let is_floor = |symbol| {
        is_among(symbols, symbol, &SURE_FLOORS) || is_among(symbols, symbol, &LIKELY_FLOORS)
    };
    let mut closing = reading.open();
    let has_floor = reading.has(&Meaning::Floor) || closing.iter().copied().any(is_floor);
    closing.retain(|&symbol| {
        on_border(symbol) >= 0.1 && symbols.count(symbol) > 3 && !is_floor(symbol)
    });
    let closes =
        closing.iter().copied().chain(reading.with(&Meaning::WALL)).map(on_border).sum::<f64>()
            >= CLOSED_BORDER;
    for symbol in reading.open() {
        if (has_floor && closes && closing.contains(&symbol))
            || (is_among(symbols, symbol, &SURE_WALLS) && symbols.count(symbol) > 1)
        {
            reading.set(symbol, Meaning::WALL);
        }
    }
}

fn guess_floor(reading: &mut Reading) {
    let symbols = reading.symbols;
    for symbol in reading.open() {
        // Beside a floor that is more common, a dash is as likely to be a ledge.
        let is_first = !reading.has(&Meaning::Floor)
            && (symbols.count(symbol) > 1 || symbols.name(symbol) == "0");
        let is_second = symbols.share(symbol) >= 0.1 && is_among(symbols, symbol, &["0", "o"]);
        let is_likely = is_among(symbols, symbol, &LIKELY_FLOORS) && (is_first || is_second);
        if is_likely || is_among(symbols, symbol, &SURE_FLOORS) {
            reading.set(symbol, Meaning::Floor);
        }
    }
    // Beside a wall, what clearly makes up the rest is the floor.
    let floor: usize = reading.with(&Meaning::Floor).map(|symbol| symbols.count(symbol)).sum();
    if let [first, rest @ ..] = &reading.open()[..] {
        let rival = rest.first().map_or(0, |&second| symbols.count(second)).max(2 * floor);
        if symbols.count(*first) >= (2 * rival).max(2) && reading.has(&Meaning::WALL) {
            reading.set(*first, Meaning::Floor);
        }
    }
}

fn guess_start_and_exit(reading: &mut Reading) {
    let (symbols, open) = (reading.symbols, reading.open());
    let lone = |names: &[&str]| {
        names.iter().find_map(|&name| {
            let is_it =
                |&symbol: &Symbol| symbols.count(symbol) == 1 && is_among(symbols, symbol, &[name]);
            // Beside an `E`, an `e` is one of a row of keys. Capitals sort first.
            open.iter().copied().filter(is_it).min_by_key(|&symbol| symbols.name(symbol))
        })
    };
    let start = lone(&STARTS).filter(|_| !reading.has(&Meaning::PLAYER));
    let is_from_a = start.is_some_and(|start| is_among(symbols, start, &["a"]));
    let exit = lone(&["b"])
        .filter(|_| is_from_a)
        .or(lone(&EXITS))
        .filter(|_| !reading.has(&Meaning::EXIT));
    // An A alone is only a letter, and so is an E.
    if let Some(start) =
        start.filter(|_| !is_from_a || exit.is_some() || reading.has(&Meaning::EXIT))
    {
        reading.set(start, Meaning::PLAYER);
    }
    if let Some(exit) =
        exit.filter(|&exit| reading.has(&Meaning::PLAYER) || symbols.name(exit).len() > 1)
    {
        reading.set(exit, Meaning::EXIT);
    }
}
