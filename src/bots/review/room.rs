use super::odds;
use crate::model::{Plane, Seat};
use crate::rules::{Move, Position, VisiblePosition};

/// The tiles that a rider would be first to reach after `made`, and how many they are.
pub fn room_after(position: &Position, seat: Seat, made: Move) -> (Plane<bool>, usize) {
    let mut ways = made.first().into_iter().chain(made.extra());
    let moved = ways.try_fold(position.as_shown().into_owned(), |at, way| {
        Some(at.with_rider_on(seat, VisiblePosition::on(&at).ahead(at.head(seat)?, way)?))
    });
    let room = match moved.filter(|_| made != Move::Forfeit) {
        Some(moved) => odds::territory(&moved).owners.map(|owner| owner == Some(seat)),
        None => Plane::filled(position.size(), false),
    };
    let tiles = room.find(|is_ours| is_ours).count().saturating_sub(1);
    (room, tiles)
}
