//! One step of Tron. Play, replay and tournaments all go through [`Position::step`].

use serde::{Deserialize, Serialize};

use crate::analysis::reveal_from;
use crate::limits::MAX_SIDE;
use crate::model::{
    Barrier, Blocked, Board, Direction, Ground, LiveItem, Marks, Pos, Seat, TORCH_REACH, TronState,
};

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
    Barrier(Barrier),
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

/// Something that happened in a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Moved { seat: Seat, direction: Direction, to: Pos },
    Took(Seat, LiveItem),
    Crashed(Seat),
    Ended(Outcome),
}

/// A round at one moment. Cheap to clone, so bots think on snapshots.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    state: TronState,
    /// The board without its starts, on which only the tiles that Fog still covers are hidden.
    ground: Ground,
    sights: [usize; Seat::COUNT],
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
        let mut ground = Ground::for_riding(board, starts);
        let unused = if rules.fog { Marks::STARTS } else { Marks::STARTS | Marks::HIDDEN };
        ground.grid.remove_everywhere(unused);
        let mut position = Self {
            state,
            ground,
            sights: [board.details.sight; Seat::COUNT],
            rules,
            crashes: [None; Seat::COUNT],
            tick: 0,
            outcome: None,
        };
        position.arrive(&mut Vec::new());
        position
    }

    pub fn state(&self) -> &TronState {
        &self.state
    }

    pub fn ground(&self) -> &Ground {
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

    pub fn is_covered(&self, pos: Pos) -> bool {
        self.ground.grid.is_marked(pos, Marks::HIDDEN)
    }

    /// Whether a rider could be on `pos`, as far as the screen shows: Fog may cover an obstacle.
    pub fn looks_free(&self, pos: Pos) -> bool {
        self.looks_unused(pos) && self.ground.terrain().as_shown().can_stand_on(pos)
    }

    /// Whether the screen shows neither a head nor a trail on `pos`.
    pub fn looks_unused(&self, pos: Pos) -> bool {
        self.is_covered(pos) || self.user_of(pos).is_none()
    }

    /// Where a step would end, unless the screen shows that it would crash.
    pub fn ahead(&self, from: Pos, direction: Direction) -> Option<Pos> {
        let to = self.ground.terrain().as_shown().step(from, direction).ok()?;
        self.looks_unused(to).then_some(to)
    }

    /// Whether the screen shows that entering `pos` wins the Race.
    pub fn looks_like_goal(&self, pos: Pos) -> bool {
        self.rules.race && self.ground.grid.is_marked(pos, Marks::EXIT) && !self.is_covered(pos)
    }

    /// The direction of the longest straight run that looks free from `from`.
    pub fn longest_run(&self, from: Pos) -> Direction {
        let run = |direction: Direction| {
            let ahead = std::iter::successors(Some(from), |&pos| self.ahead(pos, direction));
            // A run that is known to be free beats any guess. Portals can make one endless.
            ahead.skip(1).take(MAX_SIDE).fold((0, 0), |(seen, all), pos| {
                (seen + usize::from(!self.is_covered(pos)), all + 1)
            })
        };
        Direction::ALL
            .into_iter()
            .max_by_key(|&direction| run(direction))
            .unwrap_or(Direction::North)
    }

    /// Moves all who are riding at the same moment, and returns what happened. Nothing does once
    /// the round is over.
    pub fn step(&mut self, move_of: impl Fn(Seat) -> Move) -> Vec<Event> {
        let mut events = Vec::new();
        if self.outcome.is_some() {
            return events;
        }
        self.tick += 1;
        let attempts = Vec::from_iter(
            self.riding().map(|(seat, from)| self.attempt(seat, from, move_of(seat))),
        );
        let results =
            Vec::from_iter(attempts.iter().map(|attempt| self.judge_attempt(attempt, &attempts)));
        for (&Attempt { seat, from, to, .. }, result) in attempts.iter().zip(results) {
            match result {
                Ok(direction) => {
                    self.state.set_trail(from, Some(seat));
                    self.state.heads[seat.index()] = Some(to);
                    events.push(Event::Moved { seat, direction, to });
                }
                Err(cause) => {
                    self.crashes[seat.index()] = Some(Crash { cause, place: to, tick: self.tick });
                    self.ground.reveal([to]);
                    events.push(Event::Crashed(seat));
                }
            }
        }
        self.arrive(&mut events);
        self.outcome = self.judge();
        events.extend(self.outcome.map(Event::Ended));
        events
    }

    /// Lets all who are riding take what lies under them, and then look around.
    fn arrive(&mut self, events: &mut Vec<Event>) {
        let riding: Vec<(Seat, Pos)> = self.riding().collect();
        for &(seat, head) in &riding {
            for item in self.ground.take(head) {
                let sight = &mut self.sights[seat.index()];
                *sight =
                    sight.saturating_add(if item == LiveItem::Torch { TORCH_REACH } else { 0 });
                events.push(Event::Took(seat, item));
            }
        }
        for (seat, head) in riding {
            reveal_from(&mut self.ground, head, self.sights[seat.index()]);
        }
    }

    fn attempt(&self, seat: Seat, from: Pos, chosen: Move) -> Attempt {
        let (to, way) = match chosen {
            Move::Forfeit => (from, Err(Cause::Forfeit)),
            Move::Ride(direction) => match self.ground.terrain().step(from, direction) {
                Ok(to) => (to, Ok(direction)),
                Err(Blocked { by, place }) => (place, Err(Cause::Barrier(by))),
            },
        };
        Attempt { seat, from, to, way }
    }

    /// The direction of a step that succeeds, or what it hits.
    fn judge_attempt(&self, attempt: &Attempt, all: &[Attempt]) -> Result<Direction, Cause> {
        let direction = attempt.way?;
        let mut others = all.iter().filter(|other| other.seat != attempt.seat && other.way.is_ok());
        let swaps =
            others.clone().find(|other| (other.from, other.to) == (attempt.to, attempt.from));
        match (swaps, self.user_of(attempt.to), others.find(|other| other.to == attempt.to)) {
            (Some(other), ..) | (None, None, Some(other)) => Err(Cause::HeadOn(other.seat)),
            (None, Some(cause), _) => Err(cause),
            (None, None, None) => Ok(direction),
        }
    }

    /// The head or the trail that a rider would hit on `pos`.
    fn user_of(&self, pos: Pos) -> Option<Cause> {
        let head = self.heads().find(|&(_, head)| head == pos).map(|(seat, _)| Cause::Rider(seat));
        head.or_else(|| self.state.squares.get(pos)?.trail().map(Cause::Trail))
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
    /// The tile that it ends on, or the one that is in its way.
    to: Pos,
    /// As far as the board alone decides.
    way: Result<Direction, Cause>,
}
