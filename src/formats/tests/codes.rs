use super::helpers::{refused, tiles_of};
use crate::formats::{Format, to_text};
use crate::model::testing::grid;
use crate::model::{Board, Grid, Item, Pos, Seat, Size, TileFlags};

/// Walls and hidden tiles by the toss of a coin, which nothing can shorten.
fn noise() -> Board {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut grid = Grid::empty(Size::clamped(39, 25));
    for span in grid.size().area().spans() {
        let drawn = TileFlags::OBSTACLE | TileFlags::HIDDEN;
        grid.change_marks(span, |_, _| TileFlags::from_bits_truncate(rng.u8(..)) & drawn);
    }
    for item in Seat::ALL.map(Item::Start).iter().chain([&Item::Exit]) {
        grid.set(Pos::new(rng.i32(0..39), rng.i32(0..25)), item, true);
    }
    let mut board = Board::new(grid);
    board.set_name("The long and winding road to nowhere in particular");
    board
}

fn code_of(board: &Board) -> String {
    to_text(board, Format::Code).unwrap().trim_end().into()
}

#[test]
fn a_board_of_the_usual_size_takes_at_most_500_letters_and_digits() {
    let code = code_of(&noise());
    let is_safe = |character: char| character.is_ascii_alphanumeric();
    assert!(code.len() <= 500, "{}", code.len());
    assert!(code.strip_prefix("gridlight:").unwrap().chars().all(is_safe));
}

#[test]
fn a_code_is_read_however_a_mail_has_wrapped_it() {
    let (board, code) = (noise(), code_of(&noise()));
    let lines = Vec::from_iter(code.as_bytes().chunks(72).map(String::from_utf8_lossy));
    for text in [
        lines.join("\r\n"),
        lines.join("\n\n"),
        lines.join("=\n"),
        format!("> > {}\n> >\n> > See you", lines.join("\n> > ")),
        format!("“{}”.", lines.join(" ")),
        format!("Try this one:\n\n<{code}>\n\nGood luck"),
    ] {
        assert_eq!(Board::from_bytes(text.as_bytes()).unwrap(), board, "{text}");
    }
}

#[test]
fn a_new_or_an_old_code_is_found_wherever_it_stands_and_wherever_it_is_broken() {
    let old = include_str!("../../../tests/frozen/code-v1.txt").trim();
    for code in [&code_of(&noise()), old] {
        let board = Board::from_bytes(code.as_bytes()).unwrap();
        let sentences =
            ["Try CODE and tell me", "Hi all,\nmine (CODE) is hard.\nBye", "[CODE]", "Here: CODE."];
        let broken = (1..code.len()).map(|at| format!("See {}\n{} now", &code[..at], &code[at..]));
        for text in sentences.map(|text| text.replace("CODE", code)).into_iter().chain(broken) {
            assert_eq!(Board::from_bytes(text.as_bytes()).unwrap(), board, "{text}");
        }
        refused(&format!("Try {} and tell me.", &code[..code.len() / 2]), "cut off");
    }
}

#[test]
fn a_pack_has_a_code_too() {
    for pack in crate::storage::built_in_packs() {
        let code = crate::formats::write_pack(pack, Format::Code).unwrap();
        let back = crate::formats::read(&code, &Default::default()).unwrap().content;
        assert_eq!(back, crate::formats::Content::Pack(pack.clone()));
    }
}

#[test]
fn any_slip_or_cut_is_refused() {
    let code = code_of(&noise());
    for place in "gridlight:".len()..code.len() {
        let (before, after) = (&code[..place], &code[place + 1..]);
        let other = if code[place..].starts_with('A') { 'B' } else { 'A' };
        for text in [before.into(), format!("{before}{after}"), format!("{before}{other}{after}")] {
            refused(&text, "damaged");
        }
    }
    refused(&format!("{code}\n{code}"), "several");
}

#[test]
fn a_title_that_begins_like_a_code_is_still_a_title() {
    assert_eq!(tiles_of("gridlight: a hall\n\nP.#\n..X"), grid("P.# ..X"));
}

#[test]
fn a_long_name_on_many_tiles_is_refused_where_it_would_be_spelt_out_for_each() {
    let mut board = Board::new(Grid::new(100, 100).unwrap());
    let item = Item::new(&"n".repeat(30_000));
    board.grid.size().area().positions().for_each(|pos| board.grid.set(pos, &item, true));
    for format in [Format::Code, Format::Tmx, Format::Tmj] {
        let refusal = crate::formats::write(&board, format).unwrap_err().to_string();
        assert!(refusal.contains("larger than the limit"), "{refusal}");
    }
}
