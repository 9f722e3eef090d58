//! How much of a space one rider can fill.
//!
//! A space falls into chambers that are joined at single tiles. A rider that passes such a tile
//! cannot come back, so it fills one chain of chambers. Within each, its path alternates between
//! the two colours of a chessboard. Together these give a close upper bound on the longest path.

use super::bitboard::{Bitboard, Cell, MAX_CELLS};
use crate::model::Direction;

/// Scratch space for Tarjan's depth-first search for cut vertices.
pub struct Chambers {
    /// When each cell was entered. Every search uses lower numbers than the one before, so what
    /// earlier ones left here looks like "later than anything", and nothing needs clearing.
    entered: Box<[u32; MAX_CELLS]>,
    first_number: u32,
    next_number: u32,
}

/// The part of a chamber that lies below one cell of the search tree.
#[derive(Clone, Copy)]
struct Part {
    /// The earliest cell that it touches.
    earliest: u32,
    /// Its tiles, by colour.
    tiles: [u16; 2],
    /// The longest way on through further chambers, by the colour of the tile that leads there.
    onward: [u16; 2],
}

impl Part {
    /// The most steps through this whole chamber and on, from a tile of colour `from` beside it.
    fn longest_way(self, from: usize) -> u16 {
        let (same, other) = (self.tiles[from], self.tiles[1 - from]);
        let ending_on_other = 2 * other.min(same + 1) - 1 + self.onward[1 - from];
        let ending_on_same = 2 * other.min(same) + self.onward[from];
        ending_on_other.max(ending_on_same)
    }
}

impl Chambers {
    pub fn new() -> Self {
        Self { entered: Box::new([u32::MAX; MAX_CELLS]), first_number: u32::MAX, next_number: 0 }
    }

    /// No rider at `head` can make more steps than this through `space`.
    pub fn bound<B: Bitboard>(&mut self, mut space: B, head: Cell) -> i32 {
        const SPAN: u32 = 2 * MAX_CELLS as u32;
        if self.first_number < SPAN {
            *self = Self::new();
        }
        self.first_number -= SPAN;
        self.next_number = self.first_number;
        self.explore(&mut space, head).onward[B::colour(head)].into()
    }

    fn explore<B: Bitboard>(&mut self, unseen: &mut B, cell: Cell) -> Part {
        let number = self.next_number;
        self.next_number += 1;
        self.entered[cell % MAX_CELLS] = number;
        let colour = B::colour(cell);
        let mut part =
            Part { earliest: number, tiles: [1 - colour as u16, colour as u16], onward: [0; 2] };
        for direction in Direction::ALL {
            let next = B::step(cell, direction);
            if !unseen.has(next) {
                part.earliest = part.earliest.min(self.entered[next % MAX_CELLS]);
                continue;
            }
            unseen.toggle(next);
            let below = self.explore(unseen, next);
            if below.earliest >= number {
                part.onward[colour] = part.onward[colour].max(below.longest_way(colour));
            } else {
                part.earliest = part.earliest.min(below.earliest);
                part.tiles = [0, 1].map(|colour| part.tiles[colour] + below.tiles[colour]);
                part.onward = [0, 1].map(|colour| part.onward[colour].max(below.onward[colour]));
            }
        }
        part
    }
}
