//! What the main wall of a text map can be.

use std::cmp::Reverse;

use super::customs::{
    SURE_FLOORS, SURE_WALLS, USUAL_WALLS, is_among, is_box_drawing, is_floor, is_line, is_number,
};
use crate::formats::guess::Guess;
use crate::formats::legend::{BLANK, Meaning};
use crate::formats::symbols::{BORDER, CLOSED_BORDER, ONE_PIECE, Symbol, Symbols};

/// Only this many of the commonest symbols are weighed.
const MOST_WEIGHED: usize = 3;
/// In a map with more tile ids than this, the rare ids are often scenery and creatures.
const MOST_KINDS_OF_WALL: usize = 5;
/// If the commonest tile id fills this many cells, an id that occurs once may be a flag or a door.
const LONG_WALL: usize = 100;
/// The points that a symbol needs for it to be likelier the wall than that the map has none.
const ENOUGH_POINTS: i32 = 3;
/// A floor with less than this share of the map looks more like obstacles in an open field.
const ROOMY: f64 = 0.25;
/// A symbol with less than this share of the map is not the floor, and is the wall only by custom.
const RARE: f64 = 0.08;

/// Each set of symbols that fits as the main wall, the likeliest first. There is at least one.
pub fn fitting(guess: &Guess) -> Vec<Vec<Symbol>> {
    let (symbols, mut common) = (guess.symbols, guess.open());
    common.retain(|&symbol| symbols.count(symbol) > 1);
    let is_sure = |&symbol: &Symbol| is_among(symbols, symbol, &SURE_WALLS);
    if guess.has(&Meaning::WALL) {
        vec![Vec::new()]
    } else if let Some(lines) = lines(guess) {
        vec![lines]
    } else if common.iter().any(is_sure) {
        vec![common.into_iter().filter(is_sure).collect()]
    } else {
        tile_ids(guess, &common).unwrap_or_else(|| weighed(guess, &common))
    }
}

/// The wall symbols, with their corner posts, if the walls are drawn as lines.
fn lines(guess: &Guess) -> Option<Vec<Symbol>> {
    let (symbols, open) = (guess.symbols, guess.open());
    let has = |name| symbols.count_of(name) > 1;
    let has_floor =
        open.iter().any(|&it| is_among(symbols, it, &SURE_FLOORS) || symbols.name(it) == "0");
    let is_drawn_so = open.iter().any(|&symbol| is_box_drawing(symbols, symbol))
        || (has("|") && ((has("-") && has_floor) || (has("_") && has(BLANK))));
    let mut lines = Vec::from_iter(open.into_iter().filter(|&symbol| is_line(symbols, symbol)));
    let posts = posts(symbols, &lines);
    lines.extend(posts);
    is_drawn_so.then_some(lines)
}

/// What the top and bottom `lines` end in: a symbol that stands at both their left ends, such as
/// `o` or `.`, or a sign for a corner from anywhere in Unicode.
fn posts(symbols: &Symbols, lines: &[Symbol]) -> Vec<Symbol> {
    let cells = symbols.cells();
    let [top, bottom] = [0, cells.size().height() - 1].map(|y| cells.row(y));
    let mut posts = Vec::new();
    let goes_on =
        |row: &[Symbol]| row.windows(2).any(|it| it[0] == top[0] && lines.contains(&it[1]));
    if symbols.name(top[0]) != BLANK && top[0] == bottom[0] && (goes_on(top) || goes_on(bottom)) {
        posts.push(top[0]);
    }
    for row in [top, bottom] {
        let drawn = Vec::from_iter(row.iter().copied().skip_while(|&it| symbols.name(it) == BLANK));
        let length =
            drawn.iter().rposition(|&it| symbols.name(it) != BLANK).map_or(0, |last| last + 1);
        if let [first, second, .., next_to_last, last] = drawn[..length] {
            let is_a_corner = |&(end, beside): &(Symbol, Symbol)| {
                lines.contains(&beside) && !symbols.name(end).is_ascii() && !is_floor(symbols, end)
            };
            posts.extend(
                [(first, second), (last, next_to_last)]
                    .iter()
                    .filter(|it| is_a_corner(it))
                    .map(|it| it.0),
            );
        }
    }
    posts
}

/// The possible walls of a Tiled CSV, in which -1 is an empty cell and other numbers are usually
/// walls. But a solid mass of tiles may include the floor, or be all floor.
fn tile_ids(guess: &Guess, common: &[Symbol]) -> Option<Vec<Vec<Symbol>>> {
    let symbols = guess.symbols;
    let empty = symbols.find("-1").filter(|empty| common.contains(empty))?;
    let ids = Vec::from_iter(guess.open().into_iter().filter(|&id| is_number(symbols, id)));
    let without = |floor: Symbol| Vec::from_iter(ids.iter().copied().filter(|&id| id != floor));
    let border = symbols.border_shares();
    let is_a_mass = symbols.share(empty) < ROOMY && symbols.cells().size().tiles() > 100
        || (border[usize::from(empty)] >= BORDER && symbols.cohesion(empty) >= ONE_PIECE);
    // Where a program wrote the numbers, 0 is the floor.
    let zero = symbols.find("0").filter(|zero| ids.contains(zero)).filter(|&zero| {
        border[usize::from(zero)] < BORDER && (is_a_mass || symbols.share(zero) >= 0.1)
    });
    let mut fitting = Vec::from_iter(zero.map(without).filter(|walls| !walls.is_empty()));
    fitting.push(ids.clone());
    if is_a_mass || zero.is_some() {
        fitting.push(vec![empty]);
        fitting.extend(ids.first().copied().map(without));
    }
    if ids.len() > MOST_KINDS_OF_WALL {
        fitting.push(ids[..MOST_KINDS_OF_WALL].to_vec());
    }
    let is_lone = |id: Symbol| symbols.count(id) == 1 && symbols.count(ids[0]) >= LONG_WALL;
    fitting.push(ids.iter().copied().filter(|&id| !is_lone(id)).collect());
    Some(fitting)
}

/// Scores each common symbol as the wall, by custom and by the map that it would make. Returns
/// those within a point of the best. If the best is weak, any may be the wall, or none.
fn weighed(guess: &Guess, common: &[Symbol]) -> Vec<Vec<Symbol>> {
    let symbols = guess.symbols;
    let candidates = &common[..common.len().min(MOST_WEIGHED)];
    let cohesions = Vec::from_iter(candidates.iter().map(|&wall| symbols.cohesion(wall)));
    let border = border_inside_any_void(symbols, candidates);
    let is_roomy = |wall: Symbol| 1.0 - symbols.share(wall) >= ROOMY;
    let points = |(index, &wall): (usize, &Symbol)| {
        let border = border[usize::from(wall)];
        let cohesion = cohesions[index];
        let floor = 1.0 - symbols.share(wall);
        let is_whole = cohesion >= ONE_PIECE && floor >= RARE;
        let custom = custom_points(guess, common, wall);
        let for_the_border = match () {
            _ if border < BORDER || (!is_roomy(wall) && cohesion < 0.5) => 0,
            _ if border >= CLOSED_BORDER && is_whole && is_roomy(wall) => 5,
            _ if border >= CLOSED_BORDER && custom > 0 => 3,
            _ => 1,
        };
        let is_most_whole = cohesions.iter().filter(|&&other| other + 0.1 > cohesion).count() == 1;
        let for_the_floor = 2 * i32::from(is_whole) + i32::from(is_most_whole && floor >= RARE);
        (custom + for_the_border + for_the_floor, custom, wall)
    };
    let mut ranked = Vec::from_iter(candidates.iter().enumerate().map(points));
    ranked.sort_by_key(|&(points, custom, wall)| Reverse((is_roomy(wall), points, custom)));
    let best = ranked.iter().map(|&(points, ..)| points).max().unwrap_or(0);
    let with_at_least = |least: i32| {
        ranked.iter().filter(move |&&(points, ..)| points >= least).map(|&(.., wall)| vec![wall])
    };
    if best >= ENOUGH_POINTS {
        with_at_least(best - 1).collect()
    } else if guess.has_legend() {
        vec![Vec::new()]
    } else {
        with_at_least(0).chain([Vec::new()]).collect()
    }
}

fn custom_points(guess: &Guess, common: &[Symbol], wall: Symbol) -> i32 {
    let symbols = guess.symbols;
    let is_sure_floor = |&symbol: &Symbol| is_among(symbols, symbol, &SURE_FLOORS);
    let others = Vec::from_iter(common.iter().copied().filter(|&other| other != wall));
    let is_all_but_the_floor = match &others[..] {
        [] => guess.has(&Meaning::Floor),
        [other] => is_sure_floor(other) && symbols.share(wall) >= 0.15,
        _ => false,
    };
    // A map may be walled with dots, if spaces are its floor.
    let has_a_floor_of_spaces =
        symbols.find(BLANK).is_some_and(|it| it != wall && symbols.share(it) >= ROOMY);
    match () {
        _ if is_sure_floor(&wall) && has_a_floor_of_spaces => -2,
        _ if is_sure_floor(&wall) => -9,
        _ if is_floor(symbols, wall) => -i32::from(1.0 - symbols.share(wall) < ROOMY),
        _ if is_all_but_the_floor => ENOUGH_POINTS,
        _ if is_among(symbols, wall, &USUAL_WALLS) => 2,
        _ if symbols.share(wall) < RARE && others.len() > 1 => -3,
        _ => 0,
    }
}

/// Each symbol's share of the border. A closed outer border of floor is skipped as empty space, if
/// the map has three common symbols.
fn border_inside_any_void(symbols: &Symbols, candidates: &[Symbol]) -> Vec<f64> {
    let closing = |shares: &[f64]| {
        candidates.iter().copied().find(|&symbol| shares[usize::from(symbol)] >= CLOSED_BORDER)
    };
    let outer = symbols.border_shares();
    let has_a_third = candidates.get(2).is_some_and(|&third| symbols.share(third) >= 0.1);
    let void = closing(&outer).filter(|&void| is_floor(symbols, void) && has_a_third);
    void.map(|void| symbols.border_shares_inside(Some(void))).unwrap_or(outer)
}
