//! Fireworks for the winner of a cup.

use egui::{Rect, Ui, vec2};

use crate::dice::Dice;
use crate::model::{Seat, Size};
use crate::ui::canvas::{Canvas, Moment, Moments};

const ROCKETS: usize = 14;
const SECONDS_APART: f64 = 0.3;
/// The sky is laid out as a board of so many tiles a side.
const SKY: i32 = 10;

#[derive(Default)]
pub struct Fireworks {
    moments: Moments,
    fired: usize,
    next_at: f64,
}

impl Fireworks {
    pub fn paint(&mut self, ui: &Ui, rect: Rect) {
        let canvas = Canvas::fitted(ui, rect, Size::clamped(SKY, SKY));
        let now = ui.input(|input| input.time);
        if self.fired < ROCKETS && now >= self.next_at {
            let mut dice = Dice::new(self.fired as u64);
            let place = vec2(dice.between(0..=SKY) as f32, dice.between(1..=SKY / 2) as f32);
            let colour = canvas.palette.rider(Seat::ALL[self.fired % Seat::COUNT]);
            self.moments.start(Moment::Win(colour), place, now);
            self.fired += 1;
            self.next_at = now + SECONDS_APART;
        }
        self.moments.paint(&canvas, now);
    }
}
