//! Words on top of a board.

use std::sync::Arc;

use egui::{Align2, Color32, FontId, Galley, Pos2, Rect, StrokeKind, pos2, vec2};

use super::Canvas;
use crate::palette::Rgb;
use crate::ui::type_scale::{BODY, SMALL, TITLE, display_font};

/// The distance in points at which a banner is far enough from a place that must stay visible.
const AMPLE: f32 = 80.0;

/// Paints a headline with advice below it, at the height that is farthest from all of `keep_clear`.
pub fn paint_banner(
    canvas: &Canvas,
    headline: &str,
    advice: &str,
    colour: Rgb,
    keep_clear: &[Pos2],
) {
    let room = canvas.rect.width() - 80.0;
    let headline =
        canvas.painter.layout(headline.into(), display_font(TITLE), colour.solid(), room);
    let advice = canvas.painter.layout(
        advice.into(),
        FontId::proportional(BODY),
        canvas.palette.text.solid(),
        room,
    );
    let size =
        vec2(headline.size().x.max(advice.size().x), headline.size().y + 4.0 + advice.size().y);
    let places = [0.11, 0.89, 0.78, 0.22]
        .map(|height| Rect::from_center_size(canvas.rect.lerp_inside(vec2(0.5, height)), size));
    let clearance = |rect: &Rect| {
        keep_clear.iter().map(|&point| rect.distance_to_pos(point)).fold(AMPLE, f32::min)
    };
    let rect = places
        .into_iter()
        .max_by(|a, b| clearance(a).total_cmp(&clearance(b)))
        .unwrap_or(places[0]);
    let fill = canvas.palette.panel.faded(0.93);
    let border = (1.5, colour.faded(0.8));
    canvas.painter.rect(rect.expand2(vec2(26.0, 14.0)), 12, fill, border, StrokeKind::Inside);
    for (text, top) in [(headline, rect.top()), (advice.clone(), rect.bottom() - advice.size().y)] {
        canvas.painter.galley(
            pos2(rect.center().x - text.size().x / 2.0, top),
            text,
            Color32::PLACEHOLDER,
        );
    }
}

/// Paints a small label at `centre`, or as near as keeps it in view. Returns its rectangle.
pub fn paint_tag(canvas: &Canvas, centre: Pos2, text: &str, colour: Rgb) -> Rect {
    let text = tag_text(canvas, text, colour);
    let size = text.size() + vec2(14.0, 8.0);
    let rect = Rect::from_center_size(
        canvas.rect.shrink2((size / 2.0).min(canvas.rect.size() / 2.0)).clamp(centre),
        size,
    );
    canvas.painter.rect(
        rect,
        6,
        canvas.palette.panel.faded(0.92),
        (1.0, colour.faded(0.7)),
        StrokeKind::Inside,
    );
    canvas.painter.galley(
        Align2::CENTER_CENTER.anchor_size(rect.center(), text.size()).min,
        text,
        Color32::PLACEHOLDER,
    );
    rect
}

/// Paints a tag with its lower edge at `foot`, however many lines it has.
pub fn paint_tag_above(canvas: &Canvas, foot: Pos2, text: &str, colour: Rgb) {
    let height = tag_text(canvas, text, colour).size().y;
    paint_tag(canvas, foot - vec2(0.0, height / 2.0 + 4.0), text, colour);
}

fn tag_text(canvas: &Canvas, text: &str, colour: Rgb) -> Arc<Galley> {
    canvas.painter.layout(text.into(), FontId::proportional(SMALL), colour.solid(), 200.0)
}
