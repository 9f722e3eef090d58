use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

pub const SAMPLE_RATE: u32 = 44_100;

/// The sum of all the sounds that have yet to be played. Clones share the same samples.
#[derive(Clone, Default)]
pub struct Mixer(Arc<Mutex<MixerState>>);

#[derive(Default)]
struct MixerState {
    samples: VecDeque<f32>,
    last_sound: Option<Instant>,
    last_pull: Option<Instant>,
}

impl Mixer {
    fn state(&self) -> MutexGuard<'_, MixerState> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn add(&self, sound: impl ExactSizeIterator<Item = f32>) {
        let state = &mut *self.state();
        state.samples.resize(state.samples.len().max(sound.len()), 0.0);
        state.samples.iter_mut().zip(sound).for_each(|(sum, sample)| *sum += sample);
        state.last_sound = Some(Instant::now());
    }

    /// The next `count` samples, which are silence once all sounds have ended. `tanh` limits the
    /// sum of many sounds smoothly, where clipping would distort it.
    pub fn pull(&self, count: usize) -> Vec<f32> {
        self.note_pull();
        let samples = &mut self.state().samples;
        (0..count).map(|_| samples.pop_front().map_or(0.0, f32::tanh)).collect()
    }

    pub fn note_pull(&self) {
        self.state().last_pull = Some(Instant::now());
    }

    pub fn clear(&self) {
        self.state().samples.clear();
    }

    pub fn since_sound(&self) -> Duration {
        self.state().last_sound.map_or(Duration::MAX, |then| then.elapsed())
    }

    pub fn since_pull(&self) -> Duration {
        self.state().last_pull.map_or(Duration::MAX, |then| then.elapsed())
    }
}
