//! The commands that only change a setting.

use egui::Context;

use super::command::{Preference, State};
use super::theme::{SCALE_STEP, applied_scale, largest_scale};
use crate::storage::Settings;

const VOLUME_STEP: u8 = 10;

pub fn state(preference: Preference, ctx: &Context, settings: &Settings) -> State {
    match preference {
        Preference::Theme(theme) => State::on(settings.theme == theme),
        Preference::GridLines => State::on(settings.grid_lines),
        Preference::ReducedMotion => State::on(settings.reduced_motion),
        Preference::Mute => State::on(settings.muted),
        Preference::Louder => State::enabled(settings.volume < 100 || settings.muted),
        Preference::Quieter => State::enabled(settings.volume > 0),
        Preference::LargerInterface => State::enabled(settings.scale < largest_scale(ctx)),
        Preference::SmallerInterface => State::enabled(settings.scale > *Settings::SCALES.start()),
        Preference::NormalInterface => State::ENABLED,
    }
}

pub fn change(preference: Preference, ctx: &Context, settings: &mut Settings) {
    let scale = applied_scale(ctx, settings);
    let volume = settings.volume;
    let possible = |scale: f32| scale.clamp(*Settings::SCALES.start(), largest_scale(ctx));
    match preference {
        Preference::Theme(theme) => settings.theme = theme,
        Preference::GridLines => settings.grid_lines ^= true,
        Preference::ReducedMotion => settings.reduced_motion ^= true,
        Preference::Mute => settings.muted ^= true,
        Preference::Louder => {
            settings.volume = (volume + VOLUME_STEP).min(100);
            settings.muted = false;
        }
        Preference::Quieter => settings.volume = volume.saturating_sub(VOLUME_STEP),
        Preference::LargerInterface => settings.scale = possible(scale + SCALE_STEP),
        Preference::SmallerInterface => settings.scale = possible(scale - SCALE_STEP),
        Preference::NormalInterface => settings.scale = 1.0,
    }
}
