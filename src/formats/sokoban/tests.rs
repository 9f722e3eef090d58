use crate::formats::{Content, Format, Hints, Import, losses, read, to_text, write_pack};
use crate::model::Board;
use crate::model::testing::moving;
use crate::pack::Pack;

const FIRST: &str = "#####\n#@$.#\n#####\n";
const SECOND: &str = "  ####\n###  #\n#+$* #\n######\n";

fn import(text: &str) -> Import {
    read(text.as_bytes(), &Hints::default()).unwrap()
}

fn pack(text: &str) -> Pack {
    let Content::Pack(pack) = import(text).content else { panic!("no pack: {text}") };
    pack
}

fn refusal(text: &str, hints: &Hints) -> String {
    read(text.as_bytes(), hints).unwrap_err().to_string()
}

#[test]
fn every_way_of_writing_a_level_gives_the_same_board() {
    let plain = Board::from_bytes(SECOND.as_bytes()).unwrap();
    let indented = String::from_iter(SECOND.lines().map(|row| format!("    {row}  \r\n")));
    let xml = "<?xml version='1.0'?><SokobanLevels><LevelCollection><Level><L>  ####</L><L>###  \
               #</L><L>#+$* #</L><L>######</L></Level></LevelCollection></SokobanLevels>";
    let double_spaced = SECOND.replace('\n', "\n\n");
    for text in
        [&indented, &double_spaced, &SECOND.replace(' ', "_"), "2-4#|3#2-#|#+$*-#|3(2#)", xml]
    {
        assert_eq!(Board::from_bytes(text.as_bytes()).unwrap(), plain, "{text}");
    }
    assert_eq!(to_text(&plain, Format::Sokoban).unwrap(), SECOND);
    assert_eq!(Board::from_bytes(FIRST.as_bytes()).unwrap(), moving("##### #P$o# #####"));
}

#[test]
fn titles_and_authors_go_to_the_level_beside_them() {
    for text in [
        format!("; Set\n\n; One\n; Author: Ann\n\n{FIRST}\n; Two\n\n{SECOND}"),
        format!("; Set\n; 1\n; One\n{FIRST}Author: Ann\n\nLevel 2\n'Two'\n{SECOND}"),
        format!(
            "Collection: Set\nCopyright: Ann\n\n{FIRST}Author: Ann\nTitle: One\nSet: \
             Other\n\n{SECOND}Title: Two\n"
        ),
        format!("Title: Set\n\nTitle: One\nAuthor: Ann\n{FIRST}\nTitle: Two\n{SECOND}"),
        format!("Title: Set\n\n;1\n{FIRST}Title: One\nAuthor: Ann\n\n;2\n{SECOND}Title: Two\n"),
        format!("Title: Set\n\n{FIRST}\nTitle: One\nAuthor: Ann\n\n{SECOND}\nTitle: Two\n"),
        format!("Collection: Set\nTitle: One\nAuthor: Ann\n{FIRST}Title: Two\n{SECOND}"),
        format!("; Set\n; One\n{FIRST}Author: Ann\nSolution: R\n\n; Two\n{SECOND}"),
    ] {
        let pack = pack(&text);
        let words = Vec::from_iter(
            pack.levels.iter().map(|it| (&*it.board.details.name, &*it.board.details.author)),
        );
        assert_eq!((&*pack.name, words), ("Set", vec![("One", "Ann"), ("Two", "")]), "{text}");
    }
}

#[test]
fn a_pack_comes_back_from_its_export_whatever_its_words_are() {
    let mut original = pack(&format!("; Set\n\n; One\n{FIRST}\n; Two\n{SECOND}"));
    original.author = "Ann".into();
    original.notes = "#####\nTitle: no".into();
    original.levels[0].board.set_name("#@$.#");
    original.levels[1].board.details.notes = "; a note".into();
    let written = write_pack(&original, Format::Sokoban).unwrap();
    assert_eq!(pack(std::str::from_utf8(&written).unwrap()), original);
}

#[test]
fn a_damaged_level_is_named_and_the_others_open() {
    let text = format!("{FIRST}\n; Bad\n#####\n#@$ #\n#####\n\n#####\n#@$x.#\n#####\n\n{SECOND}");
    let damaged = import(&text).damaged;
    assert!(
        damaged[&2]
            .starts_with("level 2 (\"Bad\"), line 6: it has 1 Player, 1 Crate and 0 Targets")
    );
    assert_eq!(damaged[&3], "level 3, line 11: 'x' is no symbol of Sokoban");
    assert_eq!(
        Vec::from_iter(pack(&text).levels.iter().map(|it| it.board.name())),
        [None, Some("Level 4")]
    );

    let level = |number| Hints { level: Some(number), ..Hints::default() };
    assert_eq!(read(text.as_bytes(), &level(4)).unwrap().content, import(SECOND).content);
    assert_eq!(refusal(&text, &level(2)), damaged[&2]);
    assert_eq!(refusal(&text, &level(5)), "there is no level 5: they are numbered 1 to 4");
}

#[test]
fn a_map_of_another_game_is_not_taken_for_a_level() {
    let dungeon = "########\n#@.....#\n#..##.$#\n#......#\n########\n";
    assert_eq!(import(dungeon).format, Format::Table);
    let as_sokoban = Hints { from: Some(Format::Sokoban), ..Hints::default() };
    assert!(refusal(dungeon, &as_sokoban).contains("1 Crate and 14 Targets"));

    let unclear = refusal("######\n#@ $.#\n#  $ #\n######\n", &Hints::default());
    assert!(unclear.contains("2 Crates and 1 Target") && unclear.contains("--legend"), "{unclear}");
}

#[test]
fn a_count_cannot_make_a_level_past_the_limits() {
    let hints = Hints { from: Some(Format::Sokoban), ..Hints::default() };
    for row in ["#@$.99999999999#", "#@$.4000(4000(#))"] {
        assert!(refusal(row, &hints).contains("longer than 4096"), "{row}");
    }
}

#[test]
fn an_export_walls_an_open_board_in_and_says_what_it_drops() {
    let board = moving("P$o_X");
    let text = to_text(&board, Format::Sokoban).unwrap();
    assert_eq!(text, "#######\n#@$.  #\n#######\n");
    let lost = losses(&board, Format::Sokoban, text.as_bytes());
    assert_eq!(lost, [r#"this format leaves out the item "Exit", the item "Ice""#]);
}

#[test]
fn a_title_may_stand_above_its_level_and_the_author_below() {
    for gap in ["", "\n"] {
        let level = |title, rows| format!("Title: {title}\n{gap}{rows}{gap}Author: Ann\n\n");
        let levels = pack(&(level("One", FIRST) + &level("Two", SECOND))).levels;
        let names = Vec::from_iter(levels.iter().map(|it| it.board.name()));
        assert_eq!(names, [Some("One"), Some("Two")]);
        assert!(levels.iter().all(|it| &*it.board.details.author == "Ann"));
    }
}
