use std::collections::VecDeque;

use egui::{Context, Event, Key, RawInput};

/// Hands a burst of input to egui one key or click a frame.
///
/// egui sees all of a frame's events at once, so on a slow frame "2, click, 3, click" would place
/// two Exits, and a name typed straight after Ctrl+S would run as shortcuts.
#[derive(Default)]
pub struct InputQueue {
    held: VecDeque<Event>,
    frames_to_wait: u8,
}

/// Which input the app can take in the coming frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum InputMode {
    OneAtATime,
    /// People are steering, so key presses pass together and none is late.
    Steering,
    /// Work is under way, and what is typed ahead is meant for its result.
    HoldAll,
    /// Like `HoldAll`, but the pointer and Escape pass, so that the work can be cancelled.
    HoldTyping,
}

fn is_typed(event: &Event) -> bool {
    match event {
        Event::Key { key, .. } => *key != Key::Escape,
        Event::Text(_) | Event::Copy | Event::Cut | Event::Paste(_) => true,
        _ => false,
    }
}

impl InputQueue {
    /// A new dialog needs a frame to measure itself, and one to take the focus.
    pub fn wait_for_dialog(&mut self) {
        self.frames_to_wait = 2;
    }

    /// Drops the held typing except key releases, without which egui would see keys down for ever.
    pub fn forget_what_was_typed(&mut self) {
        let is_release = |event: &Event| matches!(event, Event::Key { pressed: false, .. });
        self.held.retain(|event| !is_typed(event) || is_release(event));
    }

    pub fn filter(&mut self, ctx: &Context, input: &mut RawInput, mode: InputMode) {
        self.held.extend(input.events.drain(..));
        match mode {
            InputMode::HoldAll => return,
            InputMode::HoldTyping => {
                let (typed, others): (Vec<_>, _) = self.held.drain(..).partition(is_typed);
                self.held = typed.into();
                input.events = others;
                return;
            }
            _ if self.frames_to_wait > 0 => self.frames_to_wait -= 1,
            InputMode::Steering => input.events = self.next_frame(true),
            InputMode::OneAtATime => input.events = self.next_frame(ctx.text_edit_focused()),
        }
        if !self.held.is_empty() || self.frames_to_wait > 0 {
            ctx.request_repaint();
        }
    }

    fn next_frame(&mut self, keys_go_together: bool) -> Vec<Event> {
        let ends_the_frame = |event: &Event| match event {
            Event::Key { key: Key::Enter | Key::Tab | Key::Escape, pressed: true, .. } => true,
            Event::Key { pressed: true, repeat: false, .. } => !keys_go_together,
            Event::PointerButton { .. } | Event::Copy | Event::Cut | Event::Paste(_) => true,
            _ => false,
        };
        let count = self.held.iter().position(ends_the_frame).map_or(self.held.len(), |at| at + 1);
        // The text that a key types belongs with that key.
        let has_text = matches!(self.held.get(count), Some(Event::Text(_)));
        self.held.drain(..count + usize::from(has_text)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::InputMode::{HoldAll, HoldTyping, OneAtATime, Steering};
    use super::*;

    fn key(key: Key, pressed: bool) -> Event {
        Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: Default::default(),
        }
    }

    impl InputQueue {
        fn frame(&mut self, events: &[Event], mode: InputMode) -> Vec<Event> {
            let mut input = RawInput { events: events.into(), ..Default::default() };
            self.filter(&Context::default(), &mut input, mode);
            input.events
        }
    }

    #[test]
    fn a_burst_keeps_its_order_and_loses_nothing() {
        let burst =
            [key(Key::B, true), Event::Text("b".into()), Event::PointerGone, key(Key::E, true)];
        let mut queue = InputQueue::default();
        assert_eq!(queue.frame(&burst, OneAtATime), burst[..2]);
        assert_eq!(queue.frame(&[], OneAtATime), burst[2..]);
        assert_eq!(queue.frame(&burst, Steering), burst);
    }

    #[test]
    fn keys_typed_during_work_come_after_it_unless_it_is_cancelled() {
        let typed = [key(Key::S, true), key(Key::S, false), key(Key::Escape, true)];
        let mut queue = InputQueue::default();
        assert_eq!(queue.frame(&typed[..1], HoldAll), []);
        assert_eq!(queue.frame(&[Event::PointerGone], HoldTyping), [Event::PointerGone]);
        assert_eq!(queue.frame(&[], OneAtATime), typed[..1]);

        assert_eq!(queue.frame(&typed, HoldTyping), typed[2..]);
        queue.forget_what_was_typed();
        assert_eq!(queue.frame(&[], OneAtATime), typed[1..2]);
    }
}
