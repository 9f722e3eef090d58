//! Working the menus with the arrows. egui opens a menu only for a click, and its focus would
//! wander to whatever lies under one.

use egui::containers::menu::{MenuState, SubMenu};
use egui::{Context, FocusDirection, Id, Key, Modifiers, Popup, Response, Ui};

/// An entry of a menu that can be chosen.
pub struct MenuEntry {
    pub response: Response,
    /// For a submenu, whether it is open.
    pub is_open: Option<bool>,
}

/// Whether the open menu was opened by a key, and the pointer has not moved since.
fn is_by_keyboard(ctx: &Context) -> bool {
    ctx.data(|data| data.get_temp(Id::new("menu keys"))).unwrap_or(false)
}

fn set_by_keyboard(ctx: &Context, is_so: bool) {
    ctx.data_mut(|data| data.insert_temp(Id::new("menu keys"), is_so));
}

fn take(ctx: &Context, modifiers: Modifiers, key: Key) -> bool {
    let is_pressed = ctx.input_mut(|input| input.consume_key(modifiers, key));
    if is_pressed {
        ctx.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        ctx.request_repaint();
    }
    is_pressed
}

/// Handles the menu bar's keys: F10 opens the first menu, and Alt with an initial opens that menu.
/// Call it after the menus have been shown.
pub fn follow_in_bar(ctx: &Context, menus: &[(&str, Response)]) {
    let popup = |index: usize| Popup::default_response_id(&menus[index % menus.len()].1);
    let open = (0..menus.len()).find(|&index| Popup::is_id_open(ctx, popup(index)));
    let is_called = |(name, _): &(&str, _)| {
        Key::from_name(&name[..1]).is_some_and(|key| take(ctx, Modifiers::ALT, key))
    };
    let wanted = match open {
        _ if let Some(index) = menus.iter().position(is_called) => Some(index),
        None => take(ctx, Modifiers::NONE, Key::F10).then_some(0),
        Some(index) if take(ctx, Modifiers::NONE, Key::ArrowRight) => Some(index + 1),
        Some(index) => {
            take(ctx, Modifiers::NONE, Key::ArrowLeft).then_some(index + menus.len() - 1)
        }
    };
    if let Some(index) = wanted {
        Popup::open_id(ctx, popup(index));
        set_by_keyboard(ctx, true);
    } else if open.is_none() || ctx.input(|input| input.pointer.delta() != egui::Vec2::ZERO) {
        set_by_keyboard(ctx, false);
    }
}

/// Handles the arrow keys in an open menu. Call it after the entries have been shown.
pub fn follow_in_menu(ui: &Ui, entries: &[MenuEntry]) {
    let (ctx, count) = (ui.ctx(), entries.len());
    let pressed = |key| take(ctx, Modifiers::NONE, key);
    let open_submenu = |id: Option<Id>| MenuState::from_ui(ui, |state, _| state.open_item = id);
    if let Some(parent) = entries.iter().find(|entry| entry.is_open == Some(true)) {
        if pressed(Key::ArrowLeft) {
            open_submenu(None);
            parent.response.request_focus();
        }
        return;
    }
    // `Response::has_focus` is false in a background window, which would then repaint for ever.
    let has_focus = |entry: &MenuEntry| ctx.memory(|memory| memory.has_focus(entry.response.id));
    let next = match entries.iter().position(has_focus) {
        None if is_by_keyboard(ctx) || pressed(Key::ArrowDown) => 0,
        Some(here) if pressed(Key::ArrowDown) => (here + 1) % count,
        Some(here) if pressed(Key::ArrowUp) => (here + count - 1) % count,
        Some(here) if entries[here].is_open.is_some() && pressed(Key::ArrowRight) => {
            set_by_keyboard(ctx, true);
            let submenu = SubMenu::id_from_widget_id(entries[here].response.id);
            MenuState::mark_shown(ctx, submenu);
            return open_submenu(Some(submenu));
        }
        _ => return,
    };
    if let Some(entry) = entries.get(next) {
        entry.response.request_focus();
        ctx.request_repaint();
    }
}
