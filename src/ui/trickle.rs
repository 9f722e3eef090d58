use std::collections::VecDeque;

use egui::{Context, Event, Key, RawInput};

/// Hands a burst of input to egui one key or click a frame.
///
/// egui sees all of a frame's events at once, so on a slow frame "2, click, 3, click" would place
/// two Exits, and a name typed straight after Ctrl+S would run as shortcuts.
#[derive(Default)]
pub struct Trickle {
    waiting: VecDeque<Event>,
    frames_to_wait: u8,
}

impl Trickle {
    /// A new dialog needs a frame to measure itself, and one to take the focus.
    pub fn wait_for_dialog(&mut self) {
        self.frames_to_wait = 2;
    }

    /// While people steer, no key may be late.
    pub fn filter(&mut self, ctx: &Context, input: &mut RawInput, is_steering: bool) {
        self.waiting.extend(input.events.drain(..));
        let is_typing = ctx.text_edit_focused();
        let ends_the_frame = |event: &Event| match event {
            Event::Key { key: Key::Enter | Key::Tab | Key::Escape, pressed: true, .. } => true,
            Event::Key { pressed: true, repeat: false, .. } => !is_typing && !is_steering,
            Event::PointerButton { .. } | Event::Copy | Event::Cut | Event::Paste(_) => true,
            _ => false,
        };
        if self.frames_to_wait > 0 {
            self.frames_to_wait -= 1;
        } else {
            let mut count =
                self.waiting.iter().position(ends_the_frame).map_or(usize::MAX, |at| at + 1);
            // The text that a key types belongs with that key.
            count += usize::from(matches!(self.waiting.get(count), Some(Event::Text(_))));
            input.events.extend(self.waiting.drain(..count.min(self.waiting.len())));
        }
        if !self.waiting.is_empty() || self.frames_to_wait > 0 {
            ctx.request_repaint();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_keeps_its_order_and_loses_nothing() {
        let press = |key| Event::Key {
            key,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: Default::default(),
        };
        let burst = vec![press(Key::B), Event::Text("b".into()), Event::PointerGone, press(Key::E)];
        let (ctx, mut trickle) = (Context::default(), Trickle::default());
        let mut frame = |events, is_steering| {
            let mut input = RawInput { events, ..Default::default() };
            trickle.filter(&ctx, &mut input, is_steering);
            input.events
        };
        assert_eq!(frame(burst.clone(), false), burst[..2]);
        assert_eq!(frame(Vec::new(), false), burst[2..]);
        assert_eq!(frame(burst.clone(), true), burst);
    }
}
