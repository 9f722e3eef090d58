//! egui's style, from the colours of `assets/theme.ron`.

use crate::model::Seat;
use crate::rules::{Rider, Teams};
use egui::{Color32, Context, FontId, Id, Shadow, Stroke, Style, TextStyle, Theme, Ui, Vec2, vec2};

use super::type_scale::{BODY, HEADING, SMALL, display_font};
use crate::palette::{Palette, Rgb};
use crate::storage::{Settings, ThemeChoice};

pub const SCALE_STEP: f32 = 0.25;
/// The scale is limited so that the window still measures this many points, and all controls fit.
const SMALLEST_ROOM: Vec2 = vec2(600.0, 380.0);

impl Rgb {
    pub(super) fn solid(self) -> Color32 {
        let [red, green, blue] = self.0;
        Color32::from_rgb(red, green, blue)
    }

    pub(super) fn faded(self, opacity: f32) -> Color32 {
        self.solid().gamma_multiply(opacity)
    }
}

pub fn palette(ui: &Ui) -> &'static Palette {
    let usual = if ui.visuals().dark_mode { Palette::dark() } else { Palette::light() };
    usual.with_riders(rider_looks(ui).colours)
}

/// How the riders of the view that is shown are told apart.
#[derive(Clone, Copy)]
pub struct RiderLooks {
    /// For each seat, the index of its colour among the palette's rider colours.
    colours: [usize; Seat::COUNT],
    pub teams: Teams,
}

impl RiderLooks {
    /// A team rides in its captain's colour.
    pub fn new(riders: &[Rider], teams: Teams, settings: &Settings) -> Self {
        let own = settings.colours(riders);
        Self { colours: Seat::ALL.map(|seat| own[teams.captain(seat).index()]), teams }
    }

    pub fn install(self, ctx: &Context) {
        ctx.data_mut(|data| data.insert_temp(Id::NULL, self));
    }
}

impl Default for RiderLooks {
    fn default() -> Self {
        Self { colours: Seat::ALL.map(Seat::index), teams: Teams::NONE }
    }
}

pub fn rider_looks(ui: &Ui) -> RiderLooks {
    ui.data(|data| data.get_temp(Id::NULL)).unwrap_or_default()
}

pub fn install(ctx: &Context) {
    ctx.style_mut_of(Theme::Dark, |style| restyle(style, Palette::dark()));
    ctx.style_mut_of(Theme::Light, |style| restyle(style, Palette::light()));
    // Ctrl+Plus and Ctrl+Minus zoom the board, not the interface.
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
}

pub fn largest_scale(ctx: &Context) -> f32 {
    let room = (ctx.viewport_rect().size() * ctx.zoom_factor() + Vec2::splat(2.0)) / SMALLEST_ROOM;
    ((room.min_elem() / SCALE_STEP).floor() * SCALE_STEP).clamp(1.0, *Settings::SCALES.end())
}

/// The scale in use, which is less than the setting if the window is too small for that.
pub fn applied_scale(ctx: &Context, settings: &Settings) -> f32 {
    settings.scale.min(largest_scale(ctx))
}

pub fn follow(ctx: &Context, settings: &Settings) {
    ctx.set_theme(match settings.theme {
        ThemeChoice::Dark => Theme::Dark,
        ThemeChoice::Light => Theme::Light,
    });
    ctx.set_zoom_factor(applied_scale(ctx, settings));
    let animation_time = if settings.reduced_motion { 0.0 } else { 0.1 };
    if ctx.global_style().animation_time != animation_time {
        ctx.all_styles_mut(|style| style.animation_time = animation_time);
    }
}

fn restyle(style: &mut Style, palette: &Palette) {
    style.text_styles.extend([
        (TextStyle::Small, FontId::proportional(SMALL)),
        (TextStyle::Body, FontId::proportional(BODY)),
        (TextStyle::Button, FontId::proportional(BODY)),
        (TextStyle::Heading, display_font(HEADING)),
        (TextStyle::Monospace, FontId::monospace(SMALL)),
    ]);
    style.interaction.selectable_labels = false;
    style.spacing.item_spacing = vec2(6.0, 6.0);
    style.spacing.button_padding = vec2(9.0, 4.0);
    style.spacing.interact_size.y = 24.0;
    style.spacing.slider_rail_height = 4.0;
    style.spacing.icon_width = 16.0;

    let visuals = &mut style.visuals;
    let border = Stroke::new(1.0, palette.border.solid());
    visuals.panel_fill = palette.panel.solid();
    visuals.window_fill = palette.panel.solid();
    visuals.window_stroke = border;
    visuals.window_corner_radius = 10.into();
    visuals.menu_corner_radius = 8.into();
    visuals.popup_shadow =
        Shadow { offset: [0, 6], blur: 18, spread: 0, color: Color32::from_black_alpha(70) };
    visuals.extreme_bg_color = palette.floor.mix(palette.ground, 0.4).solid();
    visuals.faint_bg_color = palette.raised.faded(0.5);
    visuals.weak_text_color = Some(palette.faint_text.solid());
    visuals.warn_fg_color = palette.warning.solid();
    visuals.error_fg_color = palette.error.solid();
    visuals.selection.bg_fill = palette.panel.mix(palette.accent, 0.22).solid();
    visuals.selection.stroke = Stroke::new(1.0, palette.accent.mix(palette.text, 0.25).solid());
    // Blinking would repaint a window at rest.
    visuals.text_cursor.blink = false;
    visuals.slider_trailing_fill = true;
    visuals.indent_has_left_vline = false;

    let widgets = &mut visuals.widgets;
    for (widget, fill, outline) in [
        (&mut widgets.noninteractive, palette.panel, palette.border),
        (&mut widgets.inactive, palette.raised, palette.border),
        (&mut widgets.hovered, palette.hover, palette.border.mix(palette.accent, 0.4)),
        (&mut widgets.active, palette.hover, palette.accent),
        (&mut widgets.open, palette.hover, palette.border),
    ] {
        widget.bg_fill = fill.solid();
        widget.weak_bg_fill = fill.solid();
        widget.bg_stroke = Stroke::new(1.0, outline.solid());
        widget.fg_stroke = Stroke::new(1.2, palette.text.solid());
        widget.corner_radius = 5.into();
        widget.expansion = 0.0;
    }
}
