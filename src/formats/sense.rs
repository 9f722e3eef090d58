//! Tells Gridlight's own text formats, with or without a typing mistake, from foreign maps.
//!
//! Other people's mazes often parse as ours: a maze of 0 and 1 is a `dump` of two long trails.

use super::Format;
use super::symbols::Symbols;
use super::table::ForeignMap;
use super::text_body::TextBody;
use crate::error::{Error, invalid};
use crate::model::{Area, Grid, Item, Pos, Seat, TileFlags};

/// Whether `grid`, which was read from `input` as `format`, is plausibly what the author meant.
pub fn makes_sense(grid: &Grid, format: Format, input: &TextBody) -> bool {
    match format {
        Format::Rows => !has_walls_of_markers(grid) && !has_spaces_between_tiles(input),
        Format::Contest => !has_walls_of_markers(grid),
        Format::Dump => is_a_position(grid),
        Format::Line => {
            let is_wrapped = input.filled_lines().nth(1).is_some();
            is_a_position(grid)
                && (!is_wrapped || grid.has_any(TileFlags::STARTS | TileFlags::OBSTACLE))
        }
        _ => true,
    }
}

/// A doubt if `rows` has several `O`. Each would be a Player on an Exit, so they may be pellets.
pub fn pellets(grid: &Grid) -> Option<Error> {
    let both = TileFlags::PLAYER | TileFlags::EXIT;
    let count: usize = grid.census().filter(|(marks, _)| marks.contains(both)).map(|it| it.1).sum();
    (count > 1).then(|| {
        invalid!(
            "each of the {count} \"O\" would be a Player on an Exit, and a board has one Player; \
             --from rows reads it so all the same"
        )
    })
}

/// Whether the first line is as long as the second, and so a row rather than a `contest` header.
pub fn is_a_row_of_digits(input: &TextBody) -> bool {
    let mut lines = input.filled_lines().map(|line| line.text);
    lines.next().zip(lines.next()).is_some_and(|(first, second)| first.len() == second.len())
}

fn is_enclosed_by(grid: &Grid, test: impl Fn(Pos) -> bool) -> bool {
    has_an_outline_of(grid.size().area(), test)
}

fn has_an_outline_of(area: Area, test: impl Fn(Pos) -> bool) -> bool {
    area.width().min(area.height()) > 2
        && 4 * area.outline().filter(|&pos| test(pos)).count() >= 3 * area.outline().count()
}

fn bounds_of(grid: &Grid, marker: TileFlags) -> Option<Area> {
    let places = grid.marks().find(|marks| marks.contains(marker));
    places.map(|pos| Area::between(pos, pos)).reduce(Area::union)
}

/// Whether starts or Exits lie like walls, as when a foreign map uses their letters for walls. A
/// repeated start is only a mistake, and a block or a line of Exits is a finish.
fn has_walls_of_markers(grid: &Grid) -> bool {
    let tiles = grid.size().tiles();
    let walls = grid.count(TileFlags::OBSTACLE);
    let is_wall = |marker: TileFlags| {
        let count = grid.count(marker);
        if count < 4
            || count <= walls
            || count == tiles
            || is_enclosed_by(grid, |pos| !grid.is_floor(pos))
        {
            return false;
        }
        let is_finish = || {
            let bounds = bounds_of(grid, marker);
            let on_the_edge =
                grid.size().area().outline().filter(|&pos| grid.is_marked(pos, marker)).count();
            count < 6
                || walls > 0
                || on_the_edge >= count
                || bounds.is_some_and(|bounds| bounds.size().tiles() == count)
        };
        is_enclosed_by(grid, |pos| grid.is_marked(pos, marker))
            || (10 * count >= tiles && !(marker == TileFlags::EXIT && is_finish()))
    };
    Seat::ALL.map(TileFlags::start).into_iter().chain([TileFlags::EXIT]).any(is_wall)
}

/// In `# . . #` the spaces only keep the tiles square.
fn has_spaces_between_tiles(input: &TextBody) -> bool {
    let rows = || input.lines().filter(|line| !line.is_blank()).map(|line| line.text);
    let is_spaced =
        |row: &str| row.len() > 4 && row.bytes().skip(1).step_by(2).all(|byte| byte == b' ');
    let is_wall = |row: &str| row.trim_end().bytes().step_by(2).all(|byte| byte == b'#');
    let has_two_floors = || rows().any(|row| row.contains('.'));
    let is_closed_without_them = || rows().next().is_some_and(is_wall) && !rows().all(is_wall);
    let is_full = || !rows().all(is_wall) && rows().all(|row| !row.contains("  "));
    rows().all(is_spaced)
        && rows().count() > 2
        && (has_two_floors() || is_closed_without_them() || is_full())
}

fn is_a_position(grid: &Grid) -> bool {
    let trails = Seat::ALL
        .into_iter()
        .filter(|&seat| grid.names().contains_key(Item::trail(seat).name()))
        .count();
    let heads = grid.count(TileFlags::STARTS);
    let has_room = grid.census().any(|(marks, _)| marks.is_empty());
    // Trails that form a closed frame are really walls, even with empty space around the frame.
    let is_framed = |area| has_an_outline_of(area, |pos| grid.is_marked(pos, TileFlags::NAMED));
    (has_room || heads >= trails)
        && (heads > 0 || !bounds_of(grid, TileFlags::NAMED).is_some_and(is_framed))
}

/// Whether `table`, which could not be read as `format`, is in that format but for a mistake.
pub fn has_a_slip(table: &ForeignMap, format: Option<Format>, input: &TextBody) -> bool {
    let symbols = &table.symbols;
    let has = |name| symbols.count_of(name) > 0;
    let has_our_marker = ["P", "X", "O"].into_iter().any(has)
        || (format == Some(Format::Contest) && has("1") && has("2"));
    let has_our_walls = !table.has_separators()
        && symbols.find("#").is_some_and(|wall| {
            let is_rarer = |name| symbols.count_of(name) <= symbols.count(wall);
            symbols.border_shares()[usize::from(wall)] > 0.5
                || ["X", "O", "1"].into_iter().all(is_rarer)
        });
    (has_our_walls && has_our_marker)
        || match format {
            Some(Format::Dump) => is_nearly_a_position(symbols, [".", "*", "x", "X"]),
            Some(Format::Line) => {
                (has("-2") || has("-3")) && is_nearly_a_position(symbols, ["-1", "-2", "-3", "-3"])
            }
            Some(Format::Grid) => {
                // A maze of thin walls has gaps in its `+-+` lines, and a printed grid has none.
                let rules = input.filled_lines().filter(|line| line.text.starts_with('+'));
                let gaps: usize = rules.map(|line| line.text.matches(' ').count()).sum();
                gaps <= usize::from(has_our_marker) && !input.body.contains("--")
            }
            _ => false,
        }
}

fn is_nearly_a_position(symbols: &Symbols, [empty, head, obstacles @ ..]: [&str; 4]) -> bool {
    let trails = ["0", "1", "2", "3"];
    let is_known = |name: &str| {
        name == empty || name == head || obstacles.contains(&name) || trails.contains(&name)
    };
    let strange: usize = symbols
        .all()
        .into_iter()
        .filter(|&symbol| !is_known(symbols.name(symbol)))
        .map(|symbol| symbols.count(symbol))
        .sum();
    let heads = symbols.count_of(head);
    let riders = trails.iter().filter(|&&trail| symbols.count_of(trail) > 0).count();
    let has_obstacles = obstacles.iter().any(|&obstacle| symbols.count_of(obstacle) > 1);
    let is_in_play = if symbols.count_of(empty) > 0 {
        heads > 0 || has_obstacles
    } else {
        heads >= riders.max(1)
    };
    strange + heads.saturating_sub(Seat::COUNT) <= 1 && is_in_play
}
