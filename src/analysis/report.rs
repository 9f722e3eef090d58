use super::judge::{Difficulty, check_intended};
use super::problem::{Problem, Severity, warning};
use super::reach::Reach;
use super::{
    Solution, StepTable, Stuck, Territory, item_problems, problems, survey, walk_problems,
};
use crate::job;
use crate::model::{Board, BoardInPlay, Direction, Pos, Seat, TileSet, TronState, WalkLevel};

/// All that the checks find out about a board.
#[derive(Clone, Debug)]
pub struct Report {
    /// The solver's answer for Explore, starting from the Player.
    pub solution: Solution,
    pub stuck: Stuck,
    /// `None` if no winning walk was found, or the board is large.
    pub difficulty: Option<Difficulty>,
    /// Whether the intended walk fails to win, or has a shortcut.
    pub has_lost_its_intention: bool,
    /// A shorter win that skips a part of the intended walk.
    pub shortcut: Option<Vec<Direction>>,
    /// The winning first moves of a Tron puzzle, if proved. `Report::new` leaves this `None`.
    pub winning_moves: Option<Vec<Direction>>,
    /// Who reaches each tile first, with the doors as they are when a round of Tron begins.
    pub territory: Territory,
    /// Floor that no start can walk to. A board without starts has none.
    pub unreachable: TileSet,
    /// Errors first.
    pub problems: Vec<Problem>,
}

impl Report {
    pub fn new(board: &Board) -> Self {
        let (grid, in_play) = (&board.grid, BoardInPlay::new(board));
        let seated: Vec<(Seat, Pos)> =
            Seat::ALL.into_iter().filter_map(|seat| Some((seat, grid.start(seat)?))).collect();
        let starts: Vec<Pos> = seated.iter().map(|&(_, pos)| pos).collect();
        let player = grid.start(Seat::FIRST).filter(|_| board.has_a_finish());
        let level = player.map(|player| WalkLevel::new(board, player));
        let solve = || level.as_ref().map_or((Solution::IMPOSSIBLE, Stuck::Never), survey);
        let measure = || {
            let reach = Reach::new(in_play.step_rules(), &starts);
            let opening = BoardInPlay::for_riding(board, &starts);
            let state = TronState::from_grid(&opening.grid);
            let territory_on =
                |step_rules| Territory::new(&StepTable::rideable(step_rules, &state), &seated);
            let mut territory = territory_on(opening.step_rules());
            if !territory.starts_meet && reach.step_rules.keys() != opening.keys {
                // Crates stop a bike, so riders may reach fewer keys than a walker does.
                let keys = Reach::new(opening.step_rules(), &starts).step_rules.keys();
                territory.starts_meet =
                    territory_on(opening.step_rules().with_keys(keys)).starts_meet;
            }
            (reach, territory)
        };
        let ((solution, stuck), (reach, territory)) = job::join(solve, measure);

        let mut problems = problems::with_starts(in_play.step_rules());
        if let Some(level) = &level {
            problems.extend(walk_problems::find(board, level, &solution, stuck));
        }
        let win = solution.steps.as_deref();
        let rated = level.as_ref().zip(win).filter(|_| !grid.size().is_large());
        let difficulty = rated.map(|(level, win)| Difficulty::of_walk(level, win));
        let (problem, shortcut) =
            level.as_ref().and_then(|level| check_intended(board, level, win)).unzip();
        let has_lost_its_intention = problem.is_some();
        problems.extend(problem);
        if level.is_none() && !board.details.intended.is_empty() {
            problems.push(warning(
                None,
                "The intended walk does not win: there is nothing to win".into(),
            ));
        }
        problems.extend(item_problems::find(board, &reach, &starts, player.is_some()));
        let unreachable =
            if starts.is_empty() { TileSet::empty(grid.size().area()) } else { reach.left_out };
        problems.extend(problems::with_the_rest(board, &territory, &unreachable));
        problems.sort_by_key(|problem| problem.severity);
        Self {
            solution,
            stuck,
            difficulty,
            has_lost_its_intention,
            shortcut: shortcut.flatten(),
            winning_moves: None,
            territory,
            unreachable,
            problems,
        }
    }

    /// The fewest steps that were found to win Explore.
    pub fn steps(&self) -> Option<usize> {
        self.solution.steps.as_ref().map(Vec::len)
    }

    pub fn has_errors(&self) -> bool {
        self.problems.iter().any(|problem| problem.severity == Severity::Error)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::model::testing::rubble;
    use crate::model::{Grid, Item, TileFlags};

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
            let report = Report::new(&Board::new(grid.clone()));
            let starts: Vec<Pos> =
                Seat::first(seats).map(|seat| grid.start(seat).unwrap()).collect();

            let walks = naive_distances(&grid, starts[0], |pos| grid.is_floor(pos));
            let to_exits = walks.iter().filter(|(pos, _)| grid.is_marked(**pos, TileFlags::EXIT));
            assert_eq!(report.steps(), to_exits.map(|(_, &steps)| steps).min());
            let mut at = starts[0];
            for &way in report.solution.steps.iter().flatten() {
                at = at.step(way);
                assert!(grid.is_floor(at));
            }

            let is_free = |pos| grid.is_floor(pos) && !grid.is_marked(pos, TileFlags::NAMED);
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
            solved += usize::from(report.steps().is_some());
            split += usize::from(!report.territory.starts_meet);
        }
        assert!(
            solved > 100 && split > 10,
            "the boards are too alike: {solved} solved, {split} split"
        );
    }
}
