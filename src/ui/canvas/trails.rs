//! Riders in motion: their glowing lines, and the burst of a crash.

use std::f32::consts::TAU;

use egui::{Color32, Mesh, Rect, Shape, Stroke, Vec2};

use super::{Canvas, middle};
use crate::model::{Direction, Polyline, Pos, Seat};

/// All of `line` but its last `steps_short` steps, which the head has yet to glide.
pub fn paint_trail(canvas: &Canvas, line: &Polyline, steps_short: f32, seat: Seat) {
    shortened(line, steps_short).iter().for_each(|places| paint_piece(canvas, places, seat));
}

/// Where that leaves the head, counted in tiles.
pub fn tip_of(line: &Polyline, steps_short: f32) -> Vec2 {
    shortened(line, steps_short)
        .last()
        .and_then(|places| places.last().copied())
        .unwrap_or_default()
}

fn shortened(line: &Polyline, mut steps_short: f32) -> Vec<Vec<Vec2>> {
    let mut pieces: Vec<Vec<Vec2>> = places_of(line).collect();
    while steps_short > 0.0
        && let Some(mut places) = pieces.pop()
    {
        while steps_short > 0.0
            && let [.., before, last] = &mut places[..]
        {
            let length = (*last - *before).length();
            *last = egui::lerp(*last..=*before, (steps_short / length.max(f32::EPSILON)).min(1.0));
            steps_short -= length;
            places.truncate(places.len() - usize::from(steps_short > 0.0));
        }
        if steps_short <= 0.0 || pieces.is_empty() {
            pieces.push(places);
            break;
        }
    }
    pieces
}

/// The corners of each piece, counted in tiles. At a break it stops at the rim of the portal.
pub fn places_of(line: &Polyline) -> impl Iterator<Item = Vec<Vec2>> {
    let last = line.pieces().count() - 1;
    line.pieces().enumerate().map(move |(index, corners)| {
        let mut places = Vec::from_iter(corners.iter().map(|&pos| middle(pos)));
        for is_break in [index > 0, index < last] {
            if let (true, [end, next, ..]) = (is_break, &mut places[..]) {
                *end += (*next - *end).normalized() * 0.5;
            }
            places.reverse();
        }
        places
    })
}

fn paint_piece(canvas: &Canvas, places: &[Vec2], seat: Seat) {
    let colour = canvas.palette.rider(seat);
    let core = colour.mix(crate::palette::Rgb([255; 3]), 0.65);
    let points: Vec<_> = places.iter().map(|&place| canvas.point(place)).collect();
    let screen = canvas.rect.expand(canvas.tile);
    let layers = [
        (0.96, colour.faded(0.09)),
        (0.74, colour.faded(0.12)),
        (0.54, colour.faded(0.22)),
        (0.36, colour.solid()),
        (0.1, core.solid()),
    ];
    let mut mesh = Mesh::default();
    let plain = [(1.0, colour.solid())];
    for (width, colour) in if canvas.tile < 5.0 { &plain[..] } else { &layers[..] } {
        let half = (width * canvas.tile).max(1.0) / 2.0;
        for (index, ends) in points.windows(2).enumerate() {
            if !screen.intersects(Rect::from_two_pos(ends[0], ends[1])) {
                continue;
            }
            // A stretch owns the corner at its end, so the glow is never laid twice.
            let along = (ends[1] - ends[0]).normalized() * half;
            let from = if index == 0 { ends[0] - along } else { ends[0] + along };
            mesh.add_colored_rect(
                Rect::from_two_pos(from - along.rot90(), ends[1] + along + along.rot90()),
                *colour,
            );
        }
    }
    canvas.painter.add(mesh);
}

/// Points from the tile at `place` to the one beside it.
pub fn paint_arrow(canvas: &Canvas, place: Vec2, direction: Direction, colour: Color32) {
    let way = (middle(direction.offset()) - middle(Pos::ORIGIN)) * canvas.tile.max(16.0);
    let (base, side) = (canvas.point(place) + 0.72 * way, 0.26 * way.rot90());
    canvas.painter.add(Shape::convex_polygon(
        vec![base + side, base + 0.42 * way, base - side],
        colour,
        Stroke::NONE,
    ));
}

/// The lasting mark of a crash.
pub fn paint_wreck(canvas: &Canvas, place: Vec2) {
    let (centre, reach) = (canvas.point(place), (0.24 * canvas.tile).max(3.0));
    for (width, colour) in [(0.9, canvas.palette.ground), (0.4, canvas.palette.error)] {
        for arm in [Vec2::splat(reach), Vec2::splat(reach).rot90()] {
            canvas
                .painter
                .line_segment([centre - arm, centre + arm], (width * reach, colour.solid()));
        }
    }
}

/// `age` runs from 0 to 1.
pub fn paint_burst(canvas: &Canvas, place: Vec2, seat: Seat, age: f32) {
    const SPARKS: u8 = 22;
    let (centre, colour) = (canvas.point(place), canvas.palette.rider(seat).faded(1.0 - age));
    let radius = (1.0 - (1.0 - age).powi(3)) * (3.2 * canvas.tile).max(44.0);
    canvas.painter.circle_stroke(centre, 0.8 * radius, Stroke::new(3.0 * (1.0 - age), colour));
    for spark in (0..SPARKS).map(f32::from) {
        let flight = Vec2::angled(spark * TAU / f32::from(SPARKS))
            * radius
            * (0.55 + 0.6 * (spark * 0.618).fract());
        canvas
            .painter
            .line_segment([centre + flight * (0.6 + 0.4 * age), centre + flight], (2.5, colour));
    }
}
