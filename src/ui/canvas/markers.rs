//! What stands on tiles: starts, Exits, named items and trails.

use std::f32::consts::TAU;

use egui::ecolor::HsvaGamma;
use egui::{Align2, Color32, FontId, Pos2, Rect, Stroke, StrokeKind, Vec2};
use egui_phosphor::regular as icons;

use super::{Canvas, DrawOptions, middle, signs};
use crate::dice::Dice;
use crate::model::{Area, Grid, Item, LiveItem, Marks, Pos, Seat};
use crate::palette::Palette;
use crate::signs::{open_door, sign};

const SMALLEST_TEXT: f32 = 7.5;

/// The same for a name on every board and in every run.
pub fn item_colour(name: &str, palette: &Palette) -> Color32 {
    if let Some(seat) = Item::trail_owner(name) {
        return palette.rider(seat).solid();
    }
    if let Some(item) = LiveItem::named(name) {
        return palette.sign(item)[0].solid();
    }
    let hash = name.bytes().fold(0, |hash, byte| Dice::new(hash ^ u64::from(byte)).bits());
    let (s, v) = if palette.is_dark() { (0.6, 1.0) } else { (0.75, 0.7) };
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
            paint_exit(canvas, pos, options);
        }
        if let Some(seat) = marks.starts().next() {
            paint_head(canvas, middle(pos), seat);
        }
        let acts = |name: &str| LiveItem::named(name).filter(|_| options.live_items);
        let mut is_shared = marks.intersects(Marks::EXIT | Marks::STARTS | Marks::OBSTACLE);
        for item in names_at(pos).iter().filter_map(|name| acts(name)).take(2) {
            paint_sign(canvas, pos, item, options, std::mem::replace(&mut is_shared, true));
        }
        let is_inert = |name: &&_| Item::trail_owner(name).is_none() && acts(name).is_none();
        if let Some(name) = names_at(pos).iter().map(|name| &**name).find(is_inert) {
            paint_named(canvas, pos, name, is_shared);
        }
    }
}

/// On a tile that it shares, it is a badge in the corner.
pub fn paint_sign(canvas: &Canvas, pos: Pos, item: LiveItem, options: DrawOptions, is_badge: bool) {
    let (side, shift) = if is_badge { (0.55, Vec2::new(0.22, -0.22)) } else { (1.0, Vec2::ZERO) };
    let (centre, side) = (canvas.point(middle(pos) + shift), side * canvas.tile);
    if is_badge {
        canvas.painter.circle_filled(centre, 0.5 * side, canvas.palette.floor.faded(0.85));
    }
    let figures = match item {
        LiveItem::Door(colour) if options.open_doors.contains(colour) => open_door(),
        _ => sign(item),
    };
    canvas.painter.extend(signs::shapes(figures, item, centre, side, canvas.palette));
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

/// A ring round a head, filled clockwise from the top as far as `charge`, from 0 to 1.
pub fn paint_charge(canvas: &Canvas, place: Vec2, charge: f32) {
    const PIECES: f32 = 32.0;
    let (centre, radius) = (canvas.point(place), 1.4 * marker_radius(canvas, 0.42));
    let width = (0.1 * canvas.tile).max(2.0);
    canvas.painter.circle_stroke(centre, radius, (width, canvas.palette.text.faded(0.16)));
    let point = |piece: u8| {
        centre + radius * Vec2::angled(TAU * (charge * f32::from(piece) / PIECES - 0.25))
    };
    canvas
        .painter
        .line((0..=PIECES as u8).map(point).collect(), (width, canvas.palette.text.solid()));
}

/// A share of a tile, but never too small to see.
fn marker_radius(canvas: &Canvas, share: f32) -> f32 {
    (share * canvas.tile).max(if canvas.is_miniature() { 2.5 } else { 6.5 })
}

pub(super) fn paint_exit(canvas: &Canvas, pos: Pos, options: DrawOptions) {
    let colour = if options.exits_open { canvas.palette.exit } else { canvas.palette.faint_text };
    let side = 2.0 * marker_radius(canvas, 0.46);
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
