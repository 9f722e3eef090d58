//! What the window does unasked: recovery copies, following the disk, and remembering settings.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::PathBuf;
use std::time::Duration;

use egui::{Context, Event, ViewportCommand};

use super::App;
use super::opening::file_name;
use crate::storage::{FolderWatch, Orphans, Recovered, Recovery, Settings, Stamp, WindowPlace};
use crate::ui::action::{Action, View};
use crate::ui::dialogs::{Question, RecoveryOffer};
use crate::ui::shell::Shell;

/// Other programs write a file in several steps, and should be done before it is read.
const DISK_SETTLES: f64 = 0.2;
const SETTINGS_SETTLE: f64 = 0.5;

pub struct Upkeep {
    recovery: Recovery,
    watch: FolderWatch,
    watched: BTreeSet<PathBuf>,
    look_at_disk: Alarm,
    /// For each tab, the outside change that has been dealt with.
    noticed: HashMap<u64, Stamp>,
    /// `None` until they have been stored in this run.
    stored_settings: Option<Settings>,
    store_settings: Alarm,
    title: String,
}

/// A time to wake at, in egui's seconds.
#[derive(Default)]
struct Alarm(Option<f64>);

impl Alarm {
    fn set(&mut self, ctx: &Context, delay: f64) {
        self.0.get_or_insert(ctx.input(|input| input.time) + delay);
    }

    fn rings(&mut self, ctx: &Context) -> bool {
        let now = ctx.input(|input| input.time);
        let has_rung = self.0.take_if(|due| *due <= now).is_some();
        if let Some(due) = self.0 {
            ctx.request_repaint_after(Duration::from_secs_f64(due - now));
        }
        has_rung
    }
}

impl Upkeep {
    pub fn start(shell: &mut Shell) -> Self {
        shell.settings.remember_folder(&shell.folders.saves);
        let mut orphans = Orphans::claim(&shell.folders.recovery);
        for failure in orphans.failures.drain(..) {
            shell.notices.warn(format!("Unsaved work could not be recovered: {failure}"));
        }
        if !orphans.work.is_empty() {
            shell.ask(RecoveryOffer(orphans));
        }
        Self {
            recovery: Recovery::start(&shell.folders.recovery, shell.wake.clone()),
            watch: FolderWatch::new(shell.wake.clone()),
            watched: BTreeSet::new(),
            look_at_disk: Alarm(Some(0.0)),
            noticed: HashMap::new(),
            stored_settings: None,
            store_settings: Alarm(Some(0.0)),
            title: String::new(),
        }
    }

    pub fn look_now(&mut self) {
        self.look_at_disk = Alarm(Some(0.0));
    }

    /// Returns whether the recovery files now hold exactly `work`.
    pub fn secure(&mut self, work: BTreeMap<u64, Recovered>) -> bool {
        self.recovery.keep(work);
        self.recovery.flush()
    }

    pub fn store_settings(&mut self, shell: &mut Shell) {
        if self.stored_settings.as_ref() != Some(&shell.settings) {
            if let Err(error) = shell.settings.save(&shell.folders.settings_file) {
                shell.notices.warn(format!("The settings will not be remembered: {error}"));
            }
            self.stored_settings = Some(shell.settings.clone());
        }
    }
}

impl App {
    pub(super) fn keep_up(&mut self) {
        let (ctx, upkeep) = (&self.ctx.clone(), &mut self.upkeep);
        upkeep.recovery.keep(self.editor.workspace.unsaved_work());
        if let Some(failure) = upkeep.recovery.failure() {
            self.shell.notices.warn(format!("Unsaved work is not being backed up: {failure}"));
        }

        self.shell.settings.window = window_place(ctx, self.shell.settings.window);
        if upkeep.stored_settings.as_ref() != Some(&self.shell.settings) {
            upkeep.store_settings.set(ctx, SETTINGS_SETTLE);
        }
        if upkeep.store_settings.rings(ctx) {
            upkeep.store_settings(&mut self.shell);
        }
        self.follow_the_disk(ctx);

        let title = self.window_title();
        if title != self.upkeep.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.upkeep.title = title;
        }
    }

    pub(in crate::ui) fn window_title(&self) -> String {
        let document = self.editor.workspace.active().map(|tab| &tab.document);
        let name = match (self.view, &self.explore, document) {
            (View::Tron, ..) => self.tron.venue().title.clone(),
            (View::Explore, Some(explore), _) => explore.venue.title.clone(),
            (View::Editor, _, Some(document)) => document.title(),
            _ => return "Gridlight".into(),
        };
        let is_unsaved =
            document.is_some_and(|document| document.is_modified() && document.title() == name);
        format!(
            "{}{} - Gridlight",
            crate::formats::printable(&name),
            if is_unsaved { " •" } else { "" }
        )
    }

    fn follow_the_disk(&mut self, ctx: &Context) {
        let mut library_folders = self.shell.settings.saves_folders.clone();
        library_folders.push(self.shell.folders.data.clone());
        let open_files = self.editor.workspace.tabs().iter().filter_map(|tab| tab.document.file());
        let folders_of_files = open_files.filter_map(|(file, _)| file.parent().map(PathBuf::from));
        let wanted: BTreeSet<PathBuf> = folders_of_files.chain(library_folders.clone()).collect();

        let upkeep = &mut self.upkeep;
        let has_come_back = ctx.input(|input| input.events.contains(&Event::WindowFocused(true)));
        if upkeep.watch.take_change() || has_come_back {
            upkeep.look_at_disk.set(ctx, DISK_SETTLES);
        }
        // Work in the background may be about to replace a tab, or its file.
        let is_due = self.shell.waiting.is_none() && upkeep.look_at_disk.rings(ctx);
        if is_due || wanted != upkeep.watched {
            upkeep.watch.follow(&wanted);
            upkeep.watched = wanted;
        }
        if is_due {
            self.library.mark_stale();
            self.notice_missing_files();
            self.notice_outside_changes();
        }
        self.library.keep_current(library_folders, &self.shell.wake);
    }

    fn notice_missing_files(&mut self) {
        for document in self.editor.workspace.documents_mut() {
            if let Some((path, _)) =
                document.file().filter(|(path, _)| !document.is_modified() && !path.exists())
            {
                self.shell
                    .notices
                    .warn(format!("{} is gone, so its open board is now unsaved", file_name(path)));
                document.mark_unsaved();
                self.ctx.request_repaint();
            }
        }
    }

    fn notice_outside_changes(&mut self) {
        for tab in self.editor.workspace.tabs() {
            let (Some(stamp), Some((path, _))) =
                (tab.document.outside_change(), tab.document.file())
            else {
                continue;
            };
            if self.upkeep.noticed.insert(tab.id, stamp) == Some(stamp) {
                continue;
            }
            if tab.document.is_modified() || tab.drag_extent().is_some() {
                let text = format!(
                    "Something else has written to {}, and you have unsaved changes to it.",
                    file_name(path)
                );
                self.shell.ask(
                    Question::new("The file has changed", text)
                        .or("Keep my changes", Action::KeepMine(tab.id, stamp))
                        .or("Load the file", Action::Reload(tab.id)),
                );
            } else {
                self.shell.emit(Action::Reload(tab.id));
                self.ctx.request_repaint();
            }
        }
    }
}

/// While the window is maximised, the size to go back to stays as it was.
fn window_place(ctx: &Context, known: Option<WindowPlace>) -> Option<WindowPlace> {
    let (zoom, size) = (ctx.zoom_factor(), ctx.viewport_rect().size());
    ctx.input(|input| match input.viewport() {
        window if window.fullscreen == Some(true) || window.minimized == Some(true) => known,
        window if window.maximized == Some(true) => {
            known.map(|place| WindowPlace { maximised: true, ..place })
        }
        window => Some(WindowPlace {
            size: (size * zoom).round().max(egui::Vec2::splat(1.0)).into(),
            position: window.outer_rect.map(|outer| (outer.min * zoom).round().into()),
            maximised: false,
        }),
    })
}
