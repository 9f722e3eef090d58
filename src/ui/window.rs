//! The window as the desktop sees it: its place, its title and its clipboard.

use egui::os::OperatingSystem;
use egui::{Context, Id, ViewportBuilder, ViewportCommand};

use crate::formats::printable;
use crate::notice::Notice;
use crate::storage::WindowPlace;

const FIRST_SIZE: [f32; 2] = [1200.0, 760.0];
const SMALLEST_SIZE: [f32; 2] = [640.0, 420.0];

/// The clipboard's text goes to the X server in one request, which has 16 MiB with its header.
const LONGEST_X11_TEXT: usize = (16 << 20) - 32;

pub fn builder(place: Option<WindowPlace>) -> ViewportBuilder {
    let icon = eframe::icon_data::from_png_bytes(include_bytes!("../../assets/gridlight.png"));
    ViewportBuilder {
        position: place.and_then(|place| place.position).map(Into::into),
        ..Default::default()
    }
    .with_app_id("gridlight")
    .with_icon(icon.unwrap_or_default())
    .with_inner_size(place.map_or(FIRST_SIZE, |place| place.size))
    .with_min_inner_size(SMALLEST_SIZE)
    .with_maximized(place.is_some_and(|place| place.maximised))
}

/// The window's place, to be stored. While it is maximised, the `known` size is kept to go back to.
pub fn place(ctx: &Context, known: Option<WindowPlace>) -> Option<WindowPlace> {
    let zoom = ctx.zoom_factor();
    let size = ctx.viewport_rect().size();
    ctx.input(|input| match input.viewport() {
        window if window.fullscreen == Some(true) || window.minimized == Some(true) => known,
        window if window.maximized == Some(true) => {
            known.map(|place| WindowPlace { maximised: true, ..place })
        }
        window => Some(WindowPlace {
            size: (size * zoom).round().max(egui::Vec2::splat(1.0)).into(),
            position: window.outer_rect.map(|outer| (outer.min * zoom).round().into()),
            maximised: false,
        }),
    })
}

/// `board` is the name of the board on the screen, and whether it has unsaved changes.
pub fn set_title(ctx: &Context, board: Option<(String, bool)>) {
    let title = match board {
        Some((name, true)) => format!("{} • - Gridlight", printable(&name)),
        Some((name, false)) => format!("{} - Gridlight", printable(&name)),
        None => "Gridlight".into(),
    };
    // Each command costs another frame, so an idle window must send none.
    if title != self::title(ctx) {
        ctx.data_mut(|data| data.insert_temp(Id::new("title"), title.clone()));
        ctx.send_viewport_cmd(ViewportCommand::Title(title));
    }
}

pub fn title(ctx: &Context) -> String {
    ctx.data(|data| data.get_temp(Id::new("title"))).unwrap_or_default()
}

pub fn is_full_screen(ctx: &Context) -> bool {
    ctx.input(|input| input.viewport().fullscreen == Some(true))
}

/// Returns a warning if `text` is too long for other programs to paste under X11.
pub fn copy_text(ctx: &Context, text: String) -> Option<Notice> {
    let is_too_long = ctx.os() == OperatingSystem::Nix && text.len() > LONGEST_X11_TEXT;
    ctx.copy_text(text);
    is_too_long.then(|| {
        Notice::warning("Under X11, other programs cannot paste this much. Export it for them.")
    })
}

pub fn copy_picture(ctx: &Context, png: &[u8]) -> Notice {
    match eframe::icon_data::from_png_bytes(png) {
        Ok(picture) => {
            ctx.copy_image(picture.into());
            Notice::done("Copied")
        }
        Err(cause) => Notice::error(format!("The picture could not be copied: {cause}")),
    }
}
