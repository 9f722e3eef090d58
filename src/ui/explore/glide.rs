//! Animates the last step. The walk has made that step already, so the next key never waits.

use egui::Vec2;
use egui::emath::easing::quadratic_out;

use crate::model::Pos;
use crate::play::Walk;
use crate::ui::canvas::middle;

const SECONDS_A_STEP: f64 = 0.09;
const SECONDS_A_TILE_OF_ICE: f64 = 0.035;
const LONGEST: f64 = 0.45;

#[derive(Default)]
pub struct Glide {
    /// How many steps the walk had when it was last seen.
    steps: Option<usize>,
    began: Option<f64>,
    /// How many tiles of the last step are drawn as done. `None` once all are.
    tiles_done: Option<f32>,
}

impl Glide {
    /// Returns whether anything is still moving.
    pub fn advance(&mut self, walk: &Walk, now: f64) -> bool {
        let steps = walk.steps_taken();
        match self.steps.replace(steps) {
            Some(before) if before == steps => {}
            before => self.began = before.is_some_and(|before| before + 1 == steps).then_some(now),
        }
        self.tiles_done = self.began.zip(walk.footsteps().last()).and_then(|(began, step)| {
            let tiles = step.path().count().max(step.crate_path.len());
            let seconds =
                (SECONDS_A_STEP + SECONDS_A_TILE_OF_ICE * (tiles - 1) as f64).min(LONGEST);
            let share = ((now - began) / seconds) as f32;
            (share < 1.0).then(|| quadratic_out(share) * tiles as f32)
        });
        self.tiles_done.is_some()
    }

    pub fn player(&self, walk: &Walk) -> Vec2 {
        match self.tiles_done.zip(walk.footsteps().last()) {
            Some((done, step)) => along(step.before.player, step.path(), done),
            None => middle(walk.player()),
        }
    }

    /// The tile at which the pushed Crate will stop, and the place where it is drawn meanwhile.
    pub fn moving_crate(&self, walk: &Walk) -> Option<(Pos, Vec2)> {
        let path = &walk.footsteps().last()?.crate_path;
        Some((*path.last()?, along(walk.player(), path.iter().copied(), self.tiles_done?)))
    }
}

/// The place `done` tiles along `path`. A jump through a portal or over an edge is not animated.
fn along(start: Pos, path: impl Iterator<Item = Pos>, done: f32) -> Vec2 {
    let mut from = start;
    for (to, before) in path.zip(0..) {
        let share = done - before as f32;
        if share < 1.0 && from.distance(to) == 1 {
            return middle(from) + (middle(to) - middle(from)) * share.max(0.0);
        }
        from = to;
    }
    middle(from)
}
