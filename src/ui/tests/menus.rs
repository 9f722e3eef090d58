use egui::accesskit::{Action, Role};
use egui::{Key, Modifiers};
use egui_kittest::kittest::{NodeT, Queryable};

use super::window::Window;
use crate::storage::{Setup, ThemeChoice};

#[test]
fn the_menus_work_without_the_pointer() {
    let mut window = Window::library();
    window.keys("F10 Left Up Enter").until_it_says(env!("CARGO_PKG_VERSION")).keys("Escape");
    assert!(window.keys("F10 Left Left").says("Sound: 70%"));
    window.keys("Up Up Right Left Right Down Enter");
    assert_eq!(window.settings().theme, ThemeChoice::Light);
    assert!(!window.wait(0.2).says("Sound: 70%"));
}

#[test]
fn the_interface_scale_shows_and_stores_only_what_applies() {
    let mut window = Window::library();
    for _ in 0..2 {
        window.command("larger interface");
    }
    window.keys("Ctrl+Shift+P").type_text("larger interface").keys("Enter Escape");
    assert_eq!(window.settings().scale, 1.5);
    assert!(window.click("View").says("Interface scale: 150%"));
}

#[test]
fn a_picture_is_exported_at_the_chosen_size() {
    let mut window = Window::editing("P~X");
    window.command("export a picture").click("32").click("Cover the hidden tiles").click("Export");
    let png =
        std::fs::read(window.keys("Enter").until_it_says("Exported").path("board.png")).unwrap();
    assert_eq!(png[16..24], [0, 0, 0, 96, 0, 0, 0, 32]);
}

#[test]
fn a_screen_reader_gets_a_name_in_words_for_all_that_takes_the_focus() {
    let mut window = Window::editing("P.X");
    for keys in ["F4", "F6", "F5", "F3", "Down Enter", "Ctrl+N"] {
        for node in
            window.keys(keys).harness.root().children_recursive().map(|node| node.accesskit_node())
        {
            let name = node.label().unwrap_or_default();
            let is_words = name.contains(char::is_alphanumeric)
                && !name.contains(|c| ('\u{e000}'..='\u{f8ff}').contains(&c));
            assert!(
                is_words || !node.data().supports_action(Action::Focus),
                "{keys}: {:?} {name:?}",
                node.role()
            );
        }
    }
    window.harness.get_by_role(Role::Dialog);
}

#[test]
fn alt_and_a_steering_key_opens_a_menu_and_seats_nobody() {
    let mut window = Window::library();
    window.keys("Enter").harness.key_press_modifiers(Modifiers::ALT, Key::F);
    assert!(window.settle().says("Recent files"));
    assert_eq!(window.app().owners.matches.draft.setup.riders, Setup::one_player().riders);
}

#[test]
fn the_shortcuts_scroll_by_the_keyboard() {
    let mut window = Window::library();
    let top = |window: &Window| window.harness.get_by_label("Key set 1").rect().top();
    let before = top(window.keys("F1").wait(0.3));
    assert!(top(window.keys("PageDown").wait(1.0)) < before - 200.0);
}
