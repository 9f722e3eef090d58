//! The system's own audio: WASAPI, Core Audio or ALSA.

use std::num::NonZero;

use rodio::DeviceSinkBuilder;
use rodio::buffer::SamplesBuffer;

use super::Device;
use super::mixer::{Mixer, SAMPLE_RATE};

const RATE: NonZero<u32> = NonZero::new(SAMPLE_RATE).unwrap();
/// About 10 ms.
const SAMPLES_A_PULL: usize = 441;

pub fn open(mixer: &Mixer) -> Option<Device> {
    let mut sink = DeviceSinkBuilder::open_default_sink().ok()?;
    let mixer = mixer.clone();
    sink.log_on_drop(false);
    let next = move || SamplesBuffer::new(NonZero::<u16>::MIN, RATE, mixer.pull(SAMPLES_A_PULL));
    sink.mixer().add(rodio::source::from_iter(std::iter::repeat_with(next)));
    Some(Box::new(sink))
}
