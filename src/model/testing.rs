//! Boards for the unit tests of every module.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Grid, Item, Marks, Size};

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
/// tile, `%` for a hidden Obstacle, `k` for a Key, and `a` to `d` for the trails.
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
            if rng.u8(0..100) < density { Marks::OBSTACLE } else { Marks::empty() }
        });
    }
    grid
}

/// Names that mean something, names that nearly do, and names that need escaping.
pub fn any_name() -> impl Strategy<Value = String> {
    let marked = Item::MARKED.map(|item| item.to_string()).to_vec();
    prop_oneof![
        4 => prop::sample::select(marked),
        2 => "Trail [1-4]|exit|Key|wall|spawn|goal",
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
