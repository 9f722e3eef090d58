//! The two specifications' own examples, through the library as an outsider has it.

use gridlight::{CELL_EMPTY, Cell, Grid, Tile, TronObstacle, TronState};

#[test]
fn the_printed_grid_of_five_by_four() {
    let mut grid = Grid::new(5, 4).unwrap();
    grid.tile_mut(0, 3).unwrap().add_item("Player");
    grid.tile_mut(4, 0).unwrap().add_item("Exit");
    let expected = "\
+-+-+-+-+-+
| | | | |X|
+-+-+-+-+-+
| | | | | |
+-+-+-+-+-+
| | | | | |
+-+-+-+-+-+
|P| | | | |
+-+-+-+-+-+
";
    assert_eq!(grid.to_string(), expected);
    assert_eq!(grid.player_tile().map(|tile| (tile.x(), tile.y())), Some((0, 3)));
}

#[test]
fn a_tile_shows_the_first_symbol_that_applies() {
    let mut tile = Tile::new(2, 7);
    let mut symbols = tile.to_string();
    for item in ["player", "Obstacle", "Exit", "Player", "Player"] {
        tile.add_item(item);
        symbols += &tile.to_string();
    }
    tile.remove_item("Exit");
    symbols += &tile.to_string();
    tile.set_visible(false);
    assert_eq!(symbols + &tile.to_string(), " ?#XOOP~");
    assert!(tile.has_item("Player") && !tile.has_item("PLAYER"));
}

#[test]
fn the_line_of_four_by_four() {
    let mut state = TronState::new(4).unwrap();
    for (player, col) in [(0, 0), (1, 3)] {
        state.set_head(player, Cell { row: 0, col }).unwrap();
        state.set_cell(1, col, player as i32).unwrap();
        state.set_cell(2, col, player as i32).unwrap();
    }
    let obstacle = TronObstacle { x: 0, y: 3, width: 1, height: 1 };
    state.add_obstacle(obstacle).unwrap();
    assert_eq!(state.to_string(), "-2,-1,-1,-2,0,-1,-1,1,0,-1,-1,1,-3,-1,-1,-1");
    assert_eq!(state.dump(), "*..*\n0..1\n0..1\nx...");
    assert_eq!(state.obstacles(), [obstacle]);
    assert_eq!(state.board()[0], [CELL_EMPTY; 4], "the board holds no heads");
    assert_eq!(TronState::from_grid(&state.to_grid()), state);
}

#[test]
fn a_wrong_call_is_an_error_that_changes_nothing() {
    for (width, height) in [(0, 1), (1, 4097), (usize::MAX, usize::MAX)] {
        assert!(Grid::new(width, height).is_err() && TronState::with_size(width, height).is_err());
    }
    let mut state = TronState::with_size(3, 2).unwrap();
    let before = state.clone();
    assert!(state.set_cell(2, 0, 0).is_err() && state.set_cell(0, 0, 4).is_err());
    assert!(state.set_head(4, Cell { row: 0, col: 0 }).is_err());
    assert!(state.add_obstacle(TronObstacle { x: 1, y: 0, width: usize::MAX, height: 1 }).is_err());
    assert_eq!(state, before);
}
