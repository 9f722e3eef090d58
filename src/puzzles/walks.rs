//! Puzzles on foot, by hill climbing: a random sketch is varied again and again, and a variation is
//! kept if the judge rates it nearer to the wanted difficulty. Two climbs run side by side.

use super::outfit::Outfit;
use super::sketch::Sketch;
use super::{MOST_LEEWAY, PuzzleKind, RatedPuzzle};
use crate::analysis::{Difficulty, Report, Trace, idle_parts, shortest_win};
use crate::dice::Dice;
use crate::job;
use crate::model::{Area, Board, Direction, Item, LiveItem, Seat, TileFlags, WalkLevel};

/// After each round of variations, a climb drops its idle parts and is compared with the other.
const VARIATIONS_A_ROUND: usize = 80;
/// The miss accepted at first, in tenths. It grows with the rounds, and faster for hard puzzles.
const FIRST_LEEWAY: usize = 2;
/// A climb whose miss exceeds the other's by more tenths than this copies the other's sketch.
const MOST_LAG: u8 = 3;
/// Anything shorter is no puzzle, however easy it is meant to be.
const FEWEST_STEPS: usize = 5;
/// The `miss` given to a sketch that cannot be won.
const HOPELESS: u8 = u8::MAX;

pub fn generate(outfit: &Outfit, difficulty: u8, dice: &mut Dice) -> RatedPuzzle {
    let order = PuzzleOrder { outfit, difficulty };
    let mut rounds = 0;
    let mut dice = [(); 2].map(|()| Dice::new(dice.bits()));
    loop {
        let mut climbs = dice.each_mut().map(|dice| Climb::new(order, dice));
        let (mut least_miss, mut in_vain) = (HOPELESS, 0);
        while in_vain < outfit.patience {
            let leeway = (FIRST_LEEWAY + rounds / usize::from(11 - difficulty))
                .min(MOST_LEEWAY.into()) as u8;
            let ([first, second], [ours, theirs]) = (&mut climbs, &mut dice);
            let found = job::join(|| first.go_on(leeway, ours), || second.go_on(leeway, theirs));
            if let Some(puzzle) = found.0.or(found.1) {
                return puzzle;
            }
            climbs.sort_by_key(|climb| climb.miss);
            if climbs[1].miss - climbs[0].miss > MOST_LAG {
                climbs[1] = climbs[0].clone();
            }
            in_vain = if climbs[0].miss < least_miss { 0 } else { in_vain + 1 };
            least_miss = least_miss.min(climbs[0].miss);
            rounds += 1;
        }
    }
}

#[derive(Clone)]
struct Climb<'a> {
    order: PuzzleOrder<'a>,
    sketch: Sketch,
    /// How far the sketch is from the wanted difficulty, in tenths, with penalties added.
    miss: u8,
}

impl<'a> Climb<'a> {
    fn new(order: PuzzleOrder<'a>, dice: &mut Dice) -> Self {
        Self { order, sketch: Sketch::random(order.outfit, dice), miss: HOPELESS }
    }

    /// Climbs for one round. Returns a puzzle if the sketch comes within `leeway` and is approved.
    fn go_on(&mut self, leeway: u8, dice: &mut Dice) -> Option<RatedPuzzle> {
        let is_scrambled =
            self.order.outfit.kind == PuzzleKind::Crates && self.order.difficulty >= 7;
        for _ in 0..if is_scrambled { VARIATIONS_A_ROUND / 20 } else { VARIATIONS_A_ROUND } {
            if self.miss == HOPELESS {
                *self = Self::new(self.order, dice);
            }
            let varied = if is_scrambled { self.deepened(dice) } else { self.sketch.varied(dice) };
            // Sometimes accept a slightly worse sketch, to escape a local optimum.
            let slack = (0..).take_while(|_| dice.chance(20)).count() as u8;
            if let Some(miss) = self.order.miss(&varied, self.miss.saturating_add(slack)) {
                self.sketch = varied;
                self.miss = miss;
            }
            if self.miss <= leeway {
                break;
            }
        }
        self.leave_out_idle_parts()?;
        self.miss = self.order.miss(&self.sketch, HOPELESS).unwrap_or(HOPELESS);
        (self.miss <= leeway).then(|| self.order.approve(self.sketch.to_board()))?
    }

    /// Hard Crate puzzles are slow to rate, and seldom come by chance. So the Crates are pulled
    /// from their Targets, and of many variations only the one that takes most pushes is offered.
    fn deepened(&self, dice: &mut Dice) -> Sketch {
        let mut best = (self.sketch.clone(), 0);
        for _ in 0..40 {
            job::checkpoint();
            best =
                best.0.varied(dice).scrambled().filter(|other| other.1 >= best.1).unwrap_or(best);
        }
        best.0
    }

    /// Removes the pieces and dead ends that the solution does not need. `None` if there is no win.
    fn leave_out_idle_parts(&mut self) -> Option<()> {
        let (order, sketch) = (self.order, &mut self.sketch);
        let mut solved = order.solve(sketch.to_board())?;
        for (piece, (item, place)) in sketch.pieces.clone().into_iter().enumerate() {
            if place.is_some()
                && !Item::MARKED.contains(&item)
                && order.outfit.kind != PuzzleKind::Crates
            {
                sketch.pieces[piece].1 = None;
                match order
                    .solve(sketch.to_board())
                    .filter(|other| other.win.len() == solved.win.len())
                {
                    Some(without) => solved = without,
                    None => sketch.pieces[piece].1 = place,
                }
            }
        }
        // Ice puzzles keep their dead ends, since a slide can stop in one.
        let used = Trace::new(&solved.level, &solved.win).tiles;
        sketch.fill_nooks(|pos| used.contains(&pos) || order.outfit.kind == PuzzleKind::Ice);
        Some(())
    }
}

/// The requirements that a puzzle must meet.
#[derive(Clone, Copy)]
struct PuzzleOrder<'a> {
    outfit: &'a Outfit,
    difficulty: u8,
}

struct Solved {
    board: Board,
    level: WalkLevel,
    win: Vec<Direction>,
}

impl Solved {
    fn tenths(&self) -> u8 {
        Difficulty::of_walk(&self.level, &self.win).tenths
    }
}

impl PuzzleOrder<'_> {
    fn solve(self, board: Board) -> Option<Solved> {
        let level = WalkLevel::new(&board, board.grid.start(Seat::FIRST)?);
        Some(Solved { win: shortest_win(&level, self.outfit.effort)?, board, level })
    }

    /// How far a sketch is from the wanted difficulty, in tenths, with penalties added. `None` if
    /// the sketch cannot be won, is won too quickly, or misses by more than `worst`.
    fn miss(self, sketch: &Sketch, worst: u8) -> Option<u8> {
        let solved =
            self.solve(sketch.to_board()).filter(|solved| solved.win.len() >= FEWEST_STEPS)?;
        let tenths = solved.tenths();
        // Aim for at least 1.6, since at a rating of exactly 1 there is nothing to get wrong.
        let miss =
            Some(tenths.abs_diff((10 * self.difficulty).max(16))).filter(|&miss| miss <= worst)?;
        Some(miss + self.shortfall(&solved, tenths) + self.dullness(&solved))
            .filter(|&miss| miss <= worst)
    }

    /// A penalty in tenths if too little of the difficulty comes from the kind's own mechanism.
    /// Without the mechanism, a puzzle must have a different solution and lose half of its points.
    fn shortfall(self, solved: &Solved, tenths: u8) -> u8 {
        let trace = Trace::new(&solved.level, &solved.win);
        let mechanism = self.outfit.mechanism;
        if self.outfit.kind == PuzzleKind::Crates {
            let crates = || solved.level.places_of(LiveItem::Crate);
            let unmoved = crates().filter(|&pos| !trace.used.contains(&(pos, LiveItem::Crate)));
            return 10 * (unmoved.count() + crates().count() - solved.level.targets) as u8;
        }
        let without = |items: &[LiveItem]| {
            let mut plain = solved.board.clone();
            plain.details.trail = false;
            for (pos, item) in LiveItem::places(&solved.board.grid, |item| items.contains(&item)) {
                plain.grid.set(pos, &item.into(), false);
            }
            self.solve(plain)
        };
        let is_another = |other: &Solved| other.win.len() != solved.win.len();
        // Two Switches may do nothing but undo each other.
        let is_needed =
            mechanism.len() < 2 || without(&mechanism[..1]).is_none_or(|it| is_another(&it));
        let is_used =
            is_needed && mechanism.first().is_none_or(|item| trace.kinds().contains(item));
        let plain = without(mechanism).filter(|plain| is_used && is_another(plain));
        plain.map_or(20, |plain| plain.tenths().saturating_sub((tenths / 2 + 5).max(20)))
    }

    /// A penalty in tenths for dull puzzles: half a point for each step off a Switch and straight
    /// back on, beyond the few that are allowed, and for each Gem that a Trail puzzle is short of.
    fn dullness(self, Solved { level, win, .. }: &Solved) -> u8 {
        let switches = Vec::from_iter(level.places_of(LiveItem::Switch));
        let tiles = level.tiles_of(win);
        let tricks =
            tiles.windows(3).filter(|it| it[0].1 == it[2].1 && switches.contains(&it[0].1));
        let tricks = tricks.skip(usize::from(self.difficulty.pow(2) / 25)).take(6).count();
        let least_gems = if level.has_trail { usize::from(self.difficulty) * 2 / 3 } else { 0 };
        5 * (tricks + least_gems.saturating_sub(level.gems)) as u8
    }

    /// Crops the board to a border of one wall. `None` if the checks or the judge find a fault.
    fn approve(self, mut board: Board) -> Option<RatedPuzzle> {
        let floor = board.grid.marks().find(|marks| !marks.contains(TileFlags::OBSTACLE));
        board.grid =
            board.grid.reframed(floor.map(|pos| Area::around(pos, 1)).reduce(Area::union)?);
        job::part(0.0..0.0, || {
            let report = Report::new(&board);
            let difficulty = report
                .difficulty
                .clone()
                .filter(|it| it.tenths.abs_diff(10 * self.difficulty) <= MOST_LEEWAY)?;
            let is_sound = report.problems.is_empty() && idle_parts(&board, &report).is_empty();
            is_sound.then_some(RatedPuzzle { board, difficulty })
        })
    }
}
