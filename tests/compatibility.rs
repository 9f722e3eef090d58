//! The files in `frozen/` are never regenerated: every later release must open them whole.

mod common;

use common::Sandbox;
use gridlight::Board;

const BOARD: &str = include_str!("frozen/board-v1.ron");
const GAME: &str = include_str!("frozen/game-v1.ron");

#[test]
fn a_board_of_version_1_opens_whole() {
    let board = Board::from_bytes(BOARD.as_bytes()).unwrap();
    assert_eq!((board.name(), board.sight()), (Some("Two rooms"), 2));
    let exit = board.grid().tile(6, 2).unwrap();
    assert!(exit.has_item("Exit") && exit.has_item("Weapon") && !exit.is_visible());
    let dump = Sandbox::new().write("b", BOARD).run(&["show", "b", "--as", "dump"]).succeeds();
    assert_eq!(dump, "xxxxxxxxx\nx*.0x..*x\nx*.....*x\nxxxxxxxxx\n");
}

#[test]
fn a_game_of_version_1_opens_whole() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.write("g", GAME).run(&["show", "g"]).succeeds(), "000..\n.x*..\n.*111\n");
    let every_move = sandbox.run(&["show", "g", "--every-move"]).succeeds();
    assert_eq!(every_move.matches('*').count(), 2 * 4);
}

#[test]
fn a_board_of_version_2_opens_whole() {
    let (sandbox, file) = (Sandbox::new(), include_str!("frozen/board-v2.ron"));
    assert_eq!(sandbox.write("b", file).run(&["convert", "b", "-"]).succeeds(), file);
    assert_eq!(sandbox.run(&["check", "b", "--json"]).json()["shortest_path"], 10);
}

#[test]
fn a_board_of_version_3_opens_whole() {
    let (sandbox, file) = (Sandbox::new(), include_str!("frozen/board-v3.ron"));
    assert_eq!(sandbox.write("b", file).run(&["convert", "b", "-"]).succeeds(), file);
    assert_eq!(sandbox.run(&["check", "b", "--json"]).json()["solution"], "ESEEEE");
}

#[test]
fn a_game_of_version_2_opens_whole() {
    let sandbox = Sandbox::new();
    let end = sandbox.write("g", include_str!("frozen/game-v2.ron")).run(&["show", "g"]).succeeds();
    assert_eq!(
        Vec::from_iter(end.lines().skip(2).take(3)),
        ["x00000000.....x", "x*............x", "x.*......xxx..x"]
    );
}

#[test]
fn a_game_of_version_3_opens_whole() {
    let (sandbox, file) = (Sandbox::new(), include_str!("frozen/game-v3.ron"));
    let end = sandbox.write("g.ron", file).run(&["show", "g.ron"]).succeeds();
    assert_eq!(end, "1111*...\n...x....\n...*0000\n");
    sandbox.run(&["convert", "g.ron", "g.ron"]).succeeds();
    assert_eq!(std::fs::read_to_string(sandbox.path("g.ron")).unwrap(), file);
}

#[test]
fn a_game_with_teams_and_handicaps_opens_whole() {
    let (sandbox, file) = (Sandbox::new(), include_str!("frozen/game-v3-teams.ron"));
    sandbox.write("g.ron", file).run(&["convert", "g.ron", "g.ron"]).succeeds();
    assert_eq!(sandbox.read("g.ron"), file);
    let review = sandbox.run(&["review", "g.ron", "--json"]).json();
    assert_eq!(review["odds"][3], serde_json::json!([1.0, 0.0, 1.0, 0.0]));
}

#[test]
fn a_share_code_of_version_1_opens_whole() {
    let open = |text: &str| Board::from_bytes(text.as_bytes()).unwrap();
    assert_eq!(open(include_str!("frozen/code-v1.txt")), open(include_str!("frozen/board-v2.ron")));
}

#[test]
fn a_pack_and_a_share_code_of_version_2_open_whole() {
    let pack = include_str!("frozen/pack-v2.ron");
    for file in [pack, include_str!("frozen/code-v2.txt")] {
        assert_eq!(Sandbox::new().write("p", file).run(&["convert", "p", "-"]).succeeds(), pack);
    }
}

#[test]
fn a_pack_of_version_1_opens_whole() {
    let report = Sandbox::new()
        .write("p", include_str!("frozen/pack-v1.ron"))
        .run(&["check", "p"])
        .succeeds();
    for line in [
        "Pack          Three goals",
        "Shortest path 6 steps",
        "Level 2       Beat easy, hard",
        "Name          Fork",
    ] {
        assert!(report.contains(line), "{report}");
    }
}
