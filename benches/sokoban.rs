//! The solver on a Sokoban collection: `cargo bench --bench sokoban -- FILE`.
//! The baseline is a plain search of a million positions, which also judges the answers.

use std::collections::{BTreeSet, HashSet, VecDeque};
use std::time::{Duration, Instant};

use gridlight::{Board, internals};

const BASELINE_POSITIONS: usize = 1_000_000;
const WAYS: [(char, (i32, i32)); 4] =
    [('N', (0, -1)), ('E', (1, 0)), ('S', (0, 1)), ('W', (-1, 0))];

type Place = (i32, i32);
/// The Player, and the Crates in order.
type Position = (Place, Vec<Place>);

struct Level {
    floor: HashSet<Place>,
    targets: Vec<Place>,
    start: Position,
}

impl Level {
    fn new(board: &Board) -> Self {
        let grid = board.grid();
        let places = |item: &str, is_held: bool| {
            let all = (0..grid.width() as i32)
                .flat_map(|x| (0..grid.height() as i32).map(move |y| (x, y)));
            Vec::from_iter(all.filter(|&(x, y)| {
                grid.tile(x, y).is_some_and(|tile| tile.has_item(item) == is_held)
            }))
        };
        let start = (places("Player", true)[0], places("Crate", true));
        Self {
            floor: places("Obstacle", false).into_iter().collect(),
            targets: places("Target", true),
            start,
        }
    }

    fn step(&self, ((x, y), crates): &Position, (right, down): Place) -> Option<Position> {
        let (next, beyond, mut crates) =
            ((x + right, y + down), (x + 2 * right, y + 2 * down), crates.clone());
        if let Ok(pushed) = crates.binary_search(&next) {
            if !self.floor.contains(&beyond) || crates.contains(&beyond) {
                return None;
            }
            crates[pushed] = beyond;
            crates.sort_unstable();
        }
        self.floor.contains(&next).then_some((next, crates))
    }

    fn is_won_by(&self, steps: &str) -> bool {
        let step = |now, letter| self.step(&now, WAYS.iter().find(|way| way.0 == letter)?.1);
        steps
            .chars()
            .try_fold(self.start.clone(), step)
            .is_some_and(|(_, crates)| crates == self.targets)
    }

    fn fewest_steps(&self) -> Option<usize> {
        let (mut seen, mut waiting) =
            (HashSet::from([self.start.clone()]), VecDeque::from([(self.start.clone(), 0)]));
        while let Some((now, steps)) =
            waiting.pop_front().filter(|_| seen.len() < BASELINE_POSITIONS)
        {
            if now.1 == self.targets {
                return Some(steps);
            }
            let nexts = WAYS.iter().filter_map(|way| self.step(&now, way.1));
            waiting.extend(
                nexts.filter(|next| seen.insert(next.clone())).map(|next| (next, steps + 1)),
            );
        }
        None
    }
}

fn timed<T>(total: &mut Duration, work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    let result = work();
    *total += start.elapsed();
    (result, start.elapsed())
}

fn main() {
    let Some(file) = std::env::args().skip(1).find(|argument| !argument.starts_with("--")) else {
        return println!("Name a collection: cargo bench --bench sokoban -- FILE");
    };
    let boards = internals::boards(&std::fs::read(file).expect("it can be read"))
        .expect("it is a collection");
    let [mut unsolved, mut unproved, mut wrong, mut beyond_baseline] =
        [const { BTreeSet::new() }; 4];
    let [mut ours, mut baseline, mut slowest] = [Duration::ZERO; 3];
    for (board, number) in boards.iter().zip(1..) {
        let ((steps, is_exact), time) = timed(&mut ours, || internals::solution(board));
        let level = Level::new(board);
        let (fewest, _) = timed(&mut baseline, || level.fewest_steps());
        let is_right = match &steps {
            Some(steps) => {
                level.is_won_by(steps)
                    && (!is_exact || fewest.is_none_or(|fewest| fewest == steps.len()))
            }
            None => !is_exact || fewest.is_none(),
        };
        unsolved.extend(steps.is_none().then_some(number));
        unproved.extend((steps.is_none() || !is_exact).then_some(number));
        wrong.extend((!is_right).then_some(number));
        beyond_baseline.extend(fewest.is_none().then_some(number));
        slowest = slowest.max(time);
    }
    for (what, missed) in [
        ("Solved", unsolved),
        ("Proved shortest", unproved),
        ("Right", wrong),
        ("Baseline", beyond_baseline),
    ] {
        println!(
            "{what:16} {} of {}, all but {missed:?}",
            boards.len() - missed.len(),
            boards.len()
        );
    }
    println!(
        "In all {ours:.1?}, {:.2} of the baseline. The slowest took {slowest:.1?}",
        ours.div_duration_f64(baseline)
    );
}
