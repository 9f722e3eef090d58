//! Who sees what: symmetric shadowcasting. A floor tile is seen when its centre is lit, so if
//! one floor tile sees another, it is seen by it too. An Obstacle is seen when any of it is lit,
//! and so is a closed door.

use crate::job;
use crate::model::{BoardInPlay, Direction, Pos, StepRules, TileFlags};

/// Opens the hidden tiles of `in_play` that can be seen from `eye`.
pub fn reveal_from(in_play: &mut BoardInPlay, eye: Pos, radius: usize) {
    if !in_play.grid.has_any(TileFlags::HIDDEN) {
        return;
    }
    let mut opened = Vec::new();
    look(in_play.step_rules(), eye, radius, |pos| {
        if in_play.grid.is_marked(pos, TileFlags::HIDDEN) {
            opened.push(pos);
        }
    });
    in_play.reveal(opened);
}

/// The slope of a ray from the eye: it goes `side` tiles sideways for every `ahead` tiles ahead.
#[derive(Clone, Copy)]
struct Slope {
    side: i32,
    ahead: i32,
}

impl Slope {
    /// The ray along the near edge of the tile in `column` at `depth`.
    fn before(column: i32, depth: i32) -> Self {
        Self { side: 2 * column - 1, ahead: 2 * depth }
    }

    fn mirrored(self) -> Self {
        Self { side: -self.side, ..self }
    }

    /// The column that the ray crosses at `depth`; on an edge, the higher one.
    fn column(self, depth: i32) -> i32 {
        (2 * self.side * depth + self.ahead).div_euclid(2 * self.ahead)
    }

    fn is_at_most(self, column: i32, depth: i32) -> bool {
        self.side * depth <= column * self.ahead
    }
}

fn look(step_rules: StepRules, eye: Pos, radius: usize, mut see: impl FnMut(Pos)) {
    let grid = step_rules.grid();
    let radius = radius.min(grid.width() + grid.height()) as i32;
    // The extra `radius` rounds distances, which gives a circle without single tiles sticking out.
    let in_range =
        |column: i32, depth: i32| column * column + depth * depth <= radius * radius + radius;
    see(eye);
    for facing in Direction::ALL {
        let ahead = facing.offset();
        let tile = |column: i32, depth: i32| {
            let far =
                Pos::new(ahead.x * depth + ahead.y * column, ahead.y * depth + ahead.x * column);
            // Sight crosses a wrapping edge, but does not go right round the board.
            let is_within_a_lap = grid.size().contains(Pos::new(far.x.abs(), far.y.abs()));
            if is_within_a_lap { step_rules.wrapped(eye + far) } else { eye + far }
        };
        let diagonal = Slope { side: 1, ahead: 1 };
        let mut beams = vec![(1, diagonal.mirrored(), diagonal)];
        while let Some((depth, mut left, right)) = beams.pop() {
            if depth > radius {
                continue;
            }
            job::checkpoint();
            let mut last_was_floor = None;
            for column in left.column(depth)..=-right.mirrored().column(depth) {
                let is_floor = !step_rules.blocks_sight(tile(column, depth));
                let centre_is_lit =
                    left.is_at_most(column, depth) && right.mirrored().is_at_most(-column, depth);
                if (centre_is_lit || !is_floor) && in_range(column, depth) {
                    see(tile(column, depth));
                }
                match (last_was_floor, is_floor) {
                    (Some(false), true) => left = Slope::before(column, depth),
                    (Some(true), false) => {
                        beams.push((depth + 1, left, Slope::before(column, depth)))
                    }
                    _ => {}
                }
                last_was_floor = Some(is_floor);
            }
            if last_was_floor == Some(true) {
                beams.push((depth + 1, left, right));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::model::testing::{grid, rubble};
    use crate::model::{Board, Grid};

    fn revealed(picture: &str, radius: usize) -> Grid {
        let mut in_play = BoardInPlay::new(&Board::new(grid(picture)));
        reveal_from(&mut in_play, Pos::ORIGIN, radius);
        in_play.grid
    }

    #[test]
    fn sight_ends_at_the_radius_and_at_obstacles() {
        assert_eq!(revealed("P~~~~~", 3), grid("P...~~"));
        assert_eq!(revealed("P~%~~~", usize::MAX), grid("P.#~~~"));
        assert_eq!(revealed("~~ ~~", 0), grid(".~ ~~"));
    }

    #[test]
    fn whoever_sees_is_seen() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut pairs = HashSet::new();
        for board in 0..60 {
            let grid = rubble(&mut rng, 12);
            let in_play = BoardInPlay::new(&Board::new(grid.clone()));
            let radius = rng.usize(1..9);
            for eye in grid.size().area().positions().filter(|&pos| grid.is_floor(pos)) {
                look(in_play.step_rules(), eye, radius, |seen| {
                    pairs.extend(grid.is_floor(seen).then_some((board, eye, seen)))
                });
            }
        }
        assert!(pairs.len() > 10_000);
        assert!(pairs.iter().all(|&(board, eye, seen)| pairs.contains(&(board, seen, eye))));
    }
}
