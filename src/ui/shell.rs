use std::collections::VecDeque;

use egui::{Button, Response, Ui, WidgetText};

use super::action::Action;
use super::command::{Command, State};
use super::dialogs::Dialog;
use super::notices::Notices;
use super::waiting::Waiting;
use super::widgets;
use crate::error::Result;
use crate::formats::{self, Format};
use crate::job::{Job, Wake};
use crate::model::{Board, Size};
use crate::storage::{Folders, Settings};

/// What every view is handed: the settings, and the ways to ask for something.
pub struct Shell {
    pub settings: Settings,
    pub folders: Folders,
    pub wake: Wake,
    pub notices: Notices,
    pub actions: VecDeque<Action>,
    /// Only the last one is shown.
    pub dialogs: Vec<Box<dyn Dialog>>,
    /// While there is such work, it is shown in place of the dialogs, and the actions wait.
    pub waiting: Option<Waiting>,
    /// Every command's state in this frame.
    pub states: Vec<(Command, State)>,
    /// A dialog, a menu or slow work has this frame's input, so that is not for the view.
    pub is_covered: bool,
}

impl Shell {
    pub fn new(settings: Settings, folders: Folders, wake: Wake) -> Self {
        Self {
            settings,
            folders,
            wake,
            notices: Notices::default(),
            actions: VecDeque::new(),
            dialogs: Vec::new(),
            waiting: None,
            states: Vec::new(),
            is_covered: false,
        }
    }

    pub fn emit(&mut self, action: impl Into<Action>) {
        self.actions.push_back(action.into());
    }

    pub fn ask(&mut self, dialog: impl Dialog + 'static) {
        self.dialogs.push(Box::new(dialog));
    }

    /// Does `work` on another thread. If it takes more than a moment, the user can cancel it.
    pub fn in_background(
        &mut self,
        title: impl Into<String>,
        work: impl FnOnce() -> Result<Action> + Send + 'static,
    ) {
        let job = Job::spawn(&self.wake, || work().unwrap_or_else(Action::Fail));
        match job.wait_briefly() {
            Some(action) => self.actions.push_front(action),
            None => (self.waiting, self.is_covered) = (Some(Waiting::new(title.into(), job)), true),
        }
    }

    /// Does `work` on a board of `size`: in the background if that is large.
    pub fn work_on(
        &mut self,
        size: Size,
        title: &str,
        work: impl FnOnce() -> Result<Action> + Send + 'static,
    ) {
        if size.is_large() {
            self.in_background(title, work);
        } else {
            self.actions.push_front(work().unwrap_or_else(Action::Fail));
        }
    }

    /// Lets the action of work that has ended come next.
    pub fn collect_work(&mut self) {
        if let Some(action) = self.waiting.as_ref().and_then(|waiting| waiting.job.poll()) {
            self.waiting = None;
            self.actions.push_front(action);
        }
    }

    pub fn next_action(&mut self) -> Option<Action> {
        if self.waiting.is_some() { None } else { self.actions.pop_front() }
    }

    pub fn copy_as_text(&mut self, board: Board, format: Format) {
        self.work_on(board.grid.size(), "Copying", move || {
            formats::to_text(&board, format).map(Action::CopyText)
        });
    }

    pub fn state(&self, command: impl Into<Command>) -> State {
        let command = command.into();
        let known = self.states.iter().find(|(known, _)| *known == command);
        known.map(|&(_, state)| state).unwrap_or_default()
    }

    /// A button of any look that runs `command`, named and explained by the command table.
    pub fn control(
        &mut self,
        ui: &mut Ui,
        command: impl Into<Command>,
        button: Button,
    ) -> Response {
        let command = command.into();
        let (spec, state) = (command.spec(), self.state(command));
        let response = widgets::named(ui.add_enabled(state.is_enabled, button), spec.name());
        if response.clicked() {
            self.emit(command);
        }
        let explain = |ui: &mut Ui| {
            ui.label(spec.tooltip(ui.ctx()));
        };
        response.on_hover_ui(explain).on_disabled_hover_ui(explain)
    }

    /// With its icon and its label.
    pub fn button(&mut self, ui: &mut Ui, command: impl Into<Command>) -> Response {
        let command = command.into();
        self.control(ui, command, Button::new(command.spec().caption()))
    }

    /// Lit while its command is on.
    pub fn toggle(
        &mut self,
        ui: &mut Ui,
        command: impl Into<Command>,
        text: impl Into<WidgetText>,
    ) {
        let command = command.into();
        self.control(ui, command, Button::selectable(self.state(command).is_on, text.into()));
    }

    /// With its icon alone.
    pub fn icon_button(&mut self, ui: &mut Ui, command: impl Into<Command>) {
        let command = command.into();
        let button = widgets::icon(command.spec().icon).selected(self.state(command).is_on);
        self.control(ui, command, button);
    }

    /// As wide as its panel, with its shortcut.
    pub fn wide_button(&mut self, ui: &mut Ui, command: impl Into<Command>) {
        let spec = command.into().spec();
        let button = Button::new(spec.caption()).shortcut_text(spec.shortcut(ui.ctx()));
        self.control(ui, spec.command, button.min_size(widgets::full_width(ui, 28.0)));
    }
}
