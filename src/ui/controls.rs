use std::collections::VecDeque;

use egui::{Button, Response, Ui, WidgetText};

use super::command::{Command, EditorCommand, State};
use super::request::Request;
use super::widgets;
use crate::documents;
use crate::editor::{Edit, TabId};
use crate::storage::Settings;

/// Makes a frame's buttons. It holds each command's state, and collects the requests made.
#[derive(Default)]
pub struct Controls {
    pub states: Vec<(Command, State)>,
    pub requests: VecDeque<Request>,
    /// A dialog, a menu or slow work has this frame's input, so the view must ignore it.
    pub is_covered: bool,
}

impl Controls {
    /// Requests a change to `new` if widgets have edited that copy of the settings.
    pub fn change_settings(&mut self, old: &Settings, new: Settings) {
        if new != *old {
            self.requests.push_front(Request::ChangeSettings(Box::new(new)));
        }
    }

    pub fn request(&mut self, request: impl Into<Request>) {
        self.requests.push_back(request.into());
    }

    pub fn edit(&mut self, tab: TabId, edit: impl Into<Edit>) {
        self.request(documents::DocumentRequest::Edit(tab, edit.into()));
    }

    pub fn state(&self, command: impl Into<Command>) -> State {
        let command = command.into();
        let known = self.states.iter().find(|(known, _)| *known == command);
        known.map(|&(_, state)| state).unwrap_or_default()
    }

    /// A button of any look that runs `command`, named and explained by the command table.
    pub fn custom(&mut self, ui: &mut Ui, command: impl Into<Command>, button: Button) -> Response {
        self.explained(ui, command.into(), button, "")
    }

    /// Like `custom`, with `more` added to the tooltip.
    pub fn explained(
        &mut self,
        ui: &mut Ui,
        command: Command,
        button: Button,
        more: &str,
    ) -> Response {
        let (spec, state) = (command.spec(), self.state(command));
        let response = widgets::named(ui.add_enabled(state.is_enabled, button), spec.name());
        if response.clicked() {
            self.request(command);
        }
        let explain = |ui: &mut Ui| {
            ui.label(spec.tooltip(ui.ctx()));
            if !more.is_empty() {
                ui.weak(more);
            }
        };
        response.on_hover_ui(explain).on_disabled_hover_ui(explain)
    }

    /// A button with the command's icon and label.
    pub fn button(&mut self, ui: &mut Ui, command: impl Into<Command>) -> Response {
        let command = command.into();
        self.custom(ui, command, Button::new(command.spec().caption()))
    }

    /// A button that is lit while its command is on.
    pub fn toggle(
        &mut self,
        ui: &mut Ui,
        command: impl Into<Command>,
        text: impl Into<WidgetText>,
    ) {
        let command = command.into();
        self.custom(ui, command, Button::selectable(self.state(command).is_on, text.into()));
    }

    /// A button with only the command's icon.
    pub fn icon_button(&mut self, ui: &mut Ui, command: impl Into<Command>) {
        let command = command.into();
        // Only switches get a `selected` state: a screen reader calls any button with one a switch.
        let button = widgets::icon(command.spec().icon);
        let is_a_switch = self.state(command).is_on
            || matches!(
                command,
                Command::Tool(_)
                    | Command::Preference(_)
                    | Command::Editor(EditorCommand::Switch(_) | EditorCommand::Mirror(_))
            );
        self.custom(
            ui,
            command,
            if is_a_switch { button.selected(self.state(command).is_on) } else { button },
        );
    }

    /// A button as wide as its panel, which shows the command's shortcut.
    pub fn wide_button(&mut self, ui: &mut Ui, command: impl Into<Command>) {
        let spec = command.into().spec();
        let button = Button::new(spec.caption()).shortcut_text(spec.shortcut(ui.ctx()));
        self.custom(ui, spec.command, button.min_size(widgets::full_width(ui, 28.0)));
    }
}
