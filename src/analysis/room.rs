//! How much of a space a rider can hope to fill.

use super::step_table::{Index, StepTable};
use crate::model::Pos;

/// A tile on the path of Tarjan's depth-first search for cut vertices.
struct PathTile {
    /// The tile's number in the order in which the search entered tiles.
    number: u32,
    untried: std::array::IntoIter<Option<Index>, 4>,
    /// The lowest number among the tiles that this tile's subtree touches (Tarjan's low link).
    earliest: u32,
    /// How many tiles of this tile's chamber are in its subtree, itself included.
    tiles: u32,
    /// The most tiles in any one chain of chambers that leads on from this subtree.
    onward: u32,
}

/// The search's working memory, which is reused so that searches seldom allocate.
#[derive(Default)]
pub struct ChamberSearch {
    /// When the search entered each tile, from 1.
    entered: Vec<u32>,
    path: Vec<PathTile>,
}

impl ChamberSearch {
    /// Counts the tiles that can be reached from `head`. Where several parts are each joined by a
    /// single tile, only the largest counts, since a rider who enters one cannot come back.
    ///
    /// Tiles are numbered below `tiles`. `ahead` is asked once for each that is reached, and gives
    /// the tiles that a step from it can enter. Those `beside_head` count as joined to the head.
    #[inline(always)]
    pub fn room(
        &mut self,
        tiles: usize,
        head: Index,
        beside_head: &[Index],
        mut ahead: impl FnMut(Index) -> [Option<Index>; 4],
    ) -> usize {
        let (Self { entered, path }, mut count) = (self, 0);
        entered.clear();
        entered.resize(tiles, 0);
        let mut enter = |entered: &mut [u32], index: Index| {
            count += 1;
            entered[index] = count;
            let earliest = if beside_head.contains(&index) { 1 } else { count };
            PathTile {
                number: count,
                untried: ahead(index).into_iter(),
                earliest,
                tiles: 1,
                onward: 0,
            }
        };
        let mut visit = enter(entered, head);
        loop {
            match visit.untried.next() {
                Some(Some(next)) if entered[next] == 0 => {
                    path.push(std::mem::replace(&mut visit, enter(entered, next)))
                }
                Some(Some(next)) => visit.earliest = visit.earliest.min(entered[next]),
                Some(None) => {}
                None => {
                    let Some(above) = path.pop() else { return visit.onward as usize };
                    let below = std::mem::replace(&mut visit, above);
                    if below.earliest >= visit.number {
                        visit.onward = visit.onward.max(below.tiles + below.onward);
                    } else {
                        visit.earliest = visit.earliest.min(below.earliest);
                        visit.tiles += below.tiles;
                        visit.onward = visit.onward.max(below.onward);
                    }
                }
            }
        }
    }
}

/// A rider's room under the Walled in rule. Every step of `table` must be possible both ways.
pub fn room(table: &StepTable, head: Pos) -> usize {
    let head = table.index(head);
    let ahead = |index| {
        table.ahead(index).map(|next| (next == head || table.is_open_at(next)).then_some(next))
    };
    ChamberSearch::default().room(table.indices(), head, &table.ahead(head), ahead)
}
