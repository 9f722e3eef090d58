//! Which input is a command, and which belongs to the control that has the keyboard.

use egui::{Context, Event, Key, Ui};

use super::canvas::is_focus_elsewhere;
use super::command::{Command, EditorCommand, Scope, command_for};
use super::theme::palette;
use super::widgets;

/// Where the focus was at the end of the last frame. egui forgets that as a frame begins.
#[derive(Clone, Copy, Default)]
pub struct Focus {
    pub is_typing: bool,
    pub is_in_a_menu: bool,
}

impl Focus {
    pub fn now(ctx: &Context) -> Self {
        Self { is_typing: ctx.text_edit_focused(), is_in_a_menu: ctx.any_popup_open() }
    }

    /// Draws a ring round the control that has the focus.
    pub fn paint_ring(ui: &Ui) {
        let ctx = ui.ctx();
        let focused = ctx
            .memory(|memory| memory.focused())
            .filter(|_| is_focus_elsewhere(ctx) && !ctx.text_edit_focused());
        if let Some(control) = focused.and_then(|id| ctx.read_response(id)) {
            let painter = ctx
                .layer_painter(control.layer_id)
                .with_clip_rect(control.interact_rect.expand(4.0));
            widgets::focus_ring(&painter, control.rect, palette(ui));
        }
    }

    pub fn command_for(self, ctx: &Context, event: &Event, scope: Scope) -> Option<Command> {
        let command = match event {
            _ if is_for_a_control(event) && is_focus_elsewhere(ctx) => return None,
            Event::Copy => EditorCommand::Copy.into(),
            Event::Cut => EditorCommand::Cut.into(),
            _ => command_for(event, scope)?,
        };
        // In a text field only the window's own shortcuts work, none of which types anything.
        (!self.is_typing || matches!(command, Command::App(_) | Command::Preference(_)))
            .then_some(command)
    }
}

fn is_for_a_control(event: &Event) -> bool {
    use Key::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Enter, Space};
    matches!(
        event,
        Event::Key { key: Enter | Space | ArrowUp | ArrowDown | ArrowLeft | ArrowRight, .. }
    )
}
