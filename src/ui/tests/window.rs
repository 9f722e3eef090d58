use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};

use egui::accesskit::Role;
use egui::{Event, Key, Modifiers, OutputCommand, PointerButton, Pos2, ViewportCommand};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;

use crate::documents::DocumentRequest;
use crate::editor::Tab;
use crate::formats::Hints;
use crate::model::testing::grid;
use crate::model::{Board, Direction, Pos};
use crate::play::LiveRound;
use crate::storage::{Folders, Listing, Settings, SettingsFile};
use crate::ui::Launch;
use crate::ui::app::App;
use crate::ui::command::parse_shortcut;

/// The app in the smallest window that it promises to fit, with a home folder of its own.
pub struct Window {
    pub harness: Harness<'static, App>,
    pub home: Rc<TempDir>,
}

impl Window {
    pub fn start(home: Rc<TempDir>, launch: Launch) -> Self {
        let folders = Folders::under(home.path());
        let (settings, _) = SettingsFile::load(&folders.settings_file);
        let builder = Harness::builder().with_size([900.0, 600.0]).with_step_dt(1.0 / 60.0);
        let harness = builder
            .build_eframe(|creation| App::new(&creation.egui_ctx, folders, settings, launch));
        let mut window = Self { harness, home };
        window.settle();
        window
    }

    /// The next run, after this one has ended unasked.
    pub fn restarted(self) -> Self {
        let home = self.home.clone();
        drop(self);
        Self::start(home, Launch::Open(Vec::new()))
    }

    pub fn library() -> Self {
        Self::start(Rc::new(TempDir::new().unwrap()), Launch::Open(Vec::new()))
    }

    /// The editor on `board.ron`, which holds `picture`.
    pub fn editing(picture: &str) -> Self {
        let home = TempDir::new().unwrap();
        let path = home.path().join("board.ron");
        Board::new(grid(picture)).save(&path).unwrap();
        let mut window = Self::start(
            Rc::new(home),
            Launch::Open(vec![DocumentRequest::Open(path, Hints::default())]),
        );
        window.until(|window| window.app().owners.documents.tabs.active().is_some());
        window
    }

    /// The library, with these files in the saves folder.
    pub fn with_files(files: &[(&str, &str)]) -> Self {
        let home = TempDir::new().unwrap();
        for (name, text) in files {
            let path = home.path().join("saves").join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        let mut window = Self::start(Rc::new(home), Launch::Open(Vec::new()));
        let all = Listing::built_in().entries().count() + files.len();
        window.until(|window| window.app().owners.library.listing().entries().count() == all);
        window
    }

    pub fn steps(&mut self, steps: impl IntoIterator<Item = Direction>) -> &mut Self {
        steps
            .into_iter()
            .fold(self, |window, way| window.keys(["Up", "Right", "Down", "Left"][way as usize]))
    }

    /// What a click on that control puts on the system's clipboard.
    pub fn copied_by_click(&mut self, name: &str) -> String {
        self.harness.get_by_label(name).click();
        for _ in 0..100_000 {
            self.harness.step();
            if let Some(OutputCommand::CopyText(text)) =
                self.harness.output().platform_output.commands.first()
            {
                return text.clone();
            }
        }
        panic!("nothing was copied");
    }

    pub fn app(&self) -> &App {
        self.harness.state()
    }

    pub fn settings(&mut self) -> &mut Settings {
        &mut self.harness.state_mut().owners.settings
    }

    pub fn tab(&self) -> &Tab {
        self.app().owners.documents.tabs.active().unwrap()
    }

    pub fn live(&self) -> &LiveRound {
        self.app().owners.matches.live().unwrap()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn settle(&mut self) -> &mut Self {
        self.harness.run_steps(3);
        if self.app().owners.jobs.awaited().is_some() {
            self.until(|window| window.app().owners.jobs.awaited().is_none());
        }
        self
    }

    pub fn wait(&mut self, seconds: f32) -> &mut Self {
        self.harness.run_steps((seconds * 60.0) as usize);
        self
    }

    /// Runs frames until `is_so`, which may take other threads some time.
    #[track_caller]
    pub fn until(&mut self, is_so: impl Fn(&Self) -> bool) -> &mut Self {
        let limit = Instant::now() + Duration::from_secs(60);
        while !is_so(self) {
            assert!(Instant::now() < limit, "it never happened: {:#?}", self.harness.root());
            self.harness.step();
            std::thread::yield_now();
        }
        self.settle()
    }

    /// The same, with Enter whenever a lost round waits for it.
    #[track_caller]
    pub fn ride_until(&mut self, is_so: impl Fn(&Self) -> bool) -> &mut Self {
        let waits = |window: &Self| window.says("wins the round. Next round");
        while !is_so(self.until(|window| is_so(window) || waits(window))) {
            self.keys("Enter").until(|window| !waits(window));
        }
        self
    }

    /// Until no frame is asked for, now or later.
    #[track_caller]
    pub fn comes_to_rest(&mut self) -> &mut Self {
        let is_at_rest = |window: &Self| {
            window
                .harness
                .output()
                .viewport_output
                .values()
                .all(|it| it.repaint_delay == Duration::MAX)
        };
        self.wait(2.0).until(is_at_rest)
    }

    pub fn says(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    #[track_caller]
    pub fn until_it_says(&mut self, text: &str) -> &mut Self {
        self.until(|window| window.says(text))
    }

    #[track_caller]
    pub fn shows(&mut self, picture: &str) -> &mut Self {
        assert_eq!(self.tab().grid(), &grid(picture), "\n{}", self.tab().grid());
        self
    }

    pub fn send(&mut self, event: Event) -> &mut Self {
        self.harness.event(event);
        self.settle()
    }

    /// Presses keys such as `Ctrl+S Enter`, one after the other.
    pub fn keys(&mut self, keys: &str) -> &mut Self {
        for shortcut in keys.split_whitespace().map(parse_shortcut) {
            self.harness.key_press_modifiers(shortcut.modifiers, shortcut.logical_key);
            self.settle();
        }
        self
    }

    pub fn type_text(&mut self, text: &str) -> &mut Self {
        self.send(Event::Text(text.into()))
    }

    /// Runs a command through the palette.
    pub fn command(&mut self, name: &str) -> &mut Self {
        self.keys("Ctrl+Shift+P").type_text(name).keys("Enter")
    }

    /// Clicks the topmost control of that name, with the pointer.
    #[track_caller]
    pub fn click(&mut self, name: &str) -> &mut Self {
        use egui_kittest::kittest::NodeT;
        let control = self
            .harness
            .get_all_by_label(name)
            .rfind(|node| node.accesskit_node().role() != Role::Label);
        let point = control.unwrap().rect().center();
        self.button(point, PointerButton::Primary, true).button(
            point,
            PointerButton::Primary,
            false,
        );
        self.wait(0.4)
    }

    pub fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool) -> &mut Self {
        self.harness.event(Event::PointerMoved(pos));
        self.send(Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE })
    }

    pub fn point(&self, (x, y): (i32, i32)) -> Pos2 {
        self.app().views.editor.point_of(self.tab().id, Pos::new(x, y))
    }

    pub fn drag_with(
        &mut self,
        button: PointerButton,
        from: (i32, i32),
        to: (i32, i32),
    ) -> &mut Self {
        let (from, to) = (self.point(from), self.point(to));
        self.button(from, button, true).button(to, button, false)
    }

    pub fn drag(&mut self, from: (i32, i32), to: (i32, i32)) -> &mut Self {
        self.drag_with(PointerButton::Primary, from, to)
    }

    pub fn click_tile(&mut self, tile: (i32, i32)) -> &mut Self {
        self.drag(tile, tile)
    }

    /// One frame in which `events` all arrive, and what it asked of the window system.
    pub fn frame(&mut self, events: Vec<Event>) -> Vec<ViewportCommand> {
        self.harness.input_mut().events = events;
        self.harness.step();
        self.harness
            .output()
            .viewport_output
            .values()
            .flat_map(|output| output.commands.clone())
            .collect()
    }
}

/// A press of the key that is labelled `key` and lies where `physical` does on a US keyboard.
pub fn press(key: Key, physical: Key) -> Event {
    Event::Key {
        key,
        physical_key: Some(physical),
        pressed: true,
        repeat: false,
        modifiers: Modifiers::NONE,
    }
}
