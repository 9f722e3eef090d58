use super::Field;
use crate::model::{Keys, LiveItem, Pos, Terrain};

/// What can be walked to from some starts, if every key within reach opens its doors. With
/// arrows that may be too much, so only what it leaves out is certain.
pub struct Reach<'a> {
    /// With those keys.
    pub terrain: Terrain<'a>,
    starts: Vec<Pos>,
    /// The tiles that are still open are the floor that is out of reach.
    pub left_out: Field,
}

impl<'a> Reach<'a> {
    pub fn new(mut terrain: Terrain<'a>, starts: &[Pos]) -> Self {
        loop {
            let mut left_out = Field::walkable(terrain);
            for &start in starts {
                left_out.close_region(start);
            }
            let reach = Self { terrain, starts: starts.into(), left_out };
            let is_new = |item| match item {
                LiveItem::Key(colour) => !terrain.keys().contains(colour),
                _ => false,
            };
            let found = terrain.places(is_new).filter(|&(pos, _)| reach.includes(pos));
            match Keys::among(found.map(|(_, key)| key)) {
                Keys::NONE => return reach,
                keys => terrain = terrain.with_keys(terrain.keys() | keys),
            }
        }
    }

    pub fn includes(&self, pos: Pos) -> bool {
        self.starts.contains(&pos)
            || (!self.left_out.is_open(pos) && self.terrain.can_stand_on(pos))
    }
}
