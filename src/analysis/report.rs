use super::problems::{self, Problem, Reach, Severity};
use super::{Field, Territory};
use crate::model::{Grid, Marks, Plane, Pos, Seat, TronState};

/// All that the checks find out about a board.
#[derive(Clone, Debug)]
pub struct Report {
    /// A shortest walk from the Player to an Exit, both included.
    pub path: Option<Vec<Pos>>,
    pub territory: Territory,
    /// Floor that no start can walk to. A board without starts has none.
    pub unreachable: Plane<bool>,
    pub unreachable_tiles: usize,
    /// Errors first.
    pub problems: Vec<Problem>,
}

impl Report {
    pub fn new(grid: &Grid) -> Self {
        let starts: Vec<(Seat, Pos)> =
            Seat::ALL.into_iter().filter_map(|seat| Some((seat, grid.start(seat)?))).collect();
        let mut floor = Field::walkable(grid);
        let player = grid.start(Seat::FIRST).filter(|_| grid.has_any(Marks::EXIT));
        let path =
            player.and_then(|player| floor.path(player, |pos| grid.is_marked(pos, Marks::EXIT)));
        let territory = Territory::new(&Field::rideable(&TronState::from_grid(grid)), &starts);

        for &(_, start) in &starts {
            floor.close_region(start);
        }
        let unreachable =
            Plane::from_fn(grid.size(), |pos| !starts.is_empty() && floor.is_open(pos));
        let unreachable_tiles = unreachable.rows().flatten().filter(|&&cut_off| cut_off).count();

        let reach = Reach {
            finds_an_exit: path.is_some(),
            territory: &territory,
            unreachable: &unreachable,
            unreachable_tiles,
        };
        let problems = problems::find(grid, &reach);
        Self { path, territory, unreachable, unreachable_tiles, problems }
    }

    /// The fewest steps from the Player to an Exit.
    pub fn steps(&self) -> Option<usize> {
        self.path.as_ref().map(|path| path.len() - 1)
    }

    pub fn has_errors(&self) -> bool {
        self.problems.iter().any(|problem| problem.severity == Severity::Error)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::model::Item;
    use crate::model::testing::rubble;

    /// Relaxes every tile until nothing changes: slow, and plainly right.
    fn naive_distances(
        grid: &Grid,
        from: Pos,
        is_open: impl Fn(Pos) -> bool,
    ) -> HashMap<Pos, usize> {
        let mut distances = HashMap::from([(from, 0)]);
        loop {
            let before = distances.clone();
            for pos in grid.size().area().positions().filter(|&pos| pos != from && is_open(pos)) {
                let nearest =
                    pos.neighbours().iter().filter_map(|near| distances.get(near).copied()).min();
                distances.extend(nearest.map(|distance| (pos, distance + 1)));
            }
            if distances == before {
                return distances;
            }
        }
    }

    #[test]
    fn paths_and_territory_agree_with_a_naive_search() {
        let mut rng = fastrand::Rng::with_seed(4);
        let (mut solved, mut split) = (0, 0);
        for _ in 0..300 {
            let mut grid = rubble(&mut rng, 9);
            let seats = rng.usize(1..=4);
            let trail = Item::trail(Seat::FIRST);
            for item in [Item::Exit, Item::Exit, trail.clone(), trail]
                .into_iter()
                .chain(Seat::first(seats).map(Item::Start))
            {
                let pos = rng.choice(grid.size().area().positions().collect::<Vec<_>>()).unwrap();
                grid.set(pos, &item, true);
            }
            let report = Report::new(&grid);
            let starts: Vec<Pos> =
                Seat::first(seats).map(|seat| grid.start(seat).unwrap()).collect();

            let walks = naive_distances(&grid, starts[0], |pos| grid.is_floor(pos));
            let to_exits = walks.iter().filter(|(pos, _)| grid.is_marked(**pos, Marks::EXIT));
            assert_eq!(report.steps(), to_exits.map(|(_, &steps)| steps).min());
            for step in report.path.iter().flat_map(|path| path.windows(2)) {
                assert!(step[0].distance(step[1]) == 1 && grid.is_floor(step[1]));
            }

            let is_free = |pos| grid.is_floor(pos) && !grid.is_marked(pos, Marks::NAMED);
            let rides: Vec<_> =
                starts.iter().map(|&start| naive_distances(&grid, start, is_free)).collect();
            for (seat, ours) in rides.iter().enumerate() {
                let no_later = |pos, steps| {
                    rides.iter().filter(|ride| ride.get(pos).is_some_and(|s| s <= steps)).count()
                };
                let owned = ours.iter().filter(|&(pos, steps)| no_later(pos, steps) == 1).count();
                assert_eq!(report.territory.shares[seat].1, owned, "{grid:?}");
            }
            if starts.iter().all(|&start| is_free(start)) {
                assert_eq!(
                    report.territory.starts_meet,
                    starts.iter().all(|start| rides[0].contains_key(start))
                );
            }
            solved += usize::from(report.path.is_some());
            split += usize::from(!report.territory.starts_meet);
        }
        assert!(
            solved > 100 && split > 10,
            "the boards are too alike: {solved} solved, {split} split"
        );
    }
}
