//! Faults that tile editors are prone to. Those of undo alone are in `editor::tests`.

use egui::PointerButton::{Middle, Primary};
use egui::{Event, Modifiers, pos2};

use super::window::Window;
use crate::model::TileFlags;

#[test]
fn a_drag_within_one_frame_skips_no_tile_and_misses_not_the_first() {
    let mut window = Window::editing("...... ...... ......");
    let [from, corner, to] = [(0, 0), (5, 0), (5, 2)].map(|tile| window.point(tile));
    let button = |pos, pressed| Event::PointerButton {
        pos,
        button: Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    window.frame(vec![button(from, true), Event::PointerMoved(corner), button(to, false)]);
    window.shows("###### .....# .....#").keys("Ctrl+Z").shows("...... ...... ......");
}

#[test]
fn after_a_resize_a_click_lands_on_the_tile_under_it() {
    for scale in [1.0, 1.5] {
        let mut window = Window::editing("..... ..X.. .....");
        window.settings().scale = scale;
        window.settle().keys("F9 Ctrl+Minus Ctrl+Minus").drag_with(Middle, (2, 1), (3, 2));
        window
            .command("resize")
            .click("Width")
            .type_text("7")
            .click("Keep the top right")
            .click("Resize");

        // Where the Exit is painted, and not where the camera says that it is.
        let exit =
            window.harness.output().shapes.iter().filter_map(|clipped| match &clipped.shape {
                egui::Shape::Path(shape)
                    if shape.fill == crate::palette::Palette::dark().exit.solid() =>
                {
                    Some(shape.visual_bounding_rect())
                }
                _ => None,
            });
        let exit = exit.max_by(|a, b| a.area().total_cmp(&b.area()));
        let left_of_exit = exit.map(|rect| rect.center() - egui::vec2(rect.width(), 0.0)).unwrap();
        window.button(left_of_exit, Primary, true).button(left_of_exit, Primary, false);
        window.shows("....... ...#X.. .......");
    }
}

#[test]
fn zooming_keeps_the_tile_under_the_pointer() {
    let mut window = Window::editing("..... ..... .....");
    let (point, other) = (window.point((4, 0)), window.point((0, 0)));
    window.send(Event::PointerMoved(point)).send(Event::Zoom(1.5));
    assert!(
        window.point((4, 0)).distance(point) < 0.5 && window.point((0, 0)).distance(other) > 50.0
    );
}

#[test]
fn a_drag_that_is_released_outside_stops_painting() {
    for leaves_the_window in [false, true] {
        let mut window = Window::editing("... ... ...");
        let (start, inside) = (window.point((1, 0)), window.point((2, 2)));
        window.button(start, Primary, true);
        if leaves_the_window {
            window.send(Event::PointerMoved(pos2(1.0, start.y))).send(Event::PointerGone);
        } else {
            window.button(pos2(20.0, start.y), Primary, false);
        }
        window.send(Event::PointerMoved(inside)).shows("##. ... ...");
    }
}

#[test]
fn a_click_on_a_menu_or_a_dialog_paints_nothing() {
    let mut window = Window::editing(&[".".repeat(30).as_str(); 30].join(" "));
    window.click("Board").click("Reveal all");
    window.click("View").click_tile((25, 25));
    window.keys("F2").click_tile((1, 1)).click("Apply");
    window.keys("F2");
    let cancel =
        egui_kittest::kittest::Queryable::get_by_label(&window.harness, "Cancel").rect().center();
    for pressed in [true, false, true, false] {
        window.button(cancel, Primary, pressed);
    }
    assert!(!window.tab().grid().has_any(TileFlags::OBSTACLE));
    window.wait(0.5).click_tile((25, 25));
    assert_eq!(window.tab().grid().count(TileFlags::OBSTACLE), 1);
}

#[test]
fn a_board_that_is_cropped_or_resized_while_zoomed_stays_in_view() {
    let mut window = Window::editing(&[".".repeat(30).as_str(); 30].join(" "));
    let middle = window.point((14, 14)).lerp(window.point((15, 15)), 0.5);
    let corner = window.point((26, 26));
    window.send(Event::PointerMoved(corner)).send(Event::Zoom(4.0));
    window.keys("R").drag((24, 24), (26, 26)).command("crop to");
    assert!(window.point((1, 1)).distance(middle) < 1.0);
    window.keys("Ctrl+Z");
    assert!(window.point((25, 25)).distance(middle) < 1.0);
    window.command("resize").click("Width").type_text("3").click("Keep the left").click("Resize");
    assert!((window.point((1, 25)).x - middle.x).abs() < 1.0);
}

#[test]
fn each_board_has_a_mirror_of_its_own() {
    let mut window = Window::editing("....");
    window.command("mirror left").keys("Ctrl+N Enter").until_it_says("Tab Untitled").wait(0.5);
    assert_eq!(window.click_tile((1, 1)).tab().grid().count(TileFlags::OBSTACLE), 1);
    window.click("Tab board").click_tile((0, 0)).shows("#..#");
}

#[test]
fn the_status_bar_says_beforehand_whether_a_stroke_hides() {
    let mut window = Window::editing("~.");
    let hidden = window.point((0, 0));
    window.keys("4").send(Event::PointerMoved(hidden)).until_it_says("from here reveals");
    window.click("Visibility: always hide").until_it_says("from here hides");
}
