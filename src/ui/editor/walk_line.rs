//! A walk drawn over a board. It stops short of whatever stands on a tile, so it hides nothing.

use egui::{Color32, Shape, Vec2};

use crate::model::{Direction, Grid, ItemLayer, LiveItem, Pos, TileFlags};
use crate::ui::canvas::{Canvas, middle, unit};

/// Line segments of half a step each, with their ends counted in tiles.
pub struct WalkLine(Vec<[Vec2; 2]>);

impl WalkLine {
    /// `entered` are the tiles after `start`, each with the way in which it is entered.
    pub fn new(grid: &Grid, start: Pos, entered: &[(Direction, Pos)]) -> Self {
        let has_a_sign = |pos| {
            grid.is_marked(pos, TileFlags::STARTS | TileFlags::EXIT)
                || grid.names_at(pos).iter().any(|name| {
                    LiveItem::named(name).is_none_or(|item| item.row().layer > ItemLayer::Cracks)
                })
        };
        let half = |pos, way| {
            [if has_a_sign(pos) { 0.42 } else { 0.0 }, 0.5].map(|out| middle(pos) + out * unit(way))
        };
        let left = [start].into_iter().chain(entered.iter().map(|&(_, pos)| pos));
        Self(
            left.zip(entered)
                .flat_map(|(from, &(way, to))| [half(from, way), half(to, way.opposite())])
                .collect(),
        )
    }

    /// `shift` moves the line diagonally, in tiles, so that two walks do not hide each other.
    pub fn paint(&self, canvas: &Canvas, shift: f32, colour: Color32) {
        let stroke = ((0.1 * canvas.tile).max(1.5), colour);
        let on_screen =
            |ends: &[Vec2; 2]| ends.map(|place| canvas.point(place + Vec2::splat(shift)));
        canvas
            .painter
            .extend(self.0.iter().map(|ends| Shape::line_segment(on_screen(ends), stroke)));
    }
}
