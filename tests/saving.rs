//! Saves that really fail, and processes that are really killed.

#![cfg(unix)]

mod common;

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use common::{PROGRAM, Sandbox, finish};
use gridlight::{Board, Grid};
use rustix::process::{Pid, Signal, kill_process};

const OLD: &str = "Board(tiles: [\"P.X\"])";
const GENERATE: [&str; 5] = ["generate", "maze", "b.ron", "--size", "9x9"];
const NOBODY: u32 = 65_534;

fn blank(side: usize) -> Board {
    Board::new(Grid::new(side, side).unwrap())
}

fn names_in(sandbox: &Sandbox) -> Vec<String> {
    let entries = fs::read_dir(sandbox.path("")).unwrap();
    entries.map(|entry| entry.unwrap().file_name().to_string_lossy().into()).collect()
}

#[test]
fn a_save_keeps_the_permissions_and_writes_through_a_link() {
    let sandbox = Sandbox::new();
    fs::set_permissions(sandbox.write("real", OLD).path("real"), Permissions::from_mode(0o640))
        .unwrap();
    symlink("real", sandbox.path("link")).unwrap();
    blank(2).save(sandbox.path("link")).unwrap();
    assert!(sandbox.path("link").is_symlink());
    assert_eq!(Board::load(sandbox.path("real")).unwrap(), blank(2));
    assert_eq!(fs::metadata(sandbox.path("real")).unwrap().mode() & 0o777, 0o640);
}

#[test]
fn a_missing_folder_is_named() {
    let error = blank(2).save(Sandbox::new().path("gone/board.ron")).unwrap_err();
    assert!(error.to_string().contains("gone/board.ron"), "{error}");
}

#[test]
fn a_disk_that_fills_up_leaves_the_old_file_and_nothing_else() {
    let sandbox = Sandbox::new();
    let script = "ulimit -f 8; exec \"$0\" generate cave b.ron --size 300x300";
    finish(sandbox.write("b.ron", OLD).command("sh").args(["-c", script, PROGRAM]), "")
        .fails_with(&["b.ron", "too large"]);
    assert_eq!((sandbox.read("b.ron"), names_in(&sandbox)), (OLD.into(), vec!["b.ron".into()]));
}

/// A program that permissions bind. They do not bind root, and nobody else may be able to reach the
/// build folder, so root runs a copy as another user.
fn unprivileged(sandbox: &Sandbox) -> Command {
    if !is_root(sandbox) {
        return sandbox.command(PROGRAM);
    }
    let copy = sandbox.path("gridlight");
    finish(sandbox.command("cp").arg(PROGRAM).arg(&copy), "").succeeds();
    let mut command = sandbox.command(copy.to_str().unwrap());
    command.uid(NOBODY).gid(NOBODY);
    command
}

fn is_root(sandbox: &Sandbox) -> bool {
    fs::metadata(sandbox.path("")).unwrap().uid() == 0
}

fn set_mode(sandbox: &Sandbox, name: &str, mode: u32) {
    fs::set_permissions(sandbox.path(name), Permissions::from_mode(mode)).unwrap();
}

#[test]
fn a_read_only_folder_leaves_the_old_file() {
    let sandbox = Sandbox::new();
    let mut command = unprivileged(sandbox.write("b.ron", OLD));
    set_mode(&sandbox, "", 0o555);
    let finished = finish(command.args(GENERATE), "");
    set_mode(&sandbox, "", 0o755);
    finished.fails_with(&["b.ron", "denied"]);
    assert_eq!(sandbox.read("b.ron"), OLD);
}

#[test]
#[ignore = "needs root, to be two users"]
fn another_users_file_is_refused_and_a_shared_one_stays_theirs() {
    let sandbox = Sandbox::new();
    assert!(is_root(&sandbox));
    set_mode(sandbox.write("b.ron", OLD), "", 0o777);
    set_mode(&sandbox, "b.ron", 0o644);
    finish(unprivileged(&sandbox).args(GENERATE), "").fails_with(&["b.ron", "denied"]);
    assert_eq!(sandbox.read("b.ron"), OLD);

    set_mode(&sandbox, "b.ron", 0o666);
    for (owner, group) in [(0, NOBODY), (NOBODY, 12_345)] {
        chown(sandbox.write("b.ron", OLD).path("b.ron"), Some(owner), Some(group)).unwrap();
        finish(unprivileged(&sandbox).args(GENERATE), "").succeeds();
        let file = fs::metadata(sandbox.path("b.ron")).unwrap();
        assert_eq!((file.uid(), file.gid(), file.mode() & 0o777), (owner, group, 0o666));
        assert_eq!(Board::load(sandbox.path("b.ron")).unwrap().grid().width(), 9);
    }
}

#[test]
fn hard_links_stay_one_file_as_it_grows_and_shrinks() {
    let sandbox = Sandbox::new();
    fs::hard_link(sandbox.write("a", OLD).path("a"), sandbox.path("b")).unwrap();
    for side in [40, 2] {
        blank(side).save(sandbox.path("a")).unwrap();
        assert_eq!(Board::load(sandbox.path("b")).unwrap(), blank(side));
    }
    assert_eq!(names_in(&sandbox).len(), 2);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs setfacl, and a disk with access lists"]
fn a_file_keeps_its_own_access_list_in_a_folder_that_hands_out_another() {
    let sandbox = Sandbox::new();
    let shell = |script| finish(sandbox.command("sh").args(["-c", script]), "").succeeds();
    sandbox.write("b.ron", OLD);
    shell("setfacl -m u:1001:r b.ron && setfacl -d -m u:1002:r .");
    let before = shell("getfacl -n b.ron");
    blank(2).save(sandbox.path("b.ron")).unwrap();
    assert_eq!(Board::load(sandbox.path("b.ron")).unwrap(), blank(2));
    assert_eq!((shell("getfacl -n b.ron"), names_in(&sandbox).len()), (before, 1));
}

/// The boards, games and packs that the command line has kept.
#[cfg(target_os = "linux")]
fn kept_in(sandbox: &Sandbox) -> Vec<String> {
    let files = fs::read_dir(sandbox.path("gridlight/replaced")).into_iter().flatten().flatten();
    let copies = files.map(|file| file.path()).filter(|path| path.extension().unwrap() == "ron");
    copies.map(|path| fs::read_to_string(path).unwrap()).collect()
}

#[cfg(target_os = "linux")]
#[test]
fn swapped_arguments_lose_no_level_and_an_export_is_simply_replaced() {
    let sandbox = Sandbox::new();
    sandbox.write("b.ron", OLD).write("other", "P..#\n...X\n");
    for _ in 0..2 {
        sandbox.run(&["convert", "b.ron", "b.tmx"]).succeeds();
        sandbox.run(&["convert", "other", "b.ron"]).succeeds();
        assert_eq!(kept_in(&sandbox), [OLD]);
    }
    let second = sandbox.read("b.ron");
    sandbox.run(&GENERATE).succeeds();
    assert_eq!(kept_in(&sandbox), [second], "one for each path");
}

#[cfg(target_os = "linux")]
#[test]
fn without_a_home_to_keep_it_in_the_earlier_file_stays_beside_the_new() {
    let sandbox = Sandbox::new();
    sandbox.write("b.ron", OLD).write("gridlight", "a file where the folder should be");
    sandbox.run(&GENERATE).succeeds();
    assert_eq!(sandbox.read("b-earlier.ron"), OLD);
}

#[test]
fn a_game_that_is_converted_onto_itself_keeps_its_moves() {
    let (sandbox, game) = (Sandbox::new(), include_str!("frozen/game-v2.ron"));
    sandbox.write("game.ron", game).run(&["convert", "game.ron", "./game.ron"]).succeeds();
    assert_eq!(sandbox.read("game.ron"), game);
}

#[test]
fn the_longest_name_can_be_saved() {
    let sandbox = Sandbox::new();
    let path = sandbox.path(&("n".repeat(251) + ".ron"));
    for side in [2, 3] {
        blank(side).save(&path).unwrap();
        assert_eq!(Board::load(&path).unwrap(), blank(side));
    }
}

#[test]
fn a_signal_in_mid_save_leaves_the_old_file_or_the_new() {
    let source = Sandbox::new();
    blank(1500).save(source.path("new.ron")).unwrap();
    let new = source.read("new.ron");
    for signal in [Signal::KILL, Signal::INT, Signal::TERM] {
        let is_caught_writing = |_| {
            let sandbox = Sandbox::new();
            let mut command = sandbox.write("b.ron", OLD).command(PROGRAM);
            command.env("XDG_STATE_HOME", source.path("state")).stderr(Stdio::null());
            let mut child =
                command.arg("convert").arg(source.path("new.ron")).arg("b.ron").spawn().unwrap();
            while names_in(&sandbox).len() == 1 && child.try_wait().unwrap().is_none() {}
            if child.try_wait().unwrap().is_none() {
                kill_process(Pid::from_child(&child), signal).unwrap();
            }
            child.wait().unwrap();
            let left = sandbox.read("b.ron");
            assert!(left == OLD || left == new);
            if signal == Signal::KILL {
                blank(2).save(sandbox.path("b.ron")).unwrap();
            }
            assert_eq!(names_in(&sandbox), ["b.ron"], "{signal:?} left a file for good");
            left == OLD
        };
        // A shell starts its background jobs deaf to Ctrl+C, and so are their children.
        assert!(
            (0..200).any(is_caught_writing) || signal == Signal::INT,
            "no {signal:?} came in time"
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_past_the_limit_is_refused_under_a_memory_cap() {
    let sandbox = Sandbox::new();
    fs::File::create(sandbox.path("huge")).unwrap().set_len(2 << 30).unwrap();
    let script = "ulimit -v 1048576; exec \"$0\" show huge";
    finish(sandbox.command("sh").args(["-c", script, PROGRAM]), "").fails_with(&["256 MiB"]);

    // Each of these bytes is a euro sign in Windows-1252, and three bytes once it is decoded.
    fs::write(sandbox.path("huge"), vec![0x80; 90 << 20]).unwrap();
    finish(sandbox.command("sh").args(["-c", script, PROGRAM]), "").fails_with(&["256 MiB"]);
}
