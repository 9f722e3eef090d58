use super::{Area, Plane, Pos, Size, Span, Transform};
use crate::job;

const WORD: usize = u64::BITS as usize;

/// Some of the tiles of an area, a bit each, so that 64 are flooded or counted at once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TileSet {
    area: Area,
    /// Row by row. An empty word ends each row, and an empty row lies above and below, so a flood
    /// needs no bounds checks of its own.
    words: Vec<u64>,
}

impl TileSet {
    pub fn empty(area: Area) -> Self {
        Self { area, words: vec![0; stride(area) * (area.height() as usize + 2)] }
    }

    /// The tiles whose value passes `test`. `area` must be on the board.
    pub fn of<T: Copy + Eq>(plane: &Plane<T>, area: Area, test: impl Fn(T) -> bool) -> Self {
        let mut set = Self::empty(area);
        for (span, words) in area.spans().zip(set.words.chunks_mut(stride(area)).skip(1)) {
            job::checkpoint();
            for (word, values) in
                words.iter_mut().zip(plane.row(span.y)[span.columns()].chunks(WORD))
            {
                *word = values.iter().rfold(0, |word, &value| word << 1 | u64::from(test(value)));
            }
        }
        set
    }

    pub fn from_positions(area: Area, positions: impl Iterator<Item = Pos>) -> Self {
        let mut set = Self::empty(area);
        positions.for_each(|pos| set.set(pos, true));
        set
    }

    pub fn contains(&self, pos: Pos) -> bool {
        self.place(pos).is_some_and(|(index, bit)| self.words[index] & bit != 0)
    }

    /// Does nothing outside the area.
    pub fn set(&mut self, pos: Pos, is_in: bool) {
        if let Some((index, bit)) = self.place(pos) {
            self.words[index] = self.words[index] & !bit | (bit * u64::from(is_in));
        }
    }

    pub fn count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The tiles as spans, in reading order. One run of tiles may be split into several spans.
    pub fn spans(&self) -> impl Iterator<Item = Span> {
        self.rows().flat_map(|(row, words)| {
            words.iter().zip((row.start..).step_by(WORD)).flat_map(move |(&word, x)| {
                let mut rest = word;
                std::iter::from_fn(move || {
                    let first = (rest != 0).then_some(rest.trailing_zeros())?;
                    let length = (rest >> first).trailing_ones();
                    rest &= rest.wrapping_add(1 << first);
                    Some(Span { start: x + first as i32, end: x + (first + length) as i32, ..row })
                })
            })
        })
    }

    /// The rows that have tiles in the set, each with a test of whether a tile of that row is.
    pub fn used_rows(&self) -> impl Iterator<Item = (Span, impl Fn(Pos) -> bool)> {
        let used = self.rows().filter(|(_, words)| words.iter().any(|&word| word != 0));
        used.map(|(row, words)| {
            let contains = move |pos: Pos| {
                let column = (pos.x - row.start) as usize;
                words[column / WORD] >> (column % WORD) & 1 == 1
            };
            (row, contains)
        })
    }

    /// The set after a board of `size` is flipped or turned by `transform`.
    pub fn transformed(&self, transform: Transform, size: Size) -> Self {
        if transform == Transform::Identity {
            return self.clone();
        }
        let moved = self.spans().flat_map(Span::positions).map(|pos| transform.pos(pos, size));
        Self::from_positions(transform.area(self.area, size), moved)
    }

    /// Takes out and returns the tiles that are joined to one of `seeds` by their sides.
    pub fn take_connected(&mut self, seeds: impl IntoIterator<Item = Pos>) -> Self {
        let (mut taken, stride) = (Self::empty(self.area), stride(self.area));
        let mut waiting = Vec::from_iter(seeds.into_iter().filter_map(|pos| self.place(pos)));
        while let Some((index, entrances)) = waiting.pop() {
            // Also flood from the tiles taken above and below, which saves revisiting this word.
            let entrances = entrances | taken.words[index - stride] | taken.words[index + stride];
            if entrances & self.words[index] == 0 {
                continue;
            }
            job::checkpoint();
            let runs = runs_through(entrances, self.words[index]);
            self.words[index] &= !runs;
            taken.words[index] |= runs;
            let beside = [
                (index - stride, runs),
                (index + stride, runs),
                (index - 1, runs << (WORD - 1)),
                (index + 1, runs >> (WORD - 1)),
            ];
            waiting.extend(beside.into_iter().filter(|&(next, bits)| self.words[next] & bits != 0));
        }
        taken
    }

    fn rows(&self) -> impl Iterator<Item = (Span, &[u64])> {
        self.area.spans_reported().zip(self.words.chunks(stride(self.area)).skip(1))
    }

    /// The index of a tile's word, and its bit.
    fn place(&self, pos: Pos) -> Option<(usize, u64)> {
        let Pos { x, y } = self.area.contains(pos).then(|| pos - self.area.min)?;
        Some(((y as usize + 1) * stride(self.area) + x as usize / WORD, 1 << (x as usize % WORD)))
    }
}

fn stride(area: Area) -> usize {
    (area.width() as usize).div_ceil(WORD) + 1
}

/// The runs of bits in `word` that have one of `seeds` in them. The reach doubles at each step.
fn runs_through(seeds: u64, word: u64) -> u64 {
    let mut up = seeds & word;
    let mut down = seeds & word;
    let mut open_up = word;
    let mut open_down = word;
    for reach in [1, 2, 4, 8, 16, 32] {
        up = up | up << reach & open_up;
        down = down | down >> reach & open_down;
        open_up = open_up & open_up << reach;
        open_down = open_down & open_down >> reach;
    }
    up | down
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_by_words_agrees_with_one_by_tiles() {
        let mut rng = fastrand::Rng::with_seed(7);
        for _ in 0..200 {
            let size = Size::clamped(rng.i32(1..200), rng.i32(1..12));
            let walls = rng.u8(0..50);
            let floor = Plane::from_fn(size, |_| rng.u8(0..100) >= walls);
            let mut place = || Pos::new(rng.i32(0..size.width()), rng.i32(0..size.height()));
            let area = Area::between(place(), place());
            let seed = place();

            let mut open =
                Plane::from_fn(size, |pos| area.contains(pos) && floor.get(pos) == Some(true));
            let (mut reached, mut waiting) = (Vec::new(), vec![seed]);
            while let Some(pos) = waiting.pop() {
                if open.get(pos) == Some(true) {
                    open.set(pos, false);
                    reached.push(pos);
                    waiting.extend(pos.neighbours());
                }
            }
            reached.sort_by_key(|pos| (pos.y, pos.x));

            let mut rest = TileSet::of(&floor, area, |is_floor| is_floor);
            let taken = rest.take_connected([seed]);
            assert_eq!(Vec::from_iter(taken.spans().flat_map(Span::positions)), reached);
            assert_eq!(rest, TileSet::of(&open, area, |is_open| is_open));
            let by_rows = taken
                .used_rows()
                .flat_map(|(row, has)| row.positions().filter(move |&pos| has(pos)));
            assert_eq!(Vec::from_iter(by_rows), reached);
            let turned = taken.transformed(Transform::Clockwise, size);
            assert_eq!(turned.count(), reached.len());
            assert!(
                reached.iter().all(|&pos| turned.contains(Transform::Clockwise.pos(pos, size)))
            );
        }
    }
}
