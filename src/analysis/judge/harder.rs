//! Small edits that make a level harder, each solved and rated.

use indexmap::IndexSet;

use super::Difficulty;
use super::parts::Trace;
use crate::analysis::{Effort, shortest_win};
use crate::dice::Dice;
use crate::job;
use crate::model::{Area, Board, Direction, Grid, Item, LiveItem, Pos, Seat, TileFlags, WalkLevel};

const MOST_TRIED: usize = 250;
/// In tenths of a point. A smaller gain is within the random error of the rating.
const LEAST_GAIN: u8 = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suggestion {
    /// Such as "Add a wall at (3, 4)".
    pub name: String,
    pub tiles: Vec<Pos>,
    /// The whole grid after the edit.
    pub grid: Grid,
    pub difficulty: Difficulty,
    pub steps: usize,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum BoardChange {
    AddWall(Pos),
    RemoveWall(Pos),
    Move(&'static str, Pos, Pos),
}

impl BoardChange {
    fn tiles(&self) -> Vec<Pos> {
        match *self {
            Self::AddWall(pos) | Self::RemoveWall(pos) => vec![pos],
            Self::Move(_, from, to) => vec![from, to],
        }
    }

    /// Makes the change in `grid`, and returns a description of it for the user.
    fn make(&self, grid: &mut Grid) -> String {
        match *self {
            Self::AddWall(pos) => {
                for ground in [LiveItem::Ice, LiveItem::CrackedFloor] {
                    grid.set(pos, &ground.into(), false);
                }
                grid.set(pos, &Item::Obstacle, true);
                format!("Add a wall at {pos}")
            }
            Self::RemoveWall(pos) => {
                grid.set(pos, &Item::Obstacle, false);
                format!("Open the wall at {pos}")
            }
            Self::Move(name, from, to) => {
                grid.set(from, &Item::new(name), false);
                grid.set(to, &Item::new(name), true);
                format!("Move the {name} from {from} to {to}")
            }
        }
    }
}

/// Calls `tell` for each edit inside `within` that makes the level harder while its solution still
/// uses every kind of item that it used before. Fails if the level has no proved shortest win.
pub fn suggest(board: &Board, within: Area, tell: impl Fn(Suggestion)) -> Result<(), &'static str> {
    let (level, win, now) =
        rated(board, Effort::Full).ok_or("Only a walk that is proved to win can be made harder")?;
    let trace = Trace::new(&level, &win);
    let mut changes = changes(board, &trace, within);
    let needed = trace.kinds();
    changes.truncate(MOST_TRIED);
    for (done, change) in changes.iter().enumerate() {
        let mut changed = board.clone();
        let name = change.make(&mut changed.grid);
        if let Some((level, win, difficulty)) =
            job::part(0.0..0.0, || rated(&changed, Effort::Brief))
            && difficulty.tenths >= now.tenths + LEAST_GAIN
            && needed.is_subset(&Trace::new(&level, &win).kinds())
        {
            tell(Suggestion {
                name,
                tiles: change.tiles(),
                grid: changed.grid,
                difficulty,
                steps: win.len(),
            });
        }
        job::report(done + 1, changes.len());
    }
    Ok(())
}

fn rated(board: &Board, effort: Effort) -> Option<(WalkLevel, Vec<Direction>, Difficulty)> {
    let level = WalkLevel::new(board, board.grid.start(Seat::FIRST)?);
    let win = shortest_win(&level, effort)?;
    let difficulty = Difficulty::of_walk(&level, &win);
    Some((level, win, difficulty))
}

/// The edits to try, taking turns: add a wall on or beside the solution, move an item, open a wall.
fn changes(board: &Board, trace: &Trace, within: Area) -> Vec<BoardChange> {
    let (grid, mut dice) = (&board.grid, Dice::new(0));
    let has_only_ground = |pos: &Pos| {
        let is_ground = |name: &_| {
            matches!(LiveItem::named(name), Some(LiveItem::Ice | LiveItem::CrackedFloor))
        };
        grid.is_floor(*pos)
            && !grid.is_marked(*pos, TileFlags::STARTS | TileFlags::EXIT)
            && grid.names_at(*pos).iter().all(|name| is_ground(name))
    };
    let beside = || trace.tiles.iter().flat_map(|pos| pos.neighbours());
    let is_inner_wall = |pos: &Pos| {
        !grid.is_floor(*pos) && pos.neighbours().iter().all(|&near| grid.size().contains(near))
    };
    let walls = trace
        .tiles
        .iter()
        .copied()
        .chain(beside())
        .filter(has_only_ground)
        .map(BoardChange::AddWall);
    let gaps = beside().filter(is_inner_wall).map(BoardChange::RemoveWall);
    let parts = trace.used.iter().filter(|(_, item)| {
        item.can_be_picked_up()
            || matches!(
                item,
                LiveItem::Crate | LiveItem::Target | LiveItem::Plate(_) | LiveItem::Switch
            )
    });
    let ends = [
        ("Player", trace.tiles.first()),
        ("Exit", trace.tiles.iter().rfind(|&&pos| grid.is_marked(pos, TileFlags::EXIT))),
    ];
    let movable = parts
        .map(|&(pos, item)| (&*item.row().name, pos))
        .chain(ends.into_iter().filter_map(|(name, pos)| Some((name, *pos?))));
    let moves = movable.flat_map(|(name, from)| {
        Area::around(from, 2)
            .positions()
            .filter(has_only_ground)
            .map(move |to| BoardChange::Move(name, from, to))
    });

    let kinds: [IndexSet<BoardChange>; 3] = [walls.collect(), moves.collect(), gaps.collect()];
    let mut ranked = Vec::new();
    for kind in kinds {
        let mut inside = Vec::from_iter(
            kind.into_iter()
                .filter(|change| change.tiles().iter().all(|&pos| within.contains(pos))),
        );
        inside.sort_by_cached_key(|_| dice.bits());
        ranked.extend(inside.into_iter().enumerate());
    }
    ranked.sort_by_key(|&(rank, _)| rank);
    ranked.into_iter().map(|(_, change)| change).collect()
}
