//! PulseAudio or PipeWire, over their socket, so that no library is needed to build or to start.

use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{self, ChannelMap, PlaybackStreamParams, SampleFormat, SampleSpec};
use pulseaudio::{AsPlaybackSource, Client};

use super::Device;
use super::mixer::{Mixer, SAMPLE_RATE};

/// With less, a busy machine drops out.
const BUFFERED_MILLISECONDS: u32 = 80;
const SAMPLE_BYTES: usize = size_of::<f32>();

pub fn open(mixer: &Mixer) -> Option<Device> {
    let (client, mixer) = (Client::from_env(c"Gridlight").ok()?, mixer.clone());
    let target_length = SAMPLE_RATE * BUFFERED_MILLISECONDS / 1000 * SAMPLE_BYTES as u32;
    let parameters = PlaybackStreamParams {
        sample_spec: SampleSpec {
            format: SampleFormat::Float32Le,
            channels: 1,
            sample_rate: SAMPLE_RATE,
        },
        channel_map: ChannelMap::mono(),
        sink_name: Some(protocol::DEFAULT_SINK.to_owned()),
        buffer_attr: BufferAttr { target_length, ..BufferAttr::default() },
        flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
        ..PlaybackStreamParams::default()
    };
    let fill = move |bytes: &mut [u8]| {
        let (slots, _) = bytes.as_chunks_mut::<SAMPLE_BYTES>();
        let samples = mixer.pull(slots.len());
        slots.iter_mut().zip(samples).for_each(|(slot, sample)| *slot = sample.to_le_bytes());
        slots.len() * SAMPLE_BYTES
    };
    let stream = futures_lite::future::block_on(
        client.create_playback_stream(parameters, fill.as_playback_source()),
    );
    Some(Box::new((stream.ok()?, client)))
}
