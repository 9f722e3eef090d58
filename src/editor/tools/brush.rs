//! The brush, the eraser and the line: a square moved from one tile to another.

use crate::model::{Area, Pos, Size, Span};

/// The tiles under a brush of `size` along a straight line, both ends included.
pub fn stroke(from: Pos, to: Pos, size: i32) -> Vec<Span> {
    let way = to - from;
    let steps = way.x.abs().max(way.y.abs()).max(1);
    let part = |whole: i32, step: i32| {
        (f64::from(whole) * f64::from(step) / f64::from(steps)).round() as i32
    };
    let corner = from - Pos::new((size - 1) / 2, (size - 1) / 2);
    let stamps = (0..=steps).map(|step| {
        Area::at(corner + Pos::new(part(way.x, step), part(way.y, step)), Size::clamped(size, size))
    });

    // A straight stroke crosses each row once, so one span a row holds it.
    let top = corner.y + way.y.min(0);
    let mut rows: Vec<Span> = (0..way.y.abs() + size)
        .map(|row| Span { y: top + row, start: i32::MAX, end: i32::MIN })
        .collect();
    for span in stamps.flat_map(Area::spans) {
        let row = &mut rows[(span.y - top) as usize];
        (row.start, row.end) = (row.start.min(span.start), row.end.max(span.end));
    }
    rows
}
