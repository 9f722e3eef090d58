//! Saves that really fail, and processes that are really killed.

#![cfg(unix)]

mod common;

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::CommandExt;

use common::{PROGRAM, Sandbox, finish};
use gridlight::{Board, Grid};

const OLD: &str = "Board(tiles: [\"P.X\"])";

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
    let script = "trap '' XFSZ; ulimit -f 8; exec \"$0\" generate cave b.ron --size 300x300";
    finish(sandbox.write("b.ron", OLD).command("sh").args(["-c", script, PROGRAM]), "")
        .fails_with(&["b.ron", "too large"]);
    assert_eq!((sandbox.read("b.ron"), names_in(&sandbox)), (OLD.into(), vec!["b.ron".into()]));
}

#[test]
fn a_read_only_folder_leaves_the_old_file() {
    const NOBODY: u32 = 65_534;
    let sandbox = Sandbox::new();
    let mut command = sandbox.write("b.ron", OLD).command(PROGRAM);
    // Permissions do not bind root, and nobody else may be able to reach the build folder.
    if fs::metadata(sandbox.path("b.ron")).unwrap().uid() == 0 {
        let copy = sandbox.path("gridlight");
        finish(sandbox.command("cp").arg(PROGRAM).arg(&copy), "").succeeds();
        command = sandbox.command(copy.to_str().unwrap());
        command.uid(NOBODY);
    }
    fs::set_permissions(sandbox.path(""), Permissions::from_mode(0o555)).unwrap();
    let finished = finish(command.args(["generate", "maze", "b.ron", "--size", "9x9"]), "");
    fs::set_permissions(sandbox.path(""), Permissions::from_mode(0o755)).unwrap();
    finished.fails_with(&["b.ron", "denied"]);
    assert_eq!(sandbox.read("b.ron"), OLD);
}

#[test]
fn a_kill_in_mid_save_leaves_the_old_file_or_the_new() {
    let source = Sandbox::new();
    blank(1500).save(source.path("new.ron")).unwrap();
    let new = source.read("new.ron");
    let caught_writing = (0..40).filter(|_| {
        let sandbox = Sandbox::new();
        let mut command = sandbox.write("b.ron", OLD).command(PROGRAM);
        let mut child =
            command.arg("convert").arg(source.path("new.ron")).arg("b.ron").spawn().unwrap();
        while names_in(&sandbox).len() == 1 && child.try_wait().unwrap().is_none() {}
        child.kill().unwrap();
        child.wait().unwrap();
        let left = sandbox.read("b.ron");
        assert!(left == OLD || left == new);
        left == OLD
    });
    assert!(caught_writing.count() > 0, "no kill came in time to test anything");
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
