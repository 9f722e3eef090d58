use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use crate::job;
use crate::model::{Acting, Board, Details};

/// Names are hashed once a tile, so long ones are cut to this. Only short names affect play.
const MOST_NAME_BYTES: usize = 256;

/// A hash of how a board plays, whatever its name or its file. Progress files hold these, so a
/// board's key must never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct BoardKey(u64);

impl BoardKey {
    pub fn of(Board { details, grid }: &Board) -> Self {
        let Details {
            sight,
            acting,
            wrap,
            trail,
            rules,
            goal: _,
            intended: _,
            name: _,
            author: _,
            notes: _,
            look: _,
        } = details;
        let rules = rules.map(|rules| rules.to_string()).unwrap_or_default();
        let live_items = match acting {
            Acting::None => "false",
            Acting::Fixed => "true",
            Acting::Moving => "moving",
        };
        let trail = if *trail { " trail" } else { "" };
        let mut hash = Xxh3::new();
        hash.update(
            format!("{} {sight} {live_items} {wrap} {rules}{trail};", grid.width()).as_bytes(),
        );
        for row in grid.marks().rows() {
            hash.update(&Vec::from_iter(row.iter().map(|marks| marks.bits())));
        }
        for (pos, names) in grid.names_in(grid.size().area()) {
            job::checkpoint();
            for name in names {
                hash.update([pos.x, pos.y, name.len() as i32].map(i32::to_le_bytes).as_flattened());
                hash.update(&name.as_bytes()[..name.len().min(MOST_NAME_BYTES)]);
            }
        }
        Self(hash.digest())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Acting;
    use crate::model::testing::live;

    /// Stars are stored under these numbers.
    #[test]
    fn the_keys_of_released_boards_never_change() {
        let files = [
            include_str!("../../tests/frozen/board-v1.ron"),
            include_str!("../../tests/frozen/board-v2.ron"),
        ];
        let keys = files.map(|file| BoardKey::of(&Board::from_bytes(file.as_bytes()).unwrap()).0);
        assert_eq!(keys, [16_422_249_129_788_849_790, 17_713_522_677_198_037_253]);
    }

    #[test]
    fn a_key_follows_all_that_bears_on_play_and_nothing_else() {
        let (board, mut renamed) = (live("P.*X"), live("P.*X"));
        renamed.details.name = "Hall".into();
        renamed.details.notes = "Go east".into();
        assert_eq!(BoardKey::of(&renamed), BoardKey::of(&board));

        let mut edited = ["P*.X", "P#*X", "P~*X", "P. *X", "P..X"].map(live).to_vec();
        let changes: [fn(&mut Details); 5] = [
            |it| it.wrap = true,
            |it| it.sight = 1,
            |it| it.trail = true,
            |it| it.acting = Acting::None,
            |it| it.acting = Acting::Moving,
        ];
        for change in changes {
            edited.push(board.clone());
            change(&mut edited.last_mut().unwrap().details);
        }
        assert!(edited.iter().all(|other| BoardKey::of(other) != BoardKey::of(&board)));
    }
}
