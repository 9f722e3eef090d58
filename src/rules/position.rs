//! One step of Tron. Play, replay and tournaments all go through [`Position::step`].

use serde::{Deserialize, Serialize};

use crate::analysis::reveal_from;
use crate::model::{Board, Direction, Grid, Marks, Pos, Seat, Span, TronState};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    /// Hidden tiles stay covered until a rider has seen them.
    pub fog: bool,
    /// The first to enter an Exit wins.
    pub race: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Ride(Direction),
    /// What an external program does when it gives no proper answer.
    Forfeit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Edge,
    Obstacle,
    Trail(Seat),
    /// Entered the tile where that rider's head stood.
    Rider(Seat),
    /// Entered the same tile as that rider, or swapped places with it.
    HeadOn(Seat),
    Forfeit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crash {
    pub cause: Cause,
    /// The tile that the rider tried to enter.
    pub place: Pos,
    /// The step in which it happened, from 1.
    pub tick: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Win(Seat),
    Draw,
}

/// A round at one moment. Cheap to clone, so bots think on snapshots.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    state: TronState,
    /// The board without its starts, on which only the tiles that Fog still covers are hidden.
    ground: Grid,
    sight: usize,
    rules: Rules,
    crashes: [Option<Crash>; Seat::COUNT],
    tick: usize,
    outcome: Option<Outcome>,
}

impl Position {
    /// `starts` has one tile of the board for each rider, and replaces the board's own starts.
    pub fn new(board: &Board, starts: &[Pos], rules: Rules) -> Self {
        let mut state = TronState::from_grid(&board.grid);
        state.heads = Seat::ALL.map(|seat| starts.get(seat.index()).copied());
        let mut ground = board.grid.clone();
        let unused = if rules.fog { Marks::STARTS } else { Marks::STARTS | Marks::HIDDEN };
        for span in ground.size().area().spans() {
            if ground.marks().row(span.y).iter().any(|marks| marks.intersects(unused)) {
                ground.change_marks(span, |_, marks| marks - unused);
            }
        }
        for &start in starts {
            reveal_from(&mut ground, start, board.sight);
        }
        Self {
            state,
            ground,
            sight: board.sight,
            rules,
            crashes: [None; Seat::COUNT],
            tick: 0,
            outcome: None,
        }
    }

    pub fn state(&self) -> &TronState {
        &self.state
    }

    pub fn ground(&self) -> &Grid {
        &self.ground
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// How many steps have been made.
    pub fn tick(&self) -> usize {
        self.tick
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    pub fn crash(&self, seat: Seat) -> Option<Crash> {
        self.crashes[seat.index()]
    }

    pub fn head(&self, seat: Seat) -> Option<Pos> {
        self.state.heads[seat.index()]
    }

    /// Every rider's head, crashed or not.
    pub fn heads(&self) -> impl Iterator<Item = (Seat, Pos)> {
        Seat::ALL.into_iter().filter_map(|seat| Some((seat, self.head(seat)?)))
    }

    /// The heads of those who have not crashed.
    pub fn riding(&self) -> impl Iterator<Item = (Seat, Pos)> {
        self.heads().filter(|&(seat, _)| self.crash(seat).is_none())
    }

    /// What a rider would hit on `pos`.
    pub fn blocker(&self, pos: Pos) -> Option<Cause> {
        let Some(square) = self.state.squares.get(pos) else { return Some(Cause::Edge) };
        match self.heads().find(|&(_, head)| head == pos) {
            Some((seat, _)) => Some(Cause::Rider(seat)),
            None if square.is_obstacle() => Some(Cause::Obstacle),
            None => square.trail().map(Cause::Trail),
        }
    }

    pub fn is_covered(&self, pos: Pos) -> bool {
        self.ground.is_marked(pos, Marks::HIDDEN)
    }

    /// Whether `pos` is free as far as the screen shows: Fog may cover an obstacle.
    pub fn looks_free(&self, pos: Pos) -> bool {
        self.is_covered(pos) || self.blocker(pos).is_none()
    }

    /// Whether the screen shows that entering `pos` wins the Race.
    pub fn looks_like_goal(&self, pos: Pos) -> bool {
        self.rules.race && self.ground.is_marked(pos, Marks::EXIT) && !self.is_covered(pos)
    }

    /// The direction of the longest straight run that looks free from `from`.
    pub fn longest_run(&self, from: Pos) -> Direction {
        let run = |direction: Direction| {
            let ahead = std::iter::successors(Some(from), |pos| Some(pos.step(direction))).skip(1);
            let free = ahead.take_while(|&pos| self.looks_free(pos));
            // A run that is known to be free beats any guess.
            free.fold((0, 0), |(seen, all), pos| {
                (seen + usize::from(!self.is_covered(pos)), all + 1)
            })
        };
        Direction::ALL
            .into_iter()
            .max_by_key(|&direction| run(direction))
            .unwrap_or(Direction::North)
    }

    /// Moves all who are riding at the same moment. Does nothing once the round is over.
    pub fn step(&mut self, move_of: impl Fn(Seat) -> Move) {
        if self.outcome.is_some() {
            return;
        }
        self.tick += 1;
        let attempts: Vec<Attempt> = self
            .riding()
            .map(|(seat, from)| match move_of(seat) {
                Move::Ride(direction) => Attempt { seat, from, to: from.step(direction) },
                Move::Forfeit => Attempt { seat, from, to: from },
            })
            .collect();
        let causes: Vec<_> =
            attempts.iter().map(|attempt| self.collision(attempt, &attempts)).collect();

        for (&Attempt { seat, from, to }, cause) in attempts.iter().zip(causes) {
            if let Some(cause) = cause {
                self.crashes[seat.index()] = Some(Crash { cause, place: to, tick: self.tick });
                self.ground.change_marks(Span::of(to), |_, marks| marks - Marks::HIDDEN);
            } else {
                self.state.set_trail(from, Some(seat));
                self.state.heads[seat.index()] = Some(to);
                reveal_from(&mut self.ground, to, self.sight);
            }
        }
        self.outcome = self.judge();
    }

    fn collision(&self, attempt: &Attempt, all: &[Attempt]) -> Option<Cause> {
        if attempt.to == attempt.from {
            return Some(Cause::Forfeit);
        }
        let mut others = all.iter().filter(|other| other.seat != attempt.seat);
        if let Some(other) =
            others.clone().find(|other| (other.from, other.to) == (attempt.to, attempt.from))
        {
            return Some(Cause::HeadOn(other.seat));
        }
        self.blocker(attempt.to).or_else(|| {
            others.find(|other| other.to == attempt.to).map(|other| Cause::HeadOn(other.seat))
        })
    }

    fn judge(&self) -> Option<Outcome> {
        let riding: Vec<(Seat, Pos)> = self.riding().collect();
        let arrived: Vec<_> =
            riding.iter().filter(|&&(_, head)| self.looks_like_goal(head)).collect();
        match (&arrived[..], &riding[..]) {
            (&[&(seat, _)], _) | ([], &[(seat, _)]) => Some(Outcome::Win(seat)),
            ([_, _, ..], _) | ([], []) => Some(Outcome::Draw),
            ([], _) => None,
        }
    }
}

struct Attempt {
    seat: Seat,
    from: Pos,
    to: Pos,
}
