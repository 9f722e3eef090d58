//! Draws the riders' craft and the walker of Explore. Places are counted in tiles.

use std::f32::consts::{PI, TAU};

use egui::{Color32, Shape, Stroke, Vec2, vec2};

use super::Canvas;
use super::markers::{marker_side, paint_glow, paint_text};
use super::projection::unit;
use crate::model::{Direction, Seat};
use crate::palette::Rgb;
use crate::ui::type_scale::display_font;

/// The parts of a craft are convex polygons, with each corner given as (ahead, to the right).
const HULL: [[f32; 2]; 5] =
    [[0.66, 0.0], [0.16, 0.35], [-0.36, 0.29], [-0.36, -0.29], [0.16, -0.35]];
const WINGS: [[f32; 2]; 3] = [[0.3, 0.0], [-0.5, 0.52], [-0.5, -0.52]];
const FLAME: [[f32; 2]; 4] = [[-0.3, 0.0], [-0.62, 0.34], [-2.0, 0.0], [-0.62, -0.34]];

pub fn paint_craft(
    canvas: &Canvas,
    place: Vec2,
    seat: Seat,
    heading: Direction,
    is_boosting: bool,
) {
    let centre = canvas.point(place);
    let side = marker_side(canvas);
    let colour = canvas.palette.rider(seat);
    let part = |corners: &[[f32; 2]], size: f32, fill: Color32| {
        let ahead = unit(heading) * side * size;
        let right = -unit(heading).rot90() * side * size;
        let corners = corners.iter().map(|&[a, b]| centre + a * ahead + b * right).collect();
        canvas.painter.add(Shape::convex_polygon(corners, fill, Stroke::NONE));
    };
    paint_glow(canvas, centre, side, colour);
    if is_boosting {
        part(&FLAME, 1.35, colour.faded(0.45));
        part(&FLAME, 1.0, canvas.palette.text.solid());
    }
    part(&WINGS, 1.0, colour.mix(canvas.palette.floor, 0.3).solid());
    part(&HULL, 1.12, canvas.palette.floor.solid());
    part(&HULL, 1.0, colour.solid());
    paint_text(
        canvas,
        centre,
        &seat.to_string(),
        display_font(0.55 * side),
        canvas.palette.on_accent.solid(),
    );
}

/// A ring round a craft, filled clockwise from the top as far as `charge`, from 0 to 1.
pub fn paint_charge(canvas: &Canvas, place: Vec2, charge: f32) {
    const PIECES: f32 = 32.0;
    let centre = canvas.point(place);
    let radius = 0.8 * marker_side(canvas);
    let width = (0.08 * canvas.tile).max(1.5);
    canvas.painter.circle_stroke(centre, radius, (width, canvas.palette.text.faded(0.14)));
    let point = |piece: u8| {
        centre + radius * Vec2::angled(TAU * (charge * f32::from(piece) / PIECES - 0.25))
    };
    canvas
        .painter
        .line((0..=PIECES as u8).map(point).collect(), (width, canvas.palette.text.faded(0.85)));
}

/// The walker's legs swing as it glides from tile to tile, and its eyes look towards `facing`.
pub fn paint_walker(canvas: &Canvas, place: Vec2, facing: Direction) {
    let side = marker_side(canvas);
    let colour = canvas.palette.rider(Seat::FIRST);
    let at = |x: f32, y: f32| canvas.point(place) + vec2(x, y) * side;
    let stride = (PI * (place.x + place.y)).sin().abs();
    paint_glow(canvas, at(0.0, 0.0), side, colour);
    let limb = |from, to: egui::Pos2, width: f32, colour: Rgb| {
        canvas.painter.line_segment([from, to], (width * side, colour.solid()));
        canvas.painter.circle_filled(to, 0.5 * width * side, colour.solid());
    };
    let dim = colour.mix(canvas.palette.floor, 0.25);
    for sign in [-1.0, 1.0] {
        limb(at(0.07 * sign, 0.15), at((0.1 + 0.14 * stride) * sign, 0.38), 0.12, dim);
        limb(at(0.1 * sign, -0.02), at(0.25 * sign, 0.14 - 0.15 * stride), 0.09, dim);
    }
    limb(at(0.0, -0.1), at(0.0, 0.1), 0.3, colour);
    canvas.painter.circle_filled(at(0.0, -0.22), 0.21 * side, colour.solid());
    let glance = 0.06 * unit(facing);
    for x in [-0.07, 0.07] {
        canvas.painter.circle_filled(
            at(x + glance.x, glance.y - 0.22),
            0.037 * side,
            canvas.palette.on_accent.solid(),
        );
    }
}
