//! From the keyboard, the clipboard and the desktop to actions.

use egui::{Event, Key};

use super::App;
use crate::formats::Hints;
use crate::ui::action::{Action, View};
use crate::ui::canvas::is_focus_elsewhere;
use crate::ui::command::{Command, EditorCommand, command_for};

impl App {
    pub(super) fn read_input(&mut self) {
        let ctx = self.ctx.clone();
        for file in ctx.input(|input| input.raw.dropped_files.clone()) {
            self.shell.emit(Action::Open(file.path().to_owned(), Hints::default()));
        }
        if self.shell.is_covered || self.view != View::Editor {
            self.editor.look_away(&ctx, &mut self.shell);
        }
        let mut events = ctx.input_mut(|input| std::mem::take(&mut input.events));
        if self.shell.is_covered || events.contains(&Event::WindowFocused(false)) {
            self.tron.pause();
        }
        if !self.shell.is_covered {
            let is_focus_elsewhere = is_focus_elsewhere(&ctx);
            events.retain(|event| !self.take(event, is_focus_elsewhere));
        }
        ctx.input_mut(|input| input.events = events);
    }

    /// Returns whether `event` was used, so that no widget acts on it too.
    fn take(&mut self, event: &Event, is_focus_elsewhere: bool) -> bool {
        let was_steering = match (self.view, &mut self.explore) {
            _ if self.was_typing => false,
            (View::Tron, _) => self.tron.take_key(event, &mut self.shell),
            (View::Explore, Some(explore)) => explore.take_key(event, &self.shell.settings),
            _ => false,
        };
        if was_steering {
            return true;
        }
        let command = match event {
            _ if self.was_typing && !matches!(event, Event::Key { .. }) => None,
            _ if is_focus_elsewhere && is_for_a_control(event) => None,
            Event::Copy => Some(EditorCommand::Copy.into()),
            Event::Cut => Some(EditorCommand::Cut.into()),
            Event::Paste(text) if self.view == View::Editor => {
                self.shell.emit(Action::Paste(text.clone()));
                return true;
            }
            _ => command_for(event, self.scope()),
        };
        // In a text field only the window's own shortcuts work, none of which types anything.
        let is_ours = |command: &Command| !self.was_typing || matches!(command, Command::App(_));
        let Some(command) = command.filter(is_ours) else { return false };
        self.shell.emit(command);
        true
    }
}

fn is_for_a_control(event: &Event) -> bool {
    use Key::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Enter, Space};
    matches!(
        event,
        Event::Key { key: Enter | Space | ArrowUp | ArrowDown | ArrowLeft | ArrowRight, .. }
    )
}
