//! From gamepads to the riders.

use std::time::Duration;

use egui::Context;

use crate::devices::{Gamepads, PadAction};
use crate::notice::Notice;
use crate::play::Matches;
use crate::ui::command::TronCommand;
use crate::ui::controls::Controls;

const POLL: Duration = Duration::from_millis(30);

pub fn poll(
    gamepads: &mut Gamepads,
    ctx: &Context,
    controls: &mut Controls,
    matches: &mut Matches,
) {
    if gamepads.needs_polling() {
        ctx.request_repaint_after(POLL);
    }
    for action in gamepads.poll() {
        match action {
            PadAction::Joined(person) => controls
                .request(Notice::done(format!("A gamepad has joined for person {}", person + 1))),
            PadAction::Steer(person, direction) => {
                if let Some(session) = matches.session_mut() {
                    session.steer_with(person, direction);
                }
            }
            PadAction::Start if matches.is_under_way() => matches.pause(),
            PadAction::Start => controls.request(TronCommand::Go),
            PadAction::Left(person) => {
                matches.pause();
                controls.request(Notice::warning(format!(
                    "The gamepad of person {} is unplugged",
                    person + 1
                )));
            }
        }
    }
}
