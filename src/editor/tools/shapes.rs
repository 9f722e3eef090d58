//! Rectangles and ellipses that fit an area.

use crate::model::{Area, Span};

pub fn rectangle(area: Area, filled: bool) -> Vec<Span> {
    let rows: Vec<Span> = area.spans().collect();
    if filled { rows } else { outline(&rows) }
}

pub fn ellipse(area: Area, filled: bool) -> Vec<Span> {
    let (width, height) = (f64::from(area.width()), f64::from(area.height()));
    let narrowed = |row: Span| {
        let from_centre = (f64::from(row.y - area.min.y) + 0.5) / height * 2.0 - 1.0;
        let inset =
            (width / 2.0 * (1.0 - (1.0 - from_centre * from_centre).sqrt()) + 0.25).round() as i32;
        let inset = inset.min((area.width() - 1) / 2);
        Span { start: row.start + inset, end: row.end - inset, ..row }
    };
    let mut rows: Vec<Span> = area.spans().map(narrowed).collect();
    // The middle rows always touch the sides, however flat the ellipse is.
    for middle in [(rows.len() - 1) / 2, rows.len() / 2] {
        rows[middle].start = area.min.x;
        rows[middle].end = area.end.x;
    }
    if filled { rows } else { outline(&rows) }
}

/// The tiles of a convex shape that have a neighbour outside it.
fn outline(rows: &[Span]) -> Vec<Span> {
    let mut edge = Vec::new();
    for (index, &row) in rows.iter().enumerate() {
        let neighbours = index.checked_sub(1).map(|above| rows[above]).zip(rows.get(index + 1));
        let inner = neighbours.map(|(above, below)| {
            (
                above.start.max(below.start).max(row.start + 1),
                above.end.min(below.end).min(row.end - 1),
            )
        });
        match inner {
            Some((start, end)) if start < end => {
                edge.extend([Span { end: start, ..row }, Span { start: end, ..row }])
            }
            _ => edge.push(row),
        }
    }
    edge
}
