//! The commands that only change a setting.

use super::command::{Preference, State};
use super::theme::SCALE_STEP;
use crate::devices::Speaker;
use crate::storage::Settings;

pub fn state(preference: Preference, settings: &Settings) -> State {
    match preference {
        Preference::Theme(theme) => State::on(settings.theme == theme),
        Preference::GridLines => State::on(settings.grid_lines),
        Preference::ReducedMotion => State::on(settings.reduced_motion),
        Preference::Mute => State { is_enabled: Speaker::IS_BUILT_IN, is_on: settings.muted },
        Preference::LargerInterface => State::enabled(settings.scale < *Settings::SCALES.end()),
        Preference::SmallerInterface => State::enabled(settings.scale > *Settings::SCALES.start()),
        Preference::NormalInterface => State::ENABLED,
    }
}

pub fn change(preference: Preference, settings: &mut Settings) {
    let possible = |scale: f32| scale.clamp(*Settings::SCALES.start(), *Settings::SCALES.end());
    match preference {
        Preference::Theme(theme) => settings.theme = theme,
        Preference::GridLines => settings.grid_lines ^= true,
        Preference::ReducedMotion => settings.reduced_motion ^= true,
        Preference::Mute => settings.muted ^= true,
        Preference::LargerInterface => settings.scale = possible(settings.scale + SCALE_STEP),
        Preference::SmallerInterface => settings.scale = possible(settings.scale - SCALE_STEP),
        Preference::NormalInterface => settings.scale = 1.0,
    }
}
