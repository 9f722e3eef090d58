//! How long each kind of slow work on 4096 × 4096 runs on after Cancel, beside its whole time.

mod common;

use std::sync::Arc;
use std::time::Instant;

use gridlight::Board;
use gridlight::internals::{self, Editor};

type Work = fn(&Board);

/// Each work is cancelled at this many evenly spread moments.
const MOMENTS: u32 = 20;

fn measure(name: &str, work: impl Fn() + Send + Sync + 'static) {
    let (work, began) = (Arc::new(work), Instant::now());
    work();
    let whole = began.elapsed();
    let stop = |moment| {
        let work = Arc::clone(&work);
        internals::time_to_stop(whole * moment / MOMENTS, move || work())
    };
    let longest = (0..MOMENTS).map(stop).max().unwrap();
    let share = longest.div_duration_f64(whole);
    println!("{name}: stops within {longest:.0?}, which is {share:.2} of its {whole:.0?}");
}

fn main() {
    let (board, folder) = (common::rubble(4096), tempfile::tempdir().unwrap());
    for extension in ["ron", "txt", "tmx", "png"] {
        let (own, path) = (board.clone(), folder.path().join("board").with_extension(extension));
        let written = path.clone();
        measure(&format!("writing {extension}"), move || internals::export(&own, &path).unwrap());
        if extension != "png" {
            measure(&format!("reading {extension}"), move || drop(Board::load(&written).unwrap()));
        }
    }
    let works: [(&str, Work); 5] = [
        ("checking", |board| assert!(internals::check(board) > 0)),
        ("filling", |board| Editor::new(board.clone()).fill((0, 0)).unwrap()),
        ("rotating", |board| Editor::new(board.clone()).rotate().unwrap()),
        ("preparing to play", |board| internals::prepare_to_play(board).unwrap()),
        ("generating", |board| internals::generate_each(board).unwrap()),
    ];
    for (name, work) in works {
        let own = board.clone();
        measure(name, move || work(&own));
    }
}
