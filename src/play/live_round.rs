//! A round in progress: the clock, the people's keys and the bots' threads.

use std::time::{Duration, Instant};

use super::rescue::rescued;
use super::steering::{Control, Steering};
use super::{Study, pacing};
use crate::bots::{Budget, Computer, ComputerThread, MoveOrForfeit, reflex};
use crate::dice::Dice;
use crate::error::Result;
use crate::model::{Direction, Seat};
use crate::rules::{Driver, Game, Move, Rider, TickEvent, VisiblePosition};
use crate::storage::{KeySets, Settings};

const COUNTDOWN: Duration = Duration::from_secs(3);

/// A frame longer than this is a stall, and the game does not make up for it.
const STALL: Duration = Duration::from_millis(250);

/// How long one frame may wait for bots in all. After that they ride by reflex.
const GRACE: Duration = Duration::from_millis(6);

/// The share of the time to the next tick that a bot thinks for. The rest lets its answer arrive.
const THINKING_SHARE: f32 = 0.6;
const SHORTEST_THOUGHT: Duration = Duration::from_millis(1);
const LONGEST_THOUGHT: Duration = Duration::from_millis(250);

/// How long a program may take where no clock is running.
const UNCLOCKED_LIMIT: Duration = Duration::from_secs(3);

/// How long a program may take where the clock stops for it.
const WAITING_LIMIT: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The round waits for a key before its first countdown, so that a level's notes can be read.
    Ready,
    /// The countdown, with the time that is left.
    Countdown(Duration),
    Running,
    /// Only bots are left, and they ride as fast as they can think.
    Skipping,
    Paused,
    /// The round has ended, and its end is shown for this much longer.
    Resting(Duration),
    /// The round has ended, and nothing follows until somebody asks.
    Over,
}

/// Something that has just happened in a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoundEvent {
    /// The countdown has come to another second.
    Counted,
    Started,
    /// A person has changed direction.
    Turned(Seat),
    Tick(TickEvent),
    RestEnded,
}

enum Steerer {
    Person(Steering),
    Computer { thread: ComputerThread, answer: Option<MoveOrForfeit> },
}

pub struct LiveRound {
    study: Study,
    phase: Phase,
    since_tick: Duration,
    key_sets: KeySets,
    /// One for each seat, until the round is over.
    steerers: Vec<Steerer>,
    /// Why external programs lost this round.
    failures: Vec<String>,
    waits_for_programs: bool,
}

impl LiveRound {
    /// Begins the countdown, at the cursor of `study`.
    pub fn new(study: Study, key_sets: KeySets, waits_for_programs: bool) -> Result<Self> {
        let game = study.game();
        Driver::check_external(game.riders.iter().map(|rider| &rider.driver), game.round.board())?;
        let mut live = Self {
            study,
            phase: Phase::Over,
            since_tick: Duration::ZERO,
            key_sets,
            steerers: Vec::new(),
            failures: Vec::new(),
            waits_for_programs,
        };
        if live.game().round.position().outcome().is_none() {
            live.steerers =
                live.game().seats().map(|seat| live.steerer(seat)).collect::<Result<_>>()?;
            live.phase = Phase::Paused;
            live.resume();
            live.ask_computers();
        }
        Ok(live)
    }

    fn steerer(&self, seat: Seat) -> Result<Steerer> {
        Ok(match Computer::new(&self.study.game().rider(seat).driver, Dice::fresh_seed())? {
            Some(computer) => {
                Steerer::Computer { thread: ComputerThread::spawn(computer, seat), answer: None }
            }
            None => Steerer::Person(Steering::default()),
        })
    }

    pub fn game(&self) -> &Game {
        self.study.game()
    }

    pub fn study(&self) -> &Study {
        &self.study
    }

    /// The riders, so that one can be renamed.
    pub fn riders_mut(&mut self) -> &mut [Rider] {
        self.study.riders_mut()
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub fn is_under_way(&self) -> bool {
        matches!(self.phase, Phase::Countdown(_) | Phase::Running | Phase::Skipping)
    }

    pub fn has_ended(&self) -> bool {
        matches!(self.phase, Phase::Resting(_) | Phase::Over)
    }

    /// Whether the round waits for the user. In other phases, keys may still be meant for steering.
    pub fn is_still(&self) -> bool {
        matches!(self.phase, Phase::Ready | Phase::Paused | Phase::Over)
    }

    /// Makes the round wait for a key before its first countdown.
    pub fn hold_back(&mut self) {
        self.phase = Phase::Ready;
    }

    pub fn failures(&self) -> &[String] {
        &self.failures
    }

    pub fn key_sets(&self) -> KeySets {
        self.key_sets
    }

    /// How far the heads have glided into their tiles, from 0 to 1.
    pub fn glide(&self) -> f32 {
        match (self.phase, pacing::interval(self.study.game())) {
            (Phase::Running, Some(interval)) => self.since_tick.div_duration_f32(interval).min(1.0),
            _ => 1.0,
        }
    }

    /// Where a person will go next.
    pub fn intention(&self, seat: Seat) -> Option<Direction> {
        let Steerer::Person(steering) = self.steerers.get(seat.index())? else { return None };
        let round = &self.study.game().round;
        steering.next().or(round.heading(seat)).or_else(|| {
            Some(VisiblePosition::on(round.position()).longest_run(round.position().head(seat)?))
        })
    }

    /// Turn by turn, the people whose key the step is waiting for.
    pub fn awaited(&self) -> Vec<Seat> {
        let is_undecided = |seat: &Seat| matches!(self.steerers.get(seat.index()), Some(Steerer::Person(keys)) if keys.next().is_none());
        let riding = self.study.game().round.position().riding().map(|(seat, _)| seat);
        riding
            .filter(|seat| self.study.game().pace.interval().is_none() && is_undecided(seat))
            .collect()
    }

    /// Applies `control` to the person who has that key set or gamepad.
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

    /// Like `control`, for a key. Whoever steers by two keys turns the rider as it sees it.
    pub fn press_key(&mut self, key_set: usize, control: Control, settings: &Settings) {
        let Some(seat) = self.key_sets.owner(key_set) else { return };
        let has_two_keys = settings.has_two_keys(seat, self.game().rider(seat));
        match control {
            Control::Go(Direction::South) if has_two_keys => {}
            Control::Go(side) if has_two_keys => self.control(key_set, Control::Turn(side)),
            control => self.control(key_set, control),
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
            self.study.game().round.heading(seat),
            self.study.game().pace.interval().is_none(),
        );
    }

    pub fn pause(&mut self) {
        self.phase = match self.phase {
            Phase::Ready => Phase::Ready,
            Phase::Resting(_) | Phase::Over => Phase::Over,
            _ => Phase::Paused,
        };
        // A key that is released during the pause may never be reported, so let go of the boost.
        for steerer in &mut self.steerers {
            if let Steerer::Person(steering) = steerer {
                steering.hold_boost(false);
            }
        }
    }

    pub fn resume(&mut self) {
        if matches!(self.phase, Phase::Ready | Phase::Paused) {
            self.phase = if self.study.game().pace.interval().is_some() {
                Phase::Countdown(COUNTDOWN)
            } else {
                Phase::Running
            };
        }
    }

    pub fn can_skip(&self) -> bool {
        let is_built_in =
            |(seat, _)| matches!(self.study.game().rider(seat).driver, Driver::Bot(_));
        self.phase == Phase::Running && self.study.game().round.position().riding().all(is_built_in)
    }

    pub fn skip(&mut self) {
        if self.can_skip() {
            self.phase = Phase::Skipping;
        }
    }

    /// Lets `elapsed` pass, and makes the steps that fall in it.
    pub fn advance(&mut self, elapsed: Duration) -> Vec<RoundEvent> {
        let mut events = Vec::new();
        let elapsed = if elapsed > STALL { Duration::ZERO } else { elapsed };
        let deadline = Instant::now() + GRACE;
        match self.phase {
            Phase::Countdown(left) if left > elapsed => {
                let whole_seconds = |left: Duration| left.as_secs_f32().ceil();
                let is_new_second =
                    left == COUNTDOWN || whole_seconds(left) != whole_seconds(left - elapsed);
                events.extend((is_new_second && !elapsed.is_zero()).then_some(RoundEvent::Counted));
                self.phase = Phase::Countdown(left - elapsed);
            }
            Phase::Countdown(left) => {
                events.push(RoundEvent::Started);
                self.phase = Phase::Running;
                self.since_tick =
                    pacing::interval(self.study.game()).unwrap_or_default() + elapsed - left;
            }
            Phase::Running => self.since_tick += elapsed,
            Phase::Resting(left) if left > elapsed => self.phase = Phase::Resting(left - elapsed),
            Phase::Resting(_) => {
                events.push(RoundEvent::RestEnded);
                self.phase = Phase::Over;
            }
            Phase::Ready | Phase::Skipping | Phase::Paused | Phase::Over => {}
        }
        loop {
            match (self.phase, pacing::interval(self.study.game())) {
                (Phase::Running, Some(interval)) if self.since_tick >= interval => {
                    self.collect_answers(deadline);
                    if self.is_waiting_for_a_program() {
                        self.since_tick = interval;
                        return events;
                    }
                    self.since_tick -= interval;
                }
                (Phase::Running, None)
                    if self.awaited().is_empty() && self.collect_answers(deadline) => {}
                (Phase::Skipping, _)
                    if Instant::now() < deadline && self.collect_answers(deadline) => {}
                _ => return events,
            }
            self.step(&mut events);
        }
    }

    /// Returns whether every computer that is riding has answered by `deadline`.
    fn collect_answers(&mut self, deadline: Instant) -> bool {
        let position = self.study.game().round.position();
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

    /// A tick waits for an external program, which has no reflex move to fall back on. A program is
    /// late only by its own time limit, and never because of a slow frame.
    fn is_waiting_for_a_program(&self) -> bool {
        self.study.game().round.position().riding().any(|(seat, _)| {
            matches!(self.steerers[seat.index()], Steerer::Computer { answer: None, .. })
                && self.study.game().rider(seat).driver.is_external()
        })
    }

    fn step(&mut self, events: &mut Vec<RoundEvent>) {
        let riding: Vec<Seat> =
            self.study.game().round.position().riding().map(|(seat, _)| seat).collect();
        let mut moves = [Move::Forfeit; Seat::COUNT];
        for seat in riding {
            moves[seat.index()] = self.take_move(seat);
        }
        let game = self.study.game();
        let turns = |&seat: &Seat| {
            let ways = [game.round.heading(seat), moves[seat.index()].last()];
            game.rider(seat).driver.is_human()
                && matches!(ways, [Some(old), Some(new)] if old != new)
        };
        events.extend(game.seats().filter(turns).map(RoundEvent::Turned));
        // Skipped ticks are not shown, so only crashes and the end of the round are reported.
        let is_told = |event: &TickEvent| {
            self.phase != Phase::Skipping
                || matches!(event, TickEvent::Crashed(_) | TickEvent::Ended(_))
        };
        let tick = self.study.play(|seat| moves[seat.index()]);
        events.extend(tick.into_iter().filter(is_told).map(RoundEvent::Tick));
        if self.study.game().round.position().outcome().is_some() {
            self.phase = Phase::Resting(pacing::rest_after(self.study.game()));
            self.steerers.clear();
        } else {
            self.ask_computers();
        }
    }

    fn take_move(&mut self, seat: Seat) -> Move {
        let intention = self.intention(seat);
        let can_boost = self.study.game().round.position().can_boost(seat);
        let answer = match &mut self.steerers[seat.index()] {
            Steerer::Person(steering) => intention
                .map(|way| Ok(rescued(self.study.game(), seat, steering.take(way, can_boost)))),
            Steerer::Computer { answer, .. } => answer.take(),
        };
        match answer {
            Some(Ok(chosen)) => chosen,
            None => Move::Ride(reflex(self.study.game().round.position(), seat)),
            Some(Err(mut forfeit)) => {
                if forfeit.is_late && !self.waits_for_programs {
                    forfeit.cause += ". The set-up can wait for a slow program";
                }
                self.failures.push(format!("{}: {forfeit}", self.study.game().title(seat)));
                Move::Forfeit
            }
        }
    }

    fn ask_computers(&self) {
        let time = match (self.phase, pacing::interval(self.study.game())) {
            (Phase::Countdown(left), _) => left,
            (Phase::Skipping, _) => Duration::ZERO,
            (_, Some(interval)) => interval.saturating_sub(self.since_tick),
            (_, None) => UNCLOCKED_LIMIT,
        };
        let thought = time.mul_f32(THINKING_SHARE).clamp(SHORTEST_THOUGHT, LONGEST_THOUGHT);
        let whole_tick = time.max(self.study.game().pace.interval().unwrap_or_default());
        let time_limit = if self.waits_for_programs { WAITING_LIMIT } else { whole_tick };
        let position = self.study.game().round.position();
        for (seat, _) in position.riding() {
            if let Steerer::Computer { thread, .. } = &self.steerers[seat.index()] {
                thread.ask(position, Budget::time(thought), time_limit);
            }
        }
    }
}
