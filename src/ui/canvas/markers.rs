//! What stands on tiles: starts, Exits, named items and trails.

use egui::ecolor::HsvaGamma;
use egui::{Align2, Color32, FontId, Pos2, Rect, Stroke, StrokeKind, Vec2};
use egui_phosphor::regular as icons;

use super::{Canvas, Look, middle};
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

impl Canvas {
    pub(super) fn paint_items(&self, grid: &Grid, visible: Area, look: Look) {
        let shown = |pos| look.shown(grid.marks().get(pos).unwrap_or_default());
        let names_at =
            |pos| if shown(pos).contains(Marks::NAMED) { grid.names_at(pos) } else { &[] };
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
                self.paint_trail_tile(pos, seat, pos.neighbours().into_iter().filter(joins));
            }
            if marks.contains(Marks::EXIT) {
                self.paint_exit(pos);
            }
            if let Some(seat) = marks.starts().next() {
                self.paint_head(middle(pos), seat);
            }
            if let Some(name) = names_at(pos).iter().find(|name| Item::trail_owner(name).is_none())
            {
                self.paint_named(pos, name, marks.intersects(Marks::EXIT | Marks::STARTS));
            }
        }
    }

    /// A rider or a start: a glowing disc with its number, at a place that is counted in tiles.
    pub fn paint_head(&self, place: Vec2, seat: Seat) {
        let (centre, colour) = (self.point(place), self.palette.rider(seat));
        let radius = self.marker_radius(0.42);
        for (reach, opacity) in [(1.7, 0.07), (1.45, 0.1), (1.2, 0.18), (1.0, 1.0)] {
            self.painter.circle_filled(centre, reach * radius, colour.faded(opacity));
        }
        self.paint_text(
            centre,
            &seat.to_string(),
            FontId::monospace(1.35 * radius),
            self.palette.on_accent.solid(),
        );
    }

    /// A share of a tile, but never too small to see.
    fn marker_radius(&self, share: f32) -> f32 {
        let is_miniature = self.rect.width() < 260.0;
        (share * self.tile).max(if is_miniature { 2.5 } else { 6.5 })
    }

    pub fn paint_exit(&self, pos: Pos) {
        let (side, colour) = (2.0 * self.marker_radius(0.46), self.palette.exit);
        let rect = Rect::from_center_size(self.point(middle(pos)), Vec2::splat(side));
        let stroke = Stroke::new((self.tile / 14.0).max(1.0), colour.solid());
        self.painter.rect(rect, 0.16 * self.tile, colour.faded(0.22), stroke, StrokeKind::Inside);
        self.paint_text(
            rect.center(),
            icons::FLAG_CHECKERED,
            FontId::proportional(0.65 * side),
            colour.solid(),
        );
    }

    /// On a tile that it shares, it is a badge in the corner.
    pub fn paint_named(&self, pos: Pos, name: &str, is_badge: bool) {
        let (side, shift) = if is_badge { (0.42, 0.29) } else { (0.66, 0.0) };
        let centre = self.point(middle(pos) + Vec2::splat(shift));
        let rect = Rect::from_center_size(centre, Vec2::splat(side * self.tile));
        self.painter.rect_filled(rect, 0.14 * self.tile, item_colour(name, self.palette));
        let initial: String = name.trim().chars().take(1).flat_map(char::to_uppercase).collect();
        self.paint_text(
            centre,
            &initial,
            FontId::monospace(0.75 * rect.height()),
            self.palette.on_accent.solid(),
        );
    }

    pub fn paint_trail_tile(&self, pos: Pos, seat: Seat, joined: impl Iterator<Item = Pos>) {
        let colour = self.palette.rider(seat);
        self.painter.rect_filled(self.tile_rect(pos), 0, colour.faded(0.12));
        for towards in joined.chain([pos]) {
            let edge = (middle(pos) + middle(towards)) / 2.0;
            let line = Rect::from_two_pos(self.point(middle(pos)), self.point(edge))
                .expand(0.17 * self.tile);
            self.painter.rect_filled(line.intersect(self.tile_rect(pos)), 0, colour.solid());
        }
    }

    /// Text that grows with the tiles. It is left out where it would be too small to read.
    pub fn paint_text(&self, centre: Pos2, text: &str, font: FontId, colour: Color32) {
        if font.size >= SMALLEST_TEXT {
            // egui rasterises each size anew, so a smooth zoom keeps to a few.
            let size = ((font.size.log2() * 6.0).round() / 6.0).exp2();
            self.painter.text(centre, Align2::CENTER_CENTER, text, FontId { size, ..font }, colour);
        }
    }
}
