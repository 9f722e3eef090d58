//! A search that knows nothing but the rules, against which the faster searches are checked.

use std::cmp::Ordering;
use std::collections::HashMap;

use crate::model::{Direction, Keys, Pos, Seat};
use crate::rules::{Move, Outcome, Position, VisiblePosition};

/// The tiles that are left, the heads and the keys.
type PositionKey = (Vec<bool>, Vec<Pos>, Keys);

pub struct Exhaustive {
    seat: Seat,
    known: HashMap<PositionKey, Ordering>,
    most_positions: usize,
}

impl Exhaustive {
    /// In a duel under `classic`, whether each step of `seat` wins, draws or loses if the rival
    /// knows every move beforehand. `None` if the search needs more than `most_positions`.
    pub fn results(
        position: &Position,
        seat: Seat,
        most_positions: usize,
    ) -> Option<[Ordering; 4]> {
        let mut search = Self { seat, known: HashMap::new(), most_positions };
        let [a, b, c, d] = Direction::ALL.map(|way| search.after(position, way));
        Some([a?, b?, c?, d?])
    }

    fn best(&mut self, position: &Position) -> Option<Ordering> {
        let visible = VisiblePosition::on(position);
        let unused = position.size().area().positions().map(|pos| visible.is_unused(pos)).collect();
        let key =
            (unused, position.heads().map(|(_, head)| head).collect(), position.in_play().keys);
        if let Some(&known) = self.known.get(&key) {
            return Some(known);
        }
        let mut best = Ordering::Less;
        for way in Direction::ALL {
            if best < Ordering::Greater {
                best = best.max(self.after(position, way)?);
            }
        }
        self.known.insert(key, best);
        (self.known.len() <= self.most_positions).then_some(best)
    }

    fn after(&mut self, position: &Position, way: Direction) -> Option<Ordering> {
        let mut worst = Ordering::Greater;
        for answer in Direction::ALL {
            if worst > Ordering::Less {
                let mut next = position.clone();
                next.step(|seat| Move::Ride(if seat == self.seat { way } else { answer }));
                worst = worst.min(match next.outcome() {
                    Some(Outcome::Win(winner)) if winner == self.seat => Ordering::Greater,
                    Some(Outcome::Win(_)) => Ordering::Less,
                    Some(Outcome::Draw) => Ordering::Equal,
                    None => self.best(&next)?,
                });
            }
        }
        Some(worst)
    }
}
