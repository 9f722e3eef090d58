//! Breadth-first search over the open tiles of a board.

use crate::job;
use crate::model::{Direction, Grid, Marks, Plane, Pos, Size, Span, TronState};

const TILES_BETWEEN_REPORTS: usize = 1 << 14;

/// Which tiles can be entered, laid out flat inside a closed border, so that a search needs no
/// bounds checks of its own.
#[derive(Clone)]
pub struct Field {
    size: Size,
    open: Vec<bool>,
}

impl Field {
    pub fn new<T: Copy + Eq>(plane: &Plane<T>, is_open: impl Fn(T) -> bool) -> Self {
        let size = plane.size();
        let stride = size.width() as usize + 2;
        let mut open = Vec::with_capacity(stride * (size.height() as usize + 2));
        open.resize(stride + 1, false);
        for row in plane.rows() {
            open.extend(row.iter().map(|&value| is_open(value)));
            open.extend([false; 2]);
        }
        open.resize(open.len() + stride - 1, false);
        Self { size, open }
    }

    /// For walking: only Obstacles block.
    pub fn walkable(grid: &Grid) -> Self {
        Self::new(grid.marks(), |marks| !marks.contains(Marks::OBSTACLE))
    }

    /// For riding: obstacles and trails block.
    pub fn rideable(state: &TronState) -> Self {
        Self::new(&state.squares, |square| square.is_free())
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn is_open(&self, pos: Pos) -> bool {
        self.size.contains(pos) && self.open[self.index(pos)]
    }

    pub fn open_tiles(&self) -> impl Iterator<Item = Pos> {
        self.size
            .area()
            .spans_reported()
            .flat_map(Span::positions)
            .filter(|&pos| self.open[self.index(pos)])
    }

    /// The open tile nearest to `pos` that passes `test`, walls or no walls between them.
    pub fn nearest_open(&self, pos: Pos, test: impl Fn(Pos) -> bool) -> Option<Pos> {
        let farthest =
            self.size.width() + self.size.height() + self.size.area().clamp(pos).distance(pos);
        let ring = |radius: i32| {
            (-radius..=radius).flat_map(move |dy| {
                let dx = radius - dy.abs();
                [pos + Pos::new(-dx, dy), pos + Pos::new(dx, dy)]
            })
        };
        (0..=farthest)
            .inspect(|_| job::checkpoint())
            .flat_map(ring)
            .find(|&near| self.is_open(near) && test(near))
    }

    /// A shortest way from `from` to a tile that passes `is_goal`, both ends included.
    pub fn path(&self, from: Pos, is_goal: impl Fn(Pos) -> bool) -> Option<Vec<Pos>> {
        let mut entered_by: Vec<Option<Direction>> = vec![None; self.open.len()];
        let mut goal = None;
        self.clone().consume(from, |pos, direction| {
            entered_by[self.index(pos)] = direction;
            goal = is_goal(pos).then_some(pos);
            goal.is_none()
        });
        let back = |&pos: &Pos| Some(pos.step(entered_by[self.index(pos)]?.opposite()));
        let mut path: Vec<Pos> = std::iter::successors(Some(goal?), back).collect();
        path.reverse();
        Some(path)
    }

    /// Closes the tiles that can be reached from `from`, nearest first. `visit` is told each one
    /// and the step that entered it, and returns whether to go on.
    pub fn consume(&mut self, from: Pos, mut visit: impl FnMut(Pos, Option<Direction>) -> bool) {
        let index = self.index(from);
        self.open[index] = false;
        let mut queue = std::collections::VecDeque::from([(from, None)]);
        let mut visited = 0_usize;
        while let Some((pos, entered_by)) = queue.pop_front() {
            visited += 1;
            if visited.is_multiple_of(TILES_BETWEEN_REPORTS) {
                job::report(visited, self.open.len());
            }
            if !visit(pos, entered_by) {
                return;
            }
            for direction in Direction::ALL {
                let next = pos.step(direction);
                let index = self.index(next);
                if std::mem::take(&mut self.open[index]) {
                    queue.push_back((next, Some(direction)));
                }
            }
        }
    }

    /// Closes the region around `from`, and returns how many tiles it had.
    pub fn close_region(&mut self, from: Pos) -> usize {
        let mut tiles = 0;
        self.consume(from, |_, _| {
            tiles += 1;
            true
        });
        tiles
    }

    /// The first tile and the size of each connected region.
    pub fn regions(&self) -> impl Iterator<Item = (Pos, usize)> {
        let mut unseen = self.clone();
        let tiles = self.size.area().spans_reported().flat_map(Span::positions);
        tiles.filter_map(move |pos| {
            let first = Some(pos).filter(|&pos| unseen.is_open(pos))?;
            Some((first, unseen.close_region(first)))
        })
    }

    pub(super) fn flat(&self) -> &[bool] {
        &self.open
    }

    pub(super) fn stride(&self) -> usize {
        self.size.width() as usize + 2
    }

    /// `pos` must be on the board or its border.
    pub(super) fn index(&self, pos: Pos) -> usize {
        (pos.y + 1) as usize * self.stride() + (pos.x + 1) as usize
    }
}
