//! What gamepads do: in a round they steer, and anywhere else they are the arrows, Enter and
//! Escape.

use egui::{Event, Key, Modifiers};

use super::controls::Controls;
use crate::devices::PadAction;
use crate::notice::Notice;
use crate::play::{Control, Matches};

/// Returns the key events that `action` stands for.
pub fn act(
    action: PadAction,
    is_setting_up: bool,
    controls: &mut Controls,
    matches: &mut Matches,
) -> Vec<Event> {
    let key = match (action, matches.live_mut().filter(|live| live.is_under_way())) {
        (PadAction::Joined(set), _) => {
            if is_setting_up {
                matches.draft.setup.join(set);
            }
            controls
                .request(Notice::done(format!("A gamepad has joined, beside key set {}", set + 1)));
            None
        }
        (PadAction::Left(set), _) => {
            matches.pause();
            controls.request(Notice::warning(format!("Gamepad {} is unplugged", set + 1)));
            None
        }
        (PadAction::Steer(set, direction), Some(live)) => {
            live.control(set, Control::Go(direction));
            None
        }
        (PadAction::Action(set, is_held), Some(live)) if !live.can_skip() => {
            live.control(set, Control::Boost(is_held));
            None
        }
        (PadAction::Steer(_, direction), None) => Some(
            [Key::ArrowUp, Key::ArrowRight, Key::ArrowDown, Key::ArrowLeft][direction as usize],
        ),
        (PadAction::Start, Some(_)) | (PadAction::Back, None) => Some(Key::Escape),
        (PadAction::Start | PadAction::Action(_, true), _) => Some(Key::Enter),
        (PadAction::Action(_, false) | PadAction::Back, _) => None,
    };
    let event = |key, pressed| Event::Key {
        key,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers: Modifiers::NONE,
    };
    key.into_iter().flat_map(|key| [event(key, true), event(key, false)]).collect()
}
