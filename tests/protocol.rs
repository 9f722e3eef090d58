//! The contest protocol, from both ends.

mod common;

use common::{PROGRAM, Sandbox};

const ROOM: &str = "P....\n.....\n.....\n....2\n";

#[test]
fn the_bot_answers_each_map_and_ends_with_its_input() {
    let maps = "3 2\n1 #\n#2#\n3 2\n#1#\n2 #\n";
    for level in ["easy", "medium", "hard", "champion"] {
        let answers = Sandbox::new().feed(&["bot", "--level", level, "--ms", "5"], maps);
        assert_eq!(answers.succeeds(), "2\n3\n");
    }
}

#[test]
fn a_tournament_plays_both_sides_and_keeps_its_replays() {
    let (sandbox, ours) = (Sandbox::new(), format!("cmd:'{PROGRAM}' bot --ms 2"));
    let options = ["--ms", "2000", "--json", "--replays", "games", "room"];
    let call = [&["tournament", "--bot", "easy", "--bot", "medium", "--bot", &ours], &options[..]];
    let results = sandbox.write("room", ROOM).run(&call.concat()).json();
    assert_eq!(results["games"], 6);
    for bot in results["bots"].as_array().unwrap() {
        let games: u64 = ["wins", "draws", "losses"].iter().flat_map(|k| bot[k].as_u64()).sum();
        assert_eq!((games, bot["forfeits"].as_u64()), (4, Some(0)));
    }
    assert_eq!(sandbox.run(&["show", "games/game-0006.ron"]).succeeds().matches('*').count(), 2);
}

#[cfg(unix)]
#[test]
fn a_program_that_misbehaves_loses_with_its_last_words() {
    let sandbox = Sandbox::new();
    for (script, complaint) in [
        ("exit 3", "stopped"),
        ("sleep 600", "--ms"),
        ("echo north; sleep 600", "\"north\""),
        ("yes 2", "more than one"),
        ("yes", "flood"),
    ] {
        sandbox.write("room", ROOM).write("bot.sh", &format!("echo farewell >&2\n{script}\n"));
        let finished = sandbox.run(&[
            "tournament",
            "--bot",
            "cmd:sh bot.sh",
            "--bot",
            "hard",
            "--first-ms",
            "1500",
            "--json",
            "room",
        ]);
        assert_eq!(finished.json()["bots"][0]["losses"], 2, "{script}");
        assert!(
            finished.err.contains(complaint) && finished.err.contains("farewell"),
            "{finished:?}"
        );
    }
}

#[cfg(unix)]
#[test]
fn a_digit_that_comes_late_on_an_answers_line_is_no_move() {
    let script = "while read w h; do for y in $(seq $h); do read row; done\n\
                  printf 2; sleep 0.01; echo ' at depth 3'; done\n";
    let sandbox = Sandbox::new();
    sandbox.write("room", "P....\n#####\n2....\n").write("bot.sh", script);
    let call =
        ["tournament", "--bot", "cmd:sh bot.sh", "--bot", "easy", "--ms", "2000", "--json", "room"];
    let results = sandbox.run(&call).json();
    assert_eq!(results["bots"][0]["draws"], 2, "{results:?}");
}

#[test]
#[ignore = "needs python3"]
fn the_python_bot_of_the_manual_plays() {
    let page = include_str!("../docs/bots.md");
    let program = page.split("```python\n").nth(1).and_then(|rest| rest.split("```").next());
    let sandbox = Sandbox::new();
    sandbox.write("room", ROOM).write("bot.py", program.unwrap());
    let call = ["tournament", "--bot", "cmd:python3 bot.py", "--bot", "easy", "--ms", "2000"];
    let results = sandbox.run(&[&call[..], &["--json", "--replays", "games", "room"]].concat());
    assert_eq!(results.json()["bots"][0]["forfeits"], 0, "{results:?}");
    assert!(sandbox.run(&["show", "games/game-0001.ron"]).succeeds().matches('0').count() > 2);
}

#[cfg(target_os = "linux")]
#[test]
fn a_hang_up_ends_a_tournament_and_its_programs_unless_it_runs_under_nohup() {
    use std::process::Stdio;

    use rustix::process::{Pid, Signal, kill_process};
    for (wrapper, survives) in [(["env", "--default-signal"], false), (["env", "nohup"], true)] {
        let sandbox = Sandbox::new();
        let script = "echo $$ > new; mv new pid; until [ -e go ]; do sleep 0.05; done; echo 1";
        let mut command = sandbox.write("room", ROOM).write("bot.sh", script).command(wrapper[0]);
        command.args([
            wrapper[1],
            PROGRAM,
            "tournament",
            "--bot",
            "cmd:sh bot.sh",
            "--bot",
            "easy",
        ]);
        command.args(["--first-ms", "60000", "--jobs", "1", "room"]);
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        while !sandbox.path("pid").exists() {}
        let program = format!("/proc/{}", sandbox.read("pid").trim());
        kill_process(Pid::from_child(&child), Signal::HUP).unwrap();
        if survives {
            sandbox.write("go", "");
        }
        assert_eq!(child.wait().unwrap().success(), survives);
        assert!(!std::path::Path::new(&program).exists());
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_hung_program_and_its_child_end_however_gridlight_does() {
    use std::process::Stdio;
    use std::time::{Duration, Instant};

    use rustix::process::{Pid, Signal, kill_process};
    for signal in [Signal::QUIT, Signal::KILL] {
        let sandbox = Sandbox::new();
        sandbox
            .write("room", ROOM)
            .write("bot.sh", "read map; sleep 99 & echo $$ $! > new; mv new pids; wait");
        let mut command = sandbox.command("env");
        command.args(["--default-signal", PROGRAM, "tournament", "--bot", "cmd:sh bot.sh"]);
        command.args(["--bot", "easy", "--first-ms", "60000", "--jobs", "1", "room"]);
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        while !sandbox.path("pids").exists() {}
        kill_process(Pid::from_child(&child), signal).unwrap();
        child.wait().unwrap();
        let limit = Instant::now() + Duration::from_secs(60);
        for pid in sandbox.read("pids").split_whitespace() {
            let status = || std::fs::read_to_string(format!("/proc/{pid}/status"));
            while status().is_ok_and(|status| !status.contains("zombie")) {
                assert!(Instant::now() < limit, "{pid} has outlived {signal:?}");
            }
        }
    }
}

#[cfg(unix)]
#[test]
fn a_program_gets_an_outer_wall_and_answers_with_its_first_digit() {
    for answer in ["2", "2\\n\\n\\n", "go 2 (depth 14)\\r\\n"] {
        let script = format!(
            "while read w h; do echo $w $h >> sizes; for _ in $(seq $h); do read row; done; \
             printf '{answer}'; done"
        );
        let sandbox = Sandbox::new();
        sandbox.write("room", "P...\n####\n2...\n").write("bot.sh", &script);
        let finished = sandbox.run(&[
            "tournament",
            "--bot",
            "cmd:sh bot.sh",
            "--bot",
            "hard",
            "--ms",
            "2000",
            "--json",
            "room",
        ]);
        assert_eq!(finished.json()["bots"][0]["draws"], 2, "{finished:?}");
        assert_eq!(sandbox.read("sizes"), "6 5\n".repeat(8));
    }
}

#[cfg(unix)]
#[test]
fn a_failure_shows_both_ends_of_standard_error_or_the_missing_interpreter() {
    use std::os::unix::fs::PermissionsExt;
    let sandbox = Sandbox::new();
    let play = |bot| sandbox.run(&["tournament", "--bot", bot, "--bot", "easy", "room"]);
    sandbox
        .write("room", ROOM)
        .write("bot.sh", "#!/no/such/shell\n(echo THE CAUSE; seq 2000; echo THE END) >&2");
    let finished = play("cmd:sh bot.sh");
    assert!(
        ["THE CAUSE", "THE END"]
            .iter()
            .all(|end| finished.err.lines().any(|line| line.trim() == *end)),
        "{finished:?}"
    );
    assert!(
        finished.out.lines().nth(1).unwrap().ends_with(" 2") && finished.out.contains("forfeits")
    );

    std::fs::set_permissions(sandbox.path("bot.sh"), PermissionsExt::from_mode(0o755)).unwrap();
    play("cmd:./bot.sh").fails_with(&["/no/such/shell"]);
}
