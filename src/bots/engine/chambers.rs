//! How much of a space one rider can fill.
//!
//! A space falls into chambers that are joined at single tiles. A rider that passes such a tile
//! cannot come back, so it fills one chain of chambers. Within each, its path alternates between
//! the two colours of a chessboard. Together these give a close upper bound on the longest path.

use super::bitboard::{BitIndex, Bitboard, MAX_CELLS};
use crate::model::Direction;

/// Scratch space for Tarjan's depth-first search for cut vertices.
pub struct Chambers {
    /// The number that each cell got when it was entered. Each search uses lower numbers than the
    /// one before, so a stale entry reads as "entered later" and nothing needs clearing.
    entered: Box<[u32; MAX_CELLS]>,
    first_number: u32,
    next_number: u32,
}

/// The tiles that one search works on.
struct ChamberTiles<B> {
    unseen: B,
    /// Tiles known not to split the space. Each connected patch of them is entered as one node.
    open: B,
    /// The tiles that are not in `open`, and the head.
    narrow: B,
}

/// The part of a chamber that lies below one cell of the search tree.
#[derive(Clone, Copy)]
struct ChamberPart {
    /// The lowest entry number among the cells that this part touches (Tarjan's low link).
    earliest: u32,
    /// How many tiles of each colour the part has.
    tiles: [u16; 2],
    /// The longest way on through further chambers, by the colour of the tile that leads there.
    onward: [u16; 2],
}

impl ChamberPart {
    fn join(&mut self, other: Self) {
        self.earliest = self.earliest.min(other.earliest);
        self.tiles = [0, 1].map(|colour| self.tiles[colour] + other.tiles[colour]);
        self.onward = [0, 1].map(|colour| self.onward[colour].max(other.onward[colour]));
    }

    /// The most steps through this whole chamber and on, from a tile of colour `from` beside it.
    fn longest_way(self, from: usize) -> u16 {
        let (same, other) = (self.tiles[from], self.tiles[1 - from]);
        let ending_on_other = 2 * other.min(same + 1) - 1 + self.onward[1 - from];
        let ending_on_same = 2 * other.min(same) + self.onward[from];
        ending_on_other.max(ending_on_same)
    }
}

impl Default for Chambers {
    fn default() -> Self {
        Self { entered: Box::new([u32::MAX; MAX_CELLS]), first_number: u32::MAX, next_number: 0 }
    }
}

impl Chambers {
    /// An upper bound on the steps that a rider at `head` can make through `space`. Never inlined,
    /// so that its bitboards stay out of its callers' stack frames, which may be thousands deep.
    #[inline(never)]
    pub fn bound<B: Bitboard>(&mut self, space: &B, head: BitIndex) -> i32 {
        self.bound_knowing(*space, B::EMPTY, head)
    }

    /// A faster `bound`, given `open` tiles of which none splits the space when it is removed.
    pub fn bound_knowing<B: Bitboard>(&mut self, space: B, open: B, head: BitIndex) -> i32 {
        const SPAN: u32 = 2 * MAX_CELLS as u32;
        if self.first_number < SPAN {
            *self = Self::default();
        }
        self.first_number -= SPAN;
        self.next_number = self.first_number;
        let space =
            &mut ChamberTiles { unseen: space, open, narrow: (space - open) | B::only(head) };
        self.enter_tile(space, head).onward[B::colour(head)].into()
    }

    fn take_number(&mut self) -> u32 {
        self.next_number += 1;
        self.next_number - 1
    }

    fn enter_tile<B: Bitboard>(
        &mut self,
        space: &mut ChamberTiles<B>,
        cell: BitIndex,
    ) -> ChamberPart {
        let (number, colour) = (self.take_number(), B::colour(cell));
        self.entered[cell % MAX_CELLS] = number;
        let mut part = ChamberPart {
            earliest: number,
            tiles: [1 - colour as u16, colour as u16],
            onward: [0; 2],
        };
        for direction in Direction::ALL {
            let next = B::step(cell, direction);
            if !space.unseen.has(next) {
                part.earliest = part.earliest.min(self.entered[next % MAX_CELLS]);
                continue;
            }
            let below = if space.open.has(next) {
                self.enter_patch(space, next)
            } else {
                space.unseen.toggle(next);
                self.enter_tile(space, next)
            };
            if below.earliest >= number {
                part.onward[colour] = part.onward[colour].max(below.longest_way(colour));
            } else {
                part.join(below);
            }
        }
        part
    }

    /// Enters a whole patch of open tiles at once. Every tile beside the patch is in its chamber.
    #[inline(never)]
    fn enter_patch<B: Bitboard>(
        &mut self,
        space: &mut ChamberTiles<B>,
        cell: BitIndex,
    ) -> ChamberPart {
        let number = self.take_number();
        let patch = space.open.joined_to(B::only(cell));
        space.unseen = space.unseen - patch;
        let around = patch.spread() & space.narrow;
        (around.spread() & patch).each(|cell| self.entered[cell % MAX_CELLS] = number);
        let tiles = [0, 1].map(|colour| (patch & B::of_colour(colour)).count() as u16);
        let mut part = ChamberPart { earliest: number, tiles, onward: [0; 2] };
        around.each(|next| {
            if space.unseen.has(next) {
                space.unseen.toggle(next);
                part.join(self.enter_tile(space, next));
            }
            part.earliest = part.earliest.min(self.entered[next % MAX_CELLS]);
        });
        part
    }
}
