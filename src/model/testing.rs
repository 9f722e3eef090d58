//! Boards for the unit tests of every module.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Acting, Board, Colour, Direction, Grid, Item, LiveItem, Pos, Size, TileFlags};

/// The same `cases` on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(2010),
        failure_persistence: None,
        ..Default::default()
    }
}

/// A grid from rows separated by white space: the letters of a board file, `~` for a hidden
/// tile, `%` for a hidden Obstacle, `k` for a Key, and `a` to `d` for the trails. Of the items
/// that act, `r` and `g` are keys, `R` and `G` their doors, `*` a Gem, `@` and `&` portals 1 and 2,
/// `^>v<` arrows, `t` a Torch and `m` a Map. Of those that move, `$` is a Crate, `o` a Target,
/// `0` both, `=` a Red plate, `/` a Switch, `|` and `:` a Gate and an Open gate, `_` Ice and `,` cracked.
pub fn grid(picture: &str) -> Grid {
    let rows: Vec<&str> = picture.split_whitespace().collect();
    let mut grid = Grid::new(rows[0].len(), rows.len()).unwrap();
    for (row, y) in rows.iter().zip(0..) {
        for (letter, x) in row.chars().zip(0..) {
            let mut tile = grid.tile_mut(x, y).unwrap();
            tile.set_visible(!"~%".contains(letter));
            match letter {
                '#' | '%' => tile.add_item("Obstacle"),
                'P' => tile.add_item("Player"),
                'X' => tile.add_item("Exit"),
                'O' => {
                    for item in ["Player", "Exit"] {
                        tile.add_item(item);
                    }
                }
                'k' => tile.add_item("Key"),
                '2'..='4' => tile.add_item(&format!("Player {letter}")),
                'a'..='d' => tile.add_item(&format!("Trail {}", letter as u8 - b'a' + 1)),
                '.' | '~' => {}
                'r' => tile.add_item("Red key"),
                'g' => tile.add_item("Green key"),
                'R' => tile.add_item("Red door"),
                'G' => tile.add_item("Green door"),
                '*' => tile.add_item("Gem"),
                '@' => tile.add_item("Portal 1"),
                '&' => tile.add_item("Portal 2"),
                '^' => tile.add_item("Arrow north"),
                '>' => tile.add_item("Arrow east"),
                'v' => tile.add_item("Arrow south"),
                '<' => tile.add_item("Arrow west"),
                't' => tile.add_item("Torch"),
                'm' => tile.add_item("Map"),
                '$' => tile.add_item("Crate"),
                'o' => tile.add_item("Target"),
                '0' => {
                    for item in ["Crate", "Target"] {
                        tile.add_item(item);
                    }
                }
                '=' => tile.add_item("Red plate"),
                '/' => tile.add_item("Switch"),
                '|' => tile.add_item("Gate"),
                ':' => tile.add_item("Open gate"),
                '_' => tile.add_item("Ice"),
                ',' => tile.add_item("Cracked floor"),
                other => panic!("no tile is written {other:?}"),
            }
        }
    }
    grid
}

/// A grid of up to `max_side` a side, with a random share of Obstacles and nothing else.
pub fn rubble(rng: &mut fastrand::Rng, max_side: i32) -> Grid {
    let mut grid = Grid::empty(Size::clamped(rng.i32(2..=max_side), rng.i32(2..=max_side)));
    let density = rng.u8(0..40);
    for span in grid.size().area().spans() {
        grid.change_marks(span, |_, _| {
            if rng.u8(0..100) < density { TileFlags::OBSTACLE } else { TileFlags::empty() }
        });
    }
    grid
}

/// A board of that [`grid`] whose items act.
pub fn live(picture: &str) -> Board {
    let mut board = Board::new(grid(picture));
    board.details.acting = Acting::Fixed;
    board
}

/// The same, with the items that move.
pub fn moving(picture: &str) -> Board {
    let mut board = live(picture);
    board.details.acting = Acting::Moving;
    board
}

/// [`rubble`] with items of every kind anywhere, in walls and on each other too. Some wrap.
pub fn playground(rng: &mut fastrand::Rng, max_side: i32) -> Board {
    let mut board = Board::new(rubble(rng, max_side));
    board.details.acting = Acting::Fixed;
    board.details.wrap = rng.u8(..4) == 0;
    let mut items = vec![LiveItem::Gem; rng.usize(..5)];
    items.extend((0..rng.usize(..8)).map(|_| LiveItem::Arrow(Direction::ALL[rng.usize(..4)])));
    for colour in Colour::ALL.into_iter().take(rng.usize(..5)) {
        items.extend(vec![LiveItem::Key(colour); rng.usize(..3)]);
        items.extend(vec![LiveItem::Door(colour); rng.usize(1..4)]);
    }
    for number in 1..rng.u8(1..4) {
        items.extend(vec![LiveItem::Portal(number); [1, 2, 2, 2, 2, 3][rng.usize(..6)]]);
    }
    for item in items {
        board.grid.set(anywhere(rng, board.grid.size()), &item.into(), true);
    }
    board
}

pub fn anywhere(rng: &mut fastrand::Rng, size: Size) -> Pos {
    Pos::new(rng.i32(0..size.width()), rng.i32(0..size.height()))
}

/// Where a step leads, from the words of the manual alone.
pub fn naive_step(board: &Board, open: &[&str], from: Pos, way: Direction) -> Option<Pos> {
    let grid = board.grid();
    let has = |pos: Pos, name: &str| {
        board.details.acting != Acting::None
            && grid.is_floor(pos)
            && grid.names_at(pos).iter().any(|held| **held == *name)
    };
    let beside = |pos: Pos| {
        let next = pos.step(way);
        let width = grid.width() as i32;
        let height = grid.height() as i32;
        if board.details.wrap {
            Pos::new((next.x + width) % width, (next.y + height) % height)
        } else {
            next
        }
    };
    if !grid.is_marked(beside(from), TileFlags::NAMED) {
        return Some(beside(from)).filter(|&pos| grid.is_floor(pos));
    }
    let is_solid = |pos| {
        let is_shut = |colour: &&str| !open.contains(colour) && has(pos, &format!("{colour} door"));
        !grid.is_floor(pos) || ["Red", "Green", "Blue", "Gold"].iter().any(is_shut)
    };
    let is_against = |pos| {
        let mut arrows = ["north", "east", "south", "west"].into_iter().zip(Direction::ALL);
        arrows.any(|(name, points)| points != way && has(pos, &format!("Arrow {name}")))
    };
    let portals = |pos: Pos| {
        let names = grid.names_at(pos).iter().map(|name| name.to_string());
        Vec::from_iter(names.filter(|name| name.starts_with("Portal ") && has(pos, name)))
    };
    let twin = |pos: Pos| {
        let [name] = &portals(pos)[..] else { return None };
        let others = Vec::from_iter(
            grid.size().area().positions().filter(|&other| other != pos && has(other, name)),
        );
        others.first().copied().filter(|&other| others.len() == 1 && portals(other).len() == 1)
    };
    let can_enter = |&pos: &Pos| !is_solid(pos) && !is_against(pos);
    let next = Some(beside(from)).filter(can_enter)?;
    match twin(next) {
        None => Some(next),
        Some(other) => Some(beside(other))
            .filter(|pos| !is_solid(other) && can_enter(pos) && twin(*pos).is_none()),
    }
}

/// The colours of the keys that lie in the open on a tile.
pub fn naive_keys(board: &Board, pos: Pos) -> impl Iterator<Item = &'static str> {
    let lies_there = move |colour: &&str| {
        let key = Item::new(&format!("{colour} key"));
        board.details.acting != Acting::None
            && board.grid.is_floor(pos)
            && board.grid.contents(pos).has(&key)
    };
    ["Red", "Green", "Blue", "Gold"].into_iter().filter(lies_there)
}

/// Names that mean something, names that nearly do, and names that need escaping.
pub fn any_name() -> impl Strategy<Value = String> {
    let marked = Item::MARKED.map(|item| item.to_string()).to_vec();
    prop_oneof![
        4 => prop::sample::select(marked),
        2 => "Trail [1-4]|exit|Key|Gem|Portal 1|Red door|wall|spawn|goal",
        1 => "[a<&\"'\\\\ \n\r\t\u{0}\u{1b}é鍵]{0,4}",
        1 => ".{0,6}",
    ]
}

/// Any small grid, legal to play or not.
pub fn any_grid() -> impl Strategy<Value = Grid> {
    let edits =
        prop::collection::vec((0..8i32, 0..8i32, any_name(), prop::bool::weighted(0.2)), 0..40);
    (1..8usize, 1..8usize, edits).prop_map(|(width, height, edits)| {
        let mut grid = Grid::new(width, height).unwrap();
        for (x, y, name, hidden) in edits {
            let mut tile = grid.tile_mut(x % width as i32, y % height as i32).unwrap();
            tile.add_item(&name);
            tile.set_visible(!hidden);
        }
        grid
    })
}
