//! Time and memory on 4096 × 4096 beside 1024 × 1024, which has a sixteenth of the tiles.

mod common;

use common::rubble;
use divan::Bencher;
use gridlight::Board;
use gridlight::internals::{self, Editor};

#[global_allocator]
static ALLOCATOR: divan::AllocProfiler = divan::AllocProfiler::system();

const SIDES: [i32; 2] = [1024, 4096];

fn main() {
    // For `beside-release`.
    if let Some(path) = std::env::var_os("WRITE_BOARD") {
        return rubble(4096).save(path).unwrap();
    }
    divan::Divan::default().sample_count(7).sample_size(1).config_with_args().main();
}

#[divan::bench(args = SIDES)]
fn load(bencher: Bencher, side: i32) {
    let file = tempfile::NamedTempFile::new().unwrap();
    rubble(side).save(file.path()).unwrap();
    bencher.bench(|| Board::load(file.path()).unwrap());
}

#[divan::bench(args = SIDES)]
fn save(bencher: Bencher, side: i32) {
    let (board, file) = (rubble(side), tempfile::NamedTempFile::new().unwrap());
    bencher.bench(|| board.save(file.path()).unwrap());
}

#[divan::bench(args = SIDES)]
fn check(bencher: Bencher, side: i32) {
    let board = rubble(side);
    bencher.bench(|| internals::check(&board));
}

#[divan::bench(args = SIDES)]
fn fill(bencher: Bencher, side: i32) {
    let board = rubble(side);
    bencher
        .with_inputs(|| Editor::new(board.clone()))
        .bench_refs(|editor| editor.fill((0, 0)).unwrap());
}

#[divan::bench(args = SIDES)]
fn undo_a_fill(bencher: Bencher, side: i32) {
    let board = rubble(side);
    let filled = || {
        let mut editor = Editor::new(board.clone());
        editor.fill((0, 0)).unwrap();
        editor
    };
    bencher.with_inputs(filled).bench_refs(|editor| editor.undo().unwrap());
}

/// Its `max alloc` is what the history of a thousand strokes of 40 tiles holds.
#[divan::bench(args = SIDES, sample_count = 1)]
fn a_thousand_strokes(bencher: Bencher, side: i32) {
    let strokes = |editor: &mut Editor| {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..1000 {
            let (x, y) = (rng.i32(0..side - 40), rng.i32(0..side - 40));
            editor.stroke((x, y), (x + 39, y + 20)).unwrap();
        }
    };
    bencher.with_inputs(|| Editor::new(rubble(side))).bench_refs(strokes);
}
