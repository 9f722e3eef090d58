//! One round between computers, as fast as they answer.

use std::time::{Duration, Instant};

use crate::bots::{Budget, Computer, Forfeit};
use crate::error::{Result, invalid};
use crate::model::Seat;
use crate::rules::{Game, Move};

/// What a program may take beyond its time, for the pipes and the system's scheduler.
const SLACK: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug)]
pub struct Timing {
    pub each_move: Duration,
    /// The time for the first move, since an external program may start slowly.
    pub first_move: Duration,
}

pub struct BotRound {
    pub game: Game,
    /// For each seat, how long each answer took, except the first.
    pub reply_times: Vec<Vec<Duration>>,
    /// Why external programs lost.
    pub failures: Vec<(Seat, Forfeit)>,
}

impl BotRound {
    /// Plays `game` to its end. Riders think in turn, so it uses one core.
    pub fn play(mut game: Game, timing: Timing, seed: u64) -> Result<Self> {
        let mut computers = Vec::new();
        for (rider, offset) in game.riders.iter().zip(0..) {
            let computer = Computer::new(&rider.driver, seed.wrapping_mul(4).wrapping_add(offset))?;
            computers
                .push(computer.ok_or_else(|| invalid!("only bots can play here, not a human"))?);
        }
        let mut reply_times = vec![Vec::new(); computers.len()];
        let mut failures = Vec::new();
        game.round.play_out(|position, seat| {
            let (is_first, asked) = (position.tick() == 0, Instant::now());
            let time =
                if is_first { timing.first_move.max(timing.each_move) } else { timing.each_move };
            let budget = &mut Budget::time(timing.each_move);
            let answer = computers[seat.index()].choose(position, seat, budget, time + SLACK);
            reply_times[seat.index()].extend((!is_first).then(|| asked.elapsed()));
            answer.unwrap_or_else(|forfeit| {
                failures.push((seat, forfeit));
                Move::Forfeit
            })
        });
        Ok(Self { game, reply_times, failures })
    }
}
