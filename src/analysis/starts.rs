//! Finding fair places for the starts that a board lacks.

use super::{StepTable, Territory};
use crate::error::{Result, invalid};
use crate::model::{Board, BoardInPlay, Pos, Seat, StepRules, Transform, TronState};

/// How many tiles the search may visit in all: every placement is tried on a small board, and a
/// sample of them on a large one.
const EFFORT: usize = 3_000_000;

/// A start for each of `riders`: the board's own, and the fairest that can be found for the rest.
pub fn place_starts(board: &Board, riders: usize) -> Result<Vec<Pos>> {
    let mut given: Vec<Option<Pos>> = Vec::new();
    for head in Seat::first(riders).map(|seat| board.grid.start(seat)) {
        // Two riders cannot set off from one tile.
        given.push(head.filter(|_| !given.contains(&head)));
    }
    if let Some(starts) = given.iter().copied().collect() {
        return Ok(starts);
    }
    let in_play = BoardInPlay::for_riding(board, &Vec::from_iter(given.iter().flatten().copied()));
    let step_rules = in_play.step_rules();
    let state = TronState::from_grid(&in_play.grid);
    let search = StartSearch { table: StepTable::rideable(step_rules, &state), step_rules, given };
    let best = search.has_room().then(|| search.best()).flatten();
    best.ok_or_else(|| invalid!("this board has no room for {riders} riders"))
}

struct StartSearch<'a> {
    step_rules: StepRules<'a>,
    table: StepTable,
    given: Vec<Option<Pos>>,
}

/// What makes a placement good, most important first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Merit {
    starts_meet: bool,
    /// The distance between the closest two starts, capped at what gives the riders time to react.
    least_gap: i32,
    balance: f64,
    spread: i32,
}

impl StartSearch<'_> {
    fn has_room(&self) -> bool {
        let missing = self.given.iter().filter(|start| start.is_none()).count();
        self.table
            .open_tiles()
            .filter(|&pos| !self.given.contains(&Some(pos)))
            .take(missing)
            .count()
            == missing
    }

    fn best(&self) -> Option<Vec<Pos>> {
        let trials = EFFORT / self.table.size().tiles();
        let mut best = None;
        for starts in self.symmetric_placements().take(trials.max(1)) {
            self.consider(starts, &mut best);
        }

        let missing: Vec<usize> =
            (0..self.given.len()).filter(|&seat| self.given[seat].is_none()).collect();
        let candidates = trials / missing.len();
        let stride = self.table.size().tiles().div_ceil(candidates.max(1));
        for seat in missing {
            for pos in self.table.open_tiles().step_by(stride).take(candidates) {
                let (merit, mut starts) = best.clone()?;
                if merit >= self.ideal() {
                    return Some(starts);
                }
                if !starts.contains(&pos) && self.is_bare(pos) {
                    starts[seat] = pos;
                    self.consider(starts, &mut best);
                }
            }
        }
        best.map(|(_, starts)| starts)
    }

    fn consider(&self, starts: Vec<Pos>, best: &mut Option<(Merit, Vec<Pos>)>) {
        let merit = self.merit(&starts);
        if best.as_ref().is_none_or(|(to_beat, _)| merit > *to_beat) {
            *best = Some((merit, starts));
        }
    }

    /// Placements that put the missing starts at the mirror images of one anchor.
    fn symmetric_placements(&self) -> impl Iterator<Item = Vec<Pos>> {
        use Transform::{
            Anticlockwise, Clockwise, FlipLeftRight, FlipTopBottom, HalfTurn, Identity,
        };
        const IMAGES: [[Transform; 4]; 4] = [
            [Identity, HalfTurn, FlipLeftRight, FlipTopBottom],
            [Identity, FlipLeftRight, FlipTopBottom, HalfTurn],
            [Identity, FlipTopBottom, HalfTurn, FlipLeftRight],
            [Identity, HalfTurn, Clockwise, Anticlockwise],
        ];
        let size = self.table.size();
        let (arena, anchors) = match self.given.iter().flatten().next() {
            Some(&start) => (Some(start), vec![start]),
            None => {
                let largest = self.table.regions().max_by_key(|&(_, tiles)| tiles);
                let (width, height) = (size.width(), size.height());
                let anchors =
                    [(width / 4, height / 4), (width / 4, height / 2), (width / 2, height / 4)];
                (largest.map(|(pos, _)| pos), anchors.map(|(x, y)| Pos::new(x, y)).to_vec())
            }
        };
        let mut outside_arena = self.table.clone();
        if let Some(pos) = arena {
            outside_arena.close_region(pos);
        }
        let targets = anchors.into_iter().flat_map(move |anchor| {
            IMAGES.map(|images| images.map(|transform| transform.pos(anchor, size)))
        });
        targets.filter_map(move |targets| self.snap(targets, &outside_arena))
    }

    /// Gives each missing start the free tile nearest to its target, in the arena if it can.
    fn snap(&self, targets: [Pos; 4], outside_arena: &StepTable) -> Option<Vec<Pos>> {
        let mut starts = self.given.clone();
        let mut targets = targets.into_iter().filter(|&target| !self.given.contains(&Some(target)));
        for seat in (0..starts.len()).filter(|&seat| self.given[seat].is_none()) {
            let target = targets.next().unwrap_or(Pos::ORIGIN);
            let is_free = |pos| !starts.contains(&Some(pos));
            let inside = self.table.nearest_open(target, |pos| {
                is_free(pos) && self.is_bare(pos) && !outside_arena.is_open(pos)
            });
            starts[seat] = Some(inside.or_else(|| self.table.nearest_open(target, is_free))?);
        }
        starts.into_iter().collect()
    }

    /// Whether `pos` has no item. A start on a key would open its doors before the round begins.
    fn is_bare(&self, pos: Pos) -> bool {
        self.step_rules.items(pos).next().is_none()
    }

    fn ideal(&self) -> Merit {
        let size = self.table.size();
        Merit {
            starts_meet: true,
            least_gap: 4,
            balance: 1.0,
            spread: size.width().min(size.height()) / 3,
        }
    }

    fn merit(&self, starts: &[Pos]) -> Merit {
        let seated: Vec<(Seat, Pos)> = Seat::ALL.into_iter().zip(starts.iter().copied()).collect();
        let territory = Territory::new(&self.table, &seated);
        let gaps =
            (0..starts.len()).flat_map(|a| (0..a).map(move |b| starts[a].distance(starts[b])));
        let gap = gaps.min().unwrap_or(0);
        let ideal = self.ideal();
        Merit {
            starts_meet: territory.starts_meet,
            least_gap: gap.min(ideal.least_gap),
            balance: territory.balance(),
            spread: gap.min(ideal.spread),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Grid;
    use crate::model::testing::{grid, live};

    fn place_starts(grid: &Grid, riders: usize) -> Result<Vec<Pos>> {
        super::place_starts(&Board::new(grid.clone()), riders)
    }

    fn territory(grid: &Grid, starts: Vec<Pos>) -> Territory {
        Territory::new(
            &StepTable::floor(grid),
            &Seat::ALL.into_iter().zip(starts).collect::<Vec<_>>(),
        )
    }

    #[test]
    fn an_empty_board_is_shared_evenly() {
        for (width, height, riders) in [(25, 25, 2), (30, 17, 2), (20, 20, 4), (25, 15, 4)] {
            let grid = Grid::new(width, height).unwrap();
            assert_eq!(territory(&grid, place_starts(&grid, riders).unwrap()).balance(), 1.0);
        }
    }

    #[test]
    fn a_given_start_stays_and_its_rival_can_reach_it_on_even_terms() {
        let grid = grid("P.......#.. ........#.. .....####.. .....#.....");
        let starts = place_starts(&grid, 2).unwrap();
        assert_eq!(starts[0], Pos::ORIGIN);
        let territory = territory(&grid, starts);
        assert!(territory.starts_meet && territory.balance() > 0.85, "{:?}", territory.shares);
    }

    #[test]
    fn no_start_is_put_on_an_item_that_acts() {
        let board = live("P...r ..... g...*");
        let starts = super::place_starts(&board, 4).unwrap();
        assert!(starts.iter().all(|&pos| board.grid.names_at(pos).is_empty()), "{starts:?}");
    }

    #[test]
    fn a_board_with_no_room_says_so() {
        for picture in ["P", "## ##", "P# a#"] {
            assert!(place_starts(&grid(picture), 2).unwrap_err().to_string().contains("no room"));
        }
        assert_eq!(place_starts(&grid("P#."), 2).unwrap(), [Pos::ORIGIN, Pos::new(2, 0)]);
    }
}
