//! Walking a board as its Player.

use std::collections::{BTreeMap, VecDeque};

use crate::analysis::{Field, reveal_from};
use crate::error::{Result, invalid};
use crate::model::{Board, Direction, Grid, Item, Marks, Name, Pos, Seat, Span};

#[derive(Clone)]
struct Step {
    from: Pos,
    picked_up: Vec<Name>,
}

#[derive(Clone)]
pub struct Walk {
    /// The board without its starts and trails, which mean nothing here.
    board: Board,
    start: Pos,
    fewest_steps: Option<usize>,
    /// The board as it is now: with what has been seen opened, and what was picked up gone.
    ground: Grid,
    player: Pos,
    steps: Vec<Step>,
    /// What is left of a walk to a clicked tile.
    route: VecDeque<Pos>,
    hint: Option<Direction>,
}

impl Walk {
    pub fn new(mut board: Board) -> Result<Self> {
        let grid = &mut board.grid;
        let field = Field::walkable(grid);
        let bottom_left = Pos::new(0, grid.size().height() - 1);
        let start = grid.start(Seat::FIRST).or_else(|| field.nearest_open(bottom_left, |_| true));
        let start = start.ok_or_else(|| invalid!("this board has no free tile to start on"))?;
        let fewest_steps =
            field.path(start, |pos| grid.is_marked(pos, Marks::EXIT)).map(|path| path.len() - 1);

        let places: Vec<Pos> = grid.names_in(grid.size().area()).map(|(pos, _)| pos).collect();
        for seat in Seat::ALL {
            grid.move_start(seat, None);
            if grid.names().contains_key(Item::trail(seat).name()) {
                for &pos in &places {
                    grid.set(pos, &Item::trail(seat), false);
                }
            }
        }
        let ground = grid.clone();
        let mut walk = Self {
            board,
            start,
            fewest_steps,
            ground,
            player: start,
            steps: Vec::new(),
            route: VecDeque::new(),
            hint: None,
        };
        walk.restart();
        Ok(walk)
    }

    pub fn restart(&mut self) {
        self.ground = self.board.grid.clone();
        self.steps.clear();
        self.route.clear();
        self.enter(self.start);
    }

    pub fn ground(&self) -> &Grid {
        &self.ground
    }

    pub fn player(&self) -> Pos {
        self.player
    }

    pub fn steps_taken(&self) -> usize {
        self.steps.len()
    }

    /// `None` where no Exit can be reached.
    pub fn fewest_steps(&self) -> Option<usize> {
        self.fewest_steps
    }

    pub fn has_won(&self) -> bool {
        self.ground.is_marked(self.player, Marks::EXIT)
    }

    /// The tiles walked so far, the last first.
    pub fn footsteps(&self) -> impl Iterator<Item = Pos> {
        self.steps.iter().rev().map(|step| step.from)
    }

    /// How many of each item have been picked up.
    pub fn inventory(&self) -> BTreeMap<&Name, usize> {
        let left = |name| self.ground.names().get(name).copied().unwrap_or(0);
        let taken = self.board.grid.names().iter().map(|(name, all)| (name, all - left(name)));
        taken.filter(|&(_, count)| count > 0).collect()
    }

    pub fn walk(&mut self, direction: Direction) {
        self.route.clear();
        self.step_to(self.player.step(direction));
    }

    /// Plans a walk to `goal` by tiles that are known. It does nothing if there is none.
    pub fn set_route(&mut self, goal: Pos) {
        let known = Field::new(self.ground.marks(), |marks| {
            !marks.intersects(Marks::OBSTACLE | Marks::HIDDEN)
        });
        let path =
            known.is_open(goal).then(|| known.path(self.player, |pos| pos == goal)).flatten();
        self.route = path.into_iter().flatten().skip(1).collect();
    }

    pub fn route(&self) -> &VecDeque<Pos> {
        &self.route
    }

    pub fn follow_route(&mut self) {
        if let Some(next) = self.route.pop_front() {
            self.step_to(next);
        }
    }

    /// Takes back a step and what it picked up. What has been seen stays seen.
    pub fn undo(&mut self) {
        self.route.clear();
        if let Some(Step { from, picked_up }) = self.steps.pop() {
            for name in picked_up {
                self.ground.set(self.player, &Item::Named(name), true);
            }
            (self.player, self.hint) = (from, None);
        }
    }

    /// Shows the next step of a shortest way out, until the Player moves.
    pub fn ask_for_hint(&mut self) {
        let path = Field::walkable(&self.ground)
            .path(self.player, |pos| self.ground.is_marked(pos, Marks::EXIT));
        let next = path.and_then(|path| path.get(1).copied());
        self.hint =
            Direction::ALL.into_iter().find(|&direction| Some(self.player.step(direction)) == next);
    }

    pub fn hint(&self) -> Option<Direction> {
        self.hint
    }

    fn step_to(&mut self, next: Pos) {
        if self.has_won() {
            self.route.clear();
        } else if self.ground.is_floor(next) {
            self.steps
                .push(Step { from: self.player, picked_up: self.ground.names_at(next).to_vec() });
            self.enter(next);
        } else {
            self.ground.change_marks(Span::of(next), |_, marks| marks - Marks::HIDDEN);
        }
    }

    fn enter(&mut self, pos: Pos) {
        (self.player, self.hint) = (pos, None);
        self.ground.clear_names(Span::of(pos).area());
        reveal_from(&mut self.ground, pos, self.board.sight);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Direction::{East, North, West};
    use crate::model::testing::grid;

    fn walk(picture: &str, sight: usize) -> Walk {
        Walk::new(Board { sight, ..Board::new(grid(picture)) }).unwrap()
    }

    #[test]
    fn items_are_picked_up_and_an_exit_wins() {
        let mut walk = walk("Pka2X", 3);
        for way in [North, East, West, East, East, East, East, West] {
            walk.walk(way);
        }
        assert!(walk.has_won());
        assert_eq!((walk.steps_taken(), walk.fewest_steps()), (6, Some(4)));
        assert_eq!(walk.inventory(), BTreeMap::from([(&"Key".into(), 1)]));
        for _ in 0..6 {
            walk.undo();
        }
        assert_eq!((walk.ground(), walk.player()), (&grid(".k..X"), Pos::ORIGIN));
    }

    #[test]
    fn without_a_player_it_starts_near_the_bottom_left() {
        assert_eq!(walk("... ##. ##.", 3).player(), Pos::new(0, 0));
        assert_eq!(walk("... #.. #..", 3).player(), Pos::new(1, 2));
        assert!(Walk::new(Board::new(grid("##"))).is_err());
    }

    #[test]
    fn a_click_never_walks_through_the_unknown() {
        let mut walk = walk("P~. .#. ...", 0);
        walk.set_route(Pos::new(1, 0));
        assert!(walk.route().is_empty());
        walk.set_route(Pos::new(2, 0));
        assert_eq!(walk.route().len(), 6);
    }

    #[test]
    fn at_sight_zero_a_tile_opens_when_entered_or_bumped_and_stays_open() {
        let mut walk = walk("P~%~", 0);
        walk.walk(East);
        assert_eq!(walk.ground(), &grid("..%~"));
        walk.walk(East);
        walk.undo();
        assert_eq!(walk.ground(), &grid("..#~"));
        walk.restart();
        assert_eq!(walk.ground(), &grid(".~%~"));
    }

    #[test]
    fn hints_lead_out_by_the_shortest_way() {
        let mut walk = walk(".P#X .##. ....", 1);
        while !walk.has_won() {
            walk.ask_for_hint();
            walk.walk(walk.hint().unwrap());
        }
        assert_eq!(Some(walk.steps_taken()), walk.fewest_steps());
    }
}
