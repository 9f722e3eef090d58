//! The sound of each cue, made from a few notes and some noise.

use std::f32::consts::TAU;

use super::mixer::SAMPLE_RATE;
use crate::dice::Dice;
use crate::model::LiveItem;
use crate::play::SoundCue;
use crate::rules::Outcome;

const LOUD: f32 = 0.5;
/// For sounds that repeat many times a second.
const SOFT: f32 = 0.16;

pub fn samples(cue: SoundCue) -> Vec<f32> {
    match cue {
        SoundCue::Count => tune(&[440.0], 0.12),
        SoundCue::Go => tune(&[880.0], 0.25),
        SoundCue::Turn(seat) => {
            let pitch = [520.0, 390.0, 650.0, 310.0][seat.index()];
            slide(SOFT, pitch, 1.3 * pitch, 0.045)
        }
        SoundCue::Boost => slide(SOFT, 160.0, 420.0, 0.11),
        SoundCue::Take(LiveItem::Gem) => tune(&[1318.5, 1975.5], 0.07),
        SoundCue::Take(LiveItem::Key(_)) => {
            [tune(&[784.0, 987.8], 0.07), slide(LOUD, 110.0, 220.0, 0.2)].concat()
        }
        SoundCue::Take(_) => slide(LOUD, 440.0, 1100.0, 0.22),
        SoundCue::Crash(_) => noise(2.0 * LOUD, 0.2, 0.4),
        SoundCue::WallsClose => slide(LOUD, 120.0, 55.0, 0.3),
        SoundCue::End(Outcome::Win(_)) => tune(&[523.3, 659.3, 784.0, 1046.5], 0.11),
        SoundCue::End(Outcome::Draw) => tune(&[392.0, 329.6], 0.18),
        SoundCue::Step => noise(2.0 * SOFT, 0.12, 0.035),
        SoundCue::Bump => slide(2.0 * SOFT, 130.0, 80.0, 0.08),
        SoundCue::Push => noise(6.0 * SOFT, 0.04, 0.11),
        SoundCue::Slide => noise(SOFT, 0.7, 0.22),
        SoundCue::Fill => tune(&[587.3, 880.0], 0.06),
        SoundCue::Switch => tune(&[261.6, 196.0], 0.04),
    }
}

fn tune(pitches: &[f32], seconds_each: f32) -> Vec<f32> {
    pitches.iter().flat_map(|&pitch| slide(LOUD, pitch, pitch, seconds_each)).collect()
}

/// A note that glides between two pitches. A little of its third harmonic is added, so that small
/// speakers can play even a low note.
fn slide(loudness: f32, from: f32, to: f32, seconds: f32) -> Vec<f32> {
    fading(loudness, seconds, |time| {
        let angle = TAU * time * (from + (to - from) * time / seconds / 2.0);
        0.85 * angle.sin() + 0.15 * (3.0 * angle).sin()
    })
}

/// `brightness` is from 0 to 1.
fn noise(loudness: f32, brightness: f32, seconds: f32) -> Vec<f32> {
    let (mut dice, mut level) = (Dice::new(0), 0.0);
    fading(loudness, seconds, |_| {
        level += brightness * (dice.between(-1000..=1000) as f32 / 1000.0 - level);
        level
    })
}

/// `wave`, rising from silence and dying away again, so that it does not click.
fn fading(loudness: f32, seconds: f32, mut wave: impl FnMut(f32) -> f32) -> Vec<f32> {
    let times =
        (0..(seconds * SAMPLE_RATE as f32) as u32).map(|sample| sample as f32 / SAMPLE_RATE as f32);
    times
        .map(|time| {
            loudness * (time / 0.005).min(1.0) * (1.0 - time / seconds).powi(2) * wave(time)
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Colour, Seat};

    #[test]
    fn every_cue_is_its_own_and_is_short_audible_and_free_of_clicks() {
        let items =
            [LiveItem::Gem, LiveItem::Key(Colour::Red), LiveItem::Torch].map(SoundCue::Take);
        let others = [
            SoundCue::Count,
            SoundCue::Go,
            SoundCue::Boost,
            SoundCue::Crash(Seat::FIRST),
            SoundCue::WallsClose,
            SoundCue::SUCCESS,
            SoundCue::End(Outcome::Draw),
            SoundCue::Step,
            SoundCue::Bump,
            SoundCue::Push,
            SoundCue::Slide,
            SoundCue::Fill,
            SoundCue::Switch,
        ];
        let mut heard = Vec::new();
        for cue in others.into_iter().chain(items).chain(Seat::ALL.map(SoundCue::Turn)) {
            let samples = samples(cue);
            let peak = samples.iter().fold(0.0_f32, |peak, sample| peak.max(sample.abs()));
            assert!(
                samples.len() < SAMPLE_RATE as usize / 2 && (0.05..0.8).contains(&peak),
                "{cue:?}"
            );
            assert!(samples[0].abs() < 1e-3 && samples[samples.len() - 1].abs() < 1e-3, "{cue:?}");
            assert!(!heard.contains(&samples), "{cue:?}");
            heard.push(samples);
        }
    }
}
