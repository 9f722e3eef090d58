//! Random commands, keys and clicks.

use egui::accesskit::Action;
use egui::{Event, PointerButton, pos2};
use egui_kittest::kittest::NodeT;

use super::window::Window;
use crate::storage::Source;
use crate::ui::command::{self, AppCommand, Command, LibraryCommand, View};

const SEEDS: u64 = 3;
const ACTIONS: usize = 400;
const KEYS: [&str; 9] = ["Enter", "Enter", "Escape", "Up", "Down", "Left", "Right", "Space", "W"];

/// They reach beyond the test's own folder.
const UNTRIED: [Command; 3] = [
    Command::App(AppCommand::Open),
    Command::App(AppCommand::Quit),
    Command::Library(LibraryCommand::Trash),
];
const WAYS_OUT: [&str; 3] = ["to the trash", "Choose a folder", "Open a board"];

fn act(window: &mut Window, rng: &mut fastrand::Rng) {
    let app = window.app();
    let is_offered =
        |command: &Command| app.controls.state(*command).is_enabled && !UNTRIED.contains(command);
    let commands = Vec::from_iter(command::specs().map(|spec| spec.command).filter(is_offered));
    let anywhere = pos2(900.0 * rng.f32(), 600.0 * rng.f32());
    match rng.u8(..10) {
        0..4 if !app.controls.is_covered => {
            window
                .harness
                .state_mut()
                .controls
                .requests
                .extend(rng.choice(commands).map(Into::into));
            window.settle()
        }
        0..6 => window.keys(KEYS[rng.usize(..KEYS.len())]),
        6..8 => {
            let nodes = window.harness.root().children_recursive();
            let controls = Vec::from_iter(
                nodes.filter(|node| node.accesskit_node().data().supports_action(Action::Click)),
            );
            let point = rng.choice(controls).map_or(anywhere, |node| node.rect().center());
            window.button(point, PointerButton::Primary, true).button(
                point,
                PointerButton::Primary,
                false,
            )
        }
        8 => {
            let button = [PointerButton::Primary, PointerButton::Secondary][rng.usize(..2)];
            window.button(anywhere, button, true).button(
                anywhere + egui::vec2(60.0, 25.0),
                button,
                false,
            )
        }
        _ => window.send(Event::Text("7".into())).wait(0.3),
    };
}

#[test]
fn nothing_panics_and_every_saved_file_loads() {
    let (mut views, mut files) = (Vec::new(), 0);
    for seed in 0..SEEDS {
        let mut window = Window::editing("P..#.... .*.~..X. ......2.");
        let mut rng = fastrand::Rng::with_seed(seed);
        window.keys(["F4", "F3 Down Enter", "F3 Down Right Right Enter Enter"][seed as usize % 3]);
        if seed == 0 {
            window
                .keys("Ctrl+F")
                .type_text("one good move")
                .keys("Enter Enter")
                .until_it_says("solved")
                .keys("Enter");
        }
        for _ in 0..ACTIONS {
            views.push(window.app().views.shown());
            if WAYS_OUT.iter().any(|words| window.says(words)) {
                window.keys("Escape Escape F5");
            }
            act(&mut window, &mut rng);
        }
        let all = walkdir::WalkDir::new(window.home.path())
            .into_iter()
            .flatten()
            .map(|file| file.into_path());
        let is_a_board = |path: &std::path::PathBuf| {
            path.extension().is_some_and(|it| it == "ron")
                && path
                    .parent()
                    .is_some_and(|folder| folder.ends_with("saves") || path.ends_with("board.ron"))
        };
        for path in all.filter(is_a_board) {
            Source::File(path).load().unwrap();
            files += 1;
        }
    }
    for view in [
        View::Library,
        View::Pack,
        View::Editor,
        View::Explore,
        View::TronPuzzle,
        View::Tron,
        View::Cup,
        View::Standings,
    ] {
        assert!(views.contains(&view), "{view:?} was never shown");
    }
    assert!(files >= SEEDS);
}
