use std::time::Duration;

use super::Study;
use crate::model::Pace;
use crate::rules::Game;

/// A round being watched again: the clock for a [`Study`]'s main line.
pub struct Replay {
    whole: Game,
    study: Study,
    is_playing: bool,
    /// 1 is the speed at which it was played.
    pub speed: f32,
    /// The part of a tick that has passed since the last one.
    progress: f32,
}

impl Replay {
    pub fn new(whole: Game) -> Self {
        let mut study = Study::new(whole.clone());
        study.seek(0);
        Self { whole, study, is_playing: true, speed: 1.0, progress: 0.0 }
    }

    pub fn study(&self) -> &Study {
        &self.study
    }

    /// The game as it was at the tick that is shown.
    pub fn game(&self) -> &Game {
        self.study.game()
    }

    /// The game at its last tick.
    pub fn whole(&self) -> &Game {
        &self.whole
    }

    pub fn tick(&self) -> usize {
        self.study.tick()
    }

    pub fn last_tick(&self) -> usize {
        self.study.last_tick()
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
        self.study.seek(tick);
    }

    /// Plays or stops. At the end it plays from the start.
    pub fn toggle(&mut self) {
        let was_playing = self.is_playing;
        if self.tick() == self.last_tick() {
            self.seek(0);
        }
        self.is_playing = !was_playing;
        self.progress = 1.0;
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
