//! How much the games between equals differ, and how straight each level rides.

use std::collections::HashSet;

use gridlight::Board;
use gridlight::internals::BotGame;
use rayon::prelude::*;

const GAMES: u64 = 20;
const NODES: u64 = 1000;

fn main() {
    for level in ["easy", "medium", "hard", "champion"] {
        let (mut turns, mut moves) = (0, 0);
        for name in ["open-grid", "pillars", "hourglass", "switchback", "wormholes", "lockdown"] {
            let board = Board::load(format!("saves/{name}.ron")).unwrap();
            let play = |seed| BotGame::play(&board, &[level; 2], "quick", NODES, 0, seed).unwrap();
            let games: Vec<BotGame> = (0..GAMES).into_par_iter().map(play).collect();
            for ways in games.iter().flat_map(BotGame::ways) {
                turns += ways.windows(2).filter(|pair| pair[0] != pair[1]).count();
                moves += ways.len();
            }
            let different = HashSet::<_>::from_iter(games.iter().map(BotGame::ways)).len();
            let drawn = games.iter().filter(|game| game.is_drawn()).count();
            println!(
                "{level} on {name}: of {GAMES} games {different} differ, and {drawn} are drawn"
            );
        }
        println!("{level} turns on {}% of its moves", 100 * turns / moves);
    }
}
