//! From tiles to points on the screen, and back.

use egui::emath::GuiRounding;
use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::Camera;
use crate::model::{Area, Direction, Pos, Size};
use crate::palette::{LookId, Palette};
use crate::rules::Teams;
use crate::ui::theme::{palette, rider_looks};

/// A part of the screen that shows a board through a camera.
pub struct Canvas {
    pub painter: Painter,
    pub palette: &'static Palette,
    pub teams: Teams,
    pub rect: Rect,
    /// The side of a tile, in points.
    pub tile: f32,
    /// Where the board's top left corner is.
    origin: Pos2,
}

pub fn unit(way: Direction) -> Vec2 {
    corner(way.offset())
}

/// The middle of a tile, counted in tiles from the board's corner.
pub fn middle(pos: Pos) -> Vec2 {
    corner(pos) + Vec2::splat(0.5)
}

fn corner(pos: Pos) -> Vec2 {
    vec2(pos.x as f32, pos.y as f32)
}

impl Canvas {
    pub fn new(ui: &Ui, rect: Rect, camera: Camera) -> Self {
        let origin = rect.center() - camera.centre * camera.tile;
        Self {
            painter: ui.painter_at(rect),
            palette: palette(ui),
            teams: rider_looks(ui).teams,
            rect,
            tile: camera.tile,
            origin: origin.round_to_pixels(ui.pixels_per_point()),
        }
    }

    /// The whole of a board, as large as `rect` allows.
    pub fn fitted(ui: &Ui, rect: Rect, size: Size) -> Self {
        Self::new(ui, rect, Camera::fitting(ui, rect, size))
    }

    /// A canvas that draws only the area `from` of a board, moved to `to`, for a dragged selection.
    pub fn carrying(&self, from: Area, to: Area) -> Self {
        let painter = self.painter.with_clip_rect(self.area_rect(to));
        Self { painter, origin: self.point(corner(to.min - from.min)), ..*self }
    }

    pub fn with_look(&self, look: LookId) -> Self {
        Self { painter: self.painter.clone(), palette: self.palette.with_look(look), ..*self }
    }

    /// Where a place that is counted in tiles is on the screen.
    pub fn point(&self, place: Vec2) -> Pos2 {
        self.origin + place * self.tile
    }

    pub fn place(&self, point: Pos2) -> Vec2 {
        (point - self.origin) / self.tile
    }

    /// The tile under `point`, on or off the board.
    pub fn tile_at(&self, point: Pos2) -> Pos {
        let place = self.place(point).floor();
        Pos::new(place.x as i32, place.y as i32)
    }

    pub fn area_rect(&self, area: Area) -> Rect {
        Rect::from_min_max(self.point(corner(area.min)), self.point(corner(area.end)))
    }

    pub fn tile_rect(&self, pos: Pos) -> Rect {
        self.area_rect(Area::between(pos, pos))
    }

    /// The tiles of a board that are on the screen.
    pub fn visible(&self, size: Size) -> Area {
        let clip = self.painter.clip_rect();
        Area::between(self.tile_at(clip.min), self.tile_at(clip.max)).intersection(size.area())
    }

    pub fn is_miniature(&self) -> bool {
        self.rect.width() < 260.0
    }

    /// One pixel, in points.
    pub fn hairline(&self) -> f32 {
        self.painter.pixels_per_point().recip()
    }

    pub fn outline(&self, area: Area, width: f32, colour: Color32) {
        let stroke = Stroke::new(width, colour);
        self.painter.rect_stroke(self.area_rect(area), 0, stroke, StrokeKind::Outside);
    }

    /// Draws a dashed line, but only the part near the screen, since a line can be very long.
    pub fn dashes(&self, [from, to]: [Pos2; 2], stroke: Stroke) {
        const PERIOD: f32 = 10.0;
        let way = (to - from).normalized();
        let reach = self.rect.size().length() / 2.0;
        let nearest = (self.rect.center() - from).dot(way);
        let first = ((nearest - reach).max(0.0) / PERIOD).floor() * PERIOD;
        let ends = [first, from.distance(to).min(nearest + reach)];
        if ends[0] < ends[1] {
            let points = ends.map(|far| from + way * far);
            self.painter.extend(Shape::dashed_line(&points, stroke, 0.6 * PERIOD, 0.4 * PERIOD));
        }
    }

    pub fn faded(&self, opacity: f32) -> Self {
        let mut painter = self.painter.clone();
        painter.multiply_opacity(opacity);
        Self { painter, ..*self }
    }

    /// A canvas clipped to the board, so that a line which leaves over a wrapping edge stops there.
    pub fn within(&self, size: Size) -> Self {
        Self { painter: self.painter.with_clip_rect(self.area_rect(size.area())), ..*self }
    }

    /// On a minimap, frames what `camera` shows in `rect`.
    pub fn frame_view_of(&self, camera: Camera, rect: Rect, size: Size) {
        let seen = Rect::from_center_size(
            self.point(camera.centre),
            rect.size() * self.tile / camera.tile,
        );
        let board = self.area_rect(size.area());
        if !seen.contains_rect(board) {
            let stroke = Stroke::new(1.5, self.palette.accent.solid());
            self.painter.rect_stroke(seen.intersect(board), 1, stroke, StrokeKind::Middle);
        }
    }
}
