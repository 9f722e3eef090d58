use egui::accesskit::{Live, Role};
use egui::{EventFilter, Response, Sense, Ui, WidgetInfo, WidgetType};

use crate::ui::controls::Controls;

/// Takes all the room that is left for a board. It holds the keyboard whenever no control does,
/// so that the arrows stay with it and a screen reader says `description`.
pub fn surface(ui: &mut Ui, controls: &Controls, description: &str) -> Response {
    let id = egui::Id::new(SURFACE);
    let response = ui.interact(ui.available_rect_before_wrap(), id, Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, description));
    ui.ctx().accesskit_node_builder(id, |node| {
        node.set_role(Role::Canvas);
        node.set_live(Live::Polite);
    });
    ui.memory_mut(|memory| {
        if controls.is_covered {
            memory.surrender_focus(id);
        } else if memory.focused().is_none() {
            memory.request_focus(id);
        }
        let keys = EventFilter {
            horizontal_arrows: true,
            vertical_arrows: true,
            escape: true,
            tab: false,
        };
        memory.set_focus_lock_filter(id, keys);
    });
    response
}

const SURFACE: &str = "board surface";

/// Whether a button or a field has the keyboard, and so the use of Enter, Space and the arrows.
pub fn is_focus_elsewhere(ctx: &egui::Context) -> bool {
    ctx.memory(|memory| memory.focused()).is_some_and(|id| id != egui::Id::new(SURFACE))
}
