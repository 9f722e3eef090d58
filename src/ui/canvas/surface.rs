use egui::accesskit::{Live, Role};
use egui::{EventFilter, Response, Sense, Ui, WidgetInfo, WidgetType};

use crate::ui::controls::Controls;

/// Allocates the remaining space for a board. The board has the focus whenever no control does, so
/// that it gets the arrow keys and a screen reader says `description`.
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

/// Whether a button or a field has the focus, and so gets Enter, Space and the arrows.
pub fn is_focus_elsewhere(ctx: &egui::Context) -> bool {
    ctx.memory(|memory| memory.focused()).is_some_and(|id| id != egui::Id::new(SURFACE))
}
