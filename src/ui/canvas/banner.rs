//! Words on top of a board.

use egui::{Align2, Color32, FontId, Pos2, Rect, StrokeKind, Vec2, pos2, vec2};

use super::Canvas;
use crate::palette::Rgb;

/// A result or a state, in the half of the view that leaves `keep_clear` to be seen.
pub fn paint_banner(canvas: &Canvas, headline: &str, advice: &str, colour: Rgb, keep_clear: Vec2) {
    let room = canvas.rect.width() - 80.0;
    let headline =
        canvas.painter.layout(headline.into(), FontId::proportional(28.0), colour.solid(), room);
    let advice = canvas.painter.layout(
        advice.into(),
        FontId::proportional(14.0),
        canvas.palette.text.solid(),
        room,
    );
    let height = if canvas.point(keep_clear).y > canvas.rect.center().y { 0.22 } else { 0.78 };
    let size =
        vec2(headline.size().x.max(advice.size().x), headline.size().y + 4.0 + advice.size().y);
    let rect = Rect::from_center_size(canvas.rect.lerp_inside(vec2(0.5, height)), size);
    let (fill, border) = (canvas.palette.panel.faded(0.93), (1.5, colour.faded(0.8)));
    canvas.painter.rect(rect.expand2(vec2(26.0, 14.0)), 12, fill, border, StrokeKind::Inside);
    for (text, top) in [(headline, rect.top()), (advice.clone(), rect.bottom() - advice.size().y)] {
        canvas.painter.galley(
            pos2(rect.center().x - text.size().x / 2.0, top),
            text,
            Color32::PLACEHOLDER,
        );
    }
}

/// A small tag whose middle is at `centre`, or as near as keeps it in view.
pub fn paint_tag(canvas: &Canvas, centre: Pos2, text: &str, colour: Rgb) {
    let text =
        canvas.painter.layout(text.into(), FontId::proportional(13.0), colour.solid(), 200.0);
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
}
