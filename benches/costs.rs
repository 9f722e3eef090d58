//! Legal input of the kinds that could run away, each beside a baseline. It needs Linux, and GNU
//! `time` for the memory.

#[path = "common/games.rs"]
mod games;

use std::io;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use games::{full_game, rows};
use gridlight::{Board, internals};

const GRIDLIGHT: &str = env!("CARGO_BIN_EXE_gridlight");

fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let began = Instant::now();
    std::hint::black_box(work());
    began.elapsed()
}

fn median<T>(work: impl Fn() -> T) -> Duration {
    let mut times = [(); 5].map(|()| timed(&work));
    times.sort();
    times[2]
}

fn compare(work: &str, time: Duration, baseline: &str, its_time: Duration) {
    let ratio = time.div_duration_f64(its_time);
    println!("{work}: {time:.2?} against {its_time:.2?} {baseline}, a ratio of {ratio:.2}");
}

/// How many bytes a program prints, and the MiB that it takes.
fn run(folder: &Path, program: &str, arguments: &str) -> (u64, u64) {
    let mut command = Command::new("time");
    command.args(["-f", "%M", program]).args(arguments.split(' ')).current_dir(folder);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let bytes = io::copy(&mut child.stdout.take().unwrap(), &mut io::sink()).unwrap();
    let errors = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
    (bytes, errors.lines().last().unwrap().parse::<u64>().unwrap() >> 10)
}

fn names_on_one_tile() {
    let [heaped, spread] = [1, 100].map(|side| {
        let item =
            |number| format!(r#""{number}": [({}, {})],"#, number % side, number / side % side);
        let items: String = (0..10_000).map(item).collect();
        let file = format!("(tiles: [{}], items: {{{items}}})", rows(100, |_, _| '.'));
        median(|| Board::from_bytes(file.as_bytes()).unwrap())
    });
    compare("10,000 names on one tile", heaped, "when spread out", spread);
}

fn checking_a_full_game(folder: &Path) {
    std::fs::write(folder.join("full.ron"), full_game(4096)).unwrap();
    let began = Instant::now();
    let (bytes, memory) = run(folder, GRIDLIGHT, "check full.ron");
    assert!(bytes > 0);
    println!("check of a game that fills 4096 x 4096: {:.1?} and {memory} MiB", began.elapsed());
}

fn showing_every_move(folder: &Path) {
    std::fs::write(folder.join("long.ron"), full_game(200)).unwrap();
    let show = || run(folder, GRIDLIGHT, "show long.ron --every-move").0;
    let bytes = show();
    let plain = median(|| run(folder, "head", &format!("-c {bytes} /dev/zero")));
    compare(
        "every move of 20,000",
        median(show),
        &format!("for {} MB of zeros", bytes / 1_000_000),
        plain,
    );
}

fn a_long_tournament(folder: &Path) {
    let [few, many] = ["--arenas 20 --repeat 1000", "--arenas 2000 --repeat 10000"].map(|games| {
        run(
            folder,
            "timeout",
            &format!("-s KILL --foreground 5 {GRIDLIGHT} tournament --bot easy --bot easy {games}"),
        )
        .1
    });
    println!(
        "five seconds of a tournament: {many} MiB for 40,000,000 games against {few} MiB for \
         40,000"
    );
}

fn finding_no_room() {
    let tiles = rows(4096, |x, y| if x + y == 0 { '.' } else { '#' });
    let mut board = Board::from_bytes(format!("(tiles: [{tiles}])").as_bytes()).unwrap();
    let refusal = median(|| internals::evaluations(&board, Duration::ZERO).unwrap_err());
    board.grid_mut().tile_mut(0, 0).unwrap().add_item("Player");
    compare(
        "finding no room on 4096 x 4096",
        refusal,
        "to check it",
        median(|| internals::check(&board)),
    );
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    names_on_one_tile();
    checking_a_full_game(folder.path());
    showing_every_move(folder.path());
    a_long_tournament(folder.path());
    finding_no_room();
}
