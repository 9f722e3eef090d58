use super::{Size, Span, TileFlags};

/// Nearly every tile of a large board is one of these.
const COMMON: [TileFlags; 4] = [
    TileFlags::empty(),
    TileFlags::HIDDEN,
    TileFlags::OBSTACLE,
    TileFlags::HIDDEN.union(TileFlags::OBSTACLE),
];

/// How many tiles the processor counts at once. Their count must fit in a byte.
const BLOCK: usize = 128;

/// The tile counts that a [`Grid`](super::Grid) keeps, so that a query need not scan the board.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Census {
    /// How many tiles have each value of `TileFlags`.
    tiles: Box<[i32; 256]>,
    /// How many tiles have each bit of `TileFlags` set.
    by_bit: [i32; 8],
    starts_in_row: Vec<i32>,
}

impl Census {
    /// The counts of an empty grid.
    pub fn new(size: Size) -> Self {
        let mut tiles = Box::new([0; 256]);
        tiles[0] = size.tiles() as i32;
        Self { tiles, by_bit: [0; 8], starts_in_row: vec![0; size.height() as usize] }
    }

    /// Lets `rewrite` change `tiles`, which lie in `span`, and counts them anew.
    pub fn follow(
        &mut self,
        span: Span,
        tiles: &mut [TileFlags],
        rewrite: impl FnOnce(&mut [TileFlags]),
    ) {
        self.count(span, tiles, -1);
        rewrite(tiles);
        self.count(span, tiles, 1);
    }

    fn count(&mut self, span: Span, tiles: &[TileFlags], sign: i32) {
        let mut add = |marks: TileFlags, tiles: u8| {
            let change = sign * i32::from(tiles);
            self.tiles[usize::from(marks.bits())] += change;
            for (count, bit) in self.by_bit.iter_mut().zip(0..) {
                *count += change * i32::from(marks.bits() >> bit & 1);
            }
            self.starts_in_row[span.y as usize] +=
                change * i32::from(marks.intersects(TileFlags::STARTS));
        };
        let (blocks, rest) = tiles.as_chunks::<BLOCK>();
        for block in blocks {
            let counts: [u8; 4] =
                COMMON.map(|common| block.iter().map(|&marks| u8::from(marks == common)).sum());
            if usize::from(counts.iter().sum::<u8>()) == BLOCK {
                COMMON.into_iter().zip(counts).for_each(|(marks, count)| add(marks, count));
            } else {
                for &marks in block {
                    add(marks, 1);
                }
            }
        }
        for &marks in rest {
            add(marks, 1);
        }
    }

    /// Each value of `TileFlags` on the board, with its number of tiles.
    pub fn all(&self) -> impl Iterator<Item = (TileFlags, usize)> {
        let counts = self.tiles.iter().map(|&count| count as usize);
        TileFlags::every().zip(counts).filter(|&(_, count)| count > 0)
    }

    pub fn has_any(&self, any_of: TileFlags) -> bool {
        self.by_bit.iter().zip(0..).any(|(&count, bit)| count > 0 && any_of.bits() >> bit & 1 == 1)
    }

    pub fn has_a_start_in_row(&self, y: i32) -> bool {
        self.starts_in_row[y as usize] > 0
    }
}

#[cfg(test)]
mod tests {
    use crate::model::{Grid, Pos, Seat, Size, Span, TileFlags};

    #[test]
    fn the_counts_follow_long_and_short_changes() {
        let mut rng = fastrand::Rng::with_seed(2);
        let mut grid = Grid::empty(Size::clamped(700, 3));
        for _ in 0..200 {
            let start = rng.i32(0..700);
            let span = Span { y: rng.i32(0..3), start, end: rng.i32(start..=700) };
            grid.change_marks(span, |_, _| match rng.u16(0..400) {
                0 => TileFlags::PLAYER,
                1 => TileFlags::EXIT,
                common => TileFlags::from_bits_retain(common as u8 % 4),
            });
            let counted = TileFlags::every()
                .map(|kind| (kind, grid.marks().find(|marks| marks == kind).count()));
            assert!(grid.census().eq(counted.filter(|&(_, count)| count > 0)));
            assert_eq!(grid.has_any(TileFlags::EXIT), grid.count(TileFlags::EXIT) > 0);
            let players: Vec<Pos> = grid.marks().find(|marks| marks == TileFlags::PLAYER).collect();
            assert!(grid.starts(Seat::FIRST).eq(players));
        }
    }
}
