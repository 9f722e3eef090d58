//! The CPU that the real program takes, all its threads and its drawing included. It needs Linux,
//! an X display and `xdotool`.

mod common;

use std::process::{Child, Command};
use std::thread::sleep;
use std::time::Duration;

const STROKES: i32 = 5;
const IDLE: Duration = Duration::from_secs(3);
/// From the editor to the set-up, Explore, the library, its search and the shortcuts.
const SCREENS: [&str; 6] = ["F4", "F5", "F6", "F3", "ctrl+f", "Escape F1"];
/// Long enough for the checks, the recovery copy and the settings to follow an edit.
const SETTLING: Duration = Duration::from_secs(3);

fn xdotool(script: &str) -> Option<String> {
    let output = Command::new("xdotool").args(script.split_whitespace()).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into())
}

/// The seconds of CPU that `app` takes during `work`.
fn cpu_during(app: &Child, work: impl FnOnce()) -> f64 {
    let hundredths = || -> f64 {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", app.id())).unwrap();
        stat.split(' ').skip(13).take(2).map(|field| field.parse::<f64>().unwrap()).sum()
    };
    let before = hundredths();
    work();
    (hundredths() - before) / 100.0
}

/// Half a second of drawing, and then a rest that lets the checks begin.
fn stroke(window: &str, y: i32) {
    let moves = "mousemove_relative 12 1 sleep 0.016 ".repeat(30);
    xdotool(&format!(
        "mousemove --window {window} 380 {y} mousedown 1 {moves} mouseup 1 sleep 0.6"
    ))
    .unwrap();
}

/// The CPU of some strokes, and of the idle window on each screen after them.
fn measure(side: i32) -> [f64; 2] {
    let home = tempfile::tempdir().unwrap();
    common::rubble(side).save(home.path().join("board.ron")).unwrap();
    let homes =
        ["XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME"].map(|name| (name, home.path()));
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridlight"));
    let mut app = command.arg("board.ron").current_dir(home.path()).envs(homes).spawn().unwrap();
    let window = xdotool("search --sync --onlyvisible --name ^board.-.Gridlight").unwrap();
    sleep(SETTLING);

    let drawing = cpu_during(&app, || {
        for number in 0..STROKES {
            stroke(&window, 200 + 80 * number);
        }
        sleep(SETTLING);
    });
    let title = xdotool(&format!("getwindowname {window}")).unwrap();
    let idle_on = |keys: &str| {
        xdotool(&format!("windowfocus --sync {window} key {keys}")).unwrap();
        sleep(SETTLING);
        cpu_during(&app, || sleep(IDLE))
    };
    let idle = SCREENS.map(idle_on).iter().sum();
    app.kill().unwrap();
    app.wait().unwrap();
    assert!(!title.starts_with("board -"), "the strokes did not change the board");
    [drawing, idle]
}

fn main() {
    if xdotool("getmouselocation").is_none() {
        return println!("Skipped: it needs an X display and xdotool.");
    }
    let [[small, _], [large, idle]] = [32, 2048].map(measure);
    let ratio = large / small;
    println!(
        "{STROKES} strokes: {large:.2} s at 2048 against {small:.2} s at 32, a ratio of {ratio:.2}"
    );
    println!("idle for {IDLE:?} on each of {} screens at 2048: {idle:.2} s", SCREENS.len());
}
