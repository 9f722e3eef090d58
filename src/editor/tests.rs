use std::path::Path;

use proptest::prelude::*;

use super::*;
use crate::formats::{self, Format};
use crate::job::Jobs;
use crate::model::testing::{any_grid, grid, live, seeded};
use crate::model::{
    Acting, Area, Board, Details, Direction, Grid, Item, Mirror, Pos, Seat, Size, TileFlags,
    Transform,
};
use crate::storage::Fingerprint;

const LEFT: Press = Press { erases: false, joins: false };
const RIGHT: Press = Press { erases: true, joins: false };

struct Editing {
    tab: Tab,
    toolbox: Toolbox,
    clipboard: Clipboard,
}

fn tab_with(grid: Grid) -> Tab {
    Tab::new(TabId(1), Document::new(Board::new(grid), Origin::Nowhere))
}

fn editing(grid: Grid) -> Editing {
    let clipboard = Clipboard::new(&Jobs::default());
    Editing { tab: tab_with(grid), toolbox: Toolbox::default(), clipboard }
}

impl Editing {
    fn with(&mut self, tool: Tool, ink: Ink) -> &mut Self {
        self.toolbox.tool = tool;
        self.toolbox.ink = ink;
        self
    }

    fn transferred(&mut self) -> crate::error::Result<Transfer> {
        std::iter::repeat_with(|| self.clipboard.collect()).flatten().next().unwrap()
    }

    /// Returns what other programs get.
    fn copy(&mut self) -> String {
        self.clipboard.copy(&self.tab, false);
        let Ok(Transfer::Copied { text, .. }) = self.transferred() else { panic!("no copy") };
        text
    }

    fn paste(&mut self, text: &str) -> &mut Self {
        self.clipboard.paste(self.tab.id, text.into(), None);
        let Ok(Transfer::Pasted(_, tiles)) = self.transferred() else { panic!("no paste") };
        self.tab.float(tiles);
        self
    }

    fn gesture(&mut self, press: Press, points: &[(i32, i32)]) -> &mut Self {
        let Self { tab, toolbox, .. } = self;
        tab.press(toolbox, Pos::new(points[0].0, points[0].1), press).unwrap();
        for &(x, y) in &points[1..] {
            tab.drag(Pos::new(x, y)).unwrap();
        }
        tab.perform(&Edit::Release).unwrap();
        self
    }

    fn does(&mut self, edit: impl Into<Edit>) -> &mut Self {
        self.tab.perform(&edit.into()).unwrap();
        self
    }

    fn save(&mut self, path: &Path) {
        self.tab.board().save(path).unwrap();
        self.tab
            .document
            .mark_saved(Origin::File(path.into(), Fingerprint::of(&std::fs::read(path).unwrap())));
    }

    #[track_caller]
    fn shows(&mut self, picture: &str) -> &mut Self {
        let shown = self.tab.grid();
        assert_eq!(shown, &grid(picture), "\n{shown}");
        self
    }
}

fn item(name: &str) -> Ink {
    Ink::Item(Item::new(name))
}

#[test]
fn starts_move_and_clear_obstacles_and_the_obstacle_brush_goes_round_them() {
    let mut editor = editing(grid("P###."));
    editor
        .with(Tool::Brush, item("Player"))
        .gesture(LEFT, &[(1, 0), (3, 0), (2, 0)])
        .shows(".#P#.");
    editor.with(Tool::Brush, item("Exit")).gesture(LEFT, &[(2, 0), (3, 0)]).shows(".#OX.");
    editor.with(Tool::Brush, Ink::OBSTACLE).gesture(LEFT, &[(0, 0), (4, 0)]).shows("##OX#");
    editor.with(Tool::Brush, item("Exit")).gesture(RIGHT, &[(0, 0), (4, 0)]).shows("##P.#");
    editor.with(Tool::Brush, item("Player")).gesture(LEFT, &[(-1, 0)]).shows("##P.#");
}

#[test]
fn placing_an_item_that_acts_switches_them_on_in_the_same_step() {
    let mut editor = editing(grid("*#r."));
    let acts = |editor: &Editing| editor.tab.board().details.acting != Acting::None;
    editor
        .with(Tool::Select, Ink::OBSTACLE)
        .gesture(LEFT, &[(2, 0)])
        .gesture(LEFT, &[(2, 0), (3, 0)]);
    assert!(!acts(editor.shows("*#.r")), "moving a name is not placing it");
    editor.tab.cancel();
    editor.with(Tool::Brush, item("Red door")).gesture(LEFT, &[(0, 0), (1, 0)]);
    assert_eq!(editor.tab.board(), &live("RR.r"));
    assert!(!acts(editor.does(Edit::Undo).shows("*#.r")));
    editor.does(Operation::SetItem { pos: Pos::new(2, 0), item: Item::new("Map"), held: true });
    assert_eq!(editor.tab.board(), &live("*#mr"));
    editor.does(Edit::Undo).tab.float(grid("t"));
    assert_eq!(editor.gesture(LEFT, &[(2, 0)]).tab.board(), &live("*#tr"));
}

#[test]
fn portals_are_placed_in_pairs() {
    let mut editor = editing(grid("...... ......"));
    editor.with(Tool::Brush, Ink::Portal).gesture(LEFT, &[(0, 0)]).gesture(LEFT, &[(2, 0)]);
    editor.gesture(LEFT, &[(0, 1), (1, 1), (3, 1)]).shows("@.@... &..&..");
    editor.gesture(RIGHT, &[(2, 0)]).gesture(LEFT, &[(5, 0)]).shows("@....@ &..&..");

    let mut mirrored = editing(grid("...... ......"));
    mirrored.tab.set_mirror(Mirror::LeftRight);
    mirrored.with(Tool::Brush, Ink::Portal).gesture(LEFT, &[(0, 0), (1, 1)]);
    let numbered_from_the_original = "@....& .@..&.";
    mirrored
        .shows(numbered_from_the_original)
        .does(Edit::Undo)
        .gesture(LEFT, &[(1, 0)])
        .shows(".@..@. ......");

    editing(grid("@.@... ......"))
        .does(Operation::Symmetrise(Mirror::TopBottom))
        .shows("@.@... &.&...");
    let mut pasted = editing(grid("@.@ ..."));
    pasted.tab.float(grid("@.@"));
    pasted.gesture(LEFT, &[(1, 1)]).shows("@.@ &.&");
}

#[test]
fn a_pair_of_portals_across_the_axis_becomes_two_pairs_under_a_fourfold_mirror() {
    let mut editor = editing(grid("@..@ .... .... ...."));
    editor.does(Operation::Symmetrise(Mirror::Both)).shows("@..@ .... .... &..&");
}

fn moving_the_player(picture: &str, steps: usize) -> Editing {
    let mut editor = editing(grid(picture));
    editor
        .with(Tool::Select, Ink::OBSTACLE)
        .tab
        .select(Some(Area::between(Pos::ORIGIN, Pos::ORIGIN)));
    for _ in 0..steps {
        editor.does(Edit::Nudge(Direction::East));
    }
    editor
}

#[test]
fn what_moved_tiles_cover_outlasts_deleting_them_and_a_move_against_the_edge() {
    let mut editor = moving_the_player("P#.", 1);
    let selection = editor.tab.selection().unwrap();
    editor.shows(".P.").does(Edit::Delete(selection)).shows(".#.");
    editor.does(Edit::Undo).does(Edit::Nudge(Direction::East)).shows(".#P");
    moving_the_player("P.#.", 4).does(Edit::Undo).does(Edit::Nudge(Direction::West)).shows(".P#.");
}

#[test]
fn the_arrows_move_the_selected_tiles_after_a_click_on_others_and_a_redo() {
    let mut editor = moving_the_player("P....X", 1);
    editor.tab.select(Some(Area::between(Pos::new(5, 0), Pos::new(5, 0))));
    editor.gesture(LEFT, &[(5, 0)]).does(Edit::Undo).does(Edit::Redo);
    editor.does(Edit::Nudge(Direction::East)).shows("..P..X");
}

#[test]
fn a_walled_board_keeps_its_border_when_it_shrinks_though_new_tiles_would_be_wall() {
    let mut editor = editing(grid("##### #...# #####"));
    let frame = Area::between(Pos::ORIGIN, Pos::new(3, 2));
    editor.does(Operation::Resize { frame, fills_with_wall: true }).shows("#### #..# ####");
}

#[test]
fn a_tenth_pair_of_portals_is_refused() {
    let mut editor = editing(Grid::new(10, 2).unwrap());
    for x in 0..9 {
        editor.with(Tool::Brush, Ink::Portal).gesture(LEFT, &[(x, 0), (x, 1)]);
    }
    let refusal = editor.tab.press(&mut editor.toolbox, Pos::new(9, 0), LEFT).unwrap_err();
    assert_eq!(refusal.to_string(), "a board has at most 9 pairs of portals");
}

#[test]
fn arrows_turn_with_their_tiles() {
    let mut editor = editing(grid(">^ .."));
    editor.tab.select(Some(Size::clamped(2, 2).area()));
    editor.does(Edit::Transform(Transform::Clockwise)).shows(".v .>");
    editor.does(Edit::Transform(Transform::FlipLeftRight)).shows("v. <.");
    editor.does(Operation::Symmetrise(Mirror::QuarterTurn)).shows("v< >^");
    editor.tab.set_mirror(Mirror::Both);
    editor.with(Tool::Brush, item("Arrow east")).gesture(LEFT, &[(0, 0)]).shows(">< ><");
    editor.gesture(RIGHT, &[(0, 0)]).shows(".. ..");
}

#[test]
fn a_visibility_drag_follows_the_tile_first_pressed() {
    let mut editor = editing(grid(".~.~"));
    editor
        .with(Tool::Brush, Ink::Visibility)
        .gesture(LEFT, &[(0, 0), (2, 0), (0, 0)])
        .shows("~~~~");
    editor.gesture(LEFT, &[(1, 0)]).shows("~.~~").gesture(LEFT, &[(0, 0), (2, 0)]).shows("...~");
}

#[test]
fn each_tool_draws_its_shape() {
    let blank = || editing(Grid::new(5, 5).unwrap());
    let drag = [(0, 0), (1, 3), (4, 4)];
    blank()
        .with(Tool::Line, item("Key"))
        .gesture(LEFT, &drag)
        .shows("k.... .k... ..k.. ...k. ....k");
    blank()
        .with(Tool::Rectangle, item("Exit"))
        .gesture(LEFT, &drag)
        .shows("XXXXX X...X X...X X...X XXXXX");
    blank()
        .with(Tool::Ellipse, Ink::OBSTACLE)
        .gesture(LEFT, &drag)
        .shows(".###. #...# #...# #...# .###.");
    let mut editor = blank();
    editor.toolbox.filled = true;
    editor.toolbox.size = 3;
    editor
        .with(Tool::Ellipse, item("Trail 2"))
        .gesture(LEFT, &drag)
        .shows(".bbb. bbbbb bbbbb bbbbb .bbb.");
    editor
        .with(Tool::Eraser, item("Trail 2"))
        .gesture(LEFT, &[(1, 1)])
        .shows("...b. ...bb ...bb bbbbb .bbb.");
}

#[test]
fn a_fill_stops_at_walls_and_the_picker_takes_what_is_there() {
    let mut editor = editing(grid("..#. .#.. X.#."));
    editor.with(Tool::Fill, Ink::Visibility).gesture(LEFT, &[(3, 0)]).shows("..#~ .#~~ X.#~");
    editor.with(Tool::Fill, Ink::OBSTACLE).gesture(LEFT, &[(0, 0)]).shows("###~ ##~~ X.#~");
    editor.with(Tool::Picker, Ink::OBSTACLE).gesture(LEFT, &[(0, 2)]);
    assert_eq!(editor.toolbox.ink, item("Exit"));
}

#[test]
fn a_mirror_paints_every_image_and_seats_the_other_riders() {
    for (mirror, picture) in [
        (Mirror::LeftRight, "P##2 .... .... ...."),
        (Mirror::TopBottom, "P#.. .... .... 2#.."),
        (Mirror::HalfTurn, "P#.. .... .... ..#2"),
        (Mirror::Both, "P##3 .... .... 4##2"),
        (Mirror::QuarterTurn, "P#.3 ...# #... 4.#2"),
    ] {
        let mut editor = editing(Grid::new(4, 4).unwrap());
        editor.tab.set_mirror(mirror);
        editor
            .gesture(LEFT, &[(1, 0)])
            .with(Tool::Brush, item("Player"))
            .gesture(LEFT, &[(0, 0)])
            .shows(picture);

        let mut lopsided = editing(grid("P#.. .... .... ...."));
        lopsided.tab.perform(&Edit::Apply(Operation::Symmetrise(mirror))).unwrap();
        lopsided.shows(picture);
    }
}

#[test]
fn a_selection_moves_flips_and_turns_without_losing_tiles() {
    let mut editor = editing(grid("Pk... ..... ....."));
    editor.with(Tool::Select, Ink::OBSTACLE).gesture(LEFT, &[(0, 0), (1, 0)]);
    editor.gesture(LEFT, &[(0, 0), (40, 1)]).shows("..... ...Pk .....");
    editor.tab.perform(&Edit::Transform(Transform::FlipLeftRight)).unwrap();
    editor.shows("..... ...kP .....").tab.perform(&Edit::Transform(Transform::Clockwise)).unwrap();
    editor.shows("..... ...k. ...P.").tab.select(Some(Area::between(Pos::ORIGIN, Pos::new(4, 0))));
    assert!(editor.tab.perform(&Edit::Transform(Transform::Clockwise)).is_err());
}

#[test]
fn the_selection_goes_back_and_forth_with_its_tiles() {
    let mut editor = editing(grid("Pk... ....."));
    editor.with(Tool::Select, Ink::OBSTACLE).gesture(LEFT, &[(0, 0), (1, 0)]);
    editor.gesture(LEFT, &[(0, 0), (3, 1)]).does(Edit::Undo).does(Edit::Redo);
    assert_eq!(editor.tab.selection(), Some(Area::between(Pos::new(3, 1), Pos::new(4, 1))));
    editor.does(Edit::Undo).does(Edit::Transform(Transform::Clockwise)).shows("P.... k....");
    editor.does(Edit::Undo).does(Edit::Transform(Transform::FlipLeftRight)).shows("kP... .....");

    let part = Area::between(Pos::new(1, 0), Pos::new(2, 1));
    editor.gesture(LEFT, &[(2, 1), (1, 0)]).does(Operation::Crop(part)).does(Edit::Undo);
    assert_eq!((editor.tab.selection(), editor.tab.cursor()), (Some(part), Pos::new(1, 0)));
}

#[test]
fn a_mirror_moves_turns_and_deletes_every_image_of_a_selection() {
    let mut editor = editing(grid("2#..#P ......"));
    editor.tab.set_mirror(Mirror::LeftRight);
    editor.with(Tool::Select, Ink::OBSTACLE).gesture(LEFT, &[(0, 0), (1, 0)]);
    editor.gesture(LEFT, &[(0, 0), (1, 0)]).shows(".2##P. ......");
    editor.does(Edit::Transform(Transform::Clockwise)).shows(".2..P. .#..#.");
    editor.does(Edit::Delete(Area::between(Pos::new(1, 1), Pos::new(1, 1)))).shows(".2..P. ......");

    editor.tab = tab_with(grid("..P.. ..#.."));
    editor.tab.set_mirror(Mirror::LeftRight);
    editor.gesture(LEFT, &[(2, 0), (2, 1)]).gesture(LEFT, &[(2, 0), (0, 0)]).shows("P.... #...#");
}

#[test]
fn an_eraser_previews_just_what_it_then_takes() {
    for (tool, changed, result) in
        [(Tool::Eraser, vec![1], "#.k~."), (Tool::Clear, vec![0, 1, 2, 3], ".....")]
    {
        let mut editor = editing(grid("#Xk~."));
        editor.with(tool, item("Exit")).toolbox.size = 5;
        let preview = editor.tab.preview(&editor.toolbox, Pos::new(2, 0), LEFT);
        let Some(Preview::Paint { spans, .. }) = preview else { panic!("no preview") };
        assert!(spans.iter().flat_map(|span| span.columns()).eq(changed), "{tool:?}");
        editor.gesture(LEFT, &[(2, 0)]).shows(result);
    }
}

#[test]
fn a_shape_hides_also_over_its_own_outline_unless_told_to_reveal() {
    let mut editor = editing(grid("... ... ..."));
    let corners = [(0, 0), (2, 2)];
    editor.with(Tool::Rectangle, Ink::Visibility).gesture(LEFT, &corners).toolbox.filled = true;
    editor.shows("~~~ ~.~ ~~~").gesture(LEFT, &corners).shows("~~~ ~~~ ~~~");
    editor.toolbox.hiding = Hiding::Reveal;
    editor.gesture(LEFT, &[(1, 1), (2, 2)]).shows("~~~ ~.. ~..").toolbox.hiding = Hiding::Hide;
    editor.with(Tool::Brush, Ink::Visibility).gesture(LEFT, &[(0, 1), (2, 1)]).shows("~~~ ~~~ ~..");
}

#[test]
fn a_paste_keeps_items_between_tabs_follows_the_mirror_and_never_doubles_a_start() {
    let mut editor = editing(grid("Pk~"));
    editor.tab.select(Some(Size::clamped(3, 1).area()));
    assert_eq!(editor.copy(), "P..\n");

    editor.tab = tab_with(grid("####### ...P..2"));
    editor.tab.set_mirror(Mirror::LeftRight);
    editor.paste("P..\r\n").gesture(LEFT, &[(1, 0)]).shows("Pk~#~k2 .......");
    editor.paste("x.\r\n");
    editor.gesture(LEFT, &[(0, 1)]).shows("Pk~#~k2 X.....X");
    editor.clipboard.paste(TabId(1), "Dear diary".into(), None);
    assert!(editor.transferred().is_err());
}

#[test]
fn escape_cancels_a_gesture() {
    let mut editor = editing(grid("..."));
    let Editing { tab, toolbox, .. } = &mut editor;
    tab.press(toolbox, Pos::ORIGIN, LEFT).unwrap();
    assert_eq!(tab.grid(), &grid("#.."));
    tab.cancel();
    tab.perform(&Edit::Release).unwrap();
    assert!(!editor.shows("...").tab.document.is_modified());
}

#[test]
fn undoing_a_stroke_leaves_an_earlier_edit_of_another_kind() {
    let mut editor = editing(grid("..."));
    editor.with(Tool::Brush, Ink::Visibility).gesture(LEFT, &[(0, 0)]);
    editor
        .with(Tool::Brush, Ink::OBSTACLE)
        .gesture(LEFT, &[(0, 0), (2, 0)])
        .gesture(LEFT, &[(1, 0)]);
    assert!(editor.tab.document.history().names().eq(["Hide tiles", "Place Obstacle"]));
    editor.tab.perform(&Edit::Undo).unwrap();
    editor.shows("~..");
}

#[test]
fn paint_undo_and_save_leaves_no_diff() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("board.ron");
    let mut editor = editing(grid("P.k~"));
    editor.save(&path);
    let saved = std::fs::read(&path).unwrap();
    assert!(
        editor
            .with(Tool::Brush, item("Gem"))
            .gesture(LEFT, &[(0, 0), (3, 0)])
            .tab
            .document
            .is_modified()
    );
    editor.tab.perform(&Edit::Undo).unwrap();
    assert!(!editor.tab.document.is_modified());
    editor.save(&path);
    assert_eq!(std::fs::read(&path).unwrap(), saved);
}

#[test]
fn a_new_edit_after_undoing_past_the_save_is_unsaved() {
    let folder = tempfile::tempdir().unwrap();
    let mut editor = editing(grid(".."));
    editor.gesture(LEFT, &[(0, 0)]).save(&folder.path().join("board.ron"));
    editor.tab.perform(&Edit::Undo).unwrap();
    assert!(editor.gesture(LEFT, &[(1, 0)]).tab.document.is_modified());
}

#[test]
fn an_edit_past_a_million_items_is_refused() {
    let mut editor = editing(Grid::new(1001, 1000).unwrap());
    let Editing { tab, toolbox, .. } = editor.with(Tool::Fill, item("Coin"));
    tab.press(toolbox, Pos::ORIGIN, LEFT).unwrap();
    assert!(matches!(tab.perform(&Edit::Release), Err(crate::Error::TooManyItems)));
    assert!(!tab.grid().has_any(TileFlags::NAMED));
}

#[test]
fn a_large_gesture_is_only_sketched_until_its_release() {
    let mut editor = editing(Grid::new(700, 400).unwrap());
    editor.toolbox.filled = true;
    let Editing { tab, toolbox, .. } = editor.with(Tool::Rectangle, Ink::OBSTACLE);
    tab.press(toolbox, Pos::ORIGIN, LEFT).unwrap();
    tab.drag(Pos::new(299, 299)).unwrap();
    assert!(matches!(tab.sketch(), Some(Preview::Paint { spans, .. }) if spans.len() == 300));
    assert!(tab.is_slow_to(&Edit::Release) && !tab.grid().has_any(TileFlags::OBSTACLE));
    tab.perform(&Edit::Release).unwrap();

    editor.with(Tool::Select, Ink::OBSTACLE).gesture(LEFT, &[(0, 0), (299, 299)]);
    let text = editor.gesture(LEFT, &[(0, 0), (400, 100)]).copy();
    editor.paste(&text);
    let grid = editor.gesture(LEFT, &[(149, 149)]).tab.grid();
    let is_in_a_block = |Pos { x, y }| (x < 300 && y < 300) || (x >= 400 && y >= 100);
    assert!(grid.size().area().positions().all(|pos| grid.is_floor(pos) != is_in_a_block(pos)));
}

/// One gesture or command, chosen by `rng`. Those that cannot be done must change nothing.
fn random_edit(editor: &mut Editing, rng: &mut fastrand::Rng) {
    let inks = [
        Ink::OBSTACLE,
        Ink::Visibility,
        item("Exit"),
        item("Player"),
        item("Player 3"),
        item("Key"),
        item("Trail 1"),
    ];
    editor.toolbox = Toolbox {
        tool: rng.choice(Tool::ALL).unwrap(),
        ink: rng.choice(inks).unwrap(),
        size: rng.i32(1..4),
        filled: rng.bool(),
        hiding: rng.choice([Hiding::Auto, Hiding::Hide, Hiding::Reveal]).unwrap(),
    };
    editor.tab.set_mirror(rng.choice(Mirror::ALL).unwrap());
    let points: Vec<(i32, i32)> =
        (0..rng.usize(1..4)).map(|_| (rng.i32(-2..9), rng.i32(-2..9))).collect();
    let size = editor.tab.grid().size();
    let area = editor.tab.selection().unwrap_or(size.area());
    let operations = [
        Operation::HideAll,
        Operation::InvertVisibility,
        Operation::AddBorder,
        Operation::Symmetrise(editor.tab.mirror()),
        Operation::Resize {
            frame: Anchor(Pos::new(rng.i32(0..3), rng.i32(0..3)))
                .frame(size, Size::clamped(rng.i32(1..9), rng.i32(1..9))),
            fills_with_wall: rng.bool(),
        },
        Operation::Crop(area),
        Operation::Describe(Details {
            name: rng.alphabetic().to_string().into(),
            wrap: rng.bool(),
            ..Details::default()
        }),
        Operation::SetItem { pos: area.min, item: Item::new("Gem"), held: rng.bool() },
    ];
    match rng.u8(0..10) {
        0 | 1 => editor.tab.perform(&Edit::Apply(rng.choice(operations).unwrap())).unwrap(),
        2 => {
            let transform = rng.choice([Transform::FlipTopBottom, Transform::Clockwise]).unwrap();
            let _ = editor.tab.perform(&Edit::Transform(transform));
        }
        3 if editor.tab.selection().is_some() => {
            let text = editor.copy();
            editor.paste(&text);
        }
        4 => editor.tab.perform(&Edit::Delete(area)).unwrap(),
        _ => {
            editor.gesture(Press { erases: rng.u8(0..4) == 0, joins: rng.bool() }, &points);
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn random_edits_undo_to_the_first_board_and_redo_to_the_last(mut first in any_grid(), seed: u64) {
        for seat in Seat::ALL { first.move_start(seat, first.start(seat)); }
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut editor = editing(first);
        let mut states = vec![editor.tab.board().clone()];
        for _ in 0..40 {
            random_edit(&mut editor, &mut rng);
            let tab = &mut editor.tab;
            if Some(tab.board()) != states.last() {
                states.push(tab.board().clone());
            }
            prop_assert_eq!(tab.document.history().done(), states.len() - 1, "one step for each edit");
            prop_assert!(Seat::ALL.into_iter().all(|seat| tab.grid().starts(seat).count() < 2));
        }
        let tab = &mut editor.tab;
        for earlier in states.iter().rev().skip(1) {
            tab.perform(&Edit::Undo).unwrap();
            prop_assert_eq!(tab.board(), earlier);
        }
        prop_assert!(!tab.document.is_modified());
        prop_assert_eq!(formats::to_text(tab.board(), Format::Ron)?, formats::to_text(&states[0], Format::Ron)?);
        for later in &states[1..] {
            tab.perform(&Edit::Redo).unwrap();
            prop_assert_eq!(tab.board(), later);
        }
    }
}
