//! What a click would do, before it is made.

use super::ink::{Effect, Ink, Paint, mirrored_starts};
use super::{Tool, Toolbox};
use crate::model::{Area, Grid, Pos, Span};

/// A fill is previewed this far from the pointer, so that hovering is quick on any board.
const FILL_REACH: i32 = 64;

pub enum Preview {
    Paint {
        spans: Vec<Span>,
        /// Tiles under the tool that would stay as they are.
        spared: Vec<Span>,
        effect: Effect,
    },
    /// The board with the floating paste on it, and the area that the paste covers.
    Paste(Grid, Area),
    /// The `from` part of `tiles`, shown over `to` during a move or a paste.
    Carried { tiles: Grid, from: Area, to: Area },
}

/// The tiles that the tool would paint between `from` and `to`.
pub fn footprint(
    grid: &Grid,
    toolbox: &Toolbox,
    paint: &Paint,
    [from, to]: [Pos; 2],
    bounds: Area,
) -> Preview {
    let reach = if toolbox.tool == Tool::Fill { Area::around(to, FILL_REACH) } else { bounds };
    let covered = toolbox.cover(grid, from, to, bounds.intersection(reach));
    let (mut spans, mut spared) = (Vec::new(), Vec::new());
    if let Some(seat) = paint.effect.start().filter(|_| !covered.is_empty()) {
        let starts = mirrored_starts(grid, seat, to, paint.mirror);
        spans.extend(starts.into_iter().map(|(_, pos)| Span::of(pos)));
    } else if paint.effect == Effect::Add(Ink::Portal) && !covered.is_empty() {
        spans.extend(paint.mirror.images(to, grid.size()).map(Span::of));
    } else {
        let images = paint.images(grid.size(), &covered);
        for (effect, span) in
            images.flat_map(|(effect, spans)| spans.map(move |span| (effect.clone(), span)))
        {
            let mut tiles = span.positions().map(|pos| (pos, effect.spares(grid, pos))).peekable();
            while let Some((first, is_spared)) = tiles.next() {
                let mut run = Span::of(first);
                while tiles.next_if(|&(_, next)| next == is_spared).is_some() {
                    run.end += 1;
                }
                if is_spared { &mut spared } else { &mut spans }.push(run);
            }
        }
    }
    Preview::Paint { spans, spared, effect: paint.effect.clone() }
}
