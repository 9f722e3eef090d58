use egui::{Rect, Sense, Ui};

use super::tab_view::TabView;
use crate::editor::Tab;
use crate::ui::canvas::{Camera, Canvas, DrawOptions};
use crate::ui::widgets;

/// The whole board. Unless it is fitted, a click or a drag brings that place to the view's middle.
pub fn show(ui: &mut Ui, tab: &Tab, view: &mut TabView, options: DrawOptions, main: Rect) {
    let size = tab.grid().size();
    let (rect, response) =
        ui.allocate_exact_size(widgets::full_width(ui, 120.0), Sense::CLICK | Sense::DRAG);
    let canvas = Canvas::fitted(ui, rect, size);
    view.minimap_art.paint(&canvas, tab.grid(), options);
    if let Some(point) = response.interact_pointer_pos().filter(|_| view.moved.is_some()) {
        view.move_camera(|camera| Camera { centre: canvas.place(point), ..camera });
    }
    if let Some(camera) = view.camera() {
        canvas.frame_view_of(camera, main, size);
    }
    widgets::named(response, "Minimap");
}
