//! `gridlight convert` beside Tiled's own tools, on 2048 × 2048. It needs `tiled`,
//! `tmxrasterizer`, and GNU `time` for the memory.

mod common;

use std::path::Path;
use std::process::Command;
use std::time::Instant;

const GRIDLIGHT: &str = env!("CARGO_BIN_EXE_gridlight");
const RUNS: usize = 7;

/// The median seconds and MiB of a program.
fn measure(folder: &Path, program: &str, arguments: &str) -> Option<[f64; 2]> {
    let run = |_| {
        let mut command = Command::new("time");
        command.args(["-f", "%M", program]).args(arguments.split(' '));
        let began = Instant::now();
        let output =
            command.current_dir(folder).env("QT_QPA_PLATFORM", "offscreen").output().ok()?;
        let kibibytes: f64 =
            String::from_utf8_lossy(&output.stderr).lines().last()?.parse().ok()?;
        output.status.success().then(|| [began.elapsed().as_secs_f64(), kibibytes / 1024.0])
    };
    let mut runs: Vec<[f64; 2]> = (0..RUNS).map(run).collect::<Option<_>>()?;
    runs.sort_by(|a, b| a[0].total_cmp(&b[0]));
    Some(runs[RUNS / 2])
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    common::rubble(2048).save(folder.path().join("board.ron")).unwrap();
    let measure = |program, arguments| measure(folder.path(), program, arguments);
    let peers = || {
        measure(GRIDLIGHT, "convert board.ron board.tmx")?;
        Some((
            measure("tiled", "--export-map tmx board.tmx out.tmx")?,
            measure("tmxrasterizer", "--tilesize 1 board.tmx out.png")?,
        ))
    };
    let Some((export, rasteriser)) = peers() else {
        return println!("Skipped: tiled, tmxrasterizer and GNU time must be installed.");
    };
    for (work, arguments, [their_time, their_memory]) in [
        ("RON to RON", "convert board.ron out.ron", export),
        ("RON to PNG", "convert board.ron out.png --tile-size 1", rasteriser),
        ("TMX to TMX", "convert board.tmx out.tmx", export),
    ] {
        let [time, memory] = measure(GRIDLIGHT, arguments).unwrap();
        let (speed, share) = (their_time / time, memory / their_memory);
        println!(
            "{work}: {time:.3} s against {their_time:.3} s, {speed:.1} times as fast; {memory:.0} \
             MiB against {their_memory:.0} MiB, {share:.2} of it"
        );
    }
}
