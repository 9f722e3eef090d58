//! The app: the order of a frame, and the state that the views share.

mod commands;
mod editing;
mod input;
mod opening;
mod perform;
mod saving;
mod upkeep;

use std::sync::Arc;

use egui::{Context, RawInput, Ui};

use self::upkeep::Upkeep;
use super::action::{Action, View};
use super::command::{self, Scope};
use super::dialogs::Flow;
use super::editor::EditorView;
use super::explore::ExploreView;
use super::fonts::Fonts;
use super::library::LibraryView;
use super::shell::Shell;
use super::trickle::{Appetite, Trickle};
use super::tron::TronView;
use super::{Launch, dialogs, menu_bar, theme};
use crate::job::Wake;
use crate::storage::{Folders, Settings};

pub struct App {
    ctx: Context,
    pub(super) shell: Shell,
    pub(super) view: View,
    pub(super) library: LibraryView,
    pub(super) editor: EditorView,
    pub(super) explore: Option<ExploreView>,
    pub(super) tron: TronView,
    upkeep: Upkeep,
    fonts: Fonts,
    trickle: Trickle,
    /// egui forgets these two as a frame begins, so they are kept from the end of the last.
    was_typing: bool,
    was_menu_open: bool,
    may_close: bool,
}

impl App {
    pub fn new(ctx: &Context, folders: Folders, settings: Settings, launch: Launch) -> Self {
        theme::install(ctx);
        theme::follow(ctx, &settings);
        let waker = ctx.clone();
        let wake: Wake = Arc::new(move || waker.request_repaint());
        let mut shell = Shell::new(settings, folders, wake);
        let mut app = Self {
            ctx: ctx.clone(),
            view: View::Library,
            library: LibraryView::new(),
            editor: EditorView::default(),
            explore: None,
            tron: TronView::new(),
            upkeep: Upkeep::start(&mut shell),
            fonts: Fonts::install(ctx),
            trickle: Trickle::default(),
            was_typing: false,
            was_menu_open: false,
            may_close: false,
            shell,
        };
        match launch {
            Launch::Library => {}
            Launch::Open(path, hints) => app.shell.emit(Action::Open(path, hints)),
            Launch::Play(request) => {
                app.tron.take_request(*request, &mut app.shell.settings);
                app.view = View::Tron;
            }
        }
        app
    }

    pub fn warn(&mut self, text: String) {
        self.shell.notices.warn(text);
    }

    fn scope(&self) -> Scope {
        match self.view {
            View::Library => Scope::Anywhere,
            View::Editor => Scope::Editor,
            View::Explore => Scope::Explore,
            View::Tron => self.tron.scope(),
        }
    }

    fn perform_all(&mut self) {
        while let Some(action) = self.shell.next_action() {
            if let Err(error) = self.perform(action) {
                self.shell.notices.fail(error);
            }
            self.ctx.request_repaint();
        }
    }

    /// Returns whether a dialog has been uncovered.
    fn show_dialog(&mut self) -> bool {
        let Some(waiting) = &mut self.shell.waiting else {
            return dialogs::show_top(&self.ctx, &mut self.shell);
        };
        if waiting.show(&self.ctx) == Flow::Close {
            self.shell.waiting = None;
            self.trickle.forget_what_was_typed();
            self.ctx.request_repaint();
        }
        false
    }

    fn show_view(&mut self, ui: &mut Ui) {
        let shell = &mut self.shell;
        match (self.view, &mut self.explore) {
            (View::Editor, _) => self.editor.show(ui, shell),
            (View::Explore, Some(explore)) => explore.show(ui, shell),
            (View::Tron, _) => self.tron.show(ui, shell, self.library.entries()),
            (View::Library | View::Explore, _) => self.library.show(ui, shell),
        }
    }
}

impl eframe::App for App {
    fn raw_input_hook(&mut self, ctx: &Context, input: &mut RawInput) {
        let appetite = match &self.shell.waiting {
            Some(waiting) if waiting.is_shown() => Appetite::Cancelling,
            Some(_) => Appetite::Nothing,
            None if self.tron.is_under_way() => Appetite::Steering,
            None => Appetite::OneAtATime,
        };
        self.trickle.filter(ctx, input, appetite);
    }

    /// Unlike `ui`, this also runs while the window is minimised.
    fn logic(&mut self, _: &Context, _: &mut eframe::Frame) {
        self.guard_closing();
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let ctx = &self.ctx.clone();
        let dialogs_before = self.shell.dialogs.len();
        self.shell.is_covered =
            dialogs_before > 0 || self.was_menu_open || self.shell.waiting.is_some();
        self.shell.collect_work();
        self.read_input();
        self.perform_all();

        let here = self.scope();
        self.shell.states = command::specs()
            .map(|(scope, spec)| (spec.command, self.state(spec.command, scope.includes(here))))
            .collect();
        let is_dialog_new = self.show_dialog();
        menu_bar::show(ui, &mut self.shell);
        self.show_view(ui);
        self.shell.notices.show(ctx);
        self.perform_all();

        self.keep_up();
        if is_dialog_new || self.shell.dialogs.len() > dialogs_before {
            self.trickle.wait_for_dialog();
            ctx.request_repaint();
        }
        theme::follow(ctx, &self.shell.settings);
        self.fonts.cover_the_screen(ctx, &self.shell.wake);
        (self.was_typing, self.was_menu_open) = (ctx.text_edit_focused(), ctx.any_popup_open());
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.upkeep.store_settings(&mut self.shell);
    }
}
