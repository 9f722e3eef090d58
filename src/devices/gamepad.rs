//! Gamepads. They are read only with the `gamepad` feature.

use crate::model::{Direction, Seat};

/// A stick steers once it leans this far, and again only after it has come back half way.
const STICK_THRESHOLD: f32 = 0.6;

#[cfg_attr(
    not(feature = "gamepad"),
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
    /// A pad is now this person's, counted as key sets are.
    Joined(usize),
    Steer(usize, Direction),
    /// Boosts while it is held, and in a menu confirms.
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

/// Which pad is whose.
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
        (amount >= STICK_THRESHOLD && self.leaning.replace(direction) != Some(direction))
            .then_some(direction)
    }
}

pub struct Gamepads {
    device: Option<device::Device>,
    seating: Seating,
}

impl Gamepads {
    pub fn open() -> Self {
        Self { device: device::Device::open(), seating: Seating::default() }
    }

    /// Pads do not wake the window, so while this is true it has to look by itself.
    pub fn needs_polling(&self) -> bool {
        self.device.is_some()
    }

    pub fn poll(&mut self) -> Vec<PadAction> {
        let inputs = self.device.iter_mut().flat_map(device::Device::inputs);
        inputs.filter_map(|(pad, input)| self.seating.interpret(pad, input)).collect()
    }
}

#[cfg(feature = "gamepad")]
mod device {
    use gilrs::{Axis, Button, EventType, Gilrs};

    use super::{Direction, Input};

    pub struct Device(Gilrs);

    impl Device {
        pub fn open() -> Option<Self> {
            Gilrs::new().ok().map(Self)
        }

        pub fn inputs(&mut self) -> Vec<(usize, Input)> {
            let mut inputs = Vec::new();
            while let Some(event) = self.0.next_event() {
                let pad = self.0.gamepad(event.id);
                let input = match event.event {
                    EventType::ButtonPressed(button, _) => pressed(button),
                    EventType::ButtonReleased(button, _)
                        if pressed(button) == Input::Action(true) =>
                    {
                        Input::Action(false)
                    }
                    EventType::AxisChanged(Axis::LeftStickX | Axis::LeftStickY, ..) => {
                        Input::Stick {
                            x: pad.value(Axis::LeftStickX),
                            y: pad.value(Axis::LeftStickY),
                        }
                    }
                    EventType::Disconnected => Input::Unplugged,
                    _ => continue,
                };
                inputs.push((event.id.into(), input));
            }
            inputs
        }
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

#[cfg(not(feature = "gamepad"))]
mod device {
    pub enum Device {}

    impl Device {
        pub fn open() -> Option<Self> {
            None
        }

        pub fn inputs(&mut self) -> Vec<(usize, super::Input)> {
            match *self {}
        }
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
}
