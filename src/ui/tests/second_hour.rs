//! Reworking a level, keeping a collection in order, and riding on it.

use egui::{Event, Key};

use super::window::{Window, press};
use crate::formats::Content;
use crate::model::testing::grid;
use crate::model::{Board, Pos};
use crate::storage::Source;

const HALL: &str = r#"(name: "Hall", tiles: ["P..X"], items: {"Lantern": [(1, 0)]})"#;

fn arena(name: &str, width: usize) -> String {
    format!(r#"(name: "{name}", tiles: ["P{}#2."])"#, ".".repeat(width))
}

#[test]
fn a_moved_selection_floats_until_it_is_deselected() {
    let mut window = Window::editing("kX.#... .......");
    window.keys("R").drag((0, 0), (1, 0)).drag((0, 0), (2, 0)).shows("..kX... .......");
    window.keys("X Right Right").shows("...#Xk. .......");
    window.keys("Ctrl+Z Down").shows("...#... ...Xk..");
    window.keys("Up Escape").drag((3, 0), (4, 0)).keys("Down").shows("....... ...Xk..");
}

#[test]
fn tools_keep_inside_the_selection_and_a_fill_stops_at_a_door() {
    let mut window = Window::editing("..... .....");
    window.keys("R").drag((1, 0), (2, 1)).keys("B").drag((0, 0), (4, 0)).shows(".##.. .....");
    window.keys("F").click_tile((4, 1)).click_tile((1, 1)).shows(".##.. .##..");

    let mut window = Window::editing("r.#.. ..R..");
    window.keys("F").click_tile((1, 1)).shows("r##.. ##R..");
    window.keys("Ctrl+Z 4").click_tile((1, 1));
    let is_hidden = |x, y| window.tab().grid().contents(Pos::new(x, y)).is_hidden();
    assert!(is_hidden(0, 0) && !is_hidden(2, 1) && !is_hidden(3, 1));
}

#[test]
fn rows_and_columns_come_and_go_and_the_walls_stay_closed() {
    let mut window = Window::editing("#### #P.# #.X# ####");
    window.keys("Down Down Right Right").command("insert rows").shows("#### #P.# #..# #.X# ####");
    window.command("insert columns").shows("##### #P..# #...# #..X# #####");
    window.command("delete rows").command("delete columns").shows("#### #P.# #.X# ####");
}

#[test]
fn a_duplicate_has_a_name_of_its_own_and_the_buttons_stay_with_ten_tabs() {
    let mut window = Window::editing("P.X");
    for _ in 0..9 {
        window.command("duplicate the board");
    }
    assert!(window.says("Tab board copy 9"));
    window.click_tile((1, 0)).shows("P#X").click("Undo").shows("P.X");
}

#[test]
fn a_board_from_another_folder_is_found_again_by_its_items_and_its_card() {
    let mut window = Window::editing("k#X P##");
    window.keys("F3");
    let mut window = window.restarted();
    window.keys("Ctrl+F").type_text("key cannot 3").until_it_says("Explore board");
    window.type_text("000").until_it_says("Nothing was found");
}

#[test]
fn renaming_moves_the_file_and_its_tab_and_its_heart_follow() {
    let mut window = Window::with_files(&[("hall.ron", HALL)]);
    window
        .click("Only mine")
        .click("Edit Hall")
        .keys("F3")
        .click("More for Hall")
        .click("Make it a favourite");
    window.click("More for Hall").click("Rename…").type_text("Great room").keys("Enter");
    window.click("Only favourites").until_it_says("Explore Great room");
    let path = window.path("saves/great-room.ron");
    let document = &window.tab().document;
    assert_eq!((document.file().unwrap().0, document.is_modified()), (&*path, false));
    assert!(document.title() == "Great room" && !window.path("saves/hall.ron").exists());
    assert!(!window.wait(1.0).says("Reloaded") && !window.says("is gone"));
}

#[test]
fn a_pack_takes_a_board_and_later_its_change_and_exports_its_pictures() {
    let mut window = Window::with_files(&[
        ("hall.ron", HALL),
        ("trip.ron", r#"Pack(name: "Trip", levels: [])"#),
    ]);
    window
        .keys("Ctrl+F")
        .type_text("lantern")
        .click("More for Hall")
        .click("Add to pack ⏵")
        .click("Trip");
    window.until_it_says("Kept as level 1 of Trip");
    Board::new(grid("P#X ...")).save(window.path("saves/hall.ron")).unwrap();
    window
        .keys("Ctrl+F Ctrl+A")
        .type_text("trip")
        .keys("Enter Enter")
        .until_it_says("has changed since");
    let level = |window: &Window| match Source::File(window.path("saves/trip.ron")).load() {
        Ok(Content::Pack(pack)) => pack.levels[0].board.grid.clone(),
        _ => panic!("it is no pack"),
    };
    window.click("Take the changes");
    assert_eq!(level(&window), grid("P#X ..."));
    window.keys("Ctrl+E Ctrl+Z").until_it_says("has changed since");
    assert_ne!(level(&window), grid("P#X ..."));
    window.click("Take the change to Hall");
    assert_eq!(level(&window), grid("P#X ..."));
    assert!(!window.says("has changed since"));

    window
        .keys("F3")
        .click("More for Trip")
        .click("Export pictures…")
        .click("8")
        .keys("Enter Enter");
    assert!(window.until_it_says("Exported").path("saves/trip.png").exists());
    assert_eq!(window.settings().export_tile, Some(8));
}

#[test]
fn a_match_goes_through_the_picked_boards_and_its_saved_game_holds_every_round() {
    let files = [("a.ron", arena("A", 3)), ("b.ron", arena("B", 4))];
    let mut window =
        Window::with_files(&files.each_ref().map(|(name, text)| (*name, text.as_str())));
    window.click("Only mine").keys("Ctrl+A").click("Ride on these").click("2 players");
    window.ride_until(|window| window.app().owners.matches.rounds().len() == 3);
    let titles = |window: &Window| {
        Vec::from_iter(
            window.app().owners.matches.rounds().into_iter().map(|round| round.board_title),
        )
    };
    assert_eq!(titles(&window), ["A", "B", "A"]);

    window.keys("Ctrl+S Enter").until_it_says("Saved a-game.ron");
    let mut window = window.restarted();
    window.click("Only mine").until_it_says("Resume A").click("Resume A");
    assert_eq!(titles(&window), ["A", "B", "A"]);
}

#[test]
fn the_setup_keeps_an_unsaved_arena_and_the_riders_names() {
    let mut window = Window::editing("P...2");
    window
        .command("duplicate the board")
        .keys("F5")
        .click("Another board")
        .type_text("pillars")
        .keys("Enter");
    assert_eq!(window.app().owners.matches.draft.board().title, "Pillars");
    window.click("Another board").click("board copy  ·  not saved");
    assert_eq!(window.app().owners.matches.draft.board().title, "board copy");

    let draft = &mut window.harness.state_mut().owners.matches.draft;
    draft.setup.take_riders(crate::storage::Setup::two_players());
    draft.setup.riders[0].name = "Ann".into();
    draft.setup.riders[1].name = "Bo".into();
    let names = |window: &Window| {
        Vec::from_iter(window.live().game().riders.iter().map(|it| it.name.clone()))
    };
    assert_eq!(names(window.click("1 player")), ["Ann", ""]);
    assert_eq!(names(window.command("quick match").click("2 players")), ["Ann", "Bo"]);
}

#[test]
fn the_arrows_walk_whatever_the_second_set_is_and_an_unused_sets_key_can_be_taken() {
    let mut window = Window::editing("P..X");
    let uses = window.settings().setup.key_sets();
    let up = crate::model::Direction::North;
    let purpose = crate::ui::key_sets::KeyPurpose::Go(up);
    crate::ui::key_sets::rebind(window.settings(), uses, 0, purpose, Key::I).unwrap();
    assert_eq!(
        (&*window.settings().keys[0][0].clone(), &*window.settings().keys[2][0]),
        ("I", "W")
    );

    window.settings().keys[1] = ["8", "6", "5", "4"].map(String::from);
    let right: Event = press(Key::ArrowRight, Key::ArrowRight);
    assert_eq!(window.keys("F6").send(right).app().owners.solo.walk().unwrap().steps_taken(), 1);
}
