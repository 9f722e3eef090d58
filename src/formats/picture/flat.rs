//! Pictures in which each tile is one flat colour.

use std::array::from_fn;
use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::colours;
use crate::model::signs::Tone;
use crate::model::{BoardInPlay, LiveItem, Span, TileFlags};

pub struct FlatPicture {
    in_play: BoardInPlay,
    /// The colours that the picture uses, as indices into [all](colours::all).
    pub used: Vec<u8>,
    /// For each index into the full palette, that colour's position in `used`.
    places: [u8; 256],
}

impl FlatPicture {
    pub fn new(in_play: BoardInPlay) -> Self {
        let tiles = in_play.grid.census().map(|(marks, _)| colours::tile_index(marks));
        let signs =
            LiveItem::all_in(&in_play.grid).map(|item| colours::sign_index(item, Tone::Bright));
        let used = Vec::from_iter(BTreeSet::from_iter(tiles.chain(signs)));
        let places = from_fn(|index| used.binary_search(&(index as u8)).unwrap_or(0) as u8);
        Self { in_play, used, places }
    }

    /// Most boards have so few colours that two pixels fit in a byte, which halves the work of
    /// compressing them.
    pub fn has_half_bytes(&self) -> bool {
        self.used.len() <= 16
    }

    /// A row of pixels, `side` for each tile.
    pub fn row(&self, span: Span, side: usize) -> Vec<u8> {
        let grid = &self.in_play.grid;
        let place = |index: u8| self.places[usize::from(index)];
        let by_marks: [u8; 256] =
            from_fn(|bits| place(colours::tile_index(TileFlags::from_bits_retain(bits as u8))));
        let mut row = Vec::from_iter(
            grid.marks().row(span.y).iter().map(|marks| by_marks[usize::from(marks.bits())]),
        );
        for (pos, _) in grid.names_in(span.area()) {
            let has_a_marker = grid.is_marked(pos, TileFlags::STARTS | TileFlags::EXIT);
            if let Some(item) = self
                .in_play
                .step_rules()
                .items(pos)
                .min_by_key(|item| Reverse(item.row().layer))
                .filter(|_| !has_a_marker)
            {
                row[pos.x as usize] = place(colours::sign_index(item, Tone::Bright));
            }
        }
        if side > 1 {
            row = row.into_iter().flat_map(|index| std::iter::repeat_n(index, side)).collect();
        }
        if !self.has_half_bytes() {
            return row;
        }
        let (pairs, last) = row.as_chunks();
        let pairs = pairs.iter().map(|[left, right]| left << 4 | right);
        pairs.chain(last.iter().map(|left| left << 4)).collect()
    }
}
