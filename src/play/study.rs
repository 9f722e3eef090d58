//! The study board: a round as a tree of lines, with a cursor. It has no clock.
//!
//! A replay moves the cursor along the main line. Practice, puzzles and analysis play moves at the
//! cursor, which go on a branch, so the main line never changes.

use crate::model::Seat;
use crate::rules::{Game, Move, Rider, Round, TickEvent};

/// The smallest gap between two checkpoints, in ticks.
const FEW_TICKS: usize = 16;
/// About how many checkpoints are made while the cursor moves forward through a whole line.
const SPREAD_CHECKPOINTS: usize = 16;
const MAIN_LINE: usize = 0;

/// A place of the cursor, to come back to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bookmark {
    /// The main line is 0.
    pub line: usize,
    pub tick: usize,
}

#[derive(Clone)]
pub struct Study {
    /// The game as it stands at the cursor.
    game: Game,
    /// Each line, from the start of the round to its end. The cursor's line is out of date here
    /// while moves are being added to it: `game` has those.
    lines: Vec<Round>,
    /// For each line, how many ticks it shares with the line that it branches from.
    forks: Vec<usize>,
    line: usize,
    /// Earlier positions to replay from when seeking, in order. They are denser near the cursor.
    checkpoints: Vec<Round>,
}

fn tick_of(round: &Round) -> usize {
    round.position().tick()
}

impl Study {
    /// The round of `game` is the main line, and the cursor is at its end.
    pub fn new(game: Game) -> Self {
        let (lines, forks) = (vec![game.round.clone()], vec![0]);
        Self { lines, forks, game, line: MAIN_LINE, checkpoints: Vec::new() }
    }

    /// The same lines for other riders, with no score.
    pub fn for_practice(&self, riders: Vec<Rider>) -> Self {
        let game = Game { pace: self.game.pace, ..Game::new(riders, self.game.round.clone()) };
        Self { game, ..self.clone() }
    }

    /// The game as it stands at the cursor.
    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn riders_mut(&mut self) -> &mut [Rider] {
        &mut self.game.riders
    }

    pub fn main_line(&self) -> &Round {
        &self.lines[MAIN_LINE]
    }

    pub fn tick(&self) -> usize {
        tick_of(&self.game.round)
    }

    /// Where the cursor's line ends.
    pub fn last_tick(&self) -> usize {
        self.tick().max(tick_of(&self.lines[self.line]))
    }

    /// The cursor's tick, unless its line has left the main one by then.
    pub fn tick_on_the_main_line(&self) -> Option<usize> {
        Some(self.tick()).filter(|&tick| self.line == MAIN_LINE || tick <= self.forks[self.line])
    }

    pub fn bookmark(&self) -> Bookmark {
        Bookmark { line: self.line, tick: self.tick() }
    }

    /// A bookmark for each line, just after it branches. The main line's is at the tick where the
    /// cursor's line branches.
    pub fn branches(&self) -> impl Iterator<Item = Bookmark> {
        let left_at = self.forks[self.line].min(tick_of(self.main_line()));
        let tick = move |line| if line == MAIN_LINE { left_at } else { self.forks[line] + 1 };
        (0..self.lines.len()).map(move |line| Bookmark { line, tick: tick(line) })
    }

    /// Like [`Self::play`], but if the cursor's line has these moves next, it only follows them.
    pub fn follow_or_play(&mut self, move_of: impl Fn(Seat) -> Move) {
        let (whole, tick) = (&self.lines[self.line], self.tick());
        let is_next = |(seat, _)| whole.moves(seat).get(tick) == Some(&move_of(seat));
        if self.game.round.position().riding().all(is_next) {
            self.seek(tick + 1);
        } else {
            self.play(move_of);
        }
    }

    /// Plays a tick at the cursor. Whatever followed there stays, as another line.
    pub fn play(&mut self, move_of: impl Fn(Seat) -> Move) -> Vec<TickEvent> {
        if self.line == MAIN_LINE || self.tick() < self.last_tick() {
            self.line = self.lines.len();
            self.lines.push(self.game.round.clone());
            self.forks.push(self.tick());
        }
        self.game.round.step(move_of)
    }

    /// Moves the cursor along its line, as far as that goes.
    pub fn seek(&mut self, tick: usize) {
        self.go_to(Bookmark { line: self.line, tick: tick.min(self.last_tick()) });
    }

    pub fn go_to(&mut self, Bookmark { line, tick }: Bookmark) {
        if self.tick() > tick_of(&self.lines[self.line]) {
            self.lines[self.line] = self.game.round.clone();
        }
        let (is_same_line, whole) = (line == self.line, &self.lines[line]);
        let goes_back = !is_same_line || tick < self.tick();
        let shown = &mut self.game.round;
        if goes_back {
            self.checkpoints.retain(|round| is_same_line && tick_of(round) <= tick);
            *shown = self.checkpoints.last().cloned().unwrap_or_else(|| whole.rewound());
        }
        loop {
            let last = self.checkpoints.last().map_or(0, tick_of);
            let gap =
                if goes_back { (tick - last) / 2 } else { tick_of(whole) / SPREAD_CHECKPOINTS };
            if gap < FEW_TICKS || last + gap > tick {
                break;
            }
            shown.follow(whole, last + gap);
            self.checkpoints.push(shown.clone());
        }
        shown.follow(whole, tick);
        self.line = line;
    }
}
