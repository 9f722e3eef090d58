//! Frames of the whole app on the interface thread, tessellation included, on a large board
//! beside a small one. These need percentiles over a scripted run, which divan does not give.

mod common;
#[path = "common/games.rs"]
mod games;

use std::path::Path;
use std::time::{Duration, Instant};

use eframe::App;
use egui::{Context, Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, pos2, vec2};
use gridlight::{Board, Grid, internals};

const FRAMES: usize = 900;
const FRAME: Duration = Duration::from_micros(16_667);

struct Window<A> {
    ctx: Context,
    app: A,
    time: f64,
}

fn open(home: &Path, file: Option<&Path>) -> Window<impl App + use<>> {
    let ctx = Context::default();
    let app = internals::app_in(&ctx, home, file);
    Window { ctx, app, time: 0.0 }
}

impl<A: App> Window<A> {
    /// One frame, and then the rest of its sixtieth of a second, for the other threads.
    fn frame(&mut self, events: Vec<Event>) -> Duration {
        self.time += FRAME.as_secs_f64();
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1200.0, 760.0)));
        let input = RawInput { events, screen_rect, time: Some(self.time), ..Default::default() };
        let began = Instant::now();
        let mut output =
            self.ctx.run_ui(input, |ui| self.app.ui(ui, &mut eframe::Frame::_new_kittest()));
        output.textures_delta.clear();
        std::hint::black_box(self.ctx.tessellate(output.shapes, output.pixels_per_point));
        let spent = began.elapsed();
        std::thread::sleep(FRAME.saturating_sub(spent));
        spent
    }

    fn idle(&mut self, frames: usize) {
        for _ in 0..frames {
            self.frame(Vec::new());
        }
    }

    fn percentile(&mut self, rank: usize, script: impl Fn(usize) -> Vec<Event>) -> Duration {
        let mut times: Vec<Duration> = (0..FRAMES).map(|frame| self.frame(script(frame))).collect();
        times.sort();
        times[FRAMES * rank / 100]
    }
}

fn keystroke(modifiers: Modifiers, key: Key) -> Vec<Event> {
    let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
    vec![event(true), event(false)]
}

fn orbit(frame: usize) -> Pos2 {
    pos2(580.0, 400.0) + vec2((frame as f32 / 23.0).sin(), (frame as f32 / 31.0).cos()) * 260.0
}

/// Holds `button` for 50 frames in every 60, while the pointer wanders over the board.
fn dragging(button: PointerButton, frame: usize) -> Vec<Event> {
    let change = |pressed| Event::PointerButton {
        pos: orbit(frame),
        button,
        pressed,
        modifiers: Modifiers::NONE,
    };
    let change = [(0, true), (50, false)]
        .into_iter()
        .filter(|(at, _)| frame % 60 == *at)
        .map(|(_, pressed)| change(pressed));
    change.chain([Event::PointerMoved(orbit(frame))]).collect()
}

/// Zooms in to tiles of 64 points, and out again, every three seconds.
fn zooming(side: i32, frame: usize) -> Vec<Event> {
    let step = (side as f32 / 10.0).powf(1.0 / 90.0);
    vec![
        Event::PointerMoved(orbit(frame)),
        Event::Zoom(if frame % 180 < 90 { step } else { step.recip() }),
    ]
}

fn open_rubble(home: &Path, side: i32) -> Window<impl App + use<>> {
    let file = home.join("board.ron");
    common::rubble(side).save(&file).unwrap();
    let mut window = open(home, Some(&file));
    window.idle(120);
    window
}

fn editing(side: i32, script: impl Fn(usize) -> Vec<Event>) -> Duration {
    let home = tempfile::tempdir().unwrap();
    open_rubble(home.path(), side).percentile(99, script)
}

/// The longest frame of each edit that changes the whole board.
fn sweeping(side: i32) {
    let home = tempfile::tempdir().unwrap();
    let mut window = open_rubble(home.path(), side);
    window.frame(keystroke(Modifiers::NONE, Key::F));
    for (work, modifiers, key) in [
        ("fill", Modifiers::NONE, Key::Enter),
        ("save", Modifiers::COMMAND, Key::S),
        ("undo", Modifiers::COMMAND, Key::Z),
        ("select all", Modifiers::COMMAND, Key::A),
        ("rotate", Modifiers::NONE, Key::Z),
    ] {
        let first = window.frame(keystroke(modifiers, key));
        let longest = (0..180).map(|_| window.frame(Vec::new())).fold(first, Duration::max);
        println!("{work}: the longest frame takes {longest:.2?} at {side}");
    }
}

/// Bots ride on from a saved game.
fn ride(home: &Path, board: &str, starts: &[(i32, i32)], speed: u32) -> Window<impl App + use<>> {
    let rider = |start| format!(r#"(driver: "medium", start: {start:?}, moves: ""),"#);
    let (file, riders) = (home.join("game.ron"), String::from_iter(starts.iter().map(rider)));
    let rest = format!("pace: TilesPerSecond({speed}), first_to: 9, round: 1");
    std::fs::write(&file, format!("Game(board: {board}, {rest}, riders: [{riders}])")).unwrap();
    let mut window = open(home, Some(&file));
    window.idle(60);
    window.frame(keystroke(Modifiers::NONE, Key::Enter));
    window.idle(180);
    window
}

fn riding(side: i32) -> Duration {
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join("board.ron");
    common::rubble(side).save(&file).unwrap();
    let (board, starts) = (std::fs::read_to_string(&file).unwrap(), [(1, 1), (side - 2, side - 2)]);
    ride(home.path(), &board, &starts, 40).percentile(99, |_| Vec::new())
}

/// The median frame, while four bots ride and crash among pillars.
fn four_riders() -> Duration {
    let row = |y: usize| {
        let tile = |x: usize| if x % 6 == 3 && y % 6 == 3 { '#' } else { '.' };
        format!("\"{}\",", String::from_iter((0..49).map(tile)))
    };
    let board = format!("(tiles: [{}])", String::from_iter((0..31).map(row)));
    let home = tempfile::tempdir().unwrap();
    let mut window = ride(home.path(), &board, &[(1, 1), (47, 29), (47, 1), (1, 29)], 16);
    window.percentile(50, |_| Vec::new())
}

/// The mean frame of steps back from the end of 200,000 ticks, and of the same steps forward.
fn stepping() -> [Duration; 2] {
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join("game.ron");
    std::fs::write(&file, games::full_game(634)).unwrap();
    let mut window = open(home.path(), Some(&file));
    for (modifiers, key) in [(Modifiers::COMMAND, Key::R), (Modifiers::NONE, Key::End)] {
        window.idle(120);
        window.frame(keystroke(modifiers, key));
    }
    window.idle(120);
    [Key::ArrowLeft, Key::ArrowRight].map(|key| {
        let step = |_| window.frame(keystroke(Modifiers::NONE, key)) + window.frame(Vec::new());
        (0..200).map(step).sum::<Duration>() / 200
    })
}

fn first_frame(boards: usize) -> Duration {
    let home = tempfile::tempdir().unwrap();
    std::fs::create_dir(home.path().join("saves")).unwrap();
    for number in 0..boards {
        Board::new(Grid::new(25, 25).unwrap())
            .save(home.path().join(format!("saves/{number}.ron")))
            .unwrap();
    }
    let start = |_| {
        // The last start's scan of the folder must be over.
        std::thread::sleep(Duration::from_millis(300));
        let began = Instant::now();
        let mut window = open(home.path(), None);
        began.elapsed() + window.frame(Vec::new())
    };
    let mut times: Vec<Duration> = (0..15).map(start).collect();
    times.sort();
    times[times.len() / 2]
}

fn is_wanted(work: &str) -> bool {
    std::env::args().skip(1).all(|filter| filter == "--bench" || work.contains(&filter))
}

fn compare<T: Copy + std::fmt::Display>(
    work: &str,
    sizes: [T; 2],
    measure: impl Fn(T) -> Duration,
) {
    if is_wanted(work) {
        // In turns, and the best of three, since other work on the machine adds to the slowest frames.
        let runs = [(); 3].map(|()| sizes.map(&measure));
        let [small, large] = [0, 1].map(|size| runs.iter().map(|run| run[size]).min().unwrap());
        println!(
            "{work}: {large:.2?} at {} against {small:.2?} at {}, a ratio of {:.2}",
            sizes[1],
            sizes[0],
            large.div_duration_f64(small)
        );
    }
}

fn main() {
    let sides = [32, 2048];
    compare("painting", sides, |side| {
        editing(side, |frame| dragging(PointerButton::Primary, frame))
    });
    compare("panning", sides, |side| editing(side, |frame| dragging(PointerButton::Middle, frame)));
    compare("zooming", sides, |side| editing(side, |frame| zooming(side, frame)));
    compare("riding", sides, riding);
    compare("the library's first frame", [10, 1000], first_frame);
    if is_wanted("four riders") {
        println!("four riders: the median frame takes {:.2?}", four_riders());
    }
    if is_wanted("stepping") {
        let [back, forward] = stepping();
        let ratio = back.div_duration_f64(forward);
        println!("stepping: {back:.2?} back against {forward:.2?} forward, a ratio of {ratio:.2}");
    }
    if is_wanted("sweeping") {
        sweeping(4096);
    }
}
