//! Pulling Crates away from their Targets, as far as they will go.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::analysis::{SmallBoard, Tiles, each};

/// A room with more positions than this is too open to make a tight puzzle.
const MOST_POSITIONS: usize = 12_000;

pub struct Scramble {
    pub crates: Tiles,
    /// The tiles on which the Player may start.
    pub starts: Tiles,
    /// The fewest pushes that win from this position.
    pub pushes: usize,
}

/// The position that is the most pushes away from a win.
pub fn scramble(board: SmallBoard, floor: Tiles, targets: Tiles) -> Option<Scramble> {
    let free = floor & !targets;
    let wins = each(free).map(|tile| ((targets, board.flood(tile, free)), 0));
    let mut found = IndexMap::<_, _, FxBuildHasher>::from_iter(wins);
    for number in 0..MOST_POSITIONS {
        let Some((&(crates, reach), &pushes)) = found.get_index(number) else {
            let (&(crates, starts), &pushes) = found.last()?;
            return Some(Scramble { crates, starts, pushes });
        };
        for pulled in each(crates) {
            for (way, to) in board.shifts(pulled).into_iter().enumerate() {
                let player = board.shifts(to & reach)[way] & reach;
                if player != 0 {
                    let crates = crates ^ pulled ^ to;
                    found
                        .entry((crates, board.flood(player, floor & !crates)))
                        .or_insert(pushes + 1);
                }
            }
        }
    }
    None
}
