//! Numbers for the ways in which the Crates can stand.

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_128;

use super::TileNumber;

/// An arrangement's hash: the XOR of a hash of each Crate's tile. At 96 bits, clashes are ignored.
pub type Key = [u32; 3];

pub struct Arrangements {
    crates_in_each: usize,
    /// The Crates' tiles in every arrangement, one arrangement after another.
    tiles: Vec<TileNumber>,
    keys_of_tiles: Vec<Key>,
    /// `None` for an arrangement from which the level cannot be won.
    numbers: FxHashMap<Key, Option<Known>>,
}

#[derive(Clone, Copy)]
pub struct Known {
    pub number: u32,
    /// A lower bound on the Crate moves that are still needed to win.
    pub bound: u32,
}

impl Arrangements {
    /// `first` gets the number 0.
    pub fn new(first: &[TileNumber], tiles: usize) -> Self {
        let key = |tile: TileNumber| {
            [0, 32, 64].map(|shift| (xxh3_128(&tile.to_le_bytes()) >> shift) as u32)
        };
        let keys_of_tiles = (0..tiles as TileNumber).map(key).collect();
        let mut all = Self {
            crates_in_each: first.len(),
            tiles: first.into(),
            keys_of_tiles,
            numbers: FxHashMap::default(),
        };
        all.numbers.insert(all.key(first), Some(Known { number: 0, bound: 0 }));
        all
    }

    pub fn crates(&self, number: u32) -> &[TileNumber] {
        &self.tiles[number as usize * self.crates_in_each..][..self.crates_in_each]
    }

    pub fn key(&self, crates: &[TileNumber]) -> Key {
        self.toggled(Key::default(), crates)
    }

    /// `key` after Crates have come to `tiles`, or left them.
    pub fn toggled(&self, key: Key, tiles: &[TileNumber]) -> Key {
        let keys = tiles.iter().map(|&tile| self.keys_of_tiles[usize::from(tile)]);
        keys.fold(key, |[a, b, c], [x, y, z]| [a ^ x, b ^ y, c ^ z])
    }

    /// `None` for an arrangement not seen before, and `Some(None)` for one that cannot be won.
    pub fn get(&self, key: Key) -> Option<Option<Known>> {
        self.numbers.get(&key).copied()
    }

    pub fn add(
        &mut self,
        key: Key,
        crates: impl Iterator<Item = TileNumber>,
        bound: Option<u32>,
    ) -> Option<Known> {
        let known = bound
            .map(|bound| Known { number: (self.tiles.len() / self.crates_in_each) as u32, bound });
        self.tiles.extend(crates.filter(|_| known.is_some()));
        self.numbers.insert(key, known);
        known
    }
}
