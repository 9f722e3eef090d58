//! What a click would do, before it is made.

use super::Toolbox;
use super::ink::{Paint, mirrored_starts};
use crate::model::{Area, Grid, Pos, Span};

/// A fill is previewed this far from the pointer, so that hovering is quick on any board.
const FILL_REACH: i32 = 64;

pub enum Preview {
    Paint {
        spans: Vec<Span>,
        adds: bool,
    },
    /// The board with the floating paste on it, and where that lies.
    Paste(Grid, Area),
    /// A part of `tiles` that is held over the board.
    Carried {
        tiles: Grid,
        from: Area,
        to: Area,
    },
}

/// The tiles that the tool would paint between `from` and `to`.
pub fn footprint(grid: &Grid, toolbox: &Toolbox, paint: &Paint, from: Pos, to: Pos) -> Preview {
    let covered = toolbox.cover(grid, from, to, Area::around(to, FILL_REACH));
    let mut spans = Vec::new();
    if let Some(seat) = paint.start().filter(|_| !covered.is_empty()) {
        let starts = mirrored_starts(grid, seat, to, paint.mirror);
        spans.extend(starts.into_iter().map(|(_, pos)| Span::of(pos)));
    } else {
        for span in paint.mirrored(grid, covered) {
            let mut start = span.start;
            for run in grid.marks().row(span.y)[span.columns()].split(|&marks| paint.avoids(marks))
            {
                let end = start + run.len() as i32;
                if start < end {
                    spans.push(Span { start, end, ..span });
                }
                start = end + 1;
            }
        }
    }
    Preview::Paint { spans, adds: paint.adds }
}
