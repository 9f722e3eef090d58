use std::time::Duration;

use crate::rules::{Game, Pace, Round};

/// No checkpoint is made nearer than this to the tick that is sought.
const FEW_TICKS: usize = 16;
/// While it plays, about so many are made in a whole round.
const SPREAD_CHECKPOINTS: usize = 16;

/// A round being watched again.
pub struct Replay {
    whole: Game,
    shown: Game,
    /// Earlier moments to go on from, the earliest first. They lie closer towards the one shown.
    checkpoints: Vec<Round>,
    is_playing: bool,
    /// 1 is the speed at which it was played.
    pub speed: f32,
    /// The part of a tick that has passed since the last one.
    progress: f32,
}

impl Replay {
    pub fn new(game: Game) -> Self {
        let shown = Game { round: game.round.rewound(), ..game.clone() };
        Self {
            whole: game,
            shown,
            checkpoints: Vec::new(),
            is_playing: true,
            speed: 1.0,
            progress: 0.0,
        }
    }

    /// The game as it was at the tick that is shown.
    pub fn game(&self) -> &Game {
        &self.shown
    }

    /// The game at its last tick.
    pub fn whole(&self) -> &Game {
        &self.whole
    }

    pub fn tick(&self) -> usize {
        self.shown.round.position().tick()
    }

    pub fn last_tick(&self) -> usize {
        self.whole.round.position().tick()
    }

    pub fn is_playing(&self) -> bool {
        self.is_playing
    }

    /// How far the heads have glided into their tiles, from 0 to 1.
    pub fn glide(&self) -> f32 {
        if self.is_playing { self.progress } else { 1.0 }
    }

    /// Stops at `tick`.
    pub fn seek(&mut self, tick: usize) {
        self.is_playing = false;
        let (tick, tick_of) = (tick.min(self.last_tick()), |round: &Round| round.position().tick());
        let goes_back = tick < self.tick();
        if goes_back {
            self.checkpoints.retain(|round| tick_of(round) <= tick);
            self.shown.round =
                self.checkpoints.last().cloned().unwrap_or_else(|| self.whole.round.rewound());
        }
        loop {
            let last = self.checkpoints.last().map_or(0, tick_of);
            let gap =
                if goes_back { (tick - last) / 2 } else { self.last_tick() / SPREAD_CHECKPOINTS };
            if gap < FEW_TICKS || last + gap > tick {
                break;
            }
            self.shown.round.follow(&self.whole.round, last + gap);
            self.checkpoints.push(self.shown.round.clone());
        }
        self.shown.round.follow(&self.whole.round, tick);
    }

    /// Plays or stops. At the end it plays from the start.
    pub fn toggle(&mut self) {
        let was_playing = self.is_playing;
        if self.tick() == self.last_tick() {
            self.seek(0);
        }
        (self.is_playing, self.progress) = (!was_playing, 1.0);
    }

    pub fn advance(&mut self, elapsed: Duration) {
        let interval = self.whole.pace.interval().or(Pace::default().interval());
        if let Some(interval) = interval.filter(|_| self.is_playing) {
            self.progress +=
                self.speed * elapsed.min(Duration::from_millis(250)).div_duration_f32(interval);
            self.seek(self.tick() + self.progress as usize);
            self.progress = self.progress.fract();
            self.is_playing = self.tick() < self.last_tick();
        }
    }
}
