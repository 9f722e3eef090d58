//! Walking a board as its Player.

use std::collections::{BTreeMap, VecDeque};

use super::Cue;
use crate::analysis::{Field, Solution, Solver, reveal_from};
use crate::error::{Result, invalid};
use crate::model::{
    Barrier, Blocked, Board, Details, Direction, Ground, Item, Keys, LiveItem, Marks, Name, Pos,
    Seat, TORCH_REACH,
};

#[derive(Clone)]
struct Step {
    from: Pos,
    way: Direction,
    picked_up: Vec<Name>,
    /// Those held before it.
    keys: Keys,
    sight: usize,
}

#[derive(Clone)]
pub struct Walk {
    /// The board without its starts and trails, which mean nothing here.
    board: Board,
    start: Pos,
    /// The length of the shortest winning walk that is known, and whether none is shorter.
    par: Option<(usize, bool)>,
    ground: Ground,
    player: Pos,
    sight: usize,
    all_gems: usize,
    steps: Vec<Step>,
    /// What is left of a walk to a clicked tile, and where that ends.
    route: VecDeque<Direction>,
    route_end: Pos,
    hint: Option<Direction>,
    /// Whether a hint has been asked for since the start.
    was_helped: bool,
    is_replay: bool,
    /// Of the last step, until it has been played.
    cue: Option<Cue>,
    /// What was in the way of the last step, if it failed. Beyond a portal, it is the portal.
    bump: Option<Barrier>,
}

impl Walk {
    pub fn new(mut board: Board) -> Result<Self> {
        let (ground, grid) = (Ground::new(&board), &mut board.grid);
        let bottom_left = Pos::new(0, grid.size().height() - 1);
        let nearest = || Field::walkable(ground.terrain()).nearest_open(bottom_left, |_| true);
        let start = grid.start(Seat::FIRST).or_else(nearest);
        let start = start.ok_or_else(|| invalid!("this board has no free tile to start on"))?;
        let Solution { steps, is_exact } = Solver::new(ground.terrain(), start).solution;

        let places: Vec<Pos> = grid.names_in(grid.size().area()).map(|(pos, _)| pos).collect();
        for seat in Seat::ALL {
            grid.move_start(seat, None);
            if grid.names().contains_key(Item::trail(seat).name()) {
                for &pos in &places {
                    grid.set(pos, &Item::trail(seat), false);
                }
            }
        }
        let mut walk = Self {
            board,
            start,
            par: steps.map(|steps| (steps.len(), is_exact)),
            all_gems: ground.terrain().places(|item| item == LiveItem::Gem).count(),
            ground,
            player: start,
            sight: 0,
            steps: Vec::new(),
            route: VecDeque::new(),
            route_end: start,
            hint: None,
            was_helped: false,
            is_replay: false,
            cue: None,
            bump: None,
        };
        walk.restart();
        Ok(walk)
    }

    pub fn restart(&mut self) {
        (self.ground, self.sight) = (Ground::new(&self.board), self.board.details.sight);
        self.steps.clear();
        (self.was_helped, self.is_replay) = (false, false);
        self.route.clear();
        self.enter(self.start);
    }

    pub fn details(&self) -> &Details {
        &self.board.details
    }

    pub fn ground(&self) -> &Ground {
        &self.ground
    }

    pub fn player(&self) -> Pos {
        self.player
    }

    pub fn steps_taken(&self) -> usize {
        self.steps.len()
    }

    /// The fewest steps that are known to win, and whether it is proved that no fewer do.
    pub fn par(&self) -> Option<(usize, bool)> {
        self.par
    }

    /// How many Gems have been taken, and how many an Exit asks for.
    pub fn gems(&self) -> (usize, usize) {
        let gem = Item::from(LiveItem::Gem);
        (self.taken(gem.name()).min(self.all_gems), self.all_gems)
    }

    pub fn is_on_an_exit(&self) -> bool {
        self.ground.grid.is_marked(self.player, Marks::EXIT)
    }

    pub fn has_won(&self) -> bool {
        self.is_on_an_exit() && self.gems().0 == self.all_gems
    }

    /// Whether a hint may take too long to be found between two frames.
    pub fn is_slow_to_solve(&self) -> bool {
        self.ground.grid.size().is_large() || self.all_gems > 0
    }

    /// The tiles walked so far, the last first.
    pub fn footsteps(&self) -> impl Iterator<Item = Pos> {
        self.steps.iter().rev().map(|step| step.from)
    }

    /// The steps so far, the first first.
    pub fn ways(&self) -> impl Iterator<Item = Direction> {
        self.steps.iter().map(|step| step.way)
    }

    pub fn facing(&self) -> Direction {
        self.steps.last().map_or(Direction::South, |step| step.way)
    }

    pub fn was_helped(&self) -> bool {
        self.was_helped
    }

    /// How many of each item have been picked up.
    pub fn inventory(&self) -> BTreeMap<&Name, usize> {
        let taken = self.board.grid.names().keys().map(|name| (name, self.taken(name)));
        taken.filter(|&(_, count)| count > 0).collect()
    }

    fn taken(&self, name: &str) -> usize {
        let [all, left] = [&self.board.grid, &self.ground.grid]
            .map(|grid| grid.names().get(name).map_or(0, |&n| n));
        all - left
    }

    pub fn bump(&self) -> Option<Barrier> {
        self.bump
    }

    pub fn walk(&mut self, direction: Direction) {
        self.route.clear();
        self.step(direction);
    }

    /// Plans a walk to `goal`, or through it if it is a portal, by tiles that are known. It does
    /// nothing if there is none.
    pub fn set_route(&mut self, goal: Pos) {
        let terrain = self.ground.terrain().as_shown();
        let is_known_floor = |marks: Marks| !marks.intersects(Marks::OBSTACLE | Marks::HIDDEN);
        let known = Field::new(self.ground.grid.marks(), is_known_floor).on(terrain);
        let route = if terrain.barriers(goal).contains(&Some(Barrier::Portal)) {
            let goes_through = |pos: Pos, way| {
                terrain.wrapped(pos.step(way)) == goal && terrain.step(pos, way).is_ok()
            };
            let way_in = |pos| Direction::ALL.into_iter().find(|&way| goes_through(pos, way));
            known.path(self.player, |pos| way_in(pos).is_some()).map(|mut steps| {
                steps.extend(way_in(
                    terrain.follow(self.player, &steps).last().unwrap_or(self.player),
                ));
                steps
            })
        } else {
            known.is_open(goal).then(|| known.path(self.player, |pos| pos == goal)).flatten()
        };
        (self.route, self.route_end) = (route.unwrap_or_default().into(), goal);
    }

    /// Walks `steps` by itself. Until a restart, a win then counts for nothing.
    pub fn replay(&mut self, steps: Vec<Direction>) {
        (self.route, self.route_end, self.is_replay) = (steps.into(), self.start, true);
    }

    pub fn take_cue(&mut self) -> Option<Cue> {
        self.cue.take()
    }

    pub fn is_replay(&self) -> bool {
        self.is_replay
    }

    /// The clicked tile, while the walk to it lasts.
    pub fn route_end(&self) -> Option<Pos> {
        (!self.route.is_empty()).then_some(self.route_end)
    }

    pub fn follow_route(&mut self) {
        if let Some(direction) = self.route.pop_front() {
            self.step(direction);
        }
    }

    /// Takes back a step and what it picked up. What has been seen stays seen.
    pub fn undo(&mut self) {
        self.route.clear();
        if let Some(Step { from, picked_up, keys, sight, .. }) = self.steps.pop() {
            for name in picked_up {
                self.ground.grid.set(self.player, &Item::Named(name), true);
            }
            (self.player, self.ground.keys, self.sight) = (from, keys, sight);
            (self.hint, self.bump) = (None, None);
        }
    }

    /// Shows the next step of a shortest winning walk, until the Player moves. Returns whether it
    /// is certain that this is one, or that there is none.
    pub fn ask_for_hint(&mut self) -> bool {
        let Solution { steps, is_exact } = Solver::new(self.ground.terrain(), self.player).solution;
        self.was_helped = true;
        self.hint = steps.and_then(|steps| steps.first().copied());
        is_exact
    }

    pub fn hint(&self) -> Option<Direction> {
        self.hint
    }

    fn step(&mut self, direction: Direction) {
        if self.has_won() {
            return self.route.clear();
        }
        match self.ground.terrain().step(self.player, direction) {
            Ok(next) => {
                let (from, keys, sight) = (self.player, self.ground.keys, self.sight);
                let item = self.ground.terrain().items(next).find(|item| item.is_portable());
                let picked_up = self.enter(next);
                self.cue = Some(if self.has_won() {
                    Cue::SUCCESS
                } else {
                    item.map_or(Cue::Step, Cue::Take)
                });
                self.steps.push(Step { from, way: direction, picked_up, keys, sight });
            }
            Err(Blocked { by, place }) => {
                let beside = self.ground.terrain().wrapped(self.player.step(direction));
                self.ground.reveal([beside, place]);
                self.cue = Some(Cue::Bump);
                self.bump = Some(if place == beside { by } else { Barrier::Portal });
            }
        }
    }

    /// Returns what it picks up: all but the doors, portals and arrows that act.
    fn enter(&mut self, pos: Pos) -> Vec<Name> {
        (self.player, self.hint, self.bump) = (pos, None, None);
        let mut picked_up = self.ground.grid.names_at(pos).to_vec();
        if self.board.details.live_items {
            let is_buried = !self.ground.grid.is_floor(pos);
            picked_up.retain(|name| {
                LiveItem::named(name).is_none_or(|item| item.is_portable() && !is_buried)
            });
        }
        if self.ground.take(pos).contains(&LiveItem::Torch) {
            self.sight = self.sight.saturating_add(TORCH_REACH);
        }
        let mut contents = self.ground.grid.contents(pos);
        // From the last, so that a tile with many names is emptied without moving them.
        picked_up.iter().rev().for_each(|name| contents.set(&Item::Named(name.clone()), false));
        self.ground.grid.put(pos, contents);
        reveal_from(&mut self.ground, pos, self.sight);
        picked_up
    }
}
