//! PulseAudio or PipeWire, over their socket, so that no library is needed to build or to start.

use std::net::Shutdown;
use std::os::unix::net::UnixStream;

use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{self, ChannelMap, PlaybackStreamParams, SampleFormat, SampleSpec};
use pulseaudio::{AsPlaybackSource, Client};

use super::Device;
use super::mixer::{Mixer, SAMPLE_RATE};

/// With a shorter buffer, the sound has gaps on a busy machine.
const BUFFERED_MILLISECONDS: u32 = 80;
const COOKIE_BYTES: usize = 256;
const SAMPLE_BYTES: usize = size_of::<f32>();

/// Shuts the socket down when dropped, since nothing else ends the client's thread.
struct Socket(UnixStream);

impl Drop for Socket {
    fn drop(&mut self) {
        let _ = self.0.shutdown(Shutdown::Both);
    }
}

/// Connects with a cookie of zeros if there is no cookie file, as is usual with PipeWire.
/// `Client::from_env` would send none, which even a server that accepts any cookie refuses.
fn greet(socket: UnixStream) -> Option<Client> {
    let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
    Client::new_unix(c"Gridlight", socket, Some(cookie.unwrap_or(vec![0; COOKIE_BYTES]))).ok()
}

pub fn open(mixer: &Mixer) -> Option<Device> {
    let socket = Socket(UnixStream::connect(pulseaudio::socket_path_from_env()?).ok()?);
    let client = greet(socket.0.try_clone().ok()?)?;
    let mixer = mixer.clone();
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
    Some(Box::new((stream.ok()?, client, socket)))
}
