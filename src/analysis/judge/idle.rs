//! The items and rooms that could go without changing the solution.

use indexmap::IndexSet;

use super::parts::{Part, Trace};
use crate::analysis::{Effort, Report, solve};
use crate::job;
use crate::model::{Board, Direction, Item, LiveItem, Pos, Seat, Span, TileSet, WalkLevel};

/// Each part needs a search of its own, so only boards of a puzzle's size are judged, and only a
/// limited number of their parts.
const MOST_TILES: usize = 48 * 48;
const MOST_PARTS: usize = 200;
const MOST_SEARCHED: usize = 24;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IdlePart {
    /// Such as "The Switch at (2, 3)".
    pub name: String,
    /// Never empty.
    pub tiles: Vec<Pos>,
}

/// The parts that could each be removed alone: the solution would still win, and nothing shorter
/// would. A board for several riders is not judged, since its parts may serve Tron.
pub fn idle_parts(board: &Board, report: &Report) -> Vec<IdlePart> {
    let is_judged = report.solution.is_exact
        && board.grid.size().tiles() <= MOST_TILES
        && board.grid.seats() == 1;
    let (Some(win), Some(start), true) =
        (&report.solution.steps, board.grid.start(Seat::FIRST), is_judged)
    else {
        return Vec::new();
    };
    let level = WalkLevel::new(board, start);
    let trace = Trace::new(&level, win);
    let is_alike = |changed: &Board| {
        let again = Trace::new(&WalkLevel::new(changed, start), win);
        again.wins && again.steps == *win && again.tiles == trace.tiles
    };
    let opens_no_shortcut = |changed: &Board| {
        let level = WalkLevel::new(changed, start);
        // With many Crates, a full search for each part would take minutes.
        let effort = if level.targets > 2 { Effort::Brief } else { Effort::Full };
        solve(&level, &level.opening(), effort).proves(win.len())
    };
    // A wall can make a walk shorter only by stopping a slide, or by burying one of two portals.
    let may_shorten = |item: LiveItem| item == LiveItem::Ice || item.is_portal();
    let walls_may_shorten = level.step_rules(&level.opening()).has(may_shorten);
    let items = groups(&level, &trace).into_iter().map(|group| {
        let mut without = board.clone();
        for &(pos, item) in &group {
            without.grid.set(pos, &item.into(), false);
        }
        let ((pos, item), tiles) = (group[0], Vec::from_iter(group.iter().map(|&(pos, _)| pos)));
        (IdlePart { name: format!("The {item} at {pos}"), tiles }, without)
    });
    let rooms = rooms(board, report)
        .into_iter()
        .filter(|room| !room.iter().any(|pos| trace.tiles.contains(pos)))
        .map(|tiles| {
            let mut without = board.clone();
            for &pos in &tiles {
                without.grid.set(pos, &Item::Obstacle, true);
            }
            (IdlePart { name: format!("The room at {}", tiles[0]), tiles }, without)
        });
    let parts = items.map(|part| (part, true)).chain(rooms.map(|part| (part, walls_may_shorten)));
    let alike = parts
        .take(MOST_PARTS)
        .inspect(|_| job::checkpoint())
        .filter(|((_, without), _)| is_alike(without));
    let idle = alike
        .take(MOST_SEARCHED)
        .filter(|((_, without), may_shorten)| !may_shorten || opens_no_shortcut(without));
    idle.map(|((part, _), _)| part).collect()
}

/// The items, in groups that are removed together: a pair of portals, a patch of Ice or Cracked
/// floor, or an unmoved Crate and its Target. Items that only inform are left out, and so are
/// Targets that the walk uses.
fn groups(level: &WalkLevel, trace: &Trace) -> Vec<Vec<Part>> {
    use LiveItem::{CrackedFloor, Crate, Ice, Portal, Target};
    let step_rules = level.step_rules(&level.opening());
    let mut left = IndexSet::<Part>::from_iter(step_rules.places(|item| !item.only_informs()));
    left.retain(|part| part.1 != Target || !trace.used.contains(part));
    left.reverse();
    let mut groups = Vec::new();
    while let Some(first) = left.pop() {
        let mut group = vec![first];
        for index in 0.. {
            let Some(&(pos, item)) = group.get(index) else { break };
            let partners = match item {
                Portal(_) => Vec::from_iter(step_rules.twin(pos).map(|twin| (twin, item))),
                Ice | CrackedFloor => Direction::ALL.map(|way| (pos.step(way), item)).into(),
                Crate if !trace.used.contains(&(pos, Crate)) => vec![(pos, Target)],
                _ => Vec::new(),
            };
            group.extend(partners.into_iter().filter(|partner| left.shift_remove(partner)));
        }
        groups.push(group);
    }
    groups
}

/// A room is floor that is at least two tiles wide, and that somebody can reach.
fn rooms(board: &Board, report: &Report) -> Vec<Vec<Pos>> {
    let (grid, area) = (&board.grid, board.grid.size().area());
    let squares = area
        .positions()
        .map(|pos| [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| pos + Pos::new(x, y)));
    let is_open = |pos: &Pos| grid.is_floor(*pos) && !report.unreachable.contains(*pos);
    let mut wide = TileSet::from_positions(
        area,
        squares.filter(|square| square.iter().all(is_open)).flatten(),
    );
    let mut rooms = Vec::new();
    for pos in area.positions() {
        if wide.contains(pos) {
            rooms.push(wide.take_connected([pos]).spans().flat_map(Span::positions).collect());
        }
    }
    rooms
}
