//! How long a puzzle takes to make, beside a check of it, and what Tron puzzles come to.

use std::process::Command;
use std::time::Instant;

use serde_json::Value;

const SEEDS: usize = 21;

fn timed(arguments: &[&str]) -> (f64, Vec<u8>) {
    let began = Instant::now();
    let output = Command::new(env!("CARGO_BIN_EXE_gridlight")).args(arguments).output().unwrap();
    assert!(output.status.success(), "{arguments:?}");
    (began.elapsed().as_secs_f64(), output.stdout)
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("puzzle.ron");
    let file = file.to_str().unwrap();
    for kind in ["crates", "ice", "trail", "switches", "tron"] {
        for difficulty in 1..=10 {
            let (mut making, mut checking, mut miss, mut answers) =
                (Vec::new(), 0.0, 0.0_f64, String::new());
            for seed in 0..SEEDS {
                let flags = format!("--kind {kind} --difficulty {difficulty} --seed {seed}");
                let arguments = ["generate", "puzzle", "-"].into_iter().chain(flags.split(' '));
                let (seconds, board) = timed(&Vec::from_iter(arguments));
                std::fs::write(file, board).unwrap();
                let (check_seconds, report) = timed(&["check", file, "--json"]);
                let report: Value = serde_json::from_slice(&report).unwrap();
                miss = miss
                    .max((report["difficulty"].as_f64().unwrap() - f64::from(difficulty)).abs());
                answers += report["winning_moves"].as_str().unwrap_or("");
                checking += check_seconds;
                making.push(seconds);
            }
            making.sort_by(f64::total_cmp);
            let (median, worst, ratio) =
                (making[SEEDS / 2], making[SEEDS - 1], making.iter().sum::<f64>() / checking);
            println!(
                "{kind} {difficulty}: median {median:.2} s, worst {worst:.2} s, {ratio:.0} times \
                 a check; off by up to {miss:.1} {answers}"
            );
        }
    }
}
