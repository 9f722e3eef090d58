//! The transposition table: what the search has already found out about a position.

use super::bitboard::{Cell, MAX_CELLS};
use super::evaluation::Estimate;
use crate::dice::Dice;
use crate::model::Direction;

const ENTRIES: usize = 1 << 16;

#[derive(Clone, Copy)]
pub struct Entry {
    key: u64,
    /// The value without any search.
    pub estimate: Estimate,
    /// How deep the search went that put the value between `lower` and `upper`.
    pub depth: u8,
    pub lower: i32,
    pub upper: i32,
    pub best: Option<Direction>,
    /// The rival's best answer to each of our moves.
    pub answers: [Option<Direction>; 4],
}

impl Entry {
    pub fn new(key: u64, estimate: Estimate) -> Self {
        Self {
            key,
            estimate,
            depth: 0,
            lower: i32::MIN,
            upper: i32::MAX,
            best: None,
            answers: [None; 4],
        }
    }
}

/// It takes its memory at the first search, which `easy` never makes.
#[derive(Default)]
pub struct Table {
    entries: Vec<Option<Entry>>,
    /// For each cell: as a trail, as our head, and as the rival's.
    keys: Vec<[u64; 3]>,
    searches: u64,
}

impl Table {
    /// The key of a new root. It matches nothing stored, which is cheaper than clearing.
    pub fn begin(&mut self) -> u64 {
        if self.entries.is_empty() {
            let mut dice = Dice::new(0);
            self.keys = (0..MAX_CELLS).map(|_| [dice.bits(), dice.bits(), dice.bits()]).collect();
            self.entries = vec![None; ENTRIES];
        }
        self.searches += 1;
        Dice::new(!self.searches).bits()
    }

    /// What a key changes by when the two riders move `from` their cells `to` the next.
    pub fn step(&self, from: [Cell; 2], to: [Cell; 2]) -> u64 {
        let of = |rider: usize| {
            self.keys[to[rider]][0]
                ^ self.keys[to[rider]][1 + rider]
                ^ self.keys[from[rider]][1 + rider]
        };
        of(0) ^ of(1)
    }

    pub fn get(&self, key: u64) -> Option<Entry> {
        self.entries[key as usize % ENTRIES].filter(|entry| entry.key == key)
    }

    pub fn put(&mut self, entry: Entry) {
        self.entries[entry.key as usize % ENTRIES] = Some(entry);
    }
}
