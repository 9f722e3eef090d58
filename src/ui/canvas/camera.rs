use egui::{Rect, Ui, Vec2, vec2};

use crate::model::{Area, Size};

/// The side of a tile at 100%, in points.
const NATURAL_TILE: f32 = 32.0;
const LARGEST_FITTED_TILE: f32 = 2.0 * NATURAL_TILE;
const LARGEST_TILE: f32 = 6.0 * NATURAL_TILE;

/// Which part of a board is shown, and how large.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// In tiles from the board's corner.
    pub centre: Vec2,
    /// The side of a tile, in points.
    pub tile: f32,
}

fn extent(size: Size) -> Vec2 {
    vec2(size.width() as f32, size.height() as f32)
}

impl Camera {
    pub fn fitting(ui: &Ui, rect: Rect, size: Size) -> Self {
        let room = rect.size() - Vec2::splat(0.05 * rect.size().min_elem());
        let tile = (room / extent(size)).min_elem().clamp(0.001, LARGEST_FITTED_TILE);
        // Round down to whole pixels, so that all tiles are drawn the same size.
        let pixels = tile * ui.pixels_per_point();
        let tile = if pixels < 6.0 { tile } else { pixels.floor() / ui.pixels_per_point() };
        Self { centre: extent(size) / 2.0, tile }
    }

    /// A camera centred as near to `focus` as it can be without showing much beyond the board.
    pub fn following(rect: Rect, size: Size, focus: Vec2, tile: f32) -> Self {
        let reach = (rect.size() / (2.0 * tile) - Vec2::splat(1.0)).min(extent(size) / 2.0);
        Self { centre: focus.clamp(reach, extent(size) - reach), tile }
    }

    /// Zooms so that what is `offset` points from the middle of the screen stays there.
    pub fn zoomed(self, factor: f32, offset: Vec2, fitted: Self) -> Self {
        let tile = (self.tile * factor).clamp(fitted.tile / 4.0, LARGEST_TILE);
        Self { centre: self.centre + offset / self.tile - offset / tile, tile }
    }

    pub fn panned(self, points: Vec2) -> Self {
        Self { centre: self.centre - points / self.tile, ..self }
    }

    /// The camera after a resize or a crop, where `frame` is the new board's area on the old one.
    /// It stays on the same tiles, as far as that keeps a view of `rect` filled.
    pub fn reframed(self, frame: Area, rect: Rect) -> Self {
        let focus = self.centre - vec2(frame.min.x as f32, frame.min.y as f32);
        Self::following(rect, frame.size(), focus, self.tile)
    }

    /// Pulls the camera back so that the board cannot be panned out of a view of `rect`.
    pub fn near(self, rect: Rect, size: Size) -> Self {
        let slack = 0.4 * rect.size().max(Vec2::ZERO) / self.tile;
        Self { centre: self.centre.clamp(-slack, extent(size) + slack), ..self }
    }

    /// Moves the camera just enough to bring the whole tile at `place` into a view of `rect`.
    pub fn showing(self, rect: Rect, place: Vec2) -> Self {
        let reach = (rect.size() / (2.0 * self.tile) - Vec2::splat(0.5)).max(Vec2::ZERO);
        Self { centre: self.centre.clamp(place - reach, place + reach), ..self }
    }

    /// Brings `place` into view, and zooms in if the tiles are too small to make out.
    pub fn closing_in(self, place: Vec2, rect: Rect) -> Self {
        let tile = NATURAL_TILE / 2.0;
        if self.tile < tile / 2.0 {
            Self { centre: place, tile }
        } else {
            self.showing(rect, place)
        }
    }

    pub fn percent(self) -> f32 {
        100.0 * self.tile / NATURAL_TILE
    }
}
