//! Sound. A device is open only while there is something to play, and one that is lost is opened
//! again. Where there is none, the game is silent.

mod mixer;
#[cfg(not(any(windows, target_os = "macos")))]
mod pulse;
#[cfg(any(windows, target_os = "macos", feature = "sound"))]
mod system;
mod tones;

use std::any::Any;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::Duration;

use self::mixer::Mixer;
use crate::play::SoundCue;

const CHECK_EVERY: Duration = Duration::from_millis(100);
/// After this much silence the device is closed, so that an idle window costs nothing.
const LINGER: Duration = Duration::from_secs(5);
/// A device that takes no samples for this long is lost.
const DEVICE_TIMEOUT: Duration = Duration::from_millis(1500);

/// An open audio device, which plays the mixer's samples until it is dropped.
type Device = Box<dyn Any>;

/// Plays sounds through a thread of its own. The default value is silent.
#[derive(Default)]
pub struct Speaker(Option<(Mixer, SyncSender<()>)>);

impl Speaker {
    pub fn start() -> Self {
        Self::with(open)
    }

    fn with(open: impl Fn(&Mixer) -> Option<Device> + Send + 'static) -> Self {
        let (mixer, (calls, inbox)) = (Mixer::default(), sync_channel(1));
        let shared = mixer.clone();
        std::thread::spawn(move || serve(&shared, &inbox, open));
        Self(Some((mixer, calls)))
    }

    /// `volume` is in percent.
    pub fn play(&self, cue: SoundCue, volume: u8) {
        if let Some((mixer, calls)) = self.0.as_ref().filter(|_| volume > 0) {
            // Squared, so that equal steps of volume sound equally large.
            let gain = (f32::from(volume) / 100.0).powi(2);
            mixer.add(tones::samples(cue).into_iter().map(|sample| gain * sample));
            // This wakes the sound thread. If the channel is full, a wake-up is waiting already.
            let _ = calls.try_send(());
        }
    }
}

fn open(mixer: &Mixer) -> Option<Device> {
    let ways: &[fn(&Mixer) -> Option<Device>] = &[
        #[cfg(not(any(windows, target_os = "macos")))]
        pulse::open,
        #[cfg(any(windows, target_os = "macos", feature = "sound"))]
        system::open,
    ];
    ways.iter().find_map(|open| open(mixer))
}

fn serve(mixer: &Mixer, calls: &Receiver<()>, open: impl Fn(&Mixer) -> Option<Device>) {
    while calls.recv().is_ok() {
        let device = open(mixer);
        mixer.note_pull();
        while device.is_some()
            && mixer.since_sound() < LINGER
            && mixer.since_pull() < DEVICE_TIMEOUT
        {
            std::thread::sleep(CHECK_EVERY);
        }
        // A sound that could not be played in time must not come later.
        if mixer.since_sound() > CHECK_EVERY || device.is_none() {
            mixer.clear();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::channel;

    use super::*;

    #[test]
    fn a_device_that_takes_no_more_samples_is_opened_again() {
        let (opened, openings) = channel();
        let speaker = Speaker::with(move |_| opened.send(()).ok().map(|()| Box::new(()) as Device));
        for _ in 0..2 {
            speaker.play(SoundCue::Go, 70);
            openings.recv_timeout(Duration::from_secs(60)).unwrap();
        }
    }
}
