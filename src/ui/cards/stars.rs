use std::f32::consts::TAU;

use egui::{Painter, Pos2, Sense, Shape, Ui, Vec2, WidgetInfo, WidgetType, vec2};

use crate::palette::Palette;
use crate::storage::MOST_STARS;
use crate::ui::theme::palette;

/// A row of stars that are `size` high, of which the first `lit` are filled.
pub fn show(ui: &mut Ui, lit: usize, size: f32) {
    let (rect, response) =
        ui.allocate_exact_size(vec2(1.15 * MOST_STARS as f32, 1.0) * size, Sense::hover());
    response.widget_info(|| {
        WidgetInfo::labeled(WidgetType::Label, true, format!("{lit} of {MOST_STARS} stars"))
    });
    for index in 0..MOST_STARS {
        let centre = rect.left_center() + vec2(1.15 * size * (index as f32 + 0.5), 0.0);
        paint(ui.painter(), centre, 0.52 * size, index < lit, palette(ui));
    }
}

pub fn paint(painter: &Painter, centre: Pos2, radius: f32, is_lit: bool, palette: &Palette) {
    let corner = |index: usize| {
        let reach = if index.is_multiple_of(2) { radius } else { 0.48 * radius };
        centre + reach * Vec2::angled(TAU * (index as f32 / 10.0 - 0.25))
    };
    let colour = if is_lit { palette.warning.solid() } else { palette.faint_text.faded(0.6) };
    // egui fills only convex shapes: here five kites, each from a tip to the notch across from it.
    for tip in (0..10).step_by(2).filter(|_| is_lit) {
        let points = vec![corner(tip), corner(tip + 1), corner(tip + 5), corner(tip + 9)];
        painter.add(Shape::convex_polygon(points, colour, egui::Stroke::NONE));
    }
    painter
        .add(Shape::closed_line((0..10).map(corner).collect(), ((0.07 * radius).max(1.0), colour)));
}
