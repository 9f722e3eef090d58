//! A board's floor, walls and hidden tiles.

use egui::{Color32, Mesh, Rect, vec2};

use super::Canvas;
use super::raster::Raster;
use crate::model::{Area, Grid, Marks, Pos, Seat};
use crate::palette::Palette;

/// With more tiles than this on the screen, they are too small for shapes to be worth their cost.
const MOST_SHAPES: i32 = 5000;
const ALWAYS_SHAPES: f32 = 18.0;
const MOST_EXITS: usize = 32;
const SMALLEST_GRID: f32 = 4.5;
const SMALLEST_HATCH: f32 = 7.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    /// As in play: a hidden tile is opaque. Otherwise it is dimmed and hatched.
    pub covers_hidden: bool,
    pub grid_lines: bool,
}

impl Look {
    pub const THUMBNAIL: Self = Self { covers_hidden: true, grid_lines: false };

    /// What shows of a tile. Everything is drawn from this, so nothing covered can leak.
    pub(super) fn shown(self, marks: Marks) -> Marks {
        if self.covers_hidden && marks.contains(Marks::HIDDEN) { Marks::HIDDEN } else { marks }
    }
}

/// Draws a board, and keeps the textures that this takes from frame to frame.
#[derive(Default)]
pub struct BoardArt {
    raster: Raster<Marks>,
    /// Each value of `Marks` as a colour, and what they were worked out for.
    colours: Option<(&'static Palette, bool, Box<[Color32; 256]>)>,
    /// Kept because finding them means reading the whole board.
    exits: Vec<Pos>,
}

impl BoardArt {
    pub fn paint(&mut self, canvas: &Canvas, grid: &Grid, look: Look) {
        let (board, visible) = (grid.size().area(), canvas.visible(grid.size()));
        canvas.outline(board, 1.0, canvas.palette.obstacle.solid());
        if visible.width() * visible.height() <= MOST_SHAPES || canvas.tile >= ALWAYS_SHAPES {
            let mut mesh = Mesh::default();
            mesh.add_colored_rect(canvas.area_rect(visible), canvas.palette.floor.solid());
            canvas.add_grid_lines(&mut mesh, visible, look);
            canvas.add_tiles(&mut mesh, grid, visible, look);
            canvas.painter.add(mesh);
            canvas.paint_items(grid, visible, look);
        } else {
            self.paint_small(canvas, grid, look);
            let mut mesh = Mesh::default();
            canvas.add_grid_lines(&mut mesh, visible, look);
            canvas.painter.add(mesh);
            self.paint_landmarks(canvas, grid, look);
        }
    }

    /// The starts and a few Exits, larger than their tiles so that they can be found.
    fn paint_landmarks(&mut self, canvas: &Canvas, grid: &Grid, look: Look) {
        let count = Some(grid.count(Marks::EXIT)).filter(|&count| count <= MOST_EXITS).unwrap_or(0);
        if self.exits.len() != count
            || !self.exits.iter().all(|&pos| grid.is_marked(pos, Marks::EXIT))
        {
            self.exits =
                grid.marks().find(|marks| marks.contains(Marks::EXIT)).take(count).collect();
        }
        let is_shown = |pos| !(look.covers_hidden && grid.is_marked(pos, Marks::HIDDEN));
        for &pos in self.exits.iter().filter(|&&pos| is_shown(pos)) {
            canvas.paint_exit(pos);
        }
        for seat in Seat::ALL {
            if let Some(pos) = grid.start(seat).filter(|&pos| is_shown(pos)) {
                canvas.paint_head(super::middle(pos), seat);
            }
        }
    }

    fn paint_small(&mut self, canvas: &Canvas, grid: &Grid, look: Look) {
        let palette = canvas.palette;
        self.colours.take_if(|(old, covers, _)| *old != palette || *covers != look.covers_hidden);
        let (_, _, colours) = self.colours.get_or_insert_with(|| {
            self.raster = Raster::default();
            let colour = |bits: usize| match look.shown(Marks::from_bits_retain(bits as u8)) {
                Marks::HIDDEN if look.covers_hidden => palette.fog.solid(),
                // Without its bright edge, a wall needs a little of that colour to stand out.
                Marks::OBSTACLE => palette.obstacle.mix(palette.obstacle_edge, 0.5).solid(),
                marks => palette.tile(marks).solid(),
            };
            (palette, look.covers_hidden, Box::new(std::array::from_fn(colour)))
        });
        self.raster.paint(canvas, grid.marks(), |marks| colours[usize::from(marks.bits())]);
    }
}

impl Canvas {
    fn add_grid_lines(&self, mesh: &mut Mesh, visible: Area, look: Look) {
        if !look.grid_lines || self.tile < SMALLEST_GRID || visible.is_empty() {
            return;
        }
        let (bounds, colour) = (self.area_rect(visible), self.palette.grid.solid());
        for column in 1..visible.width() {
            let top = bounds.min + vec2(column as f32 * self.tile, 0.0);
            mesh.add_colored_rect(
                Rect::from_min_size(top, vec2(self.hairline(), bounds.height())),
                colour,
            );
        }
        for row in 1..visible.height() {
            let left = bounds.min + vec2(0.0, row as f32 * self.tile);
            mesh.add_colored_rect(
                Rect::from_min_size(left, vec2(bounds.width(), self.hairline())),
                colour,
            );
        }
    }

    fn add_tiles(&self, mesh: &mut Mesh, grid: &Grid, visible: Area, look: Look) {
        let shown = |pos| look.shown(grid.marks().get(pos).unwrap_or_default());
        for pos in visible.positions() {
            let marks = shown(pos);
            if marks.contains(Marks::OBSTACLE) {
                self.add_wall(mesh, pos, |step| shown(pos + step).contains(Marks::OBSTACLE));
            }
            if marks.contains(Marks::HIDDEN) {
                self.add_veil(mesh, self.tile_rect(pos), look);
            }
        }
    }

    /// A wall has a bright edge only where no other wall adjoins, so that neighbours merge.
    fn add_wall(&self, mesh: &mut Mesh, pos: Pos, is_wall: impl Fn(Pos) -> bool) {
        let (rect, fill) = (self.tile_rect(pos), self.palette.obstacle.solid());
        if self.tile < SMALLEST_GRID {
            return mesh.add_colored_rect(rect, self.palette.obstacle_edge.solid());
        }
        let edge = self.hairline() * (self.tile / self.hairline() / 18.0).round().max(1.0);
        let inset = |x, y| if is_wall(Pos::new(x, y)) { 0.0 } else { edge };
        let [left, top, right, bottom] = [inset(-1, 0), inset(0, -1), inset(1, 0), inset(0, 1)];
        let inner = Rect::from_min_max(rect.min + vec2(left, top), rect.max - vec2(right, bottom));
        if inner != rect {
            mesh.add_colored_rect(rect, self.palette.obstacle_edge.solid());
        }
        mesh.add_colored_rect(inner, fill);
        for (x, y, sides) in [
            (-1, -1, left + top),
            (1, -1, right + top),
            (-1, 1, left + bottom),
            (1, 1, right + bottom),
        ] {
            if sides == 0.0 && !is_wall(Pos::new(x, y)) {
                let centre = rect.center() + vec2(x as f32, y as f32) * (self.tile - edge) / 2.0;
                mesh.add_colored_rect(
                    Rect::from_center_size(centre, vec2(edge, edge)),
                    self.palette.obstacle_edge.solid(),
                );
            }
        }
    }

    fn add_veil(&self, mesh: &mut Mesh, rect: Rect, look: Look) {
        let Palette { fog, hatch, .. } = self.palette;
        if look.covers_hidden {
            mesh.add_colored_rect(rect, fog.solid());
            let dot = egui::Vec2::splat((self.tile / 12.0).max(self.hairline()));
            return mesh
                .add_colored_rect(Rect::from_center_size(rect.center(), dot), hatch.faded(0.6));
        }
        mesh.add_colored_rect(rect, fog.faded(0.42));
        if self.tile < SMALLEST_HATCH {
            return;
        }
        let stripes =
            [(rect.left_center(), rect.center_top()), (rect.center_bottom(), rect.right_center())];
        for (from, to) in stripes {
            let (first, width) = (
                mesh.vertices.len() as u32,
                vec2(0.75 * self.hairline().max(self.tile / 28.0), 0.0),
            );
            for point in [from - width, from + width, to - width, to + width] {
                mesh.colored_vertex(point, hatch.faded(0.7));
            }
            mesh.add_triangle(first, first + 1, first + 2);
            mesh.add_triangle(first + 1, first + 2, first + 3);
        }
    }
}
