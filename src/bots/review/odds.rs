//! Each rider's expected share of the win, on one scale for every kind of position.

use std::cmp::Ordering;

use crate::analysis::{StepTable, Territory};
use crate::bots::engine::{Searcher, Standing, chance, standing};
use crate::bots::skill::Thinking;
use crate::bots::surroundings::WINDOW;
use crate::model::{Pos, Seat};
use crate::rules::{Outcome, Position};

/// By seat, the share of that rider's team. Those of the teams add up to 1.
pub type WinShares = [f32; Seat::COUNT];

/// Log-odds: of the search's own, of a step in hand once apart, of a lead in territory over the
/// root of all of it, and of a step in hand in a Race.
const SEARCHED: f32 = 1.65;
const STEP_AHEAD: f32 = 1.0;
const TERRITORY: f32 = 0.5;
const RACE_STEP: f32 = 1.0;
/// What the logarithm of its territory adds, since a rider with very little is worse off still.
const LOG_TERRITORY: f32 = 0.5;
/// The log-odds of what is proved.
const CERTAIN: f32 = 30.0;
/// Every so many tiles of room, a bound on a ride is out by one step more.
const TILES_A_STEP: f32 = 150.0;
/// Beyond this lead a search would not change the answer.
const CLEAR_LEAD: usize = 8;
/// How many positions that search tries for each that the search of a duel does.
const TRIES_A_NODE: u64 = 8;
/// No lead in a Race is worth more steps, since a rival may yet get in the way.
const MOST_RACE_STEPS: f32 = 3.0;

/// A board of so many tiles is searched quickly: a plain one, and one that needs a graph.
const MOST_QUICK_TILES: usize = 32 * 32;
const MOST_QUICK_NODES: usize = 12 * 12;
/// Riders so near can enter the same tile.
const NEAR: i32 = 2;

/// How much searching a position gets.
#[derive(Clone, Copy)]
pub struct ReviewEffort {
    /// For each position that a pair of moves leads to.
    pub nodes: u64,
    /// For each rider's proof.
    pub positions: usize,
}

impl ReviewEffort {
    /// For a round that has come to `end`. A short one gets more, for no longer a wait.
    pub fn for_review(end: &Position) -> Self {
        let times = (250 / end.tick().max(1)).clamp(1, 12);
        let nodes = if is_slow(end) { 128 } else { 320 * times.min(3) as u64 };
        Self { nodes, positions: 60_000 * times }
    }

    /// Each depth takes about four times as long as the one before.
    pub fn at_depth(depth: u32) -> Self {
        Self { nodes: 64 << (2 * depth), positions: 20_000 << (2 * depth.min(3)) }
    }
}

/// Whether a position takes long to search.
fn is_slow(position: &Position) -> bool {
    let most = if position.in_play().step_rules().is_plain() {
        MOST_QUICK_TILES
    } else {
        MOST_QUICK_NODES
    };
    position.size().tiles() > most
}

/// Whether its moves are graded even if the odds hold: where that is quick, and where two riders
/// are so near that a mistake may go unpunished by luck.
pub fn needs_grading(position: &Position) -> bool {
    let heads = Vec::from_iter(position.riding().map(|(_, head)| head));
    !is_slow(position) || !matches!(heads[..], [a, b] if a.distance(b) > NEAR)
}

pub fn searcher_for(position: &Position) -> Searcher {
    let mut searcher = Searcher::new(Thinking::Tree, position.tick() as u64);
    searcher.saves_time = false;
    searcher
}

/// By one search, as the screen showed the position.
pub fn estimate(position: &Position, effort: ReviewEffort) -> WinShares {
    shares(&position.as_shown(), &mut searcher_for(position), effort)
}

pub fn shares(position: &Position, searcher: &mut Searcher, effort: ReviewEffort) -> WinShares {
    let riding = Vec::from_iter(position.riding());
    let fits_the_engine = position.size().width().max(position.size().height()) <= WINDOW;
    let fight = match (position.outcome(), &riding[..]) {
        (Some(outcome), _) => return at_the_end(position, outcome),
        (None, &[(first, _), (second, _)]) if fits_the_engine => {
            let odds = duel(position, [first, second], searcher, effort).unwrap_or(0.0);
            vec![odds / 2.0, -odds / 2.0]
        }
        (None, _) => by_territory(position, &riding),
    };
    let strengths = in_a_race(position, &riding).unwrap_or(fight);
    // A share grows with e to its strength, which for two is the logistic of their difference.
    let mut shares = WinShares::default();
    for (&(seat, _), own) in riding.iter().zip(&strengths) {
        let share = strengths.iter().map(|other| (other - own).exp()).sum::<f32>().recip();
        position.rules().teams.members(seat).for_each(|mate| shares[mate.index()] += share);
    }
    shares
}

/// A draw is shared by the teams that lasted longest, or that reached an Exit.
fn at_the_end(position: &Position, outcome: Outcome) -> WinShares {
    let has_share = Seat::ALL.map(|seat| match (outcome, position.crash(seat)) {
        (Outcome::Win(winner), _) => seat == winner,
        (Outcome::Draw, Some(crash)) => {
            crash.tick == position.tick() && position.riding().next().is_none()
        }
        (Outcome::Draw, None) => position.head(seat).is_some_and(|head| position.is_on_goal(head)),
    });
    let teams = position.rules().teams;
    let has_share = |seat| teams.members(seat).any(|mate| has_share[mate.index()]);
    let count = teams.captains(Seat::COUNT).filter(|&seat| has_share(seat)).count().max(1);
    Seat::ALL.map(|seat| f32::from(has_share(seat)) / count as f32)
}

/// The first rider's log-odds. Each side is searched, since a search is a little hopeful for its
/// own.
fn duel(
    position: &Position,
    seats: [Seat; 2],
    searcher: &mut Searcher,
    effort: ReviewEffort,
) -> Option<f32> {
    let [ours, theirs] = seats.map(|seat| standing(position, seat, searcher, effort.nodes / 2));
    let mean = |a: f32, b: f32| {
        let share = (chance(SEARCHED * a) + chance(SEARCHED * b)) / 2.0;
        (share / (1.0 - share)).ln().clamp(-CERTAIN, CERTAIN)
    };
    Some(match (ours?, theirs?) {
        (Standing::Contested(ours), Standing::Contested(theirs)) => mean(ours, -theirs),
        (Standing::Contested(ours), Standing::Alone(_)) => mean(ours, ours),
        (Standing::Alone(_), Standing::Contested(theirs)) => mean(-theirs, -theirs),
        (Standing::Alone(ours), Standing::Alone(theirs)) => {
            let is_close = ours.most_steps.abs_diff(theirs.most_steps) <= CLEAR_LEAD;
            let rides = [&ours, &theirs].map(|space| {
                is_close.then(|| space.longest_ride(searcher, TRIES_A_NODE * effort.nodes))?
            });
            let a = rides[0].unwrap_or(ours.most_steps);
            let b = rides[1].unwrap_or(theirs.most_steps);
            match (a.cmp(&b), rides) {
                (Ordering::Greater, [Some(_), _]) => CERTAIN,
                (Ordering::Less, [_, Some(_)]) => -CERTAIN,
                _ => STEP_AHEAD * (a as f32 - b as f32) / (1.0 + a.min(b) as f32 / TILES_A_STEP),
            }
        }
    })
}

pub fn field(position: &Position) -> StepTable {
    StepTable::between_riders(position.in_play().step_rules(), position.state())
}

pub fn territory(position: &Position) -> Territory {
    Territory::new(&field(position), &Vec::from_iter(position.riding()))
}

fn by_territory(position: &Position, riding: &[(Seat, Pos)]) -> Vec<f32> {
    let tiles =
        Vec::from_iter(territory(position).shares.into_iter().map(|(_, tiles)| tiles as f32));
    let scale = TERRITORY / tiles.iter().sum::<f32>().max(riding.len() as f32).sqrt();
    // A rider's own tile counts, so one that has no other is about to crash.
    tiles
        .into_iter()
        .map(|own| if own > 1.0 { scale * own + LOG_TERRITORY * own.ln() } else { -CERTAIN })
        .collect()
}

/// `None` where nobody can reach an Exit.
fn in_a_race(position: &Position, riding: &[(Seat, Pos)]) -> Option<Vec<f32>> {
    let field = position.rules().race.then(|| field(position))?;
    let way = |&(_, head): &(Seat, Pos)| {
        field.path(head, |pos| position.is_on_goal(pos)).map(|steps| steps.len() as f32)
    };
    let steps = Vec::from_iter(riding.iter().map(way));
    let fewest = steps.iter().flatten().copied().reduce(f32::min)?;
    let behind = |steps: Option<f32>| {
        steps.map_or(MOST_RACE_STEPS, |steps| (steps - fewest).min(MOST_RACE_STEPS))
    };
    Some(steps.into_iter().map(|steps| -RACE_STEP * behind(steps)).collect())
}
