/// The strings of a square board's `tiles`.
pub fn rows(side: usize, tile: impl Fn(usize, usize) -> char) -> String {
    let row = |y| format!("\"{}\",", String::from_iter((0..side).map(|x| tile(x, y))));
    (0..side).map(row).collect()
}

/// Two riders who each fill half of the board, row by row.
pub fn full_game(side: usize) -> String {
    let rider = |y: usize| {
        let row = |number: usize| ["E", "W"][number % 2].repeat(side - 1);
        let moves = Vec::from_iter((0..side / 2).map(row)).join("S");
        format!(r#"(driver: "human", start: (0, {y}), moves: "{moves}")"#)
    };
    let (tiles, riders) = (rows(side, |_, _| '.'), [rider(0), rider(side / 2)].join(","));
    format!(
        "Game(board: (tiles: [{tiles}]), pace: TurnByTurn, first_to: 1, round: 1, riders: \
         [{riders}])"
    )
}
