//! A match in progress: the clock, the people's keys and the bots' threads.

use std::time::{Duration, Instant};

use super::steering::{Control, Steering};
use super::{Cue, pacing};
use crate::bots::{Answer, Budget, Computer, ComputerThread, reflex};
use crate::dice::Dice;
use crate::error::Result;
use crate::model::{Direction, Seat};
use crate::rules::{Driver, Event, Game, Move, Outlook};
use crate::storage::KeySets;

const COUNTDOWN: Duration = Duration::from_secs(3);

/// A frame longer than this is a stall, and the game does not make up for it.
const STALL: Duration = Duration::from_millis(250);

/// How long one frame may wait for bots in all. After that they ride by reflex.
const GRACE: Duration = Duration::from_millis(6);

/// The part of the time to the next tick that a bot uses, leaving the rest for its answer to land.
const THINKING_SHARE: f32 = 0.6;
const SHORTEST_THOUGHT: Duration = Duration::from_millis(1);
const LONGEST_THOUGHT: Duration = Duration::from_millis(250);

/// How long a program may take where no clock is running.
const UNCLOCKED_LIMIT: Duration = Duration::from_secs(3);

/// How long a program may take where the clock stops for it.
const WAITING_LIMIT: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The time that is left of it.
    Countdown(Duration),
    Running,
    /// Only bots are left, and they ride as fast as they can think.
    Skipping,
    Paused,
    Over,
}

enum Steerer {
    Person(Steering),
    Computer { thread: ComputerThread, answer: Option<Answer> },
}

pub struct Session {
    game: Game,
    phase: Phase,
    since_tick: Duration,
    /// What is left of the rest after the round, until somebody pauses it.
    rest: Option<Duration>,
    key_sets: KeySets,
    /// One for each seat, until the round is over.
    steerers: Vec<Steerer>,
    /// Why external programs lost this round.
    failures: Vec<String>,
    waits_for_programs: bool,
    is_held_back: bool,
}

impl Session {
    /// Begins the countdown, wherever in its round `game` is.
    pub fn new(game: Game, key_sets: KeySets, waits_for_programs: bool) -> Result<Self> {
        Driver::check_external(game.riders.iter().map(|rider| &rider.driver), game.round.board())?;
        let mut session = Self {
            game,
            phase: Phase::Over,
            since_tick: Duration::ZERO,
            rest: None,
            key_sets,
            steerers: Vec::new(),
            failures: Vec::new(),
            waits_for_programs,
            is_held_back: false,
        };
        if session.game.round.position().outcome().is_none() {
            session.steerers =
                session.game.seats().map(|seat| session.steerer(seat)).collect::<Result<_>>()?;
            session.phase = Phase::Paused;
            session.resume();
            session.ask_computers();
        }
        Ok(session)
    }

    fn steerer(&self, seat: Seat) -> Result<Steerer> {
        Ok(match Computer::new(&self.game.rider(seat).driver, Dice::fresh_seed())? {
            Some(computer) => {
                Steerer::Computer { thread: ComputerThread::spawn(computer, seat), answer: None }
            }
            None => Steerer::Person(Steering::default()),
        })
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub fn is_under_way(&self) -> bool {
        !matches!(self.phase, Phase::Paused | Phase::Over)
    }

    /// Whether it is paused, and has never been anything else.
    pub fn is_waiting_to_begin(&self) -> bool {
        self.is_held_back
    }

    /// Pauses it before its first countdown.
    pub fn hold_back(&mut self) {
        self.pause();
        self.is_held_back = true;
    }

    pub fn failures(&self) -> &[String] {
        &self.failures
    }

    pub fn key_sets(&self) -> KeySets {
        self.key_sets
    }

    /// How long until the next round starts by itself, or the result is shown.
    pub fn rest_left(&self) -> Option<Duration> {
        self.rest
    }

    /// How far the heads have glided into their tiles, from 0 to 1.
    pub fn glide(&self) -> f32 {
        match (self.phase, pacing::interval(&self.game)) {
            (Phase::Running, Some(interval)) => self.since_tick.div_duration_f32(interval).min(1.0),
            _ => 1.0,
        }
    }

    /// Where a person will go next.
    pub fn intention(&self, seat: Seat) -> Option<Direction> {
        let Steerer::Person(steering) = self.steerers.get(seat.index())? else { return None };
        let round = &self.game.round;
        steering.next().or(round.heading(seat)).or_else(|| {
            Some(Outlook::on(round.position()).longest_run(round.position().head(seat)?))
        })
    }

    /// Turn by turn, the people whose key the step is waiting for.
    pub fn awaited(&self) -> Vec<Seat> {
        let is_undecided = |seat: &Seat| matches!(self.steerers.get(seat.index()), Some(Steerer::Person(keys)) if keys.next().is_none());
        let riding = self.game.round.position().riding().map(|(seat, _)| seat);
        riding.filter(|seat| self.game.pace.interval().is_none() && is_undecided(seat)).collect()
    }

    /// For the person who has that key set or gamepad.
    pub fn control(&mut self, key_set: usize, control: Control) {
        let Some(seat) = self.key_sets.owner(key_set) else { return };
        let intention = self.intention(seat).unwrap_or(Direction::North);
        let Some(Steerer::Person(steering)) = self.steerers.get_mut(seat.index()) else { return };
        match control {
            Control::Go(direction) => self.steer(seat, direction),
            Control::Turn(side) => {
                let facing = steering.last().unwrap_or(intention);
                self.steer(seat, Direction::ALL[(facing as usize + side as usize) % 4]);
            }
            Control::Boost(is_held) => steering.hold_boost(is_held),
        }
    }

    pub fn steer(&mut self, seat: Seat, direction: Direction) {
        let Some(Steerer::Person(steering)) = self.steerers.get_mut(seat.index()) else { return };
        match self.phase {
            // Before the start, the last key alone says where to set off.
            Phase::Countdown(_) => steering.clear(),
            Phase::Running => {}
            _ => return,
        }
        steering.press(
            direction,
            self.game.round.heading(seat),
            self.game.pace.interval().is_none(),
        );
    }

    pub fn pause(&mut self) {
        self.rest = None;
        if self.phase != Phase::Over {
            self.phase = Phase::Paused;
        }
        // The release of a key may never be heard of.
        for steerer in &mut self.steerers {
            if let Steerer::Person(steering) = steerer {
                steering.hold_boost(false);
            }
        }
    }

    pub fn resume(&mut self) {
        self.is_held_back = false;
        if self.phase == Phase::Paused {
            self.phase = if self.game.pace.interval().is_some() {
                Phase::Countdown(COUNTDOWN)
            } else {
                Phase::Running
            };
        }
    }

    pub fn can_skip(&self) -> bool {
        let is_built_in = |(seat, _)| matches!(self.game.rider(seat).driver, Driver::Bot(_));
        self.phase == Phase::Running && self.game.round.position().riding().all(is_built_in)
    }

    pub fn skip(&mut self) {
        if self.can_skip() {
            self.phase = Phase::Skipping;
        }
    }

    /// Lets `elapsed` pass, and makes the steps that fall in it.
    pub fn advance(&mut self, elapsed: Duration) -> Vec<Cue> {
        let mut cues = Vec::new();
        let elapsed = if elapsed > STALL { Duration::ZERO } else { elapsed };
        let deadline = Instant::now() + GRACE;
        match self.phase {
            Phase::Countdown(left) if left > elapsed => {
                let whole_seconds = |left: Duration| left.as_secs_f32().ceil();
                let is_new_second =
                    left == COUNTDOWN || whole_seconds(left) != whole_seconds(left - elapsed);
                cues.extend((is_new_second && !elapsed.is_zero()).then_some(Cue::Count));
                self.phase = Phase::Countdown(left - elapsed);
            }
            Phase::Countdown(left) => {
                cues.push(Cue::Go);
                (self.phase, self.since_tick) = (
                    Phase::Running,
                    pacing::interval(&self.game).unwrap_or_default() + elapsed - left,
                );
            }
            Phase::Running => self.since_tick += elapsed,
            Phase::Over => self.rest = self.rest.map(|left| left.saturating_sub(elapsed)),
            Phase::Skipping | Phase::Paused => {}
        }
        loop {
            match (self.phase, pacing::interval(&self.game)) {
                (Phase::Running, Some(interval)) if self.since_tick >= interval => {
                    self.collect_answers(deadline);
                    if self.is_waiting_for_a_program() {
                        self.since_tick = interval;
                        return cues;
                    }
                    self.since_tick -= interval;
                }
                (Phase::Running, None)
                    if self.awaited().is_empty() && self.collect_answers(deadline) => {}
                (Phase::Skipping, _)
                    if Instant::now() < deadline && self.collect_answers(deadline) => {}
                _ => return cues,
            }
            self.step(&mut cues);
        }
    }

    /// Returns whether every computer that is riding has answered by `deadline`.
    fn collect_answers(&mut self, deadline: Instant) -> bool {
        let position = self.game.round.position();
        let mut all_answered = true;
        for (seat, _) in position.riding() {
            if let Steerer::Computer { thread, answer: answer @ None } =
                &mut self.steerers[seat.index()]
            {
                *answer = thread.answer(position.tick(), deadline);
                all_answered &= answer.is_some();
            }
        }
        all_answered
    }

    /// A program has no reflex, and only its own time limit makes it late: a slow frame does not.
    fn is_waiting_for_a_program(&self) -> bool {
        self.game.round.position().riding().any(|(seat, _)| {
            matches!(self.steerers[seat.index()], Steerer::Computer { answer: None, .. })
                && self.game.rider(seat).driver.is_external()
        })
    }

    fn step(&mut self, cues: &mut Vec<Cue>) {
        let riding: Vec<Seat> = self.game.round.position().riding().map(|(seat, _)| seat).collect();
        let mut moves = [Move::Forfeit; Seat::COUNT];
        for seat in riding {
            moves[seat.index()] = self.take_move(seat);
        }
        let (game, is_heard) = (&self.game, self.phase != Phase::Skipping);
        let turns = |&seat: &Seat| {
            let ways = [game.round.heading(seat), moves[seat.index()].last()];
            game.rider(seat).driver.is_human()
                && matches!(ways, [Some(old), Some(new)] if old != new)
        };
        cues.extend(game.seats().filter(turns).map(Cue::Turn));
        let events = self.game.round.step(|seat| moves[seat.index()]);
        cues.extend(events.into_iter().filter_map(|event| match event {
            Event::Boosted(_) if is_heard => Some(Cue::Boost),
            Event::Took(_, item) if is_heard => Some(Cue::Take(item)),
            Event::WallsClosed if is_heard => Some(Cue::WallsClose),
            Event::Crashed(seat) => Some(Cue::Crash(seat)),
            Event::Ended(outcome) => Some(Cue::End(outcome)),
            _ => None,
        }));
        if self.game.round.position().outcome().is_some() {
            (self.phase, self.rest) = (Phase::Over, Some(pacing::rest_after(&self.game)));
            self.steerers.clear();
        } else {
            self.ask_computers();
        }
    }

    fn take_move(&mut self, seat: Seat) -> Move {
        let (intention, can_boost) =
            (self.intention(seat), self.game.round.position().can_boost(seat));
        let answer = match &mut self.steerers[seat.index()] {
            Steerer::Person(steering) => intention.map(|way| Ok(steering.take(way, can_boost))),
            Steerer::Computer { answer, .. } => answer.take(),
        };
        match answer {
            Some(Ok(chosen)) => chosen,
            None => Move::Ride(reflex(self.game.round.position(), seat)),
            Some(Err(mut forfeit)) => {
                if forfeit.is_late && !self.waits_for_programs {
                    forfeit.cause += ". The set-up can wait for a slow program";
                }
                self.failures.push(format!("{}: {forfeit}", self.game.title(seat)));
                Move::Forfeit
            }
        }
    }

    fn ask_computers(&self) {
        let time = match (self.phase, pacing::interval(&self.game)) {
            (Phase::Countdown(left), _) => left,
            (Phase::Skipping, _) => Duration::ZERO,
            (_, Some(interval)) => interval.saturating_sub(self.since_tick),
            (_, None) => UNCLOCKED_LIMIT,
        };
        let thought = time.mul_f32(THINKING_SHARE).clamp(SHORTEST_THOUGHT, LONGEST_THOUGHT);
        let whole_tick = time.max(self.game.pace.interval().unwrap_or_default());
        let time_limit = if self.waits_for_programs { WAITING_LIMIT } else { whole_tick };
        let position = self.game.round.position();
        for (seat, _) in position.riding() {
            if let Steerer::Computer { thread, .. } = &self.steerers[seat.index()] {
                thread.ask(position, Budget::time(thought), time_limit);
            }
        }
    }
}
