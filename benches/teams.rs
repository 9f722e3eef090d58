//! Two bots that know of teams, against two of the same level that do not.

use gridlight::internals;
use rayon::prelude::*;

const ROUNDS: u64 = 400;
const FIRST_SEED: u64 = 60_000;
const POSITIONS_A_MOVE: u64 = 1000;

fn main() {
    let ranks = (1..=9).map(|rank| format!("rank-{rank}"));
    for level in ranks.chain(["medium", "hard"].map(String::from)) {
        let round = |seed| internals::team_round(&level, POSITIONS_A_MOVE, seed).unwrap();
        let points: f32 = (FIRST_SEED..FIRST_SEED + ROUNDS).into_par_iter().map(round).sum();
        println!("{level}: {:.1}% of {ROUNDS} rounds", 100.0 * points / ROUNDS as f32);
    }
}
