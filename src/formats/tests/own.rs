use proptest::prelude::*;

use super::helpers::{refused, tiles_of};
use crate::error::Result;
use crate::formats::*;
use crate::model::testing::{any_grid, any_name, grid, live, seeded};
use crate::model::{
    Acting, Board, Details, Direction, Goal, Item, Pos, Seat, TileFlags, TronState,
};
use crate::rules::{Driver, Game, Move, Rider, Round, Rules};

const READABLE: [Format; 10] = [
    Format::Code,
    Format::Ron,
    Format::Grid,
    Format::Dump,
    Format::Line,
    Format::Rows,
    Format::Contest,
    Format::Movingai,
    Format::Tmx,
    Format::Tmj,
];

fn any_board() -> impl Strategy<Value = Board> {
    let rules = prop::option::of("(classic|quick|arcade)(, boost)?(, race)?");
    let goals = ["None", "Some(Explore)", "Some(Puzzle)", r#"Some(Beat(rivals: ["hard"]))"#];
    let newer = (prop::sample::select(goals.to_vec()), "([NESW]{3})?");
    let parts = (
        any_grid(),
        prop::array::uniform4(any_name()),
        0..9usize,
        any::<[bool; 4]>(),
        rules,
        newer,
    );
    parts.prop_map(|(grid, texts, sight, [live, moving, wrap, trail], rules, (goal, intended))| {
        let [name, author, notes, look] = texts.map(Into::into);
        let acting = Acting::of(live, moving);
        let rules = rules.map(|rules| rules.parse().unwrap());
        let goal = ::ron::from_str(goal).unwrap();
        let intended = intended.chars().filter_map(Direction::of_letter).collect();
        Board {
            details: Details {
                name,
                sight,
                author,
                notes,
                look,
                acting,
                wrap,
                trail,
                rules,
                goal,
                intended,
            },
            grid,
        }
    })
}

#[test]
fn a_board_or_game_has_the_lowest_version_that_holds_it() {
    let mut board = live("Pr2");
    let versions = |board: &Board| {
        let round = Round::new(board.clone(), &[Pos::ORIGIN, Pos::new(2, 0)], Rules::CLASSIC);
        let game = Game::new(vec![Rider::new(Driver::Human); 2], round);
        [write(board, Format::Ron), write_game(&game)].map(|bytes| {
            String::from_utf8(bytes.unwrap()).unwrap().lines().nth(1).unwrap().trim().to_owned()
        })
    };
    assert_eq!(versions(&board), ["version: 2,"; 2]);
    board.details.acting = Acting::None;
    assert_eq!(versions(&board), ["version: 1,"; 2]);
    let changes: [fn(&mut Details); 5] = [
        |it| it.acting = Acting::Moving,
        |it| it.trail = true,
        |it| it.goal = Some(Goal::Explore),
        |it| it.intended = [Direction::East].into(),
        |it| it.rules = "classic, boost".parse().ok(),
    ];
    for change in changes {
        let mut newer = board.clone();
        change(&mut newer.details);
        assert_eq!(versions(&newer), ["version: 3,"; 2]);
    }
}

#[test]
fn rules_that_do_not_exist_are_refused() {
    for rules in ["fast", "quick, fog", "race"] {
        let file = format!("Board(version: 2, rules: {rules:?}, tiles: [\"P\"])");
        assert!(Board::from_bytes(file.as_bytes()).unwrap_err().to_string().contains("\"arcade\""));
    }
}

#[test]
fn an_export_names_the_details_that_it_drops_and_a_picture_keeps_the_items() {
    let mut board = live("PrgRG*@ &^>v<tm");
    board.details.wrap = true;
    board.details.notes = "Mind the gap".into();
    for format in [Format::Rows, Format::Png] {
        let warning = &losses(&board, format, &write(&board, format).unwrap())[0];
        assert!(
            warning
                .ends_with("the switch that makes items act, the wrapping of the edges, the notes"),
            "{warning}"
        );
    }
    let mut stacked = live("P#X");
    for x in [1, 2] {
        stacked.grid.set(Pos::new(x, 0), &Item::new("Gem"), true);
    }
    let picture = write(&stacked, Format::Png).unwrap();
    assert!(losses(&stacked, Format::Png, &picture)[0].contains("the item \"Gem\""));
    assert_eq!(Board::from_bytes(&picture).unwrap().grid, grid("P#X"));
    for tile in [1, 7, 16] {
        let picture = write_styled(&board, Format::Png, PictureStyle::with_tile(tile)).unwrap();
        assert_eq!(Board::from_bytes(&picture).unwrap().grid, board.grid, "{tile}");
    }
}

fn read_as(bytes: &[u8], format: Format) -> Result<Board> {
    read(bytes, &Hints { from: Some(format), ..Hints::default() })?.content.into_board()
}

fn short_game() -> Game {
    let board = Board::new(grid("P..X .~#. ...2"));
    let mut round = Round::new(board, &[Pos::new(0, 0), Pos::new(3, 2)], Rules::CLASSIC);
    for _ in 0..2 {
        round.step(|seat| Move::Ride([Direction::East, Direction::West][seat.index()]));
    }
    Game::new(vec![Rider::new(Driver::Human); 2], round)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn ron_codes_and_tiled_hold_any_board(board in any_board()) {
        for format in [Format::Ron, Format::Code, Format::Tmx, Format::Tmj] {
            prop_assert_eq!(&Board::from_bytes(&write(&board, format)?)?, &board);
        }
    }

    #[test]
    fn any_tron_state_survives_a_save(grid in any_grid()) {
        let state = TronState::from_grid(&grid);
        let bytes = write(&Board::new(state.to_grid()), Format::Ron)?;
        prop_assert_eq!(TronState::from_grid(&Board::from_bytes(&bytes)?.grid), state);
    }

    /// What reads back is all that the export held, so writing it again changes nothing.
    #[test]
    fn each_format_gives_back_all_that_it_can_hold(board in any_board()) {
        for format in READABLE {
            if format != Format::Line || board.grid.size().is_square() {
                let text = to_text(&board, format)?;
                prop_assert_eq!(to_text(&read_as(text.as_bytes(), format)?, format)?, text);
            }
        }
    }

    #[test]
    fn no_mutated_or_cut_off_file_panics(board in any_board(), seed: u64) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let exports = READABLE.map(|format| write(&board, format).unwrap());
        for mut bytes in exports.into_iter().chain([write_game(&short_game())?, write_styled(&board, Format::Png, PictureStyle::with_tile(2))?]) {
            for _ in 0..4 {
                let (at, other) = (rng.usize(..bytes.len()), rng.usize(..bytes.len()));
                bytes[at] = if rng.bool() { bytes[other] } else { rng.u8(..) };
                for damaged in [&bytes[..], &bytes[..other]] {
                    if let Ok(board) = Board::from_bytes(damaged) {
                        prop_assert!(write(&board, Format::Ron).is_ok());
                    }
                }
            }
        }
    }
}

#[test]
fn every_text_format_reads_as_people_save_it() {
    let board = Board::new(grid("#### #P.# #.2# ####"));
    for format in READABLE {
        let text = to_text(&board, format).unwrap();
        let expected = read_as(text.as_bytes(), format).unwrap().grid;
        let utf16 = |order: fn(u16) -> [u8; 2]| {
            format!("\u{feff}{text}").encode_utf16().flat_map(order).collect::<Vec<u8>>()
        };
        let variants = [
            format!("\u{feff}{text}").into_bytes(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
            text.replace('\n', "\r\n").into_bytes(),
            text.trim_end().into(),
            format!("\n\n{text}\n\n").into_bytes(),
            [b"Salle \xe0 manger\n\n", text.as_bytes()].concat(),
        ];
        for (number, variant) in variants.iter().enumerate() {
            let found = Board::from_bytes(variant).map(|board| board.grid);
            assert_eq!(found.as_ref().ok(), Some(&expected), "{format:?} {number}: {found:?}");
        }
    }
}

#[test]
fn a_line_takes_any_separator_and_quotes() {
    for line in ["-2,-1,-3,-2", "\"-2; -1; -3; -2\"", "-2 -1 -3 -2", "'-2, -1, -3, -2'"] {
        assert_eq!(tiles_of(line), grid("P. #2"));
    }
}

#[test]
fn overlapping_forms_are_told_apart() {
    assert_eq!(tiles_of("x.*\n..."), grid("#.P ..."));
    assert_eq!(tiles_of("x.#\n..."), grid("X.# ..."));
    assert_eq!(tiles_of("3 3\n#1\n\n 2#\n"), grid("#P. ... .2#"));
    assert_eq!(tiles_of("#P#\n   \n#X#"), grid("#P# ... #X#"));
    assert_eq!(tiles_of("*1\n0.\n*."), grid("2b a. P."), "heads go to the trails that they touch");
    assert_eq!(tiles_of("#P  \n#X  "), grid("#P.. #X.."));
    assert_eq!(tiles_of("#P. \n#X. "), grid("#P. #X."), "among dots, such spaces are stray");
    refused("x.2\n...", "--from");
    refused("#%#\n#P#\n###", "%");
    refused("Dear diary,\nnothing happened.", "board");
}

#[test]
fn a_faulty_board_file_names_the_place_and_the_cause() {
    refused("Board(tiles: [\"...\", \"..\"])", "row");
    refused("Board(tiles: [\".%.\"])", "'%'");
    refused("Board(\ntiles: [\".\"],\nhiden: [])", "hiden");
    refused("Board(tiles: [\".\"], items: {\"Key\": [(1, 0)]})", "(1, 0)");
    refused("Board(future: Thing(1), version: 4)", "newer Gridlight");
    refused("", "empty");
}

#[test]
fn limits_are_checked_before_the_memory_is_taken() {
    refused("type octile\nheight 99999\nwidth 99999\nmap\n", "4096");
    refused("99999 99999\n#", "4096");
    refused(&format!("Board(tiles: {}", "[".repeat(100_000)), "");
    let nested = "<group>".repeat(1000);
    refused(&format!("<map orientation=\"orthogonal\" width=\"1\" height=\"1\">{nested}"), "64");
}

#[test]
fn an_export_says_what_it_leaves_out() {
    let board = Board::new(grid("P~k 2#X"));
    let warnings = |format| losses(&board, format, &write(&board, format).unwrap()).concat();
    assert!(["hidden", "Key", "Exit"].iter().all(|lost| warnings(Format::Contest).contains(lost)));
    assert!(warnings(Format::Line).contains("will not read back"));
    assert_eq!(warnings(Format::Tmx), "");
}

#[test]
fn a_saved_game_reads_back_and_impossible_moves_name_their_tick() {
    let game = short_game();
    let text = String::from_utf8(write_game(&game).unwrap()).unwrap();
    let content = read(text.as_bytes(), &Hints::default()).unwrap().content;
    assert_eq!(content, Content::Game(Box::new(game)));
    let position = content.into_board().unwrap().grid;
    assert_eq!(position.start(Seat::FIRST), Some(Pos::new(2, 0)));
    assert!(position.has_any(TileFlags::EXIT) && position.has_any(TileFlags::HIDDEN));
    refused(&text.replace("\"EE\"", "\"NE\""), "tick 2");
    refused(&text.replace("\"EE\"", "\"E\""), "tick 2");
    refused(&text.replace("\"human\"", "\"cmd:anything\""), "command");
}

#[test]
fn comments_above_a_board_are_told_from_the_others() {
    let comments = |text: &str| Comments::of(text.as_bytes());
    let typed =
        comments("\u{feff}\r\n// By me\r\n\r\n/* (1) */ Board(name: \"//\", tiles: [\"P\"])");
    assert_eq!((typed.above.as_str(), typed.has_others), ("// By me\n\n/* (1) */\n", false));
    let below = comments("#![enable(implicit_some)]\n// By me\nBoard(tiles: [\"P\"])");
    assert_eq!(below.above, "// By me\n");
    for text in ["Board(tiles: [\"P\"] // here\n)", "Board(tiles: [\"P\"]) /* there */"] {
        assert_eq!(comments(text), Comments { above: String::new(), has_others: true });
    }
}

#[test]
fn a_name_keeps_its_letters_in_any_common_encoding() {
    use encoding_rs::{SHIFT_JIS, UTF_8, WINDOWS_1251, WINDOWS_1252};
    let far_down = "// a long typed comment\n".repeat(3000);
    for (name, encoding) in [
        ("Тёмный лабиринт", WINDOWS_1251),
        ("Salle à manger", WINDOWS_1252),
        ("迷路の部屋", SHIFT_JIS),
        ("鍵 é", UTF_8),
    ] {
        for above in ["", &far_down] {
            let text = format!("{above}Board(name: \"{name}\", tiles: [\"P.X\"])");
            assert_eq!(Board::from_bytes(&encoding.encode(&text).0).unwrap().name(), Some(name));
        }
    }
}

#[test]
fn a_text_past_the_limit_is_refused_wherever_it_stands() {
    let long = "n".repeat(crate::limits::MAX_TEXT_BYTES + 1);
    let board = r#"Board(tiles: ["P2"])"#;
    let rider = |name: &str, x| {
        format!(r#"Rider(name: "{name}", driver: "human", start: ({x}, 0), moves: "")"#)
    };
    for text in [
        format!(r#"Board(name: "{long}", tiles: ["P"])"#),
        format!(r#"Board(tiles: ["P"], items: {{"{long}": [(0, 0)]}})"#),
        format!(r#"Pack(notes: "{long}", levels: [])"#),
        format!(
            r#"Pack(levels: [Level(goal: Explore, board: Board(author: "{long}", tiles: ["P"]))])"#
        ),
        format!(
            "Game(board: {board}, first_to: 1, round: 1, riders: [{}, {}])",
            rider("", 0),
            rider(&long, 1)
        ),
    ] {
        refused(&text, "limit of 1 MiB");
    }
}
