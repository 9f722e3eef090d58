//! The name "Gridlight" as a logo, framed by the trails of two riders.

use egui::{Sense, Ui, WidgetInfo, WidgetType, pos2, vec2};

use super::theme::palette;
use super::type_scale::display_font;
use crate::model::Seat;

/// `size` is the font size of the letters.
pub fn show(ui: &mut Ui, size: f32) {
    let palette = palette(ui);
    let name =
        ui.painter().layout_no_wrap("GRIDLIGHT".into(), display_font(size), palette.text.solid());
    let (rect, response) =
        ui.allocate_exact_size(vec2(name.size().x + size, 2.0 * size), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, "Gridlight"));
    let (frame, painter) = (rect.shrink(0.2 * size), ui.painter());
    painter.galley(rect.center() - name.size() / 2.0, name, palette.text.solid());
    let trail = [
        pos2(frame.left(), frame.center().y + 0.3 * size),
        frame.left_top(),
        frame.lerp_inside(vec2(0.62, 0.0)),
    ];
    let opposite = trail.map(|point| frame.center() - (point - frame.center()));
    for (seat, trail) in [(Seat::FIRST, trail), (Seat::SECOND, opposite)] {
        let colour = palette.rider(seat);
        for (width, opacity) in [(0.26, 0.18), (0.1, 1.0)] {
            painter.line(trail.into(), (width * size, colour.faded(opacity)));
            painter.circle_filled(trail[2], (0.07 + width) * size, colour.faded(opacity));
        }
    }
}
