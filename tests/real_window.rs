//! The real program on a real X server, driven by `xdotool`. Run it under `xvfb-run`.

mod common;

use std::process::{Child, Command};
use std::time::{Duration, Instant};

use common::{PROGRAM, Sandbox, finish};
use gridlight::Board;

/// Killed when it is dropped, as a crash would end it.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn xdotool(arguments: &[&str]) -> String {
    finish(Command::new("xdotool").args(arguments), "").out.trim().into()
}

#[track_caller]
fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    let limit = Instant::now() + Duration::from_secs(60);
    loop {
        assert!(Instant::now() < limit, "it never happened");
        match attempt() {
            Some(result) => return result,
            None => std::thread::sleep(Duration::from_millis(100)),
        }
    }
}

/// Waits for a window whose title matches, and gives it the keyboard.
#[track_caller]
fn window_titled(pattern: &str) -> String {
    let id = eventually(|| {
        xdotool(&["search", "--onlyvisible", "--name", pattern]).lines().next().map(String::from)
    });
    xdotool(&["windowfocus", "--sync", &id]);
    std::thread::sleep(Duration::from_millis(500));
    id
}

fn launch(sandbox: &Sandbox, arguments: &[&str]) -> Running {
    let display = std::env::var("DISPLAY").expect("this test needs an X display");
    Running(sandbox.command(PROGRAM).env("DISPLAY", display).args(arguments).spawn().unwrap())
}

fn middle_holds(sandbox: &Sandbox, item: &str) -> Option<()> {
    Board::load(sandbox.path("hall.ron")).ok()?.grid().tile(2, 1)?.has_item(item).then_some(())
}

/// One test, since its steps share the display's one keyboard.
#[test]
#[ignore = "needs an X display and xdotool"]
fn click_save_crash_recover_and_play() {
    let sandbox = Sandbox::new();
    sandbox.write("hall.ron", r#"Board(name: "Hall", tiles: ["P....", ".....", "....2"])"#);

    let app = launch(&sandbox, &["hall.ron"]);
    let window = window_titled("^Hall - Gridlight");
    xdotool(&["mousemove", "--window", &window, "580", "400", "click", "1", "key", "ctrl+s"]);
    eventually(|| middle_holds(&sandbox, "Obstacle"));

    xdotool(&["key", "3", "click", "1"]);
    window_titled("^Hall .+ - Gridlight");
    let copies =
        || std::fs::read_dir(sandbox.path("gridlight/recovery")).into_iter().flatten().flatten();
    eventually(|| copies().find(|folder| folder.path().join("1.ron").exists()));
    drop(app);
    assert_eq!(middle_holds(&sandbox, "Exit"), None);

    let app = launch(&sandbox, &[]);
    window_titled("^Gridlight");
    xdotool(&["key", "Return", "ctrl+s"]);
    eventually(|| middle_holds(&sandbox, "Exit"));
    window_titled("^Hall - Gridlight");
    std::thread::sleep(Duration::from_secs(1));
    drop(app);

    let mut app = launch(&sandbox, &["hall.ron"]);
    let window = window_titled("^Hall - Gridlight");
    xdotool(&["mousemove", "--window", &window, "580", "400", "key", "4", "click", "1"]);
    eventually(|| {
        Some(()).filter(|()| !xdotool(&["getwindowname", &window]).starts_with("Hall -"))
    });
    finish(Command::new("sh").args(["-c", &format!("kill -TERM {}", app.0.id())]), "").succeeds();
    app.0.wait().unwrap();
    let copy = copies().next().expect("a signal leaves time for a copy").path();
    assert!(!Board::load(copy.join("1.ron")).unwrap().grid().tile(2, 1).unwrap().is_visible());
    std::fs::remove_dir_all(copy).unwrap();

    let _app = launch(
        &sandbox,
        &["play", "hall.ron", "--riders", "human,human", "--speed", "20", "--record", "game.ron"],
    );
    window_titled("^Hall - Gridlight");
    xdotool(&["key", "Return", "sleep", "1", "key", "s", "Left"]);
    eventually(|| sandbox.path("game.ron").exists().then_some(()));
    assert_eq!(sandbox.run(&["show", "game.ron"]).succeeds(), "0....\n0....\n**111\n");
}
