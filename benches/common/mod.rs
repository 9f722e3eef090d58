use gridlight::{Board, Grid};

/// 30% random Obstacles, with a clearing in each of two corners for the starts, and an Exit.
pub fn rubble(side: i32) -> Board {
    let mut rng = fastrand::Rng::with_seed(30);
    let mut grid = Grid::new(side as usize, side as usize).unwrap();
    for (x, y) in (0..side).flat_map(|y| (0..side).map(move |x| (x, y))) {
        let is_clearing = x.max(y) < 8 || x.min(y) >= side - 8;
        if rng.u8(0..100) < 30 && !is_clearing {
            grid.tile_mut(x, y).unwrap().add_item("Obstacle");
        }
    }
    for (place, item) in [(1, "Player"), (side - 2, "Player 2"), (side - 4, "Exit")] {
        grid.tile_mut(place, place).unwrap().add_item(item);
    }
    Board::new(grid)
}
