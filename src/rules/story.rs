//! How a round went, in words.

use super::game::Game;
use super::moves::{Cause, Crash};
use crate::model::{Barrier, LiveItem, Seat, listed};

/// Who hit what, in the order in which it happened, and how the round was decided.
pub fn story(game: &Game) -> Vec<String> {
    let position = game.round.position();
    let mut crashes =
        Vec::from_iter(game.seats().filter_map(|seat| Some((seat, position.crash(seat)?))));
    crashes.sort_by_key(|(_, crash)| crash.tick);
    let mut lines = Vec::new();
    while !crashes.is_empty() {
        let (seat, crash) = crashes.remove(0);
        let met = crashes.extract_if(.., |(_, other)| other.cause == Cause::HeadOn(seat));
        let names = Vec::from_iter(
            [seat].into_iter().chain(met.map(|(other, _)| other)).map(|seat| game.title(seat)),
        );
        lines.push(match &names[..] {
            [name] => format!("{name} {}", what_happened(game, seat, crash)),
            _ => format!("{} met head on", listed(&names)),
        });
    }
    let arrivals =
        position.riding().filter(|&(_, head)| position.tick() > 0 && position.is_on_goal(head));
    lines.extend(arrivals.map(|(seat, _)| format!("{} reached the Exit", game.title(seat))));
    if let Some((rooms, winner)) = position.rooms().and_then(|rooms| Some((rooms, rooms.winner?))) {
        let sizes = |is_winner: bool| {
            let sizes = rooms.sizes.iter().filter(|&&(seat, _)| (seat == winner) == is_winner);
            Vec::from_iter(sizes.map(|(_, size)| size.to_string())).join(" and ")
        };
        lines.push(format!(
            "{} has more room: {} to {}",
            game.title(winner),
            sizes(true),
            sizes(false)
        ));
    }
    lines
}

/// What ended the round.
pub fn ending(game: &Game) -> Option<String> {
    let position = game.round.position();
    let crashed_last =
        |&seat: &Seat| position.crash(seat).is_some_and(|crash| crash.tick == position.tick());
    let last = story(game).pop().filter(|_| position.outcome().is_some())?;
    let is_head_on =
        |seat| position.crash(seat).is_some_and(|crash| matches!(crash.cause, Cause::HeadOn(_)));
    let apart = game.seats().filter(crashed_last).any(|seat| !is_head_on(seat));
    Some(if apart && position.riding().next().is_none() {
        "The last riders crashed at the same moment".into()
    } else {
        last
    })
}

fn what_happened(game: &Game, seat: Seat, crash: Crash) -> String {
    match crash.cause {
        Cause::Barrier(Barrier::Edge) => "hit the edge".into(),
        Cause::Barrier(Barrier::Door(colour)) => format!("hit a {}", LiveItem::Door(colour)),
        Cause::Barrier(Barrier::Arrow) => "rode against an arrow".into(),
        Cause::Barrier(Barrier::Portal) => "rode from one portal into another".into(),
        Cause::Barrier(_) => "hit an obstacle".into(),
        Cause::Trail(owner) | Cause::Rider(owner) if owner == seat => "hit their own trail".into(),
        Cause::Trail(owner) if owner.index() >= game.riders.len() => "hit an old trail".into(),
        Cause::Trail(owner) => format!("hit the trail of {}", game.title(owner)),
        Cause::Rider(other) => format!("ran into {}", game.title(other)),
        Cause::HeadOn(other) => format!("met {} head on", game.title(other)),
        Cause::Crushed => "was caught by the closing walls".into(),
        Cause::Forfeit => "gave no move".into(),
    }
}
