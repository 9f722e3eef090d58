//! How fast a round runs, and how long its end is shown.

use std::time::Duration;

use crate::model::Pace;
use crate::rules::Game;

/// How long the end of a round stays on the screen, and how long one with rooms to compare.
const REST: Duration = Duration::from_millis(2000);
const REST_WITH_ROOMS: Duration = Duration::from_millis(3200);

/// Once the riders are apart, the pace gains its own worth in this many ticks, up to so many
/// times itself with a person riding, and without.
const TICKS_TO_DOUBLE: f32 = 40.0;
const MOST_HASTE: [f32; 2] = [2.0, 6.0];

/// The time from this tick to the next, where a clock decides it.
pub fn interval(game: &Game) -> Option<Duration> {
    let (position, usual) = (game.round.position(), game.pace.interval()?);
    let Some(ticks @ 1..) = position.ticks_apart() else { return Some(usual) };
    let are_all_bots = position.riding().all(|(seat, _)| !game.rider(seat).driver.is_human());
    let haste = (1.0 + ticks as f32 / TICKS_TO_DOUBLE).min(MOST_HASTE[usize::from(are_all_bots)]);
    Some(usual.div_f32(haste).max(Pace::TilesPerSecond(*Pace::SPEEDS.end()).interval()?))
}

pub fn rest_after(game: &Game) -> Duration {
    let has_rooms = game.round.position().rooms().is_some_and(|rooms| rooms.winner.is_some());
    if has_rooms { REST_WITH_ROOMS } else { REST }
}
