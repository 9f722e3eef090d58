//! The part of a walk that steps change, in a form that is cheap to copy and to hash.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_128;

use super::{Gates, Keys, Pos};
use crate::limits::MAX_SIDE;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WalkState {
    pub player: Pos,
    /// The keys that have been taken. Doors that plates hold open are not included.
    pub keys: Keys,
    pub gates: Gates,
    pub gems_left: usize,
    pub targets_left: usize,
    /// For each colour, on how many of its plates a Crate stands.
    pub(super) pressed: [u32; 4],
    /// A sparse bit set, with a bit for each kind of change to each tile. It holds only the words
    /// that are not 0, each with its index, in order.
    changes: Arc<Vec<(u32, u64)>>,
    /// The exclusive or of a hash of each change.
    hash_of_changes: u128,
}

/// A way in which a tile can differ from how it was drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TileChange {
    /// A Crate has come, or gone.
    Crate,
    GemTaken,
    Fallen,
}

/// Each word of `changes` covers a square of tiles with this side.
const BLOCK: u32 = 8;
const BLOCKS_A_SIDE: u32 = MAX_SIDE as u32 / BLOCK;

impl TileChange {
    /// The index of the word that records this change at `pos`, and the bit within it.
    fn address(self, pos: Pos) -> (u32, u64) {
        let (x, y) = (pos.x as u32, pos.y as u32);
        let word = (self as u32 * BLOCKS_A_SIDE + y / BLOCK) * BLOCKS_A_SIDE + x / BLOCK;
        (word, 1 << (y % BLOCK * BLOCK + x % BLOCK))
    }
}

impl WalkState {
    /// An Exit opens once every Gem is taken and every Target is filled.
    pub fn are_exits_open(&self) -> bool {
        self.gems_left + self.targets_left == 0
    }

    pub(super) fn new(player: Pos, gems_left: usize, targets_left: usize) -> Self {
        Self {
            player,
            keys: Keys::NONE,
            gates: Gates::AsDrawn,
            gems_left,
            targets_left,
            pressed: [0; 4],
            changes: Arc::default(),
            hash_of_changes: 0,
        }
    }

    pub fn has(&self, change: TileChange, pos: Pos) -> bool {
        let (word, bit) = change.address(pos);
        self.find(word).is_ok_and(|index| self.changes[index].1 & bit != 0)
    }

    pub(super) fn toggle(&mut self, change: TileChange, pos: Pos) {
        let (word, bit) = change.address(pos);
        let found = self.find(word);
        let changes = Arc::make_mut(&mut self.changes);
        match found {
            Ok(index) if changes[index].1 == bit => {
                changes.remove(index);
            }
            Ok(index) => changes[index].1 ^= bit,
            Err(index) => changes.insert(index, (word, bit)),
        }
        self.hash_of_changes ^= xxh3_128(&(word << 6 | bit.trailing_zeros()).to_le_bytes());
    }

    fn find(&self, word: u32) -> Result<usize, usize> {
        self.changes.binary_search_by_key(&word, |&(word, _)| word)
    }

    /// The tiles that have `change`.
    pub fn tiles_with(&self, change: TileChange) -> impl Iterator<Item = Pos> {
        let is_its = move |(word, _): &&(u32, u64)| word / BLOCKS_A_SIDE.pow(2) == change as u32;
        self.changes.iter().filter(is_its).flat_map(|&(word, bits)| {
            let [left, top] =
                [word, word / BLOCKS_A_SIDE].map(|block| block % BLOCKS_A_SIDE * BLOCK);
            let rests = std::iter::successors(Some(bits), |rest| {
                Some(rest & (rest - 1)).filter(|&rest| rest != 0)
            });
            let set = rests.map(u64::trailing_zeros);
            set.map(move |bit| Pos::new((left + bit % BLOCK) as i32, (top + bit / BLOCK) as i32))
        })
    }

    /// A hash for searches that cannot afford to keep whole states. At 128 bits, two states of one
    /// search will not collide in practice.
    pub fn fingerprint(&self) -> u128 {
        let rest = [self.player.x, self.player.y, self.keys.bits().into(), self.gates as i32];
        self.hash_of_changes ^ xxh3_128(rest.map(i32::to_le_bytes).as_flattened())
    }

    pub fn differs_only_in_player(&self, other: &Self) -> bool {
        (self.hash_of_changes, self.keys, self.gates)
            == (other.hash_of_changes, other.keys, other.gates)
    }

    /// About how many bytes it takes.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.changes[..])
    }
}

impl Hash for WalkState {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.fingerprint().hash(hasher);
    }
}
