//! The solver on its worst boards: 12 Gems, and keys of 4 colours that can be taken in any order, in the open.
//! The baseline is `check` of the same board with its items switched off.

use std::hint::black_box;
use std::time::{Duration, Instant};

use gridlight::{Board, internals};

fn level(side: usize, [gems, keys, arrows]: [usize; 3], live_items: bool) -> Board {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut places = |count: usize| {
        let mut inside = || rng.usize(1..side - 1);
        format!("{:?}", Vec::from_iter((0..count).map(|_| (inside(), inside()))))
    };
    let mut items =
        format!(r#""Player": [(0, 0)], "Exit": [({0}, {0})], "Gem": {1},"#, side - 1, places(gems));
    for (colour, way) in
        ["Red", "Green", "Blue", "Gold"].into_iter().zip(["north", "east", "south", "west"])
    {
        items +=
            &format!(r#""{colour} key": {}, "{colour} door": {},"#, places(keys / 4), places(4));
        items += &format!(r#""Arrow {way}": {},"#, places(arrows / 4));
    }
    items += &format!(r#""Portal 1": {},"#, places(2));
    let tiles = vec![".".repeat(side); side];
    let file = format!(
        "Board(version: 2, live_items: {live_items}, tiles: {tiles:?}, items: {{{items}}})"
    );
    Board::from_bytes(file.as_bytes()).expect("the board is valid")
}

fn median<T>(runs: usize, work: impl Fn() -> T) -> Duration {
    let time = |_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed()
    };
    let mut times: Vec<Duration> = (0..runs).map(time).collect();
    times.sort_unstable();
    times[runs / 2]
}

fn main() {
    println!(
        "side  Gems  keys  arrows      solver       check  over baseline  (steps, exact, may get \
         stuck)"
    );
    let within_bounds = [64, 256].map(|side| {
        [[side, 12, 4, 0], [side, 12, 8, side * side / 20], [side, 12, 100, side * side / 20]]
    });
    let beyond = [[256, 1000, 4, 3200], [4096, 0, 4, 3200], [4096, 12, 4, 3200]];
    for [side, gems, keys, arrows] in within_bounds.into_iter().flatten().chain(beyond) {
        let (board, runs) =
            (level(side, [gems, keys, arrows], true), if side > 256 { 1 } else { 9 });
        let inert = level(side, [gems, keys, arrows], false);
        let [solver, check, baseline] = [
            median(runs, || internals::solve(&board)),
            median(runs, || internals::check(&board)),
            median(runs, || internals::check(&inert)),
        ];
        let (ratio, answer) = (check.div_duration_f64(baseline), internals::solve(&board));
        println!(
            "{side:4} {gems:5} {keys:5} {arrows:7} {solver:>11.1?} {check:>11.1?} {ratio:14.1}  \
             {answer:?}"
        );
    }
}
