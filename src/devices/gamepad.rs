//! Gamepads. On Linux they are read only with the `gamepad` feature.

use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use crate::job::Jobs;
use crate::model::{Direction, Seat};

/// A stick steers once it leans this far, and again only after it has come back half way.
const STICK_THRESHOLD: f32 = 0.6;
/// A stick that leans one way must lean this much further another way to steer there.
const STICK_MARGIN: f32 = 0.25;
/// Older presses are dropped: a hidden window has no frames, and its presses must not act later.
const FRESH: Duration = Duration::from_millis(500);

#[cfg_attr(
    not(any(windows, target_os = "macos", feature = "gamepad")),
    allow(dead_code, reason = "only the feature's device makes them")
)]
#[derive(Clone, Copy, Debug, PartialEq)]
enum Input {
    DirectionPad(Direction),
    /// The left stick, with `y` upwards.
    Stick {
        x: f32,
        y: f32,
    },
    Start,
    /// The lower face button or the right shoulder, and whether it is pressed.
    Action(bool),
    /// The right face button.
    Back,
    OtherButton,
    Unplugged,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PadAction {
    /// A new pad belongs to this person. People are numbered as the key sets are.
    Joined(usize),
    Steer(usize, Direction),
    /// A person's action button, and whether it is down. It boosts, and in a menu it confirms.
    Action(usize, bool),
    /// Starts, pauses or resumes.
    Start,
    Back,
    Left(usize),
}

#[derive(Clone, Copy)]
struct Joined {
    pad: usize,
    leaning: Option<Direction>,
}

/// The pad of each person who has joined.
#[derive(Default)]
struct Seating([Option<Joined>; Seat::COUNT]);

impl Seating {
    fn interpret(&mut self, pad: usize, input: Input) -> Option<PadAction> {
        let Some(person) =
            self.0.iter().position(|joined| joined.is_some_and(|joined| joined.pad == pad))
        else {
            let is_button =
                !matches!(input, Input::Stick { .. } | Input::Action(false) | Input::Unplugged);
            let person = self.0.iter().position(Option::is_none).filter(|_| is_button)?;
            self.0[person] = Some(Joined { pad, leaning: None });
            return Some(PadAction::Joined(person));
        };
        match input {
            Input::DirectionPad(direction) => Some(PadAction::Steer(person, direction)),
            Input::Stick { x, y } => {
                self.0[person].as_mut()?.lean(x, y).map(|way| PadAction::Steer(person, way))
            }
            Input::Start => Some(PadAction::Start),
            Input::Action(is_pressed) => Some(PadAction::Action(person, is_pressed)),
            Input::Back => Some(PadAction::Back),
            Input::OtherButton => None,
            Input::Unplugged => self.0[person].take().map(|_| PadAction::Left(person)),
        }
    }
}

impl Joined {
    fn lean(&mut self, x: f32, y: f32) -> Option<Direction> {
        let leans = [
            (y, Direction::North),
            (x, Direction::East),
            (-y, Direction::South),
            (-x, Direction::West),
        ];
        let (amount, direction) = leans.into_iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
        if amount < STICK_THRESHOLD / 2.0 {
            self.leaning = None;
        }
        let so_far = leans.into_iter().find(|&(_, way)| Some(way) == self.leaning);
        let is_clear = so_far.is_none_or(|(old, _)| amount > old + STICK_MARGIN);
        (amount >= STICK_THRESHOLD && is_clear).then(|| *self.leaning.insert(direction))
    }
}

/// The pads, read on a thread that sleeps until one is touched. The default value has no pads.
#[derive(Default)]
pub struct Gamepads(Option<Receiver<(Instant, PadAction)>>);

impl Gamepads {
    pub fn start(jobs: &Jobs) -> Self {
        let ((outbox, actions), jobs) = (channel(), jobs.clone());
        std::thread::spawn(move || {
            let mut seating = Seating::default();
            for action in device::inputs().filter_map(|(pad, input)| seating.interpret(pad, input))
            {
                if outbox.send((Instant::now(), action)).is_err() {
                    break;
                }
                jobs.wake();
            }
        });
        Self(Some(actions))
    }

    /// What has been done since the last call. Presses count only if `has_focus`.
    pub fn poll(&self, has_focus: bool) -> Vec<PadAction> {
        let counts = |&(time, action): &(Instant, PadAction)| {
            (has_focus && time.elapsed() < FRESH)
                || matches!(action, PadAction::Left(_) | PadAction::Action(_, false))
        };
        self.0
            .iter()
            .flat_map(Receiver::try_iter)
            .filter(counts)
            .map(|(_, action)| action)
            .collect()
    }
}

#[cfg(any(windows, target_os = "macos", feature = "gamepad"))]
mod device {
    use gilrs::{Axis, Button, EventType, Gilrs};

    use super::{Direction, Input};

    /// An endless, blocking iterator of inputs, each with the number of its pad.
    pub fn inputs() -> impl Iterator<Item = (usize, Input)> {
        let mut pads = Gilrs::new().ok();
        std::iter::from_fn(move || pads.as_mut().map(next_input)).flatten()
    }

    fn next_input(pads: &mut Gilrs) -> Option<(usize, Input)> {
        let event = pads.next_event_blocking(None)?;
        let pad = pads.gamepad(event.id);
        let input = match event.event {
            EventType::ButtonPressed(button, _) => pressed(button),
            EventType::ButtonReleased(button, _) if pressed(button) == Input::Action(true) => {
                Input::Action(false)
            }
            EventType::AxisChanged(Axis::LeftStickX | Axis::LeftStickY, ..) => {
                Input::Stick { x: pad.value(Axis::LeftStickX), y: pad.value(Axis::LeftStickY) }
            }
            EventType::Disconnected => Input::Unplugged,
            _ => return None,
        };
        Some((event.id.into(), input))
    }

    fn pressed(button: Button) -> Input {
        match button {
            Button::DPadUp => Input::DirectionPad(Direction::North),
            Button::DPadRight => Input::DirectionPad(Direction::East),
            Button::DPadDown => Input::DirectionPad(Direction::South),
            Button::DPadLeft => Input::DirectionPad(Direction::West),
            Button::Start => Input::Start,
            Button::South | Button::RightTrigger | Button::RightTrigger2 => Input::Action(true),
            Button::East => Input::Back,
            _ => Input::OtherButton,
        }
    }

    #[test]
    fn buttons_mean_what_they_show() {
        assert_eq!(pressed(Button::DPadLeft), Input::DirectionPad(Direction::West));
        assert_eq!(pressed(Button::Start), Input::Start);
        // gilrs calls the top face button North, but it is no direction.
        assert_eq!(pressed(Button::North), Input::OtherButton);
    }
}

#[cfg(not(any(windows, target_os = "macos", feature = "gamepad")))]
mod device {
    pub fn inputs() -> impl Iterator<Item = (usize, super::Input)> {
        std::iter::empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Direction::{East, North};

    #[test]
    fn a_pad_joins_by_a_button_steers_its_person_and_frees_the_place_when_unplugged() {
        let mut seating = Seating::default();
        for (pad, input, action) in [
            (7, Input::Stick { x: 1.0, y: 0.0 }, None),
            (7, Input::OtherButton, Some(PadAction::Joined(0))),
            (9, Input::Start, Some(PadAction::Joined(1))),
            (9, Input::DirectionPad(North), Some(PadAction::Steer(1, North))),
            (7, Input::Stick { x: 0.9, y: 0.2 }, Some(PadAction::Steer(0, East))),
            (7, Input::Stick { x: 0.5, y: 0.2 }, None),
            (7, Input::Stick { x: 1.0, y: 0.2 }, None),
            (7, Input::Stick { x: 0.68, y: 0.73 }, None),
            (7, Input::Stick { x: 0.73, y: 0.68 }, None),
            (7, Input::Stick { x: 0.1, y: 0.8 }, Some(PadAction::Steer(0, North))),
            (9, Input::Start, Some(PadAction::Start)),
            (9, Input::Action(true), Some(PadAction::Action(1, true))),
            (6, Input::Action(false), None),
            (7, Input::Unplugged, Some(PadAction::Left(0))),
            (8, Input::OtherButton, Some(PadAction::Joined(0))),
        ] {
            assert_eq!(seating.interpret(pad, input), action, "{input:?}");
        }
    }

    #[test]
    fn a_press_behind_another_window_or_long_ago_does_nothing() {
        let (outbox, actions) = channel();
        let (pads, now) = (Gamepads(Some(actions)), Instant::now());
        for (time, has_focus, heard) in
            [(now + FRESH * 100, true, 2), (now, false, 1), (now - FRESH, true, 1)]
        {
            [PadAction::Start, PadAction::Left(0)]
                .into_iter()
                .for_each(|it| outbox.send((time, it)).unwrap());
            assert_eq!(pads.poll(has_focus).len(), heard);
        }
    }
}
