//! The handicap that makes a turn for a person who is about to crash.

use crate::bots::reflex;
use crate::model::Seat;
use crate::rules::{Game, Move, VisiblePosition};

/// `wanted`, or a rescue in its place if it would crash. A rescue knows only what the screen shows,
/// and is not spent if every way is blocked.
pub fn rescued(game: &Game, seat: Seat, wanted: Move) -> Move {
    let position = game.round.position();
    let (Some(head), Some(first), 1..) =
        (position.head(seat), wanted.first(), game.rescues_left(seat))
    else {
        return wanted;
    };
    let ahead = |from, way| VisiblePosition::on(position).ahead(from, way);
    match (ahead(head, first), wanted.extra()) {
        (Some(next), Some(extra)) if ahead(next, extra).is_none() => Move::Rescue(first),
        (Some(_), _) => wanted,
        (None, _) => {
            let turn = reflex(position, seat);
            ahead(head, turn).map_or(wanted, |_| Move::Rescue(turn))
        }
    }
}
