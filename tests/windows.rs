//! The program of the Windows zip, under Wine. `.ci/wine` sets that up and runs these.

#![cfg(target_os = "linux")]

mod common;

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::process::Command;

use common::display::{Running, eventually, window_titled, xdotool};
use common::{Sandbox, finish};
use gridlight::Board;

fn program() -> String {
    std::env::var("GRIDLIGHT_EXE").expect("run this through .ci/wine")
}

fn wine(sandbox: &Sandbox, arguments: &[&str]) -> Command {
    let mut command = sandbox.command("wine");
    command.env("DISPLAY", std::env::var("DISPLAY").unwrap()).arg(program()).args(arguments);
    command
}

/// What the program has stored in the user's folders, under a path that holds `part`.
fn stored(part: &str) -> Vec<String> {
    let users = std::env::var("WINEPREFIX").unwrap() + "/drive_c/users";
    let files = walkdir::WalkDir::new(users).into_iter().flatten();
    let wanted = files.filter(|file| file.path().to_string_lossy().contains(part));
    wanted.filter_map(|file| fs::read_to_string(file.path()).ok()).collect()
}

#[test]
#[ignore = "needs Wine and the Windows zip"]
fn convert_replaces_a_file_and_keeps_the_earlier_one_and_hard_links() {
    let sandbox = Sandbox::new();
    let old = r#"Board(name: "Drawn", tiles: ["P.X"])"#;
    sandbox.write("a.ron", r#"Board(tiles: ["P...X"])"#).write("b.ron", old).write("c.ron", old);
    fs::hard_link(sandbox.path("c.ron"), sandbox.path("link")).unwrap();
    let number = |name| fs::metadata(sandbox.path(name)).unwrap().ino();
    let before = number("b.ron");
    for (out, read) in [("b.ron", "b.ron"), ("c.ron", "link")] {
        finish(&mut wine(&sandbox, &["convert", "a.ron", out]), "").succeeds();
        assert_eq!(Board::load(sandbox.path(read)).unwrap().grid().width(), 5);
    }
    assert_ne!(number("b.ron"), before, "a plain file is replaced in one step");
    assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 4);
    assert!(stored("/replaced/").contains(&old.into()));
}

#[test]
#[ignore = "needs Wine and the Windows zip"]
fn a_board_is_drawn_saved_twice_opened_again_and_ridden_on() {
    let sandbox = Sandbox::new();
    sandbox.write("hall.ron", r#"Board(name: "Hall", tiles: ["P....", ".....", "....2"])"#);
    let middle_holds = |item| {
        Board::load(sandbox.path("hall.ron")).ok()?.grid().tile(2, 1)?.has_item(item).then_some(())
    };
    let quit = |mut app: Running| {
        xdotool(&["key", "ctrl+q"]);
        assert!(eventually(|| app.0.try_wait().unwrap()).success());
    };

    let app = Running(wine(&sandbox, &["hall.ron"]).spawn().unwrap());
    let window = window_titled("^Hall - Gridlight");
    // The side panels put the board's middle a little to the left of the window's, and below it.
    xdotool(&[
        "mousemove",
        "--window",
        &window,
        "--polar",
        "225",
        "25",
        "sleep",
        "1",
        "click",
        "1",
    ]);
    eventually(|| stored("/recovery/").into_iter().find(|copy| copy.contains("..#..")));
    xdotool(&["key", "ctrl+s"]);
    eventually(|| middle_holds("Obstacle"));
    xdotool(&["key", "3", "sleep", "1", "click", "1", "sleep", "1", "key", "ctrl+s"]);
    eventually(|| middle_holds("Exit"));
    quit(app);

    sandbox.write("game.ron", "an earlier recording");
    let play =
        ["play", "hall.ron", "--riders", "human,human", "--speed", "7", "--record", "game.ron"];
    let app = Running(wine(&sandbox, &play).spawn().unwrap());
    window_titled("^Hall - Gridlight");
    xdotool(&["key", "Return", "sleep", "1", "key", "s", "Left"]);
    eventually(|| sandbox.read("game.ron").starts_with("Game").then_some(()));
    assert_eq!(sandbox.run(&["show", "game.ron"]).succeeds(), "0....\n0....\n**111\n");
    quit(app);
    assert!(
        stored("settings.ron").concat().contains("TilesPerSecond(7)"),
        "the settings are replaced too"
    );
}

#[test]
#[ignore = "needs Wine and the Windows zip"]
fn a_hung_program_ends_when_gridlight_is_killed() {
    let sandbox = Sandbox::new();
    sandbox.write("room", "P..\n..2\n");
    let mut command = wine(&sandbox, &["tournament", "--bot", "cmd:notepad", "--bot", "easy"]);
    let app =
        Running(command.args(["--first-ms", "90000", "--jobs", "1", "room"]).spawn().unwrap());
    window_titled("Notepad");
    drop(app);
    eventually(|| xdotool(&["search", "--name", "Notepad"]).is_empty().then_some(()));
}
