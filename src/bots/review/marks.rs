//! One mark for each mistake, however many ticks that lasted.

use std::ops::RangeInclusive;

use serde::Serialize;

use super::grading::Slip;
use super::line::Line;
use super::odds::ReviewEffort;
use super::reason::{self, Reason};
use super::room;
use crate::model::{Direction, Plane, Seat};
use crate::rules::{Move, Position, Round};

/// Slips on one straight run are one mistake if they are at most this many ticks apart, or if the
/// run ends in a crash.
const MOST_TICKS_BETWEEN: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum MarkKind {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl MarkKind {
    /// The worst first, each with the least share of the win that it gives away.
    pub const ALL: [(Self, f32); 3] =
        [(Self::Blunder, 0.15), (Self::Mistake, 0.10), (Self::Inaccuracy, 0.05)];

    /// The mark for a move that loses `loss` of the win. `None` if the loss is too small to mark.
    pub fn of(loss: f32) -> Option<Self> {
        Self::ALL.into_iter().find(|&(_, least)| loss >= least).map(|(kind, _)| kind)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
        }
    }
}

/// The worst move of one mistake.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub seat: Seat,
    /// The tick in which the move was made, counted from 1.
    pub tick: usize,
    /// From the mistake's first slip to its last.
    pub ticks: RangeInclusive<usize>,
    pub kind: MarkKind,
    pub played: Move,
    pub better: Direction,
    pub loss: f32,
    /// The rider's share of the win after a step in each direction.
    pub values: [f32; 4],
    pub reason: Reason,
    /// How the round goes on from `played`, and from `better`.
    pub lines: [Line; 2],
}

impl Mark {
    /// `position` is the one before the move.
    pub(super) fn new(
        position: &Position,
        Mistake { worst, first, last }: &Mistake,
        effort: ReviewEffort,
    ) -> Self {
        let (reason, lines) = reason::find(position, worst, effort);
        let Slip { seat, tick, kind, played, better, loss, values, .. } = *worst;
        let ticks = first.tick..=last.tick;
        Self { seat, tick, ticks, kind, played, better, loss, values, reason, lines }
    }

    /// The line to show the player: the played move's line if the rider was cut off, and otherwise
    /// the better move's line.
    pub fn telling_line(&self) -> &Line {
        &self.lines[usize::from(!matches!(self.reason, Reason::CutOff(_)))]
    }

    /// The tiles that the reason counts, for the move played and for the better one.
    pub fn counted_tiles(&self, before: &Position) -> [Plane<bool>; 2] {
        let ticks = match self.reason {
            Reason::GaveGround { ticks, .. } => ticks,
            Reason::CutOff(cut) | Reason::MissedCut(cut) => cut.ticks,
            _ => 1,
        };
        self.lines.each_ref().map(|line| {
            if let Reason::CutOffMate(mate, _) = self.reason {
                let after = room::moved(before, self.seat, line.0[0][self.seat.index()]);
                return room::territory(after.as_ref().unwrap_or(before), mate).0;
            }
            let end = line.position_after(before, ticks);
            let mut tiles = room::territory(&end.as_shown(), self.seat).0;
            if let Reason::SmallerRoom(_) = self.reason {
                room::reach(&end.as_shown(), self.seat)
                    .into_iter()
                    .for_each(|pos| tiles.set(pos, true));
            }
            tiles
        })
    }

    /// The first tick of a mistake that lasted several.
    pub fn since(&self) -> Option<usize> {
        Some(*self.ticks.start()).filter(|first| first < self.ticks.end())
    }
}

pub struct Mistake {
    pub worst: Slip,
    first: Slip,
    last: Slip,
}

/// Groups `slips`, which are in order of tick, into mistakes, ordered by their worst slip's tick.
pub fn gather(round: &Round, slips: Vec<Slip>) -> Vec<Mistake> {
    let mut mistakes: Vec<Mistake> = Vec::new();
    for slip in slips {
        match mistakes.iter_mut().rfind(|mistake| mistake.last.seat == slip.seat) {
            Some(mistake) if goes_on(round, &mistake.last, &slip) => {
                mistake.last = slip;
                if slip.loss > mistake.worst.loss {
                    mistake.worst = slip;
                }
            }
            _ => mistakes.push(Mistake { worst: slip, first: slip, last: slip }),
        }
    }
    mistakes.sort_by_key(|mistake| (mistake.worst.tick, mistake.worst.seat));
    mistakes
}

/// Whether `later` continues the same mistake as `earlier`. A crash is a mistake of its own.
fn goes_on(round: &Round, earlier: &Slip, later: &Slip) -> bool {
    let moves = &round.moves(later.seat)[earlier.tick - 1..];
    let gap = later.tick - earlier.tick;
    let straight = moves.iter().take_while(|made| made.last() == earlier.played.last()).count();
    let ends_in_a_crash = straight == moves.len() && round.position().crash(later.seat).is_some();
    let is_one_straight = straight > gap && (gap <= MOST_TICKS_BETWEEN || ends_in_a_crash);
    !later.is_crash && (is_one_straight || (gap == 1 && earlier.better == later.better))
}
