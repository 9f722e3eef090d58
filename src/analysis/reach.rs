use super::StepTable;
use crate::model::{Gates, Keys, LiveItem, Pos, StepRules, TileFlags, TileSet};

/// The tiles that can be walked to from some starts, if every key and plate within reach opens its
/// doors and nothing movable is in the way. This may overestimate, so only `left_out` is certain.
pub struct Reach<'a> {
    /// The rules for steps, with every key within reach taken.
    pub step_rules: StepRules<'a>,
    starts: Vec<Pos>,
    /// The floor that is out of reach.
    pub left_out: TileSet,
}

impl<'a> Reach<'a> {
    pub fn new(mut step_rules: StepRules<'a>, starts: &[Pos]) -> Self {
        if step_rules.has(|item| item == LiveItem::Switch) {
            step_rules = step_rules.with_gates(Gates::AllOpen);
        }
        loop {
            let left_out = if step_rules.is_plain() {
                left_out_if_plain(step_rules, starts)
            } else {
                left_out(step_rules, starts)
            };
            let reach = Self { step_rules, starts: starts.into(), left_out };
            let has_a_crate = |pos| step_rules.items(pos).any(|item| item == LiveItem::Crate);
            let found =
                step_rules.key_places().filter(|&(pos, _)| reach.includes(pos) || has_a_crate(pos));
            match Keys::from_iter(found.map(|(_, keys)| keys)) - step_rules.keys() {
                Keys::NONE => return reach,
                keys => step_rules = step_rules.with_keys(step_rules.keys() | keys),
            }
        }
    }

    pub fn includes(&self, pos: Pos) -> bool {
        self.starts.contains(&pos)
            || (!self.left_out.contains(pos) && self.step_rules.can_stand_on(pos))
    }
}

fn left_out(step_rules: StepRules, starts: &[Pos]) -> TileSet {
    let mut table = StepTable::walkable(step_rules);
    for &start in starts {
        table.close_region(start);
    }
    TileSet::from_positions(table.size().area(), table.open_tiles())
}

fn left_out_if_plain(step_rules: StepRules, starts: &[Pos]) -> TileSet {
    let marks = step_rules.grid().marks();
    let mut floor =
        TileSet::of(marks, marks.size().area(), |marks| !marks.contains(TileFlags::OBSTACLE));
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
    use crate::model::{Board, BoardInPlay};

    #[test]
    fn on_plain_boards_both_floods_leave_out_the_same() {
        let mut rng = fastrand::Rng::with_seed(5);
        for _ in 0..200 {
            let in_play = BoardInPlay::new(&Board::new(rubble(&mut rng, 80)));
            let size = in_play.grid.size();
            let starts =
                [(); 2].map(|()| Pos::new(rng.i32(0..size.width()), rng.i32(0..size.height())));
            assert_eq!(
                left_out_if_plain(in_play.step_rules(), &starts),
                left_out(in_play.step_rules(), &starts)
            );
        }
    }
}
