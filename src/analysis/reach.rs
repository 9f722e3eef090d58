use super::Field;
use crate::model::{Keys, Marks, Pos, Terrain, TileSet};

/// What can be walked to from some starts, if every key within reach opens its doors. With
/// arrows that may be too much, so only what it leaves out is certain.
pub struct Reach<'a> {
    /// With those keys.
    pub terrain: Terrain<'a>,
    starts: Vec<Pos>,
    /// The floor that is out of reach.
    pub left_out: TileSet,
}

impl<'a> Reach<'a> {
    pub fn new(mut terrain: Terrain<'a>, starts: &[Pos]) -> Self {
        loop {
            let left_out = match terrain.is_plain() {
                true => left_out_if_plain(terrain, starts),
                false => left_out(terrain, starts),
            };
            let reach = Self { terrain, starts: starts.into(), left_out };
            let found = terrain.key_places().filter(|&(pos, _)| reach.includes(pos));
            match Keys::from_iter(found.map(|(_, keys)| keys)) - terrain.keys() {
                Keys::NONE => return reach,
                keys => terrain = terrain.with_keys(terrain.keys() | keys),
            }
        }
    }

    pub fn includes(&self, pos: Pos) -> bool {
        self.starts.contains(&pos)
            || (!self.left_out.contains(pos) && self.terrain.can_stand_on(pos))
    }
}

fn left_out(terrain: Terrain, starts: &[Pos]) -> TileSet {
    let mut field = Field::walkable(terrain);
    for &start in starts {
        field.close_region(start);
    }
    TileSet::from_positions(field.size().area(), field.open_tiles())
}

fn left_out_if_plain(terrain: Terrain, starts: &[Pos]) -> TileSet {
    let marks = terrain.grid().marks();
    let mut floor =
        TileSet::of(marks, marks.size().area(), |marks| !marks.contains(Marks::OBSTACLE));
    // A start may lie on an Obstacle.
    floor.take_connected(
        starts.iter().flat_map(|&start| start.neighbours().into_iter().chain([start])),
    );
    floor
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::testing::rubble;
    use crate::model::{Board, Ground};

    #[test]
    fn on_plain_boards_both_floods_leave_out_the_same() {
        let mut rng = fastrand::Rng::with_seed(5);
        for _ in 0..200 {
            let ground = Ground::new(&Board::new(rubble(&mut rng, 80)));
            let size = ground.grid.size();
            let starts =
                [(); 2].map(|()| Pos::new(rng.i32(0..size.width()), rng.i32(0..size.height())));
            assert_eq!(
                left_out_if_plain(ground.terrain(), &starts),
                left_out(ground.terrain(), &starts)
            );
        }
    }
}
