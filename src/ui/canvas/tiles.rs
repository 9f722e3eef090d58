//! A board's floor, walls and hidden tiles.

use egui::{Color32, Mesh, Pos2, Rect, Stroke, vec2};

use super::raster::Raster;
use super::signs::PortalLinks;
use super::{Canvas, DrawOptions, markers, middle};
use crate::dice::Dice;
use crate::model::{Acting, Area, Grid, Pos, Seat, TileFlags};
use crate::palette::Palette;

/// With more tiles than this on the screen, they are too small for shapes to be worth their cost.
const MOST_SHAPES: i32 = 5000;
const ALWAYS_SHAPES: f32 = 18.0;
const MOST_EXITS: usize = 32;
const SMALLEST_GRID: f32 = 4.5;
const SMALLEST_HATCH: f32 = 7.0;
const SMALLEST_JOINTS: f32 = 12.0;

/// Draws a board, and keeps the textures that this takes from frame to frame.
#[derive(Default)]
pub struct BoardArt {
    raster: Raster<TileFlags>,
    /// The colour of each value of `TileFlags`, after the palette and `covers_hidden` they are for.
    colours: Option<(&'static Palette, bool, Box<[Color32; 256]>)>,
    /// The places of the Exits, cached because finding them means reading the whole board.
    exits: Vec<Pos>,
    links: PortalLinks,
}

impl BoardArt {
    pub fn paint(&mut self, canvas: &Canvas, grid: &Grid, options: DrawOptions) {
        let (canvas, visible) = (&canvas.with_look(options.look), canvas.visible(grid.size()));
        paint_edges(canvas, grid.size().area(), options.wrap);
        if visible.width() * visible.height() <= MOST_SHAPES || canvas.tile >= ALWAYS_SHAPES {
            let mut mesh = Mesh::default();
            mesh.reserve_vertices(4 * visible.size().tiles());
            mesh.reserve_triangles(2 * visible.size().tiles());
            mesh.add_colored_rect(canvas.area_rect(visible), canvas.palette.floor.solid());
            add_grid_lines(canvas, &mut mesh, visible, options);
            add_tiles(canvas, &mut mesh, grid, visible, options);
            canvas.painter.add(mesh);
            markers::paint_items(canvas, grid, visible, options);
        } else {
            self.paint_small(canvas, grid, options);
            let mut mesh = Mesh::default();
            add_grid_lines(canvas, &mut mesh, visible, options);
            canvas.painter.add(mesh);
            self.paint_landmarks(canvas, grid, options);
        }
        if options.acting != Acting::None && !canvas.is_miniature() && !options.covers_hidden {
            self.links.paint(canvas, grid);
        }
    }

    /// The starts and a few Exits, larger than their tiles so that they can be found.
    fn paint_landmarks(&mut self, canvas: &Canvas, grid: &Grid, options: DrawOptions) {
        let count =
            Some(grid.count(TileFlags::EXIT)).filter(|&count| count <= MOST_EXITS).unwrap_or(0);
        if self.exits.len() != count
            || !self.exits.iter().all(|&pos| grid.is_marked(pos, TileFlags::EXIT))
        {
            self.exits =
                grid.marks().find(|marks| marks.contains(TileFlags::EXIT)).take(count).collect();
        }
        let is_shown = |pos| !(options.covers_hidden && grid.is_marked(pos, TileFlags::HIDDEN));
        for &pos in self.exits.iter().filter(|&&pos| is_shown(pos)) {
            markers::paint_exit(canvas, pos, options);
        }
        for seat in Seat::ALL {
            if let Some(pos) = grid.start(seat).filter(|&pos| is_shown(pos)) {
                markers::paint_start(canvas, pos, seat);
            }
        }
    }

    fn paint_small(&mut self, canvas: &Canvas, grid: &Grid, options: DrawOptions) {
        let palette = canvas.palette;
        self.colours
            .take_if(|(old, covers, _)| *old != palette || *covers != options.covers_hidden);
        let (_, _, colours) = self.colours.get_or_insert_with(|| {
            self.raster = Raster::default();
            let colour = |bits: usize| match options.shown(TileFlags::from_bits_retain(bits as u8))
            {
                TileFlags::HIDDEN if options.covers_hidden => palette.fog.solid(),
                // Without its bright edge, a wall needs a little of that colour to stand out.
                TileFlags::OBSTACLE => palette.obstacle.mix(palette.obstacle_edge, 0.5).solid(),
                marks => palette.tile(marks).solid(),
            };
            (palette, options.covers_hidden, Box::new(std::array::from_fn(colour)))
        });
        self.raster.paint(canvas, grid.marks(), |marks| colours[usize::from(marks.bits())]);
    }
}

/// Edges that wrap are open, so they are dashed.
fn paint_edges(canvas: &Canvas, board: Area, wrap: bool) {
    if !wrap {
        return canvas.outline(board, 1.0, canvas.palette.obstacle.solid());
    }
    let rect = canvas.area_rect(board).expand(1.5);
    let corners = [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()];
    for side in 0..4 {
        let stroke = Stroke::new(1.5, canvas.palette.accent.faded(0.6));
        canvas.dashes([corners[side], corners[(side + 1) % 4]], stroke);
    }
}

fn add_grid_lines(canvas: &Canvas, mesh: &mut Mesh, visible: Area, options: DrawOptions) {
    if !options.grid_lines || canvas.tile < SMALLEST_GRID || visible.is_empty() {
        return;
    }
    let bounds = canvas.area_rect(visible);
    let colour = canvas.palette.grid.solid();
    for column in 1..visible.width() {
        let top = bounds.min + vec2(column as f32 * canvas.tile, 0.0);
        mesh.add_colored_rect(
            Rect::from_min_size(top, vec2(canvas.hairline(), bounds.height())),
            colour,
        );
    }
    for row in 1..visible.height() {
        let left = bounds.min + vec2(0.0, row as f32 * canvas.tile);
        mesh.add_colored_rect(
            Rect::from_min_size(left, vec2(bounds.width(), canvas.hairline())),
            colour,
        );
    }
}

fn add_tiles(canvas: &Canvas, mesh: &mut Mesh, grid: &Grid, visible: Area, options: DrawOptions) {
    let shown = |pos| options.shown(grid.marks().get(pos).unwrap_or_default());
    for pos in visible.positions() {
        let marks = shown(pos);
        if marks.contains(TileFlags::OBSTACLE) {
            add_wall(canvas, mesh, pos, |step| shown(pos + step).contains(TileFlags::OBSTACLE));
            add_joints(canvas, mesh, pos, options);
        }
        if marks.contains(TileFlags::HIDDEN) {
            add_hiding(canvas, mesh, pos, options);
        }
    }
}

/// A wall has a bright edge only where no other wall adjoins, so that neighbours merge.
fn add_wall(canvas: &Canvas, mesh: &mut Mesh, pos: Pos, is_wall: impl Fn(Pos) -> bool) {
    let rect = canvas.tile_rect(pos);
    let fill = canvas.palette.obstacle.solid();
    if canvas.tile < SMALLEST_GRID {
        return mesh.add_colored_rect(rect, canvas.palette.obstacle_edge.solid());
    }
    let edge = canvas.hairline() * (canvas.tile / canvas.hairline() / 18.0).round().max(1.0);
    let inset = |x, y| if is_wall(Pos::new(x, y)) { 0.0 } else { edge };
    let [left, top, right, bottom] = [inset(-1, 0), inset(0, -1), inset(1, 0), inset(0, 1)];
    let inner = Rect::from_min_max(rect.min + vec2(left, top), rect.max - vec2(right, bottom));
    if inner != rect {
        mesh.add_colored_rect(rect, canvas.palette.obstacle_edge.solid());
    }
    mesh.add_colored_rect(inner, fill);
    for (x, y, sides) in
        [(-1, -1, left + top), (1, -1, right + top), (-1, 1, left + bottom), (1, 1, right + bottom)]
    {
        if sides == 0.0 && !is_wall(Pos::new(x, y)) {
            let centre = rect.center() + vec2(x as f32, y as f32) * (canvas.tile - edge) / 2.0;
            mesh.add_colored_rect(
                Rect::from_center_size(centre, vec2(edge, edge)),
                canvas.palette.obstacle_edge.solid(),
            );
        }
    }
}

fn add_joints(canvas: &Canvas, mesh: &mut Mesh, pos: Pos, options: DrawOptions) {
    if canvas.tile >= SMALLEST_JOINTS {
        // Faint, so that the wall's bright edge shows through.
        let colour = canvas.palette.floor.faded(0.3);
        for corners in options.look.walls().joints(pos) {
            let [from, to] = corners.map(|corner| canvas.point(middle(pos) + corner.into()));
            mesh.add_colored_rect(Rect::from_min_max(from, to), colour);
        }
    }
}

/// Draws a hidden tile: as seamless cloud in play, and dimmed with one stripe in the editor.
fn add_hiding(canvas: &Canvas, mesh: &mut Mesh, pos: Pos, options: DrawOptions) {
    let (Palette { fog, hatch, .. }, rect) = (canvas.palette, canvas.tile_rect(pos));
    if options.covers_hidden {
        let corners = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| pos + Pos::new(x, y));
        return add_quad(
            mesh,
            corners.map(|corner| {
                let density = Dice::new((corner.x as u64) << 32 | corner.y as u64).bits() as u8;
                (canvas.tile_rect(corner).min, fog.mix(*hatch, f32::from(density) / 700.0).solid())
            }),
        );
    }
    mesh.add_colored_rect(rect, fog.faded(0.25));
    if canvas.tile >= SMALLEST_HATCH {
        let from = rect.lerp_inside(vec2(0.0, 0.3));
        let to = rect.lerp_inside(vec2(0.3, 0.0));
        let width = vec2(0.75 * canvas.hairline(), 0.0);
        add_quad(
            mesh,
            [from - width, from + width, to - width, to + width]
                .map(|point| (point, hatch.solid())),
        );
    }
}

/// `corners` are in the order of a Z, and not round the outline.
fn add_quad(mesh: &mut Mesh, corners: [(Pos2, Color32); 4]) {
    let first = mesh.vertices.len() as u32;
    for (point, colour) in corners {
        mesh.colored_vertex(point, colour);
    }
    mesh.add_triangle(first, first + 1, first + 2);
    mesh.add_triangle(first + 1, first + 2, first + 3);
}
