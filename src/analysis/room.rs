//! How much of a space a rider can hope to fill.

use super::field::{Field, Index};
use crate::model::Pos;

/// A tile on the path of Tarjan's depth-first search for cut vertices.
struct Visit {
    index: Index,
    /// How many of its neighbours have been tried.
    tried: usize,
    /// When the search entered the earliest tile that this part touches.
    earliest: u32,
    /// Those of its chamber that lie below it, and itself.
    tiles: usize,
    /// The most in further chambers.
    onward: usize,
}

/// The tiles that can be reached from `head`, where of several parts that each hang on a single
/// tile only the largest counts: a rider who enters one cannot come back. Every step of `field`
/// must be possible both ways.
pub fn room(field: &Field, head: Pos) -> usize {
    let (mut entered, mut count) = (vec![0_u32; field.indices()], 0);
    let beside_head = field.ahead(field.index(head));
    let mut enter = |entered: &mut [u32], index: Index| {
        count += 1;
        entered[index] = count;
        Visit {
            index,
            tried: 0,
            earliest: if beside_head.contains(&index) { 1 } else { count },
            tiles: 1,
            onward: 0,
        }
    };
    let mut path = vec![enter(&mut entered, field.index(head))];
    while let Some(mut visit) = path.pop() {
        if let Some(&next) = field.ahead(visit.index).get(visit.tried) {
            visit.tried += 1;
            let is_new = entered[next] == 0;
            if !is_new {
                visit.earliest = visit.earliest.min(entered[next]);
            }
            path.push(visit);
            path.extend((is_new && field.is_open_at(next)).then(|| enter(&mut entered, next)));
            continue;
        }
        let Some(above) = path.last_mut() else { return visit.onward };
        if visit.earliest >= entered[above.index] {
            above.onward = above.onward.max(visit.tiles + visit.onward);
        } else {
            above.earliest = above.earliest.min(visit.earliest);
            above.tiles += visit.tiles;
            above.onward = above.onward.max(visit.onward);
        }
    }
    0
}
