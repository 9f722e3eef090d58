//! How fast a round runs, and how long its end is shown.

use std::time::Duration;

use crate::model::Pace;
use crate::rules::Game;

/// How long the end of a round is shown. It is longer if the riders' rooms decided the round.
const REST: Duration = Duration::from_millis(2000);
const REST_WITH_ROOMS: Duration = Duration::from_millis(3200);

/// Once the riders cannot meet, the pace rises steadily, and has doubled after this many ticks.
const TICKS_TO_DOUBLE: f32 = 40.0;
/// The most that the pace is multiplied by: with a person riding, and with only bots.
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
