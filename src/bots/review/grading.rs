//! What each move of a position is worth. A move is valued against the nearest rival's best
//! answer and not against the one that was made, so nobody is blamed for a rival's lucky guess.

use std::cmp::Ordering;

use serde::Serialize;

use super::odds::{self, Effort, WinShares};
use crate::bots::engine::{Graph, Searcher, prove};
use crate::bots::reflex;
use crate::bots::skill::Thinking;
use crate::model::{Direction, Seat};
use crate::rules::{Move, Position, VisiblePosition};

/// With more, a proof seldom ends within a review's effort.
const MOST_PROVED_NODES: usize = 47;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum MarkKind {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl MarkKind {
    /// For a move that gives away that share of the win.
    pub fn of(loss: f32) -> Option<Self> {
        let steps = [(0.15, Self::Blunder), (0.10, Self::Mistake), (0.05, Self::Inaccuracy)];
        steps.into_iter().find(|&(least, _)| loss >= least).map(|(_, kind)| kind)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    pub seat: Seat,
    /// The one in which the move was made, from 1.
    pub tick: usize,
    pub kind: MarkKind,
    pub played: Move,
    pub better: Direction,
    pub loss: f32,
}

/// Of one position, as the screen showed it.
#[derive(Clone, Debug, PartialEq)]
pub struct Judgement {
    pub odds: WinShares,
    /// For each who is riding, the share that a step in each direction keeps.
    pub values: [Option<[f32; 4]>; Seat::COUNT],
    /// Of the moves that were made from here.
    pub marks: Vec<Mark>,
}

impl Judgement {
    pub(super) fn of(
        position: &Position,
        played: impl Fn(Seat) -> Option<Move>,
        effort: Effort,
    ) -> Self {
        let position = &*position.as_shown();
        let mut searcher = Searcher::new(Thinking::Tree, position.tick() as u64);
        searcher.saves_time = false;
        if position.outcome().is_some() {
            return Self {
                odds: odds::shares(position, &mut searcher, effort),
                values: [None; Seat::COUNT],
                marks: Vec::new(),
            };
        }
        let mut grader = Grader { position, searcher, effort, tried: Vec::new() };
        let mut judgement =
            Self { odds: WinShares::default(), values: [None; Seat::COUNT], marks: Vec::new() };
        for (seat, _) in position.riding() {
            let values = grader
                .proved(seat)
                .unwrap_or_else(|| Direction::ALL.map(|way| grader.value(seat, Move::Ride(way))));
            // Among equals, a step that does not crash is the one to show.
            let is_free = |way| {
                position
                    .head(seat)
                    .and_then(|head| VisiblePosition::on(position).ahead(head, way))
                    .is_some()
            };
            let order = |a: &Direction, b: &Direction| {
                values[*a as usize]
                    .total_cmp(&values[*b as usize])
                    .then(is_free(*a).cmp(&is_free(*b)))
            };
            let better = Direction::ALL.into_iter().max_by(order).unwrap_or(Direction::North);
            let best = values[better as usize];
            (judgement.odds[seat.index()], judgement.values[seat.index()]) = (best, Some(values));
            judgement.marks.extend(played(seat).and_then(|played| {
                let loss = best
                    - if let Move::Ride(way) = played {
                        values[way as usize]
                    } else {
                        grader.value(seat, played)
                    };
                Some(Mark {
                    seat,
                    tick: position.tick() + 1,
                    kind: MarkKind::of(loss)?,
                    played,
                    better,
                    loss,
                })
            }));
        }
        judgement.share_out(position);
        judgement
    }

    /// Each can be sure of only so much, and the rest is anybody's.
    fn share_out(&mut self, position: &Position) {
        let (sure, riders) = (self.odds.iter().sum::<f32>(), position.riding().count() as f32);
        for (seat, _) in position.riding() {
            let own = &mut self.odds[seat.index()];
            *own = if riders > 2.0 && sure > 0.5 || sure > 1.0 {
                *own / sure
            } else {
                *own + (1.0 - sure) / riders
            };
        }
    }
}

struct Grader<'a> {
    position: &'a Position,
    searcher: Searcher,
    effort: Effort,
    /// What each set of moves has led to.
    tried: Vec<([Move; Seat::COUNT], WinShares)>,
}

impl Grader<'_> {
    /// The proof knows the rules that bear on who can ride longest.
    fn proved(&self, seat: Seat) -> Option<[f32; 4]> {
        let rules = self.position.rules();
        let is_still = rules.vanish_after.is_none() || self.position.heads().count() == 2;
        if rules.race || rules.boost.is_some() || rules.closing.is_some() || !is_still {
            return None;
        }
        let is_small = |graph: &Graph| graph.links.len() <= MOST_PROVED_NODES;
        let graph = Graph::anywhere(self.position, seat).filter(is_small)?;
        let results = prove(&graph, self.effort.positions)?;
        Some(results.map(|result| match result {
            Ordering::Less => 0.0,
            Ordering::Equal => 0.5,
            Ordering::Greater => 1.0,
        }))
    }

    /// Any further riders make a sensible move.
    fn value(&mut self, seat: Seat, made: Move) -> f32 {
        let (position, head) = (self.position, self.position.head(seat).unwrap_or_default());
        let mut moves = [Move::Forfeit; Seat::COUNT];
        position
            .riding()
            .for_each(|(other, _)| moves[other.index()] = Move::Ride(reflex(position, other)));
        moves[seat.index()] = made;
        let rivals = position.riding().filter(|&(other, _)| other != seat);
        let Some((rival, from)) = rivals.min_by_key(|(_, pos)| pos.distance(head)) else {
            return 1.0;
        };
        let answers = Direction::ALL
            .into_iter()
            .filter(|&way| VisiblePosition::on(position).ahead(from, way).is_some());
        let worst = answers.map(|answer| {
            let mut moves = moves;
            moves[rival.index()] = Move::Ride(answer);
            self.after(moves)[seat.index()]
        });
        worst.reduce(f32::min).unwrap_or_else(|| self.after(moves)[seat.index()])
    }

    fn after(&mut self, moves: [Move; Seat::COUNT]) -> WinShares {
        if let Some(&(_, shares)) = self.tried.iter().find(|(known, _)| *known == moves) {
            return shares;
        }
        let mut next = self.position.clone();
        next.step(|seat| moves[seat.index()]);
        let shares = odds::shares(&next, &mut self.searcher, self.effort);
        self.tried.push((moves, shares));
        shares
    }
}
