//! What stands on tiles: starts, Exits, named items and trails.

use egui::ecolor::HsvaGamma;
use egui::{Align2, Color32, FontId, Pos2, Rect, Stroke, StrokeKind, Vec2};
use egui_phosphor::regular as icons;

use super::{Canvas, DrawOptions, middle};
use crate::dice::Dice;
use crate::model::{Area, Grid, Item, Marks, Pos, Seat};
use crate::palette::Palette;

const SMALLEST_TEXT: f32 = 7.5;

/// The same for a name on every board and in every run.
pub fn item_colour(name: &str, palette: &Palette) -> Color32 {
    if let Some(seat) = Item::trail_owner(name) {
        return palette.rider(seat).solid();
    }
    let hash = name.bytes().fold(0, |hash, byte| Dice::new(hash ^ u64::from(byte)).bits());
    let (s, v) = if palette == Palette::dark() { (0.6, 1.0) } else { (0.75, 0.7) };
    HsvaGamma { h: (hash % 360) as f32 / 360.0, s, v, a: 1.0 }.into()
}

pub(super) fn paint_items(canvas: &Canvas, grid: &Grid, visible: Area, options: DrawOptions) {
    let shown = |pos| options.shown(grid.marks().get(pos).unwrap_or_default());
    let names_at = |pos| if shown(pos).contains(Marks::NAMED) { grid.names_at(pos) } else { &[] };
    let trail_at = |pos| names_at(pos).iter().find_map(|name| Item::trail_owner(name));
    let occupied = visible
        .positions()
        .filter(|&pos| shown(pos).intersects(Marks::EXIT | Marks::NAMED | Marks::STARTS));
    for pos in occupied {
        let marks = shown(pos);
        if let Some(seat) = trail_at(pos) {
            let joins = |&next: &Pos| {
                trail_at(next) == Some(seat) || shown(next).contains(Marks::start(seat))
            };
            paint_trail_tile(canvas, pos, seat, pos.neighbours().into_iter().filter(joins));
        }
        if marks.contains(Marks::EXIT) {
            paint_exit(canvas, pos);
        }
        if let Some(seat) = marks.starts().next() {
            paint_head(canvas, middle(pos), seat);
        }
        if let Some(name) = names_at(pos).iter().find(|name| Item::trail_owner(name).is_none()) {
            paint_named(canvas, pos, name, marks.intersects(Marks::EXIT | Marks::STARTS));
        }
    }
}

/// A rider or a start: a glowing disc with its number, at a place that is counted in tiles.
pub fn paint_head(canvas: &Canvas, place: Vec2, seat: Seat) {
    let (centre, colour) = (canvas.point(place), canvas.palette.rider(seat));
    let radius = marker_radius(canvas, 0.42);
    for (reach, opacity) in [(1.7, 0.07), (1.45, 0.1), (1.2, 0.18), (1.0, 1.0)] {
        canvas.painter.circle_filled(centre, reach * radius, colour.faded(opacity));
    }
    paint_text(
        canvas,
        centre,
        &seat.to_string(),
        FontId::monospace(1.35 * radius),
        canvas.palette.on_accent.solid(),
    );
}

/// A share of a tile, but never too small to see.
fn marker_radius(canvas: &Canvas, share: f32) -> f32 {
    let is_miniature = canvas.rect.width() < 260.0;
    (share * canvas.tile).max(if is_miniature { 2.5 } else { 6.5 })
}

pub fn paint_exit(canvas: &Canvas, pos: Pos) {
    let (side, colour) = (2.0 * marker_radius(canvas, 0.46), canvas.palette.exit);
    let rect = Rect::from_center_size(canvas.point(middle(pos)), Vec2::splat(side));
    let stroke = Stroke::new((canvas.tile / 14.0).max(1.0), colour.solid());
    canvas.painter.rect(rect, 0.16 * canvas.tile, colour.faded(0.22), stroke, StrokeKind::Inside);
    paint_text(
        canvas,
        rect.center(),
        icons::FLAG_CHECKERED,
        FontId::proportional(0.65 * side),
        colour.solid(),
    );
}

/// On a tile that it shares, it is a badge in the corner.
pub fn paint_named(canvas: &Canvas, pos: Pos, name: &str, is_badge: bool) {
    let (side, shift) = if is_badge { (0.42, 0.29) } else { (0.66, 0.0) };
    let centre = canvas.point(middle(pos) + Vec2::splat(shift));
    let rect = Rect::from_center_size(centre, Vec2::splat(side * canvas.tile));
    canvas.painter.rect_filled(rect, 0.14 * canvas.tile, item_colour(name, canvas.palette));
    let initial: String = name.trim().chars().take(1).flat_map(char::to_uppercase).collect();
    paint_text(
        canvas,
        centre,
        &initial,
        FontId::monospace(0.75 * rect.height()),
        canvas.palette.on_accent.solid(),
    );
}

pub fn paint_trail_tile(canvas: &Canvas, pos: Pos, seat: Seat, joined: impl Iterator<Item = Pos>) {
    let colour = canvas.palette.rider(seat);
    canvas.painter.rect_filled(canvas.tile_rect(pos), 0, colour.faded(0.12));
    for towards in joined.chain([pos]) {
        let edge = (middle(pos) + middle(towards)) / 2.0;
        let line = Rect::from_two_pos(canvas.point(middle(pos)), canvas.point(edge))
            .expand(0.17 * canvas.tile);
        canvas.painter.rect_filled(line.intersect(canvas.tile_rect(pos)), 0, colour.solid());
    }
}

/// Text that grows with the tiles. It is left out where it would be too small to read.
pub fn paint_text(canvas: &Canvas, centre: Pos2, text: &str, font: FontId, colour: Color32) {
    if font.size >= SMALLEST_TEXT {
        // egui rasterises each size anew, so a smooth zoom keeps to a few.
        let size = ((font.size.log2() * 6.0).round() / 6.0).exp2();
        canvas.painter.text(centre, Align2::CENTER_CENTER, text, FontId { size, ..font }, colour);
    }
}
