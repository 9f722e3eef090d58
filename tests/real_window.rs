//! The real program on a real X server, driven by `xdotool`. Run it under `xvfb-run`.

mod common;

use std::process::Command;
use std::sync::Mutex;
use std::time::Duration;

use common::display::{Running, eventually, window_titled, xdotool};
use common::{PROGRAM, Sandbox, finish};
use gridlight::Board;

/// The display has only one, so the tests take turns.
static KEYBOARD: Mutex<()> = Mutex::new(());

fn launch(sandbox: &Sandbox, arguments: &[&str]) -> Running {
    let display = std::env::var("DISPLAY").expect("this test needs an X display");
    Running(sandbox.command(PROGRAM).env("DISPLAY", display).args(arguments).spawn().unwrap())
}

fn middle_holds(sandbox: &Sandbox, item: &str) -> Option<()> {
    Board::load(sandbox.path("hall.ron")).ok()?.grid().tile(2, 1)?.has_item(item).then_some(())
}

#[test]
#[ignore = "needs an X display and xdotool"]
fn click_save_crash_recover_and_play() {
    let _keyboard = KEYBOARD.lock();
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

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs sway"]
fn on_a_hidden_workspace_of_wayland_copies_are_still_kept_and_quitting_works() {
    let sandbox = Sandbox::new();
    let in_desktop = |program| {
        let mut command = sandbox.command(program);
        command
            .env("XDG_RUNTIME_DIR", sandbox.path(""))
            .env("SWAYSOCK", sandbox.path("sway.socket"));
        command
    };
    let mut sway = in_desktop("sway");
    sway.env("WLR_BACKENDS", "headless")
        .env("WLR_RENDERER", "pixman")
        .env("WLR_LIBINPUT_NO_DEVICES", "1");
    sandbox.write("sway.conf", "xwayland disable");
    // sway refuses to run as root.
    if rustix::process::getuid().is_root() {
        const NOBODY: u32 = 65_534;
        std::os::unix::fs::chown(sandbox.path(""), Some(NOBODY), None).unwrap();
        std::os::unix::process::CommandExt::uid(&mut sway, NOBODY);
        std::os::unix::process::CommandExt::gid(&mut sway, NOBODY);
    }
    let _desktop = Running(sway.args(["--config", "sway.conf"]).spawn().unwrap());
    let tell = |words: &str| finish(in_desktop("swaymsg").args(words.split(' ')), "");
    eventually(|| (tell("-t get_tree").status == Some(0)).then_some(()));

    let hidden_window = || {
        sandbox.write("hall.ron", r#"Board(name: "Hall", tiles: ["P.X"])"#);
        let app = in_desktop(PROGRAM).env("WAYLAND_DISPLAY", "wayland-1").arg("hall.ron").spawn();
        let app = Running(app.unwrap());
        eventually(|| tell("-t get_tree").out.contains("Hall - Gridlight").then_some(()));
        tell("move container to workspace 9").succeeds();
        // Each of these asks for a frame that nobody will see.
        for name in ["Cellar", "Attic"] {
            sandbox.write("hall.ron", &format!(r#"Board(name: "{name}", tiles: ["P.X"])"#));
            eventually(|| tell("-t get_tree").out.contains(name).then_some(()));
        }
        app
    };
    let mut app = hidden_window();
    tell("[app_id=gridlight] kill").succeeds();
    assert!(eventually(|| app.0.try_wait().unwrap()).success());

    let _app = hidden_window();
    std::fs::remove_file(sandbox.path("hall.ron")).unwrap();
    let folders =
        || std::fs::read_dir(sandbox.path("gridlight/recovery")).into_iter().flatten().flatten();
    eventually(|| {
        folders()
            .find(|folder| std::fs::read_dir(folder.path()).is_ok_and(|files| files.count() > 1))
    });
}

/// The loudest sample of each tenth of a second, from 0 to 1.
fn peaks(recording: &[u8]) -> Vec<f32> {
    let samples = recording
        .as_chunks()
        .0
        .iter()
        .map(|&bytes| f32::from(i16::from_le_bytes(bytes)).abs() / 32768.0);
    Vec::from_iter(samples)
        .chunks(800)
        .map(|tenth| tenth.iter().copied().fold(0.0, f32::max))
        .collect()
}

#[test]
#[ignore = "needs an X display, xdotool and PulseAudio"]
fn a_countdown_is_heard_and_again_after_the_sound_server_has_died() {
    let _keyboard = KEYBOARD.lock();
    let sandbox = Sandbox::new();
    let socket = sandbox.path("pulse.socket");
    let with_server = |program| {
        let mut command = sandbox.command(program);
        command.env("PULSE_SERVER", format!("unix:{}", socket.display()));
        command.env("HOME", sandbox.path("")).env("XDG_RUNTIME_DIR", sandbox.path(""));
        command
    };
    let mut game = with_server(PROGRAM);
    game.env("DISPLAY", std::env::var("DISPLAY").unwrap());
    sandbox.write("hall.ron", r#"Board(name: "Loud", tiles: ["P......", "......2"])"#);
    let _app = Running(
        game.args(["play", "hall.ron", "--riders", "human,human", "--speed", "2"]).spawn().unwrap(),
    );
    window_titled("^Loud - Gridlight");
    for _ in 0..2 {
        let _ = std::fs::remove_file(&socket);
        let listen =
            format!("module-native-protocol-unix auth-anonymous=1 socket={}", socket.display());
        let arguments = [
            "-n",
            "--use-pid-file=no",
            "--exit-idle-time=-1",
            "-L",
            "module-null-sink sink_name=ear",
            "-L",
            &listen,
        ];
        let _server = Running(with_server("pulseaudio").args(arguments).spawn().unwrap());
        eventually(|| socket.exists().then_some(()));
        let recording = std::fs::File::create(sandbox.path("heard")).unwrap();
        let arguments = [
            "-r",
            "-d",
            "ear.monitor",
            "--format=s16le",
            "--channels=1",
            "--rate=8000",
            "--latency-msec=30",
        ];
        let _ear = Running(with_server("pacat").args(arguments).stdout(recording).spawn().unwrap());
        let heard = || peaks(&std::fs::read(sandbox.path("heard")).unwrap());
        eventually(|| (heard().len() > 20).then_some(()));
        assert!(heard().iter().all(|&peak| peak == 0.0), "it is silent before the countdown");

        xdotool(&["key", "Return"]);
        let beeps = || heard().windows(2).filter(|pair| pair[0] < 0.02 && pair[1] >= 0.02).count();
        eventually(|| (beeps() >= 3).then_some(()));
        xdotool(&["key", "Escape"]);
    }
}
