mod common;

use common::{PROGRAM, Sandbox};
use serde_json::json;

const HALL: &str =
    r######"Board(name: "Hall", tiles: ["P.#.", "..X2"], hidden: [".~..", "...."])"######;

#[test]
fn show_prints_each_form_with_one_newline() {
    let sandbox = Sandbox::new();
    let show = |form| sandbox.write("a b 盤.ron", HALL).run(&["show", "a b 盤.ron", "--as", form]);
    assert_eq!(show("grid").succeeds(), "+-+-+-+-+\n|P|~|#| |\n+-+-+-+-+\n| | |X|?|\n+-+-+-+-+\n");
    assert_eq!(show("dump").succeeds(), "*.x.\n...*\n");
    assert_eq!(show("line").succeeds(), "-2,-1,-3,-1,-1,-1,-1,-2\n");
}

#[test]
fn check_gives_the_figures_and_fails_on_an_error() {
    let sandbox = Sandbox::new();
    let report = sandbox.write("hall", HALL).run(&["check", "hall", "--json"]);
    let territory = json!([{"player": 1, "tiles": 3}, {"player": 2, "tiles": 3}]);
    for (key, value) in [("width", json!(4)), ("hidden", json!(1)), ("territory", territory)] {
        assert_eq!(report.json()[key], value);
    }
    assert_eq!((report.status, &report.json()["shortest_path"]), (Some(0), &json!(3)));
    let walled = sandbox.write("walled", "P.#X").run(&["check", "walled", "--json"]);
    assert_eq!(walled.status, Some(1));
    assert_eq!(walled.json()["problems"][0]["severity"], "error");
}

#[test]
fn convert_goes_by_extension_and_says_what_is_dropped() {
    let sandbox = Sandbox::new();
    sandbox.write("hall", HALL).run(&["convert", "hall", "a.ron"]).succeeds();
    sandbox.run(&["convert", "a.ron", "b.tmx"]).succeeds();
    sandbox.run(&["convert", "b.tmx", "c.ron"]).succeeds();
    assert_eq!(sandbox.read("a.ron"), sandbox.read("c.ron"));

    assert!(sandbox.run(&["convert", "hall", "d", "--to", "contest"]).err.contains("hidden"));
    assert_eq!(sandbox.read("d"), "4 2\n1 # \n   2\n");
    sandbox.run(&["convert", "hall", "e.txt"]).fails_with(&["--to"]);

    sandbox.run(&["convert", "hall", "f.png", "--tile-size", "10"]).succeeds();
    let file = std::io::BufReader::new(std::fs::File::open(sandbox.path("f.png")).unwrap());
    assert_eq!(png::Decoder::new(file).read_info().unwrap().info().size(), (40, 20));
}

#[test]
fn generated_boards_repeat_by_seed_and_pass_the_check() {
    let sandbox = Sandbox::new();
    for kind in ["maze", "cave", "arena"] {
        for out in ["a.ron", "b.ron"] {
            sandbox.run(&["generate", kind, out, "--size", "20x15", "--seed", "4"]).succeeds();
        }
        assert_eq!(sandbox.read("a.ron"), sandbox.read("b.ron"));
        let report = sandbox.run(&["check", "a.ron", "--json"]).json();
        assert_eq!((&report["height"], &report["problems"]), (&json!(15), &json!([])));
    }
    sandbox.run(&["generate", "maze", "c.ron", "--size", "3x9"]).fails_with(&["5 × 5"]);
    assert!(!sandbox.path("c.ron").exists());
}

#[test]
fn a_generated_puzzle_has_its_goal_and_takes_only_its_own_flags() {
    let sandbox = Sandbox::new();
    let run = |line: &str| sandbox.run(&Vec::from_iter(line.split(' ')));
    run("generate puzzle a.ron --kind switches --difficulty 3 --seed 1").succeeds();
    let report = run("check a.ron --json").json();
    assert_eq!((&report["exact"], &report["problems"]), (&json!(true), &json!([])));
    assert!((report["difficulty"].as_f64().unwrap() - 3.0).abs() < 1.0);
    assert!(run("generate puzzle - --daily 2026-12-28").succeeds().contains("goal: "));
    run("generate puzzle - --daily 2026-02-30").fails_with(&["--daily"]);
    run("generate puzzle - --daily 2026-12-28 --seed 1").fails_with(&["--seed"]);
    run("generate puzzle - --kind ice --difficulty 11").fails_with(&["--difficulty"]);
    run("generate puzzle - --kind ice --size 9x9").fails_with(&["only --kind"]);
    run("generate puzzle -").fails_with(&["--kind"]);
    run("generate maze - --size 9x9 --kind ice").fails_with(&["for a puzzle"]);
    run("generate maze -").fails_with(&["--size"]);
}

#[test]
fn a_wrong_call_or_file_is_named() {
    let sandbox = Sandbox::new();
    sandbox.run(&["show", "missing.ron"]).fails_with(&["missing.ron"]);
    sandbox.write("x", "x.2").run(&["check", "x"]).fails_with(&["--from"]);
    sandbox.run(&["check", "x", "--from", "rows"]).succeeds();
    sandbox.write("hall", HALL).run(&["play", "hall", "--speed", "99"]).fails_with(&["40"]);
    sandbox.run(&["play", "hall", "--riders", "human"]).fails_with(&["2 to 4"]);
    for (teams, cause) in [("1,2", "each of the 3 riders"), ("2,2,2", "two teams or more")] {
        let call = ["play", "hall", "--riders", "human,easy,easy", "--teams", teams];
        sandbox.run(&call).fails_with(&[cause]);
    }
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let board = r#"Board(name: "a\u{1b}[2J", tiles: ["P"], items: {"\u{1b}x": [(0, 0)]})"#;
    let sandbox = Sandbox::new();
    sandbox.write("b", board);
    for call in [&["check", "b"][..], &["convert", "b", "c.map"], &["show", "\u{1b}[2J"]] {
        let finished = sandbox.run(call);
        let said = finished.out + &finished.err;
        assert!(!said.is_empty() && !said.contains('\u{1b}'), "{said:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_window_says_so_in_one_line() {
    let finished = Sandbox::new().run(&[]);
    assert_eq!(finished.err.lines().count(), 1);
    finished.fails_with(&["display"]);
}

#[test]
fn a_dash_is_standard_input_and_output() {
    let sandbox = Sandbox::new();
    let guessed = sandbox.feed(&["convert", "-", "-", "--to", "rows"], "111\n1S1\n101");
    assert!(guessed.err.contains("--legend 1=Obstacle"), "{guessed:?}");
    assert_eq!(guessed.succeeds(), "###\n#P#\n#.#\n");
    let given = sandbox.feed(
        &["show", "-", "--as", "dump", "--legend", "-1=Obstacle", "--legend", "0=floor"],
        "-1,0\n0,0",
    );
    assert_eq!((given.err.as_str(), given.out.as_str()), ("", "x.\n..\n"));
    assert!(
        sandbox.run(&["generate", "maze", "-", "--size", "5x5"]).succeeds().starts_with("Board(")
    );
    assert!(!sandbox.path("-").exists());
}

#[test]
fn check_takes_several_files_and_gives_the_worst_status() {
    let sandbox = Sandbox::new();
    sandbox.write("good", "P.X").write("bad", r##"Board(name: "\u{7f}\u{9b}", tiles: ["P#X"])"##);
    let both = sandbox.run(&["check", "--json", "bad", "good"]);
    let objects: Vec<serde_json::Value> =
        both.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(
        (both.status, &objects[0]["name"], &objects[1]["file"]),
        (Some(1), &json!("\u{7f}\u{9b}"), &json!("good"))
    );
    assert!(!both.out.contains(|c: char| c.is_control() && c != '\n'));
    let with_missing = sandbox.run(&["check", "missing", "bad"]);
    assert!(with_missing.out.contains("can reach no Exit"));
    with_missing.fails_with(&["missing"]);
}

#[test]
fn check_keeps_its_verdict_when_nobody_reads_it() {
    let (sandbox, (reader, writer)) = (Sandbox::new(), std::io::pipe().unwrap());
    drop(reader);
    let mut command = sandbox.write("bad", "P#X").command(PROGRAM);
    assert_eq!(command.args(["check", "bad"]).stdout(writer).status().unwrap().code(), Some(1));
}

#[cfg(unix)]
#[test]
fn its_own_standard_output_is_appended_to() {
    let sandbox = Sandbox::new();
    let mut shell = sandbox.write("a", "P.X").write("log", "earlier\n").command("sh");
    common::finish(
        shell.args(["-c", "\"$0\" convert a /dev/stdout --to rows >> log", PROGRAM]),
        "",
    )
    .succeeds();
    assert_eq!(sandbox.read("log"), "earlier\nP.X\n");
}

#[test]
fn comments_stay_in_their_own_file_and_are_otherwise_said_to_be_left_out() {
    let sandbox = Sandbox::new();
    sandbox.write("a.ron", "// Mine\nBoard(tiles: [\"P\"])");
    assert!(sandbox.run(&["convert", "a.ron", "b.ron"]).err.contains("comments"));
    assert_eq!(sandbox.run(&["convert", "a.ron", "a.ron"]).err, "");
    assert_eq!(sandbox.read("a.ron"), format!("// Mine\n{}", sandbox.read("b.ron")));
}

#[test]
fn a_mistyped_command_is_named_and_completions_are_printed() {
    let sandbox = Sandbox::new();
    sandbox.write("b.ron", HALL).run(&["chekc", "b.ron"]).fails_with(&["chekc", "`check`"]);
    assert!(sandbox.run(&["completions", "bash"]).succeeds().contains("--legend"));
}

#[test]
fn check_solves_a_level_with_items() {
    let sandbox = Sandbox::new();
    let items = r#"{"Red key": [(0, 0)], "Red door": [(2, 0)], "Arrow south": [(1, 1)]}"#;
    sandbox.write("b", &format!(r##"Board(version: 2, live_items: true, tiles: [".P.X", "#.##", "#.##"], items: {items})"##));
    let report: serde_json::Value =
        serde_json::from_str(&sandbox.run(&["check", "b", "--json"]).succeeds()).unwrap();
    let keys =
        ["shortest_path", "solution", "exact", "can_get_stuck"].map(|key| report[key].to_string());
    assert_eq!(keys, ["4", "\"WEEE\"", "true", "true"]);
}

#[test]
fn a_tournament_plays_by_the_rules_that_it_is_given() {
    let sandbox = Sandbox::new();
    sandbox.write("b", "P.........#2..");
    for (rules, version, positions) in [("classic", 1, 4), ("quick", 2, 2)] {
        sandbox
            .run(&[
                "tournament",
                "--bot",
                "hard",
                "--bot",
                "medium",
                "--rules",
                rules,
                "--replays",
                rules,
                "b",
            ])
            .succeeds();
        let game = format!("{rules}/game-0001.ron");
        assert!(
            std::fs::read_to_string(sandbox.path(&game))
                .unwrap()
                .starts_with(&format!("Game(\n    version: {version},"))
        );
        assert_eq!(
            sandbox.run(&["show", &game, "--every-move"]).succeeds().split("\n\n").count(),
            positions
        );
    }
}

#[test]
fn a_program_is_refused_a_board_that_the_protocol_cannot_describe() {
    let sandbox = Sandbox::new();
    sandbox.write("b", r#"Board(version: 2, wrap: true, tiles: ["P..2"])"#);
    for call in [
        &["tournament", "--bot", "easy", "--bot", "cmd:none", "b"][..],
        &["play", "b", "--riders", "easy,cmd:none"],
    ] {
        sandbox.run(call).fails_with(&["wrapping edges"]);
    }
}

#[test]
fn review_marks_the_move_that_lost_and_refuses_a_board() {
    let sandbox = Sandbox::new();
    let riders = r#"[(driver: "human", start: (1, 0), moves: "WW"), (driver: "easy", start: (7, 0), moves: "EE")]"#;
    sandbox.write(
        "g",
        &format!(
            r#"Game(board: (tiles: ["......#...."]), first_to: 1, round: 1, riders: {riders})"#
        ),
    );
    let mark = serde_json::json!({
        "tick": 1, "since": null, "kind": "blunder", "played": "W", "better": "E", "loss": 1.0,
        "reason": "smaller_room", "says": "West shuts you into 1 tile; East keeps 4",
        "line": ["EEEE", "EEEW"],
    });
    let expected = serde_json::json!({
        "odds": [[1.0, 0.0], [0.0, 1.0], [0.0, 1.0]],
        "riders": [{"player": 1, "marks": [mark]}, {"player": 2, "marks": []}],
        "turning_point": {"player": 1, "tick": 1},
    });
    assert_eq!(sandbox.run(&["review", "g", "--json"]).json(), expected);
    sandbox.write("b", "P.2").run(&["review", "b"]).fails_with(&["only a saved game"]);
}

const PACK: &str = r#"Pack(name: "First rides", levels: [
    Level(goal: Explore, board: Board(tiles: ["P..X"])),
    Level(goal: Beat(rivals: ["easy"]), board: Board(tiles: ["P....", ".....", "....2"])),
    Level(goal: Puzzle, board: Board(tiles: ["...P.#2."])),
])"#;

#[test]
fn check_reports_each_level_of_a_pack() {
    let sandbox = Sandbox::new();
    let report = sandbox.write("pack", PACK).run(&["check", "pack", "--json"]);
    let (json, goals) = (report.json(), ["explore", "beat", "puzzle"]);
    assert_eq!(
        (report.status, &json["name"], &json["levels"][0]["shortest_path"]),
        (Some(0), &json!("First rides"), &json!(3))
    );
    assert!(json["levels"].as_array().unwrap().iter().map(|level| &level["goal"]).eq(goals.iter()));

    let lost = sandbox
        .write("lost", &PACK.replace("...P.#2.", ".P.#2..."))
        .run(&["check", "lost", "--json"]);
    assert_eq!(
        (lost.status, &lost.json()["levels"][2]["problems"][0]["severity"]),
        (Some(1), &json!("error"))
    );
}

#[test]
fn a_faulty_pack_is_refused_with_its_cause() {
    let too_many = "Level(goal: Explore, board: (tiles: [\"PX\"])),".repeat(1001);
    let cases = [
        (PACK.replace("easy", "cmd:rm"), "is not easy, medium, hard, champion or"),
        (PACK.replace("\"easy\"", ""), "level 2: `rivals` names 1 to 3 bots"),
        (PACK.replace("\"easy\"]", "\"easy\"], speed: 0"), "level 2: a speed is 2 to 40"),
        (PACK.replace("\"easy\"]", "\"easy\"], sped: 5"), "sped"),
        (PACK.replace("P..X", "P.?X"), "line 2"),
        (PACK.replace("name:", "version: 3, name:"), "a newer Gridlight"),
        (PACK[..90].into(), "ends early"),
        (format!("(levels: [{too_many}])"), "at most 1000 levels"),
    ];
    let sandbox = Sandbox::new();
    for (text, cause) in cases {
        let refusal = sandbox.write("pack", &text).run(&["check", "pack"]);
        assert!(refusal.status == Some(2) && refusal.err.contains(cause), "{refusal:?}");
    }
    let refusal =
        sandbox.write("pack.ron", PACK).run(&["convert", "pack.ron", "pack.ron", "--to", "tmx"]);
    assert!(refusal.err.contains("a pack of levels") && sandbox.read("pack.ron") == PACK);
}

#[test]
fn a_sokoban_collection_is_checked_converted_and_handed_on() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "set.xsb",
        "#####\n#@$.#\n#####\nTitle: One\n\n######\n#. $@#\n######\nTitle: Two\n",
    );
    let checked = sandbox.run(&["check", "set.xsb", "--json"]).json();
    assert_eq!([&checked["levels"][0]["solution"], &checked["levels"][1]["solution"]], ["E", "WW"]);

    for (from, to, format) in
        [("set.xsb", "a.ron", "ron"), ("a.ron", "code", "code"), ("code", "b.xsb", "sokoban")]
    {
        sandbox.run(&["convert", from, to, "--to", format]).succeeds();
    }
    let text = |name| std::fs::read_to_string(sandbox.path(name)).unwrap();
    assert_eq!(text("b.xsb"), text("set.xsb"));
    assert!(text("a.ron").starts_with("Pack(\n    version: 2,"));
    assert_eq!(sandbox.run(&["check", "a.ron", "--level", "2", "--json"]).json()["name"], "Two");
}

#[test]
fn a_lone_puzzle_is_proved_and_rated() {
    let sandbox = Sandbox::new();
    sandbox.write("p", r#"Board(version: 3, goal: Puzzle, tiles: ["...P.#2."])"#);
    let checked = sandbox.run(&["check", "p", "--json"]).json();
    assert!(checked["winning_moves"] == "W" && checked["difficulty"].as_f64().unwrap() < 3.0);
}
