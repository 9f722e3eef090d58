//! Riders in motion: their glowing lines.

use std::f32::consts::FRAC_PI_2;

use egui::{Color32, Mesh, Pos2, Rect, Shape, Stroke, Vec2};

use super::projection::unit;
use super::{Canvas, middle};
use crate::model::{Direction, Polyline, Seat};
use crate::palette::Rgb;
use crate::rules::Round;

/// On smaller tiles a trail is one flat colour.
const SMALLEST_GLOW: f32 = 7.0;
/// A bend whose radius is less than this many points looks round with only two segments.
const SMALL_BEND: f32 = 10.0;

/// All of `line` but its last `steps_short` steps, which the head has yet to glide.
pub fn paint_trail(canvas: &Canvas, line: &Polyline, steps_short: f32, seat: Seat) {
    for places in &shortened(line, steps_short) {
        paint_piece(canvas, places, seat);
    }
}

/// Where `line` ends without its last `steps_short` steps, counted in tiles.
pub fn tip_of(line: &Polyline, steps_short: f32) -> Vec2 {
    // A head is never more than two steps short.
    shortened(&line.tail(4), steps_short)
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

/// The corners of each piece of `line`, in tiles. An end at a portal or a wrapping edge is pulled
/// back by half a tile.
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
    let mut points: Vec<_> = places.iter().map(|&place| canvas.point(place)).collect();
    // On a minimap, hundreds of corners can fall on one pixel.
    points.dedup_by(|a, b| a.distance_sq(*b) < 0.25);
    let colour = canvas.palette.rider(seat);
    let screen = canvas.rect.expand(canvas.tile);
    let is_in_sight =
        |&index: &usize| screen.intersects(Rect::from_two_pos(points[index - 1], points[index]));
    let stretches = Vec::from_iter((1..points.len()).filter(is_in_sight));
    if canvas.tile < SMALLEST_GLOW {
        let mut mesh = Mesh::default();
        for ends in
            stretches.into_iter().map(|index| Rect::from_two_pos(points[index - 1], points[index]))
        {
            mesh.add_colored_rect(ends.expand(canvas.tile.max(1.0) / 2.0), colour.solid());
        }
        canvas.painter.add(mesh);
        return;
    }
    for run in stretches.chunk_by(|a, b| a + 1 == *b) {
        let path = rounded(&points[run[0] - 1..=run[run.len() - 1]], 0.45 * canvas.tile);
        canvas.painter.circle_filled(path[0], 0.4 * canvas.tile, colour.faded(0.15));
        canvas.painter.circle_filled(path[0], 0.26 * canvas.tile, colour.solid());
        canvas.painter.add(glowing_line(canvas, &path, colour));
        paint_pattern(canvas, path, seat);
    }
}

/// A solid line whose glow fades to nothing, as one strip.
fn glowing_line(canvas: &Canvas, path: &[Pos2], colour: Rgb) -> Mesh {
    let (core, blur) = (0.19 * canvas.tile, 0.5 * canvas.hairline());
    let side = [
        (core - blur, colour.solid()),
        (core + blur, colour.faded(0.4)),
        (0.45 * canvas.tile, Color32::TRANSPARENT),
    ];
    let across =
        Vec::from_iter(side.into_iter().rev().map(|(far, colour)| (-far, colour)).chain(side));
    let (mut mesh, lanes) = (Mesh::default(), across.len() as u32);
    mesh.reserve_vertices(across.len() * path.len());
    mesh.reserve_triangles(2 * across.len() * path.len());
    for (index, &point) in path.iter().enumerate() {
        let [before, after] =
            [point - path[index.saturating_sub(1)], *path.get(index + 1).unwrap_or(&point) - point];
        let normal = (before.normalized() + after.normalized()).normalized().rot90();
        let first = mesh.vertices.len() as u32;
        for &(far, colour) in &across {
            mesh.colored_vertex(point + far * normal, colour);
        }
        for vertex in (first..first + lanes - 1).filter(|_| index > 0) {
            mesh.add_triangle(vertex - lanes, vertex - lanes + 1, vertex);
            mesh.add_triangle(vertex - lanes + 1, vertex, vertex + 1);
        }
    }
    mesh
}

/// A bright core, dashes, dots or a dark core, so that the teams' trails differ without their
/// colours.
fn paint_pattern(canvas: &Canvas, path: Vec<Pos2>, seat: Seat) {
    let tile = canvas.tile;
    let dark = canvas.palette.floor.solid();
    let bright = canvas.palette.rider(seat).mix(Rgb([255; 3]), 0.75).solid();
    match canvas.teams.index(seat) {
        0 => {
            canvas.painter.line(path, (0.11 * tile, bright));
        }
        1 => canvas.painter.extend(Shape::dashed_line(
            &path,
            (0.13 * tile, dark),
            0.5 * tile,
            0.5 * tile,
        )),
        2 => canvas.painter.extend(Shape::dotted_line(&path, bright, 0.66 * tile, 0.11 * tile)),
        _ => {
            canvas.painter.line(path, (0.15 * tile, dark));
        }
    }
}

/// The line through `corners`, with each bend an arc of at most `radius`.
fn rounded(corners: &[Pos2], radius: f32) -> Vec<Pos2> {
    let steps: u8 = if radius < SMALL_BEND { 2 } else { 4 };
    let arc = Vec::from_iter(
        (0..=steps).map(|step| (f32::from(step) / f32::from(steps) * FRAC_PI_2).sin_cos()),
    );
    let mut path = vec![corners[0]];
    for &[before, corner, after] in corners.array_windows() {
        let radius = radius.min(corner.distance(before)).min(corner.distance(after));
        let [from, to] = [before, after].map(|end| (end - corner).normalized() * radius);
        path.extend(arc.iter().map(|(sin, cos)| corner + from * (1.0 - sin) + to * (1.0 - cos)));
    }
    path.extend(corners.last());
    // Drop points that nearly coincide: egui cannot find the direction of a segment of no length.
    path.dedup_by(|a, b| a.distance_sq(*b) < 0.09);
    path
}

/// Paints an arrow that points from the tile at `place` to its neighbour in `direction`.
pub fn paint_arrow(canvas: &Canvas, place: Vec2, direction: Direction, colour: Color32) {
    let way = unit(direction) * canvas.tile.max(16.0);
    let base = canvas.point(place) + 0.72 * way;
    let side = 0.26 * way.rot90();
    canvas.painter.add(Shape::convex_polygon(
        vec![base + side, base + 0.42 * way, base - side],
        colour,
        Stroke::NONE,
    ));
}

/// The lasting mark of a crash.
pub fn paint_wreck(canvas: &Canvas, place: Vec2) {
    let centre = canvas.point(place);
    let reach = (0.24 * canvas.tile).max(3.0);
    for (width, colour) in [(0.9, canvas.palette.ground), (0.4, canvas.palette.error)] {
        for arm in [Vec2::splat(reach), Vec2::splat(reach).rot90()] {
            canvas
                .painter
                .line_segment([centre - arm, centre + arm], (width * reach, colour.solid()));
        }
    }
}

/// Paints the moves of `line` after `tick` as dots, with a wreck where a rider crashes.
pub fn paint_ghost(canvas: &Canvas, line: &Round, tick: usize) {
    let mut round = line.rewound();
    round.follow(line, tick);
    let riders = Vec::from_iter(round.position().riding());
    for (seat, mut from) in riders {
        let mut round = round.clone();
        for tick in tick + 1..=line.position().tick() {
            round.follow(line, tick);
            let to = round.position().head(seat).unwrap_or(from);
            let ends = [from, to].map(|pos| canvas.point(middle(pos)));
            // A jump through a portal or over an edge leaves no dots between its ends.
            let path = if from.distance(to) <= 2 { ends } else { [ends[1]; 2] };
            let colour = canvas.palette.rider(seat).faded(0.75);
            let radius = (0.055 * canvas.tile).max(1.0);
            canvas.painter.extend(Shape::dotted_line(
                &path,
                colour,
                0.25 * canvas.tile.max(8.0),
                radius,
            ));
            from = to;
        }
        if line.position().crash(seat).is_some() {
            paint_wreck(canvas, middle(from));
        }
    }
}
