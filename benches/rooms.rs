//! How well the walled-in rule ends rounds, on generated arenas and on those of `saves/`.

use gridlight::Board;
use gridlight::internals::{self, QuickRound};
use rayon::prelude::*;

const NODES: u64 = 600;
const ARENAS: u64 = 300;
const ROUNDS_A_BOARD: u64 = 12;

fn main() {
    let first_seed = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(9000);
    let generated =
        (first_seed..first_seed + ARENAS).map(|seed| (internals::arena(seed).unwrap(), seed));
    let names = ["open-grid", "pillars", "hourglass", "switchback", "wormholes", "lockdown"];
    let boards = names.map(|name| Board::load(format!("saves/{name}.ron")).unwrap());
    let built_in = boards
        .iter()
        .flat_map(|board| (0..ROUNDS_A_BOARD).map(|round| (board.clone(), first_seed + round)));
    for (kind, games) in
        [("generated", Vec::from_iter(generated)), ("built in", Vec::from_iter(built_in))]
    {
        for rival in ["medium", "champion"] {
            let play = |(board, seed): &(Board, u64)| {
                internals::quick_round(board, rival, NODES, *seed).unwrap()
            };
            let rounds: Vec<QuickRound> = games.par_iter().map(play).collect();
            let count =
                |test: fn(&QuickRound) -> bool| rounds.iter().filter(|round| test(round)).count();
            println!(
                "{kind}, champion against {rival}: {} rounds, {} with at most 15% of their ticks \
                 apart, {} decided by room, {} of those confirmed",
                rounds.len(),
                count(|round| 100 * round.ticks_apart <= 15 * round.ticks),
                count(|round| round.is_confirmed.is_some()),
                count(|round| round.is_confirmed == Some(true)),
            );
        }
    }
}
