//! Whether the review is right, and how long it takes beside playing the round.

use std::time::Instant;

use gridlight::Board;
use gridlight::internals::{self, BotGame};
use rayon::prelude::*;

/// Random obstacles on 4 to 7 tiles a side, and two starts.
fn small_board(seed: u64) -> Board {
    let mut rng = fastrand::Rng::with_seed(seed);
    let (width, height) = (rng.usize(4..=7), rng.usize(4..=7));
    let mut tiles =
        Vec::from_iter((0..width * height).map(|_| if rng.u8(..100) < 18 { '#' } else { '.' }));
    (tiles[0], tiles[1]) = ('P', '2');
    rng.shuffle(&mut tiles);
    let rows = Vec::from_iter(tiles.chunks(width).map(String::from_iter));
    Board::from_bytes(format!("Board(tiles: {rows:?})").as_bytes()).unwrap()
}

fn marks(first_seed: u64) {
    let judge = |seed| {
        let game =
            BotGame::play(&small_board(seed), &["medium"; 2], "classic", 500, 30, seed).unwrap();
        let moves = game.review().unwrap().into_iter();
        Vec::from_iter(moves.filter_map(|made| Some((game.truth(&made, 20_000)?, made.is_marked))))
    };
    let moves: Vec<([bool; 2], bool)> =
        (first_seed..first_seed + 400).into_par_iter().flat_map_iter(judge).collect();
    for (index, what) in ["were best", "threw away a forced win"].into_iter().enumerate() {
        let such = Vec::from_iter(moves.iter().filter(|(truth, _)| truth[index]));
        println!(
            "{} moves {what}, and {} of them are marked",
            such.len(),
            such.iter().filter(|(_, is_marked)| *is_marked).count()
        );
    }
}

fn odds(first_seed: u64, games: u64, levels: &[&str], preset: &str) {
    let judge = |seed| {
        BotGame::play(&internals::arena(seed).unwrap(), levels, preset, 400, 0, seed)
            .unwrap()
            .review()
            .unwrap()
    };
    let moves: Vec<_> =
        (first_seed..first_seed + games).into_par_iter().flat_map_iter(judge).collect();
    let won = (0..10).map(|tenth| {
        let such = Vec::from_iter(
            moves.iter().filter(|made| ((made.odds * 10.0) as usize).min(9) == tenth),
        );
        format!(
            "{:3.0}",
            100.0 * such.iter().map(|made| made.result).sum::<f32>() / such.len() as f32
        )
    });
    let marked =
        100.0 * moves.iter().filter(|made| made.is_marked).count() as f32 / moves.len() as f32;
    println!(
        "{levels:?} {preset}: won by tenth {}; {marked:.1}% of {} moves marked",
        Vec::from_iter(won).join(" "),
        moves.len()
    );
}

fn speed() {
    let board = Board::load("saves/open-grid.ron").unwrap();
    let play =
        |seed| BotGame::play(&board, &["champion", "hard"], "classic", 600, 0, seed).unwrap();
    for seed in (0..).filter(|&seed| (230..=300).contains(&play(seed).ticks())).take(3) {
        let start = Instant::now();
        let (game, played) = (play(seed), start.elapsed());
        game.review().unwrap();
        let time = start.elapsed() - played;
        println!(
            "{} ticks on 33 × 23: {time:.2?}, or {:.1} times as long as playing them",
            game.ticks(),
            time.div_duration_f32(played)
        );
    }
}

fn main() {
    let words = Vec::from_iter(std::env::args().skip(1).filter(|word| !word.starts_with('-')));
    let first_seed = words.iter().find_map(|word| word.parse().ok()).unwrap_or(11_000);
    let parts = ["speed", "marks", "duels", "crowds"];
    let is_wanted = |part: &str| {
        words.iter().any(|word| word == part)
            || !words.iter().any(|word| parts.contains(&word.as_str()))
    };
    if is_wanted("speed") {
        speed();
    }
    if is_wanted("marks") {
        marks(first_seed);
    }
    if is_wanted("duels") {
        odds(first_seed, 120, &["champion"; 2], "quick");
        odds(first_seed, 120, &["hard"; 2], "quick");
    }
    if is_wanted("crowds") {
        odds(first_seed, 150, &["hard"; 4], "quick");
    }
}
