//! The champion's evaluations a second, at the first move of generated arenas.

use std::process::Command;
use std::time::Duration;

use gridlight::{Board, internals};

const SEEDS: u32 = 20;
const THOUGHT: Duration = Duration::from_millis(20);

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("arena.ron");
    for size in ["15x15", "25x25"] {
        let rate = |seed: u32| {
            let mut generate = Command::new(env!("CARGO_BIN_EXE_gridlight"));
            generate.args(["generate", "arena"]).arg(&file).args([
                "--size",
                size,
                "--seed",
                &seed.to_string(),
            ]);
            assert!(generate.status().unwrap().success());
            internals::evaluations(&Board::load(&file).unwrap(), THOUGHT).unwrap() as f64
                / THOUGHT.as_secs_f64()
        };
        println!(
            "{size}: {:.0} evaluations a second",
            (1..=SEEDS).map(rate).sum::<f64>() / f64::from(SEEDS)
        );
    }
}
