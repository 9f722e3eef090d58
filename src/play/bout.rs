//! One round between computers, as fast as they answer.

use std::time::{Duration, Instant};

use crate::bots::{Budget, Pilot};
use crate::error::{Result, invalid};
use crate::model::Seat;
use crate::rules::{Game, Move};

/// What a program may take beyond its time, for the pipes and the system's scheduler.
const SLACK: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug)]
pub struct Timing {
    pub each_move: Duration,
    /// For programs, which may start slowly.
    pub first_move: Duration,
}

pub struct Bout {
    pub game: Game,
    /// For each seat, how long its answers took, the first apart.
    pub reply_times: Vec<Vec<Duration>>,
    /// Why external programs lost.
    pub complaints: Vec<(Seat, String)>,
}

impl Bout {
    /// Plays `game` until it ends or `is_wanted` says no. Riders think in turn, so it uses one core.
    pub fn play(
        mut game: Game,
        timing: Timing,
        seed: u64,
        is_wanted: impl Fn() -> bool,
    ) -> Result<Self> {
        let mut pilots = Vec::new();
        for (rider, offset) in game.riders.iter().zip(0..) {
            let pilot = Pilot::new(&rider.driver, seed.wrapping_mul(4).wrapping_add(offset))?;
            pilots.push(pilot.ok_or_else(|| invalid!("only bots can play here, not a human"))?);
        }
        let mut reply_times = vec![Vec::new(); pilots.len()];
        let mut complaints = Vec::new();
        while game.round.position().outcome().is_none() && is_wanted() {
            let position = game.round.position();
            let is_first = position.tick() == 0;
            let patience =
                if is_first { timing.first_move.max(timing.each_move) } else { timing.each_move }
                    + SLACK;
            let mut moves = [Move::Forfeit; Seat::COUNT];
            for (seat, _) in position.riding() {
                let asked = Instant::now();
                match pilots[seat.index()].choose(
                    position,
                    seat,
                    &mut Budget::time(timing.each_move),
                    patience,
                ) {
                    Ok(direction) => moves[seat.index()] = Move::Ride(direction),
                    Err(error) => complaints.push((seat, error.to_string())),
                }
                reply_times[seat.index()].extend((!is_first).then(|| asked.elapsed()));
            }
            game.round.step(|seat| moves[seat.index()]);
        }
        Ok(Self { game, reply_times, complaints })
    }
}
