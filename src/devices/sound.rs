//! Short sounds, made from a few notes. They are heard only with the `sound` feature.

use std::cell::OnceCell;
use std::f32::consts::TAU;

use crate::dice::Dice;
use crate::play::Cue;
use crate::rules::Outcome;

const SAMPLE_RATE: u32 = 44_100;
const VOLUME: f32 = 0.25;

/// Plays cues on the default device, or stays silent where there is none.
#[derive(Default)]
pub struct Speaker(OnceCell<Option<device::Device>>);

impl Speaker {
    pub const IS_BUILT_IN: bool = cfg!(feature = "sound");

    /// The device is opened with the first sound.
    pub fn play(&self, cue: Cue) {
        if let Some(device) = self.0.get_or_init(device::Device::open) {
            device.play(samples(cue));
        }
    }
}

fn samples(cue: Cue) -> Vec<f32> {
    let tune = |pitches: &[f32], seconds| {
        pitches
            .iter()
            .flat_map(|&pitch| fading(seconds, move |time| (TAU * pitch * time).sin()))
            .collect()
    };
    match cue {
        Cue::Count => tune(&[440.0], 0.12),
        Cue::Go => tune(&[880.0], 0.25),
        Cue::End(Outcome::Win(_)) => tune(&[523.3, 659.3, 784.0, 1046.5], 0.11),
        Cue::End(Outcome::Draw) => tune(&[392.0, 329.6], 0.18),
        Cue::Crash(_) => {
            let (mut dice, mut rumble) = (Dice::new(0), 0.0);
            let muffled_noise = |_| {
                rumble += 0.2 * (dice.between(-1000..=1000) as f32 / 1000.0 - rumble);
                rumble
            };
            fading(0.35, muffled_noise).collect()
        }
    }
}

/// `wave`, rising from silence and dying away again, so that it does not click.
fn fading(seconds: f32, mut wave: impl FnMut(f32) -> f32) -> impl Iterator<Item = f32> {
    (0..(seconds * SAMPLE_RATE as f32) as u32).map(move |sample| {
        let time = sample as f32 / SAMPLE_RATE as f32;
        VOLUME * (time / 0.005).min(1.0) * (1.0 - time / seconds).powi(2) * wave(time)
    })
}

#[cfg(feature = "sound")]
mod device {
    use std::num::NonZero;

    pub struct Device(rodio::MixerDeviceSink);

    impl Device {
        pub fn open() -> Option<Self> {
            let mut sink = rodio::DeviceSinkBuilder::open_default_sink().ok()?;
            sink.log_on_drop(false);
            Some(Self(sink))
        }

        pub fn play(&self, samples: Vec<f32>) {
            const RATE: NonZero<u32> = NonZero::new(super::SAMPLE_RATE).unwrap();
            self.0.mixer().add(rodio::buffer::SamplesBuffer::new(
                NonZero::<u16>::MIN,
                RATE,
                samples,
            ));
        }
    }
}

#[cfg(not(feature = "sound"))]
mod device {
    pub enum Device {}

    impl Device {
        pub fn open() -> Option<Self> {
            None
        }

        pub fn play(&self, _: Vec<f32>) {
            match *self {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Seat;

    #[test]
    fn every_cue_is_short_audible_and_free_of_clicks() {
        let seat = Seat::FIRST;
        for cue in [
            Cue::Count,
            Cue::Go,
            Cue::Crash(seat),
            Cue::End(Outcome::Win(seat)),
            Cue::End(Outcome::Draw),
        ] {
            let samples = samples(cue);
            let peak = samples.iter().fold(0.0_f32, |peak, sample| peak.max(sample.abs()));
            assert!(
                samples.len() < SAMPLE_RATE as usize / 2 && (0.05..=VOLUME).contains(&peak),
                "{cue:?}"
            );
            assert!(samples[0].abs() < 1e-3 && samples[samples.len() - 1].abs() < 1e-3, "{cue:?}");
        }
    }
}
